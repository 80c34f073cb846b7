"""Connects the signals that incoming mail listens to."""

from django.apps import AppConfig


class InboundConfig(AppConfig):
    name = "games.inbound"

    def ready(self) -> None:
        from anymail.signals import inbound

        from games.inbound.transports.webhook import store_event

        inbound.connect(store_event)
