"""Playgroups and the ways into them."""
