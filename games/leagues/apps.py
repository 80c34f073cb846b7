"""The leagues' app."""

from django.apps import AppConfig


class Leagues(AppConfig):
    name = "games.leagues"

    def ready(self) -> None:
        from games.leagues import commands  # noqa: F401
