"""Routes of the console, of reports and appeals, and of a player's own data."""

from django.urls import path

from games.web.moderation.views import (
    console,
    people,
    privacy,
    queue,
    reporting,
    suppressions,
    tables,
)

urlpatterns = [
    path("moderation", console.overview, name="moderation"),
    path("moderation/games", console.games, name="moderation_games"),
    path("moderation/mail", console.mail, name="moderation_mail"),
    path("moderation/mail/unsuppress", suppressions.lift, name="moderation_unsuppress"),
    path("moderation/audit", console.audit_log, name="moderation_audit"),
    path("groups/<slug:group_id>/audit", console.group_audit, name="group_audit"),
    path("moderation/games/<slug:game_id>", tables.game, name="moderation_game"),
    path("moderation/games/<slug:game_id>/sanction", people.at_table, name="moderation_sanction"),
    path("moderation/games/<slug:game_id>/<slug:action>", tables.act, name="moderation_act"),
    path("moderation/messages/<int:message_id>/hide", people.hide, name="moderation_hide"),
    path("moderation/sanctions/<slug:sanction_id>/lift", people.lift, name="moderation_lift"),
    path("moderation/people", people.search, name="moderation_people"),
    path("moderation/people/<int:user_id>", people.person, name="moderation_person"),
    path("moderation/people/<int:user_id>/trust", people.trust, name="moderation_trust"),
    path("moderation/people/<int:user_id>/rename", people.rename, name="moderation_rename"),
    path(
        "moderation/people/<int:user_id>/address", people.change_address, name="moderation_address"
    ),
    path("moderation/reports", queue.reports, name="moderation_reports"),
    path("moderation/reports/<slug:report_id>", queue.report, name="moderation_report"),
    path("report", reporting.report, name="report"),
    path("standing", reporting.standing, name="standing"),
    path("standing/<slug:sanction_id>/appeal", reporting.appeal, name="appeal"),
    path("players/<int:user_id>/block", privacy.block, name="block"),
    path("settings/privacy", privacy.privacy, name="privacy"),
    path("settings/privacy/export", privacy.export, name="privacy_export"),
    path("settings/privacy/delete", privacy.delete, name="privacy_delete"),
]
