"""Attacks, blocks and damage."""
