"""Deleting an account changes no word that someone else typed, and none can forge a reference."""

import json
import re
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.mentions import in_words, literal, mention
from games.engine.refusals import Refusal
from games.models import Game, Notice
from games.moderation import reports, sanctions
from games.moderation.actions import act
from games.moderation.models import Report
from games.play import outbox
from games.play.clocks import absence
from games.play.commands import messages
from games.play.history import export
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from games.privacy import erasure
from tests.privacy import club_with_will
from tests.privacy.club_with_will import ADDRESS, TYPED
from tests.support import mail_client
from tests.support.moderators import staff
from tests.support.site import Site
from tests.support.tables import log_of, player, players, start
from tests.support.worker import work

pytestmark = pytest.mark.usefixtures("clock")

DELETE_WILL = """
import json
from games.privacy.erasure import delete_account
from tests.privacy.club_with_will import words
before = words()
delete_account(User.objects.get(name="Will"))
print(json.dumps([before, words()]))
"""


def assert_only_the_service_lost_his_name(before, after):
    def expected(text):
        pieces = text.replace(ADDRESS, "Deleted player").split(TYPED)
        return TYPED.join(re.sub(r"\bWill\b", "Deleted player", piece) for piece in pieces)

    assert len(before) > 60
    assert {key: after.get(key) for key in before} == {k: expected(v) for k, v in before.items()}
    assert not [text for text in after.values() if "Will" in text.replace(TYPED, "")]


def test_the_service_loses_his_name_and_others_lose_only_his_address():
    club_with_will.fill()
    before = club_with_will.words()
    erasure.delete_account(player("Will"))
    assert_only_the_service_lost_his_name(before, club_with_will.words())


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_so_it_is_with_rows_from_the_first_release_and_after_a_backup(database, tmp_path, request):
    stored = Path(__file__).with_name("club_0.1.0.zip")
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else ""
    with Site(tmp_path, DATABASE_URL=url) as site:
        site.run("restore", stored)
        site.run("backup", tmp_path / "again.zip")
        site.run("restore", tmp_path / "again.zip")
        before, after = json.loads(site.run("shell", "-v0", "-c", DELETE_WILL).stdout)
    assert before == json.loads(stored.with_suffix(".json").read_text())
    assert_only_the_service_lost_his_name(before, after)


PIECES = ["{", "}", "@", "{@", "{@}", "{p0}", "p", "accounts.user:1", "{@accounts.user:1}", "\\1"]


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_typed_text_beside_a_mention_reads_back_as_typed(typed):
    ada = player()
    line = f"{typed}{mention(ada)}{literal(typed)}"
    outbox.post([Notice(user=ada, kind="account", headline=line, text=line)])
    saved = ada.notices.values_list("headline", "text").latest("id")
    assert {*saved, in_words(line)} == {f"{typed}Ada{typed}"}


def test_typed_text_passes_for_no_seat_in_a_headline_the_log_or_an_export():
    ada, ben = players(2)
    typed = f"{{p0}} {{@accounts.user:{ben.pk}}}"
    with locked_game(
        lobbies.create_table(ada, lobbies.Terms(rules="antidote", capacity=2, name=typed)).pk
    ) as t:
        invitations.invite(t, ada, ben)
    assert ben.notices.get().headline == f"Ada invites you to play Antidote at “{typed}”"
    act((game := start([ada, ben])).pk, None, "void", typed)
    line = f"The operator voided the game. Reason: {typed}"
    assert line in log_of(game)
    assert line in export.transcript(game.pk).moves[-1].announcements


def test_a_long_headline_is_cut_after_its_names_are_read():
    ada = player()
    outbox.post([Notice(user=ada, kind="account", headline=" ".join([mention(ada)] * 60))])
    assert ada.notices.get().headline == "Ada " * 50


def test_an_announcement_follows_its_person_and_not_their_seat():
    ada, ben, cleo, dev = players(4)
    game = start([ada, ben, cleo])
    messages.obey(game.pk, ada, ["pause"], "")
    with locked_game(game.pk) as table:
        absence.hand_over(table, table.seats[0], dev)
    ada.name = "Adeline"
    ada.save()
    assert "Adeline asks for a pause." in log_of(game, ben)
    assert "Dev takes over seat 1 from Adeline." in log_of(game, ben)


def test_a_namesake_and_a_longer_address_are_left_alone():
    will, other, ada = player("Will"), player("Other"), player()
    other.name = "Will"
    other.save()
    game = start([will, other, ada], name="x" * 63 + " will@example.org")
    near = "bill.will@example.org, will@example.org.uk, goodwill@example.org"
    messages.obey(game.pk, other, [f"say {near}, 'WILL@example.org'.", "pause"], "")
    erasure.delete_account(will)
    assert game.chat.get().text == f"{near}, 'Deleted player'."
    assert "Will (p2) asks for a pause." in log_of(game, ada)
    assert Game.objects.get().name == "x" * 63 + " Deleted player"


def test_an_open_report_keeps_its_words_when_its_sender_goes():
    will, ada, ben = player("Will"), *players(2)
    reports.close(staff(), reports.file(will, ben, "spam", "Old news."), "upheld", "Thanks, Will.")
    reports.file(will, ada, "abuse", "Ada says I will lose.")
    erasure.delete_account(will)
    assert set(Report.objects.values_list("reporter", "text", "reply")) == {
        (None, "", "Thanks, Will."),
        (None, "Ada says I will lose.", ""),
    }


def test_their_chat_is_not_called_hidden_by_a_moderator(client):
    will, ada, ben = player("Will"), *players(2)
    game = start([will, ada, ben])
    messages.obey(game.pk, will, ["say Bye."], "")
    erasure.delete_account(will)
    client.force_login(ada)
    page = client.get(game.get_absolute_url()).text
    assert "Deleted with its author’s account" in page
    assert "Hidden by a moderator" not in page
    with pytest.raises(Refusal, match="deleted"):
        sanctions.hide(None, game.chat.get(), "Rude.")
    assert "Only your exact email addresses" in client.get("/settings/privacy").text


def test_mail_kept_as_files_keeps_typed_words(
    settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.EMAIL_BACKEND = "games.notices.email.file_backend.EmailBackend"
    settings.EMAIL_FILE_PATH = tmp_path
    will, ada = player("Will"), player()
    game = start([will, ada], name="Will's table")
    lines = [f"say Will you write to {ADDRESS}?", "say Will", "status"]
    messages.obey(game.pk, ada, lines, "", by_mail=True)
    work()
    with django_capture_on_commit_callbacks() as callbacks:
        erasure.delete_account(will)
    callbacks[-1]()
    mails = [message_from_bytes(p.read_bytes(), policy=policy.default) for p in tmp_path.iterdir()]
    text = " ".join(map(mail_client.text_of, mails))
    kept = ["Will's table", "Will you write to Deleted player?", "“Will”", "You said: Will"]
    for typed in kept:
        assert typed in text
        text = text.replace(typed, "")
    assert "Will" not in text
