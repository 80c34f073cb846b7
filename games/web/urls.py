"""Routes of the pages."""

from importlib.util import find_spec

from django.urls import include, path

from games.rules import web_apps

urlpatterns = [
    path("", include(f"games.web.{part}.urls"))
    for part in ("table", "site", "decks", "notices", "leagues", "moderation")
]
urlpatterns += [path("", include(f"{app}.urls")) for app in web_apps() if find_spec(f"{app}.urls")]
