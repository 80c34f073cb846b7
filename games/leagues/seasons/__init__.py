"""A season, from its call for entries to its finish."""
