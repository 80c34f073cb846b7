"""Keeps released names working: the table of old paths, and wrappers for retired names."""
