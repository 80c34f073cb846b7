"""Loads the commands that every site has."""

from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in ("inquiries", "service_commands", "hosting", "finding", "profile"):
            import_module(f"games.play.commands.{module}")
