"""Routes of the game page and its replay."""

from django.urls import path

from games.web.table.views import actions, pages, replays

urlpatterns = [
    path("games/<slug:game_id>", pages.game, name="game"),
    path("games/<slug:game_id>/live", pages.live, name="game_live"),
    path("games/<slug:game_id>/log", pages.log, name="game_log"),
    path("games/<slug:game_id>/move", actions.move, name="game_move"),
    path("games/<slug:game_id>/command", actions.command, name="game_command"),
    path("games/<slug:game_id>/chat", actions.say, name="game_chat"),
    path("games/<slug:game_id>/table", actions.press, name="game_button"),
    path("games/<slug:game_id>/notes", actions.keep_notes, name="game_notes"),
    path("games/<slug:game_id>/read", actions.mark_read, name="game_read"),
    path("games/<slug:game_id>/replay", replays.replay_page, name="game_replay"),
    path("games/<slug:game_id>/recap", replays.recap_frames, name="game_recap"),
    path("games/<slug:game_id>/deal", replays.deal_page, name="game_deal"),
    path("games/<slug:game_id>/export.json", replays.export_file, name="game_export"),
]
