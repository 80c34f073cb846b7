"""The forms of the console and of reports."""
