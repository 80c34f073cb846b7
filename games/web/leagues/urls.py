"""Routes of groups, leagues and profiles."""

from django.urls import path

from games.web.leagues.views import (
    entries,
    groups,
    joining,
    members,
    new_season,
    organising,
    players,
    rosters,
    seasons,
    terms,
)

urlpatterns = [
    path("groups", groups.all_groups, name="groups"),
    path("groups/new", groups.new_group, name="new_group"),
    path("groups/join/<str:code>", joining.by_link, name="group_link"),
    path("groups/invitations/<str:code>", joining.by_invitation, name="group_invitation"),
    path("groups/<slug:group_id>", groups.group_page, name="group"),
    path("groups/<slug:group_id>/games", groups.group_games, name="group_games"),
    path("groups/<slug:group_id>/settings", groups.group_settings, name="group_settings"),
    path("groups/<slug:group_id>/delete", groups.delete_group, name="delete_group"),
    path("groups/<slug:group_id>/join", joining.join_open, name="join_group"),
    path("groups/<slug:group_id>/leave", members.leave, name="leave_group"),
    path("groups/<slug:group_id>/members", members.members, name="group_members"),
    path("groups/<slug:group_id>/members/<int:user_id>", members.change, name="group_member"),
    path("groups/<slug:group_id>/invite", rosters.invite, name="group_invite"),
    path("groups/<slug:group_id>/link", rosters.new_link, name="new_group_link"),
    path(
        "groups/<slug:group_id>/invitations/<int:invitation_id>/withdraw",
        rosters.withdraw,
        name="withdraw_group_invitation",
    ),
    path("groups/<slug:group_id>/leagues/new", new_season.new_season, name="new_league"),
    path("leagues/<slug:league_id>", seasons.standings, name="league"),
    path("leagues/<slug:league_id>/standings.csv", seasons.standings_csv, name="league_csv"),
    path("leagues/<slug:league_id>/rounds", seasons.rounds, name="league_rounds"),
    path("leagues/<slug:league_id>/crosstable", seasons.crosstable, name="league_crosstable"),
    path("leagues/<slug:league_id>/rules", seasons.rules, name="league_rules"),
    path("leagues/<slug:league_id>/enter", entries.enter, name="enter_league"),
    path("leagues/<slug:league_id>/enter/<str:token>", entries.by_link, name="league_entry_link"),
    path("leagues/<slug:league_id>/withdraw", entries.withdraw, name="leave_league"),
    path("leagues/<slug:league_id>/deck", entries.deck, name="league_deck"),
    path("leagues/<slug:league_id>/organise", organising.organise, name="organise_league"),
    path("leagues/<slug:league_id>/terms", terms.terms, name="league_terms"),
    path("players/<int:user_id>", players.profile, name="player"),
]
