"""Typed messages, and the commands that every table has."""
