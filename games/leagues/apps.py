"""The leagues' app."""

from django.apps import AppConfig


class Leagues(AppConfig):
    name = "games.leagues"
