"""The Celery app. Its messages only wake workers: all that must not be lost is in the database."""

from celery import Celery

app = Celery("turnpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
