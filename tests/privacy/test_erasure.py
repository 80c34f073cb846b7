"""Exporting and deleting an account."""

import json
from email import message_from_bytes, policy

import pytest
from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder

from accounts import api_tokens
from accounts.addresses import account_for
from accounts.links import sign_in_url
from accounts.models import User
from games.audit import audit_log
from games.leagues.groups import playgroups
from games.leagues.seasons import entries, lifecycle, published, rounds
from games.leagues.seasons.plan import Plan
from games.models import Game
from games.moderation import reports, sanctions
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.notices.models import Suppression, Webhook
from games.play.commands import messages
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from games.privacy import blocks, erasure, personal_data, stored_mail
from tests.inbound.post_room import deliver, mail_for
from tests.support import mail_client
from tests.support.moderators import group_of, staff
from tests.support.tables import log_of, play_to_the_end, player, players, seen_by, start
from tests.support.worker import work

pytestmark = pytest.mark.usefixtures("clock")

TRACES = ("zebedee", "quillon", "zeb.work")

# What becomes of the rows that point at a deleted user, beyond `erasure.DELETED`.
CLEARED_OTHERWISE = {
    "games.PendingDeletion.user",
    "games.PendingVacation.user",
    "accounts.Block.blocked",
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
    "games.CardSet.owner",
    "games.Membership.user",
    "inbound.InboundMail.user",
    "leagues.GroupInvitation.user",
    "moderation.PendingAddressNews.user",
    "moderation.Report.reporter",
    "notices.Preferences.user",
}
KEPT_WITHOUT_A_NAME = {
    "admin.LogEntry.user",  # never written
    "games.ChatMessage.author",
    "games.Game.host",
    "games.Invitation.sender",
    "games.Move.user",
    "games.Seat.user",
    "leagues.Entrant.user",
    "leagues.GroupInvitation.sender",
    "leagues.League.organiser",
    "moderation.PendingAddressNews.by",
    "leagues.Rating.user",
    "leagues.Removal.user",
    "moderation.AuditEntry.actor",
    "moderation.AuditEntry.subject",
    "moderation.Report.assignee",
    "moderation.Report.subject",
    "moderation.Sanction.by",
}


def test_every_relation_to_a_user_has_a_stated_fate():
    unstated = {
        f"{link.related_model._meta.label}.{link.field.name}"
        for link in User._meta.get_fields(include_hidden=True)
        if link.auto_created and link.is_relation and link.accessor_name not in erasure.DELETED
    }
    assert unstated == CLEARED_OTHERWISE | KEPT_WITHOUT_A_NAME


def traces():
    """Every column of every table that still holds one of the names."""
    return {
        f"{model._meta.label}.{column}"
        for model in apps.get_models()
        for row in model.objects.values()
        for column, value in row.items()
        if any(trace in str(value).lower() for trace in TRACES)
    }


def busy_life(called="Zebedee", later="Quillon"):
    """Someone who has left their name wherever a name can be left. Others type `called`."""
    zeb, (ada, ben), mo = player("Zebedee"), players(2), staff()
    zeb.emailaddress_set.create(email="zeb.work@example.org", verified=True)
    group = group_of(zeb, ada, ben)
    live = start([zeb, ada, ben], group=group, name=f"{called}'s table")
    handed_on = start([ada, ben, zeb])
    act(handed_on.pk, mo, "replace", f"{called} is away.", Particulars(seat=2))
    act(live.pk, zeb, "pause", "Write to zeb.work@example.org.")
    for host, guest in [(ada, "Zeb.Work@example.org"), (zeb, ben)]:
        with locked_game(
            lobbies.create_table(host, lobbies.Terms(rules="antidote", capacity=3)).pk
        ) as t:
            invitations.invite(t, host, guest)
            if host == ada:
                invitations.decline(t, zeb)
    messages.obey(live.pk, ada, [f"say Hello, {called}! I will win."], "")
    work()
    for user in (zeb, ada):
        sent = next(mail for mail in mail_for(user) if live.pk in mail_client.text_of(mail))
        deliver(mail_client.reply(sent, f"say This is for {called}."))
    deliver(mail_client.compose("Zebedee@example.org", "play@turnpost.test", "Hello?"))
    zeb.name = "Quillon"
    zeb.save()
    playgroups.set_role(group.pk, zeb, ben, "organiser")
    reports.file(ada, zeb, "abuse", f"{later} was rude.")
    reports.file(zeb, ada, "abuse", f"She called me {later}.")
    reports.appeal(zeb, sanctions.impose(mo, zeb, "warning", f"Be kind, {later}."), "I am Quillon.")
    sanctions.impose(mo, ada, "warning", f"Be kind to {later}.")
    zeb.decks.create(rules="labmayhem", name="Quillon's deck")
    zeb.card_sets.create(rules="labmayhem", name="Quillon's set")
    Suppression.objects.create(user=zeb, address="zeb.work@example.org", reason="bounce")
    api_tokens.issue(zeb, "Quillon's bot")
    sign_in_url(zeb, mailed_to=zeb.email)
    blocks.block(ada, zeb)
    work()
    return zeb, live, handed_on


def test_a_deleted_account_leaves_no_name_or_address_in_the_database():
    zeb, live, handed_on = busy_life(called="Z", later="Zebedee@example.org")
    assert len(traces()) > 15
    erasure.delete_account(zeb)
    work()
    assert traces() == set()
    assert not User.objects.get(pk=zeb.pk).may_play
    assert "from Deleted player." in log_of(handed_on)
    assert live.chat.first().text == "Hello, Z! I will win."
    reasons = [line.reason for line in audit_log.lines(audit_log.entries())]
    assert {"Z is away.", "Write to Deleted player."} <= set(reasons)
    act(live.pk, None, "resume", "Go on.")
    assert play_to_the_end(live).ending == "played"


def verbs_for(game, user):
    return [action.verb for action in seen_by(game, user).prompt.actions if not action.anytime]


def test_mail_kept_as_files_is_erased_too(settings, tmp_path, django_capture_on_commit_callbacks):
    settings.EMAIL_BACKEND = "games.notices.email.file_backend.EmailBackend"
    settings.EMAIL_FILE_PATH = tmp_path
    zeb, ada = player("Zebedee"), player()
    zeb.name = "Zébedee O'Quillon"
    zeb.save()
    while "syringe" not in verbs_for(game := start([zeb, ada]), ada):
        game.delete()  # only some deals give Ada a one-tap link that names her opponent
    work()
    with django_capture_on_commit_callbacks() as callbacks:
        erasure.delete_account(zeb)
    callbacks[-1]()
    (kept,) = [
        message_from_bytes(p.read_bytes(), policy=policy.default) for p in tmp_path.iterdir()
    ]
    for text in (mail_client.text_of(kept), mail_client.html_of(kept)):
        assert "Deleted player" in text
        assert "Deleted%20player" in text
        assert "Quillon" not in text
        assert "bedee" not in text


def test_stored_mail_loses_an_address_in_any_case_and_keeps_other_words(settings, tmp_path):
    settings.EMAIL_FILE_PATH, path = tmp_path, tmp_path / "chat.eml"
    path.write_text("To: ada@example.org\n\n/games/abc: I will ask Will, at Will@Example.org.\n")
    stored_mail.erase(set(), {"Will", "will@example.org", ""}, {"abc"})
    kept = message_from_bytes(path.read_bytes(), policy=policy.default).get_content()
    assert kept == "/games/abc: I will ask Deleted player, at Deleted player.\n"


def test_nobody_can_take_a_deleted_accounts_address_first():
    ada = player()
    account_for(f"deleted-{ada.pk}@deleted.invalid")
    erasure.delete_account(ada)
    assert not User.objects.get(pk=ada.pk).is_active


def test_standings_stay_whole():
    zeb, ada = player("Zebedee"), player()
    terms = lobbies.Terms(rules="antidote", capacity=2)
    league = lifecycle.open_season(group_of(ada, zeb).pk, ada, terms, Plan(table_size=2, rounds=1))
    for user in (zeb, ada):
        entries.enter(league.pk, user)
    rounds.start_now(league.pk, ada)
    game = Game.objects.get()

    def standings():
        work()
        return {row.player: row.points for row in published.standings_for(league.pk, ada).rows}

    act(game.pk, None, "adjudicate", "Agreed.", Particulars(places=[1, 2]))
    before = standings()
    erasure.delete_account(zeb)
    assert standings() == {"Deleted player": before["Zebedee"], "Ada": before["Ada"]}
    assert traces() == set()
    act(game.pk, None, "correct", "Swapped.", Particulars(places=[2, 1]))
    assert standings() == {"Deleted player": before["Ada"], "Ada": before["Zebedee"]}
    assert before["Ada"] != before["Zebedee"]
    act(game.pk, None, "void", "Neither.")
    standings()
    assert not game.ratings.exists()


def test_a_name_chosen_to_do_harm_erases_nothing_of_others():
    ada, ben, cleo = players(3)
    deliver(mail_client.compose(ada.email, "play@turnpost.test", "Hello?"))
    game, elsewhere = start([ada, ben]), start([ada, cleo], name="p0 Cleo")
    act(game.pk, None, "pause", "Wait.")
    act(game.pk, None, "adjudicate", "Done.", Particulars(places=[1, 2]))
    ben.emailaddress_set.create(email=ada.email)
    for name in ("p0", "Cleo"):
        ben.name = name
        ben.save()
    erasure.delete_account(ben)
    assert "1. Ada; 2. Deleted player" in seen_by(game, ada).table.summary
    assert Game.objects.get(pk=elsewhere.pk).name == "p0 Cleo"
    assert apps.get_model("inbound", "InboundMail").objects.get().sender == ada.email


def test_the_export_has_the_players_own_data_and_no_secret():
    zeb, live, _ = busy_life()
    hook = Webhook.objects.create(user=zeb, style="json", url="https://hooks.example.org/private")
    live.seats.update(notes="Mine")
    live.seats.exclude(user=zeb).update(notes="Theirs")
    data = personal_data.export(User.objects.get(pk=zeb.pk))
    text = json.dumps(data, cls=DjangoJSONEncoder)
    assert data["account"]["email"] == "zebedee@example.org"
    assert [game["your_notes"] for game in data["games"] if game["id"] == live.pk] == ["Mine"]
    assert [message["text"] for message in data["chat"]] == ["This is for Zebedee."]
    for secret in [
        *("Theirs", "ada@example.org", "Quillon was rude", hook.url, hook.secret),
        *(live.secret, live.join_code, zeb.password, zeb.notice_preferences.calendar_code),
        *zeb.reply_tokens.values_list("token", flat=True),
        *live.seats.values_list("luck", flat=True),
    ]:
        assert secret not in text
