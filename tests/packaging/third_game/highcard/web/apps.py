"""Makes this folder a Django app."""

from django.apps import AppConfig


class HighCardConfig(AppConfig):
    name = "highcard.web"
    label = "highcard"
