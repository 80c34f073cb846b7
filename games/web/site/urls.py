"""Routes of the front page, lobbies, guides and settings."""

from django.urls import path

from games.web.site.views import (
    guides,
    home,
    invitation,
    joining,
    listings,
    lobby,
    lobby_actions,
    new_table,
    preferences,
    pwa,
    vacation,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("home/refresh", home.refresh, name="home_refresh"),
    path("your-games/<slug:name>", home.whole_section, name="your_games"),
    path("practice", home.practise, name="practice"),
    path("watch", listings.watch, name="watch"),
    path("watch/finished", listings.watch, {"over": True}, name="watch_finished"),
    path("finished", listings.finished, name="finished"),
    path("tables", listings.tables, name="open_tables"),
    path("tables/open/<slug:game_id>", joining.open_table, name="open_table"),
    path("tables/new", new_table.new_table, name="new_table"),
    path("games/<slug:game_id>/lobby", lobby_actions.act, name="lobby_action"),
    path("games/<slug:game_id>/lobby/refresh", lobby.refresh, name="lobby_refresh"),
    path("join/<str:code>", joining.join, name="join"),
    path("invitation/<str:code>", invitation.by_link, name="invitation"),
    path("rules", guides.all_rules, name="all_rules"),
    path("rules/<slug:slug>", guides.rules, name="rules"),
    path("help/email", guides.email, name="email_guide"),
    path("settings", preferences.profile, name="settings"),
    path("settings/vacation", vacation.vacation, name="vacation"),
    path("settings/vacation/end", vacation.end_vacation, name="end_vacation"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service_worker"),
    path("offline", pwa.offline, name="offline"),
    path("favicon.ico", pwa.favicon, name="favicon"),
]
