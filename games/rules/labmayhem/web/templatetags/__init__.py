"""Lab Mayhem's template filters."""
