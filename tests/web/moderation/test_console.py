"""The console's pages and forms."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.dice import Dice
from games.leagues.groups.invitations import invite
from games.leagues.groups.roster import Person
from games.models import AuditEntry, Game
from games.moderation import reports, sanctions
from games.moderation.actions import ACTIONS, act
from games.moderation.models import Report
from games.notices.models import Suppression
from games.play import matches
from games.play.lobby.practice import start_practice
from games.rules import registered
from games.web.moderation.forms.actions import ABOUT
from tests.inbound.post_room import Turn, deliver
from tests.support.moderators import group_of, staff
from tests.support.tables import good_move, play, player, players, start, waiting

pytestmark = pytest.mark.usefixtures("clock")

LISTS = ["", "/games", "/reports", "/people", "/mail", "/audit"]


@pytest.fixture
def mo(client, clock):
    client.force_login(user := staff(reveals=True))
    return user


def section(page, name):
    found = re.search(rf'aria-labelledby="{name}".*?</section>', page.text, re.S)
    return found[0] if found else ""


def test_it_opens_on_what_needs_attention(client, mo, clock):
    relaxed = start(2, name="Forgotten")
    relaxed.seats.update(deadline=None)
    clock.skip(days=8)
    start(2, name="Late")
    clock.skip(hours=49)
    turn = Turn([player("Dev"), player("Esme")])  # whose last mail is of this game
    Game.objects.filter(pk=start(2, name="Broken").pk).update(fault="KeyError in play")
    reports.file(player(), player("Ben"), "abuse", "He was rude.")
    Suppression.objects.create(user=player("Cleo"), address="cleo@example.org", reason="bounce")
    deliver(turn.reply(f"Back soon {turn.move}", Auto_Submitted="auto-replied"))
    Game.objects.get(name="Late").seats.exclude(decision="").update(deadline=relaxed.started_at)
    Game.objects.filter(pk=relaxed.pk).update(active_at=relaxed.started_at)
    page = client.get("/moderation")
    for name, shown in [
        ("reports", "He was rude."),
        ("overdue", "Late"),
        ("stalled", "Forgotten"),
        ("aside", "Broken"),
        ("bouncing", "cleo@example.org"),
        ("refused", "Automatic mail"),
        ("health", "Running"),
    ]:
        assert shown in section(page, name), name
    assert turn.game.name not in page.text
    assert "Back soon" not in page.text


def test_a_practice_game_that_was_left_needs_no_moderator(client, mo, clock):
    start_practice(player(), registered()["antidote"])
    clock.skip(days=8)
    assert "No report or game needs you" in client.get("/moderation").text


def test_an_organiser_sees_their_groups_games_and_no_address(client):
    olga, (ada, ben, cleo) = player("Olga"), players(3)
    ours = start([ada, ben], group=group_of(olga, ada, ben, cleo), name="Ours")
    theirs = start([ada, cleo], name="Theirs")
    for game in (ours, theirs):
        act(game.pk, None, "pause", f"Because of {game.name}.")
        reports.file(ada, game, "fault", f"Trouble at {game.name}.")
    for user in (ben, cleo):
        Suppression.objects.create(user=user, address=user.email, reason="bounce")
    client.force_login(olga)
    text = "".join(client.get(f"/moderation{path}").text for path in LISTS)
    assert all(words in text for words in ("Because of Ours", "Trouble at Ours", "it bounced"))
    assert not any(words in text for words in ("Theirs", "Cleo", "ben@", "Last sweep"))
    assert "Ours" not in client.get("/moderation/games?q=ada@example.org").text
    client.force_login(cleo)
    page = client.get(f"/groups/{ours.group_id}/audit").text
    assert ("Because of Ours" in page, "Theirs" in page) == (True, False)


def test_search_and_filters(client, mo):
    ada, ben, cleo = players(3)
    first = start([ada, ben], name="Alpha", group=group_of(ada, name="Club"))
    act(start([ada, cleo], name="Beta").pk, mo, "void", "Dealt twice.")
    for query, found in [
        ("games?q=ada", "Alpha Beta"),
        ("games?q=ADA+cleo", "Beta"),
        ("games?q=ben@example.org", "Alpha"),
        ("games?q=club", "Alpha"),
        (f"games?q=https://example.org/games/{first.pk}", "Alpha"),
        ("games?show=void&rules=antidote", "Beta"),
        ("games?rules=labmayhem", ""),
        ("games?q=%25", ""),
        ("audit?q=twice&action=void", "Beta"),
        ("audit?action=trust", ""),
    ]:
        text = client.get(f"/moderation/{query}").text
        assert [name for name in ("Alpha", "Beta") if f">{name}<" in text] == found.split(), query
    for path in LISTS:
        odd = "?q=%00%ED%A0%80'&show=%00&rules=%00&about=%00&action=%00&page=1e9"
        assert client.get(f"/moderation{path}{odd}").status_code == 200


def test_the_lists_cost_the_same_however_many_rows_they_have(client, mo):
    def add_rows_and_count(person):
        game = start([person, player()])
        act(game.pk, mo, "pause", f"For {person}.")
        reports.assign(mo, reports.file(person, player(), "spam", "Spam."), mo)
        with CaptureQueriesContext(connection) as queries:
            for path in LISTS:
                client.get(f"/moderation{path}")
        return len(queries)

    assert len({add_rows_and_count(person) for person in players(4)[1:]}) == 1


@pytest.mark.parametrize("rules", registered())
def test_no_page_changes_when_the_hidden_cards_do(client, mo, rules):
    game = start(2, rules=rules)
    for _ in range(4):
        play(game, waiting(game)[0], good_move(game, waiting(game)[0]))
    base = f"/moderation/games/{game.pk}"

    def pages():
        paths = [base, "/moderation/games", *(f"{base}/{name}" for name in ACTIONS)]
        return [re.sub(r'value="\w{64}"', "", client.get(path).text) for path in paths]

    def hands():
        text = client.post(f"{base}/reveal", {"seat": "all", "reason": "A test."}).text
        return text.partition("<h1>")[2]

    first_hands, first_pages = hands(), pages()
    match = matches.open_match(Game.objects.get(pk=game.pk), ())
    match.rules.redeal(match.state, None, Dice("another world"))
    Game.objects.filter(pk=game.pk).update(state=match.save())
    game.moves.update(commands=[])
    assert pages() == first_pages
    assert hands() != first_hands


def test_every_action_works_from_its_form(client, mo):
    game = start(3)
    base, seat = f"/moderation/games/{game.pk}", game.seats.exclude(decision="").get().number
    result = {"place0": 1, "place1": 2, "place2": 3}
    given = {
        "retry": {},
        "nudge": {"seat": seat},
        "extend": {"seat": seat, "length": "1 day 12 hours"},
        "resend": {"seat": seat},
        "default": {"seat": seat},
        "rewind": {"point": 1},
        "pause": {},
        "replace": {"seat": 1, "by": "person", "substitute": " Zed <ZED@example.org>"},
        "withdraw": {"seat": 1},
        "resume": {},
        "reveal": {"seat": 0},
        "adjudicate": result,
        "correct": result | {"score0": -3},
        "void": {},
    }
    assert given.keys() == ACTIONS.keys() == ABOUT.keys()
    Game.objects.filter(pk=game.pk).update(fault="KeyError in play")
    for name, fields in given.items():
        assert f'href="{base}/{name}"' in client.get(base).text
        assert "required" in client.post(f"{base}/{name}", fields).text
        answer = client.post(f"{base}/{name}", fields | {"reason": "<i>Asked</i>"})
        assert "no-store" in answer["Cache-Control"]
    assert list(AuditEntry.objects.filter(game=game).values_list("action", flat=True)) == [*given]
    assert "<i>" not in client.get(base).text


def test_a_refusal_keeps_what_was_typed(client, mo):
    game = start(3)
    typed = {"seat": 1, "by": "person", "substitute": "cleo@example.org", "reason": "Long words."}
    text = client.post(f"/moderation/games/{game.pk}/replace", typed).text
    assert all(words in text for words in ("has not sat at", "cleo@example.org", "Long words."))


def test_a_broken_game_can_be_reported_and_opened(client, mo):
    game = start(2, is_public=True)
    Game.objects.filter(pk=game.pk).update(state=b"broken", fault="DecodeError in load")
    client.post(f"/report?game={game.pk}", {"category": "fault", "text": "It will not load."})
    page = client.get(f"/moderation/games/{game.pk}").text
    assert all(words in page for words in ("DecodeError in load", "It will not load."))
    assert 'name="point"' in client.get(f"/moderation/games/{game.pk}/rewind").text


def test_a_reported_message_is_hidden_appealed_and_restored(client, mo):
    zed, ben = player("Zed"), player("Ben")
    game = start([player(), ben], is_public=True)
    message = game.chat.create(author=ben, text="<script>You fool</script>")
    client.force_login(zed)
    client.post(f"/report?message={message.pk}", {"category": "abuse"})
    path = Report.objects.get().get_absolute_url()
    client.force_login(mo)
    client.post(path, {"assignee": mo.pk})
    client.post(f"/moderation/messages/{message.pk}/hide", {"reason": "Rude."})
    client.post(path, {"outcome": "upheld", "reply": "It is hidden."})
    for page in (path, "/moderation/reports", "/moderation/audit", f"/moderation/people/{ben.pk}"):
        text = client.get(page).text
        assert ("Ben" in text, "Zed" in text, "<script>You" in text) == (True, False, False)
    client.force_login(zed)
    assert "It is hidden." in client.get("/standing").text
    again = client.get(f"/report?message={message.pk}", follow=True).text
    assert "already hidden that message" in again
    assert message.text not in again
    appeal = reports.appeal(ben, ben.sanctions.get(), "It was a joke.")
    client.force_login(mo)
    client.post(appeal.get_absolute_url(), {"outcome": "upheld", "reply": "So it was."})
    assert not game.chat.get().hidden


def test_sanctions_are_imposed_and_lifted_from_their_forms(client, mo):
    game, path = start(2), f"/moderation/people/{player('Ben').pk}"
    fields = {"kind": "suspension", "reason": "Abuse."}
    assert "not a length" in client.post(path, fields | {"length": "soon"}).text
    client.post(path, fields | {"length": "7 days"})
    assert player("Ben").is_suspended
    client.post(f"/moderation/sanctions/{player('Ben').sanctions.get().pk}/lift", {"reason": "No."})
    assert player("Ben").may_play
    fields = {"seat": 1, "kind": "mute", "length": "1h", "reason": "Rude."}
    client.post(f"/moderation/games/{game.pk}/sanction", fields)
    assert game.seats.get(number=1).muted_until
    client.force_login(staff("Root", is_superuser=True))
    client.post(f"/moderation/people/{mo.pk}/trust", {"reason": "No longer."})
    assert not staff().has_perm("moderation.reveal_hands")


def test_a_ban_can_be_read_in_any_time_zone(client):
    sanctions.impose(None, ada := player(time_zone="Pacific/Kiritimati"), "ban", "Spam.")
    client.force_login(ada)
    assert "Your account is banned" in client.get("/standing").text


def test_only_an_acquaintance_can_be_blocked_or_reported(client):
    start(2)
    ada, ben, cleo = players(3)
    client.force_login(ada)
    for path in (f"/players/{cleo.pk}/block", f"/report?player={cleo.pk}"):
        assert client.get(path).status_code == 404
    for odd in ("player=²", "player=" + "9" * 30, "message=-1", "game=%00", "game="):
        assert client.get(f"/report?{odd}").status_code == 404
    assert "Ben can no longer" in client.post(f"/players/{ben.pk}/block", follow=True).text
    assert ada.blocks.get().blocked == ben
    assert "Unblock" in client.get(f"/players/{ben.pk}/block", follow=True).text
    client.post("/settings/privacy", {"unblock": ben.pk})
    assert not ada.blocks.exists()


def test_a_stranger_who_invites_you_can_be_found_and_blocked(client):
    ada, zed = player(), player("Zed")
    invite(group_of(zed).pk, zed, [Person(1, "Ada", ada.email)])
    client.force_login(ada)
    path = f"/players/{zed.pk}/block"
    assert f'href="{path}"' in client.get("/settings/privacy").text
    assert f'href="{path}"' not in client.post(path, follow=True).text
    assert ada.group_invitations.get().status == "declined"
