"""Loads the mail commands, and hears of bounces, new addresses and new sleep hours."""

from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.notices import commands, listeners  # noqa: F401

        listeners.connect()
