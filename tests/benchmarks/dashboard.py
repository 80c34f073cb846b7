"""The dashboard of a player with 500 games of one kind, against the usual one."""

import time
from statistics import median

from games.models import Notice
from tests.benchmarks.staging import signed_in
from tests.leagues.season import declare
from tests.support.copies import game_awaiting, lobby_of, multiply
from tests.support.tables import player

MANY, VIEWS = 500, 21


def finished(user, other):
    declare(game := game_awaiting(user, other))
    return game


def others_turn(user, other):
    return game_awaiting(user, other, awaited=False)


KINDS = {
    "games that all wait for them": game_awaiting,
    "games that wait for others": others_turn,
    "lobbies": lambda user, other: lobby_of(user),
    "invitations": lambda user, other: lobby_of(other, user),
    "finished games": finished,
}
USUAL = {game_awaiting: 2, others_turn: 3, finished: 5}


def reader(number, games):
    """With every notice of those games unread."""
    user, other = player(f"Reader{number}"), player(f"Rival{number}")
    for make, count in games.items():
        multiply(make(user, other), count)
    Notice.objects.update(routed=True)
    return signed_in(user)


def view(client):
    began = time.perf_counter()
    page = client.get("/")
    assert page.status_code == 200
    return time.perf_counter() - began, len(page.content)


def run():
    crowds = {f"{MANY} {kind}": USUAL | {make: MANY} for kind, make in KINDS.items()}
    crowds[f"{MANY // len(KINDS)} of each"] = dict.fromkeys(KINDS.values(), MANY // len(KINDS))
    clients = [reader(n, games) for n, games in enumerate([USUAL, *crowds.values()])]
    views = [[view(client) for client in clients] for _ in range(VIEWS)]
    (usual, size), *costs = (
        tuple(map(median, zip(*of_one, strict=True))) for of_one in zip(*views, strict=True)
    )
    yield f"Usual, with 5 live games and 5 results: {usual * 1000:.0f} ms, {size // 1000} KB"
    for name, (seconds, weight) in zip(crowds, costs, strict=True):
        ratios = f"{seconds / usual:.2f} times the time and {weight / size:.2f} times the bytes"
        yield f"{name}: {ratios} (target 2)"
