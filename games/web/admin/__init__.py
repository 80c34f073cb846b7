"""The Django admin, for every app's models. It shows no secret and cannot change a game."""

from games.web.admin import leagues, mail, moderation, people, play
from games.web.admin.sites import site

__all__ = ["leagues", "mail", "moderation", "people", "play", "site"]
