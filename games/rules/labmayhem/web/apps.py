"""Makes this folder a Django app, so that its templates and static files are found."""

from django.apps import AppConfig


class LabMayhemConfig(AppConfig):
    name = "games.rules.labmayhem.web"
    label = "labmayhem"
