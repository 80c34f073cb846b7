"""Redeal all that a reader cannot know, and the source of their pages must not change."""

import re

import pytest
from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.testing import other_world
from games.models import Game
from games.play import matches, projection
from games.rules import registered
from tests.support.tables import good_move, play, players, start, waiting
from tests.web.table.pages import client_of

pytestmark = pytest.mark.django_db

CSRF = re.compile(r'csrfmiddlewaretoken" value="\w+')
TABLES = [
    (slug, rules.player_counts[end]) for slug, rules in registered().items() for end in (0, -1)
]


def sources(game, client):
    paths = (f"/games/{game.pk}{end}" for end in ("", "/replay?step=99999"))
    responses = [client.get(path) for path in paths]
    assert [response.status_code for response in responses] == [200, 200]
    return [CSRF.sub("", response.text) for response in responses]


def sources_in_two_worlds(game, user, seed):
    stored, client = Game.objects.get(pk=game.pk), client_of(user)
    seat = stored.seats.get(user=user).number if user else None
    last, here = stored.moves.latest("number"), sources(game, client)
    twin = other_world(matches.open_match(stored, ()), seat, Dice(seed)).save()
    assert twin != bytes(stored.state)
    Game.objects.filter(pk=game.pk).update(state=twin)
    stored.moves.filter(pk=last.pk).update(snapshot=matches.snapshot(twin))
    there = sources(game, client)
    Game.objects.filter(pk=game.pk).update(state=stored.state)
    last.save()
    return here, there


@pytest.mark.parametrize(("slug", "size"), dict.fromkeys(TABLES))
def test_no_page_tells_two_worlds_apart(slug, size):
    game, users = start(size, rules=slug, is_public=True, is_practice=True), players(size)
    for move in range(31):
        if not (asked := waiting(game)):
            break
        if move % 15 == 0:
            for reader in {asked[0], users[move // 15 % size], None}:
                here, there = sources_in_two_worlds(game, reader, str(move))
                assert here == there
        play(game, asked[0], good_move(game, asked[0]))


@pytest.mark.parametrize("slug", registered())
def test_a_planted_leak_is_caught(slug, monkeypatch):
    honest = projection.position

    def shows_the_other_hand(game, user, seats=None):
        seen = honest(game, user, seats)
        match = matches.open_match(game, seen.table.names)
        return replace(seen, view=match.view(1), board=match.board(1))

    game = start(2, rules=slug)
    monkeypatch.setattr(projection, "position", shows_the_other_hand)
    here, there = sources_in_two_worlds(game, players(1)[0], "leak")
    assert here != there
