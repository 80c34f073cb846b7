"""The forms of tables and settings."""
