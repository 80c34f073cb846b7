"""Routes through which mail arrives."""

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from games.inbound.demo import views
from games.inbound.transports import webhook


def webhook_routes() -> list[URLPattern]:
    from anymail.urls import urlpatterns as routes  # imports every provider, so only if needed

    return [
        URLPattern(
            route.pattern,
            webhook.guarded(route.callback, takes_mail="tracking" not in route.name),
            name=route.name,
        )
        for route in routes
    ]


urlpatterns: list[URLPattern | URLResolver] = [
    path("mailbox", views.mailbox, name="mailbox"),
    path("mailbox/<slug:name>", views.mailbox, name="mailbox_letter"),
    path("mailbox/<slug:name>/html", views.html_part, name="mailbox_html"),
    path("mailbox/<slug:name>/reply", views.reply, name="mailbox_reply"),
    path("demo/players", views.players, name="demo_players"),
]
if settings.ANYMAIL.get("WEBHOOK_SECRET"):
    urlpatterns.append(path("anymail/", include((webhook_routes(), "anymail"))))
