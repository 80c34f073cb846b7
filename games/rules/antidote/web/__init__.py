"""Antidote on the web: its scene, templates, styles and script."""
