"""A player's data, their blocks, and deleting an account."""
