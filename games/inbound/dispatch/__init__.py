"""Decides what one stored mail may do, does it, and answers."""
