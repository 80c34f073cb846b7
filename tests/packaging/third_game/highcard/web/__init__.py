"""High Card on the web."""
