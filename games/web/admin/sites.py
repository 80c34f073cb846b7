"""The admin site. Signing in is allauth's, so its rate limits and codes apply here too."""

from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver

from accounts.models import User
from games.moderation import powers

# The first redirects to any row's own URL, and some of those hold a secret code.
_DROPPED_ROUTES = ("view_on_site", "autocomplete", "password_change", "password_change_done")


class StaffSite(AdminSite):
    site_header = site_title = f"{settings.SITE_NAME} admin"
    index_title = "Records. To act on a game or a person, use the moderation console."
    site_url = "/moderation"
    final_catch_all_view = False

    def has_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and powers.is_staff(request.user)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", "/admin/"))

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            url for url in super().get_urls() if getattr(url, "name", "") not in _DROPPED_ROUTES
        ]


site = StaffSite(name="admin")
site.disable_action("delete_selected")
