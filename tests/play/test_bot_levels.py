"""Which of a game's two bots plays a seat."""

import pytest
from django.core.management import CommandError, call_command

from games.engine.refusals import Refusal
from games.engine.rules import Rules
from games.models import Game, Seat
from games.play.bots import play_bots
from games.play.lobby import lobbies
from games.play.lobby.practice import start_practice
from games.play.transaction import locked_game
from games.rules.antidote.rules import Antidote
from tests.support.tables import player

pytestmark = pytest.mark.django_db


@pytest.fixture
def levels(monkeypatch):
    """Each seat that a bot has played, with the bot."""
    played = set()

    def watch(name):
        bot = getattr(Antidote, name)

        def watched(rules, view, prompt, dice):
            played.add((view.mine.seat, name))
            return bot(rules, view, prompt, dice)

        monkeypatch.setattr(Antidote, name, watched)

    watch("bot")
    watch("easy_bot")
    return played


@pytest.mark.parametrize(("posted", "opponent"), [({}, "bot"), ({"level": "easy"}, "easy_bot")])
def test_the_level_is_the_opponents_and_a_held_seat_gets_the_strong_bot(
    client, levels, posted, opponent
):
    client.force_login(player())
    assert 'value="easy"' in client.get("/").text
    client.post("/practice", {"rules": "antidote", **posted})
    game = Game.objects.get()
    game.seats.filter(number=0).update(status=Seat.Status.HELD)
    with locked_game(game.pk) as table:
        play_bots(table, in_every_seat=True)
    assert levels == {(0, "bot"), (1, opponent), (2, opponent), (3, opponent)}


def test_a_rematch_keeps_the_level():
    assert lobbies.terms_of(start_practice(player(), Antidote(), easy=True)).easy_bots


def test_a_practice_game_is_as_short_as_the_forms_offer(db):
    assert start_practice(player(), Antidote()).options["rounds"] == "short"


def test_simulate_seats_easy_bots_ahead_of_random_players(levels):
    call_command("simulate", "antidote", players=4, games=1, easy_seats=2, random_seats=1)
    assert levels == {(0, "bot"), (1, "easy_bot"), (2, "easy_bot")}
    with pytest.raises(CommandError, match="from 0 to 3 seats"):
        call_command("simulate", "antidote", players=4, easy_seats=4, random_seats=1)


def test_rules_with_one_bot_offer_no_easy_level():
    class OneBot(Antidote):
        easy_bot = Rules.easy_bot

    with pytest.raises(Refusal, match="no easy bot"):
        start_practice(player(), OneBot(), easy=True)
