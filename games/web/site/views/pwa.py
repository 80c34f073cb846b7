"""What lets a phone install the site: its manifest, service worker and offline page."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

_OFFLINE_FILES = ("site.css", "logo.svg")


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"app-icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": "Slow card games with friends.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f1e7",
        "theme_color": "#fffdf8",
        "icons": icons,
        "shortcuts": [{"name": "New table", "url": reverse("new_table")}],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_worker_script(), content_type="text/javascript")


@cache
def _worker_script() -> str:
    # A browser fetches the kept files again only when this script changes, so it holds their hash.
    digest = hashlib.sha256(render_to_string("site/offline.html").encode())
    for name in _OFFLINE_FILES:
        digest.update(Path(str(finders.find(name))).read_bytes())
    context = {
        "version": digest.hexdigest()[:12],
        "push_script": static("notices-worker.js"),
        "kept": json.dumps([reverse("offline"), *map(static, _OFFLINE_FILES)]),
    }
    return render_to_string("site/service_worker.js", context)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, so that it can hold nothing private."""
    return HttpResponse(render_to_string("site/offline.html"))


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("app-icon-192.png"))
