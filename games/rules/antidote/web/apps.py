"""Makes this folder a Django app, so that its templates and static files are found."""

from django.apps import AppConfig


class AntidoteConfig(AppConfig):
    name = "games.rules.antidote.web"
    label = "antidote"
