"""Moves, the command box, chat, notes and the table's buttons, as plain form posts."""

from datetime import timedelta

import pytest
from django.utils.html import escape

from games.models import Game, Seat
from games.play.clocks import absence
from games.play.transaction import locked_game
from tests.support.tables import log_of, play_to_the_end, player, players, seen_by, start, waiting
from tests.web.table.pages import client_of, page_of

pytestmark = pytest.mark.django_db


def post(game, user, path, **data):
    return client_of(user).post(f"/games/{game.pk}/{path}", data, follow=True)


@pytest.fixture
def game():
    return start(3, options={"rounds": "1"})


@pytest.fixture
def mover(game):
    return waiting(game)[0]


@pytest.fixture
def other(mover):
    return next(user for user in players(3) if user != mover)


def discarding(game, user):
    seen = seen_by(game, user)
    return {"verb": "discard", "pick.card": seen.view.me.hand[0].name, "prompt": seen.prompt_id}


def test_a_move_is_echoed_on_the_page(game, mover):
    move = discarding(game, mover)
    response = post(game, mover, "move", **move)
    assert response.redirect_chain == [(game.get_absolute_url(), 302)]
    assert escape(f"You played: discard {move['pick.card']}.") in response.text


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"prompt": "0.long-ago"}, "That answers an earlier position."),
        ({"pick.card": "Joker"}, "You hold no Joker."),
        ({"pick.card": ""}, "needs more"),
        ({"pick.card": "\0" * 9000}, "You hold no"),
        ({"verb": ""}, "named no move"),
        ({"verb": "cheat"}, "You cannot use"),
        ({"number.card": "3"}, "wrong kind of value"),
        ({"assign.card.a": "b"}, "wrong kind of value"),
    ],
)
def test_a_bad_move_says_why_and_changes_nothing(game, mover, change, why):
    response = post(game, mover, "move", **discarding(game, mover) | change)
    assert why in response.text
    assert game.moves.count() == 1


def test_a_signed_out_post_leads_to_sign_in_and_back_to_the_game(game):
    response = client_of(None).post(f"/games/{game.pk}/move", {"line": "discard x"})
    assert response.url.endswith(f"?next=/games/{game.pk}")


def test_a_get_changes_nothing(game, mover):
    response = client_of(mover).get(f"/games/{game.pk}/move", discarding(game, mover))
    assert response.url == game.get_absolute_url()
    assert game.moves.count() == 1


def test_the_command_box_plays_answers_and_keeps_what_it_refuses(game, mover):
    move = discarding(game, mover)
    assert "You can send:" in post(game, mover, "command", text="help").text
    refused = post(game, mover, "command", text="dicsard <it>", prompt=move["prompt"]).text
    assert "Did you mean discard?" in refused
    assert "dicsard &lt;it&gt;</textarea>" in refused
    text = f"discard {move['pick.card']}\r\nsay done"
    played = post(game, mover, "command", text=text, prompt=move["prompt"]).text
    assert "You played: discard" in played
    assert game.chat.get().text == "done"


def test_refused_chat_is_kept_in_its_box(game, mover):
    html = post(game, mover, "chat", text="a" * 2001).text
    assert "at most 2000 characters" in html
    assert f'value="{"a" * 2001}"' in html


def test_a_spectator_can_neither_move_nor_chat():
    game, zed = start(2, is_public=True), player("Zed")
    for path in ("move", "chat", "notes", "table"):
        html = post(game, zed, path, line="discard x", text="hello", do="pause").text
        assert "You have no seat at this table." in html


def test_notes_are_kept_for_their_writer_alone(game, mover, other):
    post(game, mover, "notes", notes="\r\nBen hoards\r\nroses\0")
    assert "\n\nBen hoards\nroses</textarea>" in page_of(game, mover)
    assert "hoards" not in page_of(game, other)
    too_long = post(game, mover, "notes", notes="x" * 5001).text
    assert "Notes can hold 5000 characters" in too_long
    assert "x" * 5001 in too_long
    assert "hoards" in page_of(game, mover)


def test_giving_more_time_moves_the_deadline(game, mover, other):
    before = seen_by(game, mover).me
    assert "Give more time" not in page_of(game, mover)
    assert f'<option value="p{before.number + 1}">' in page_of(game, other)
    post(game, other, "table", do="extend", **{"with": [f"p{before.number + 1}", "12h"]})
    gained = seen_by(game, mover).me.deadline - before.deadline
    assert abs(gained - timedelta(hours=12)) < timedelta(seconds=5)


def test_a_pause_is_asked_agreed_and_ended(game, mover):
    ada, ben, cleo = players(3)
    post(game, ada, "table", do="pause")
    assert "A pause is asked for by Ada." in page_of(game, ben)
    post(game, ben, "table", do="pause")
    assert "paused by agreement" in post(game, cleo, "table", do="pause").text
    assert 'id="moves"' not in page_of(game, mover)
    post(game, ada, "table", do="resume")
    assert 'id="moves"' in page_of(game, mover)


def test_a_held_seat_is_taken_back(game, other):
    with locked_game(game.pk) as table:
        absence.hold(table, table.seat_of(other), "Away.")
    assert "Take my seat back" in page_of(game, other)
    post(game, other, "table", do="reclaim")
    assert game.seats.get(user=other).status == Seat.Status.HUMAN


def test_resigning_asks_first_and_then_hides_the_hand(game, other):
    assert "This cannot be undone." in post(game, other, "table", do="resign").text
    assert "resigns" not in log_of(game)
    html = post(game, other, "table", do="resign", **{"with": "confirm"}).text
    assert "You have left this game." in html
    assert 'id="hand"' not in html


def test_the_result_leads_to_a_rematch(game, mover, other):
    play_to_the_end(game)
    assert escape(seen_by(game, mover).table.summary) in page_of(game, mover)
    response = post(game, mover, "table", do="rematch")
    again = Game.objects.get(pk=game.pk).rematch
    assert response.redirect_chain == [(again.get_absolute_url(), 302)]
    assert "Join the rematch" in page_of(game, other)
