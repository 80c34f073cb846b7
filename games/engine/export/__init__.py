"""A finished game's export, and the replay that verifies it."""
