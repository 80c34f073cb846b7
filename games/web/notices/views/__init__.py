"""The inbox, and the settings of notices."""
