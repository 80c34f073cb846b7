"""The forms of groups and seasons."""
