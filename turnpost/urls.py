"""Every route of the site, by the part that answers it."""

from django.urls import include, path

from games.web import admin
from turnpost.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("games.web.urls")),  # routes are tried in order, so the busiest come first
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("", include("games.api.urls")),
    path("", include("games.inbound.urls")),
]
