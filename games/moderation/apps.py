"""Connects moderation to the signals that it follows."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_save


class Moderation(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        from accounts.models import User
        from games.audit import known_names
        from games.moderation import append_only

        post_migrate.connect(append_only.guard_after_migrating, sender=self)
        pre_save.connect(known_names.remember_old_name, sender=User)
