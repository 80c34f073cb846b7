"""Routes of the inbox, notice settings, webhooks, unsubscribing and the delivery log."""

from django.urls import URLPattern, URLResolver, path, re_path

from games.web.notices.views import deliveries, inbox, links, preferences, receivers

_CODE = "(?P<code>[a-z2-7]{26})"
_MINE, _GROUPS = "settings/notices", "groups/<slug:group_id>/webhooks"

urlpatterns: list[URLPattern | URLResolver] = [
    path("inbox", inbox.page, name="inbox"),
    path("inbox/count", inbox.count, name="inbox_count"),
    path("inbox/read", inbox.read_all, name="inbox_read"),
    path("inbox/<int:notice_id>", inbox.open_notice, name="inbox_open"),
    path(_MINE, preferences.page, name="notice_settings"),
    path(f"{_MINE}/resume", preferences.resume_mail, name="resume_mail"),
    path(f"{_MINE}/mute", preferences.mute_game, name="mute_game"),
    path(f"{_MINE}/calendar", preferences.reset_calendar, name="reset_calendar"),
    path(f"{_MINE}/push", receivers.add_device, name="add_push_device"),
    path(f"{_MINE}/push/<int:device_id>", receivers.change_device, name="change_push_device"),
    path(f"{_MINE}/webhooks", receivers.add_my_webhook, name="add_webhook"),
    path(f"{_MINE}/webhooks/<int:webhook_id>", receivers.change_webhook, name="change_webhook"),
    path(_GROUPS, receivers.group_webhooks, name="group_webhooks"),
    path(f"{_GROUPS}/<int:webhook_id>", receivers.change_webhook, name="change_group_webhook"),
    path("games/<slug:game_id>/deliveries", deliveries.page, name="deliveries"),
    re_path(rf"^u/{_CODE}$", links.unsubscribe, name="unsubscribe"),
    re_path(rf"^calendar/{_CODE}\.ics$", links.calendar, name="calendar"),
]
