"""The front page, lobbies, guides and settings."""
