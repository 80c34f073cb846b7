"""The busiest requests make a fixed number of queries, whatever the table's size or age."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.parsing.hints import typeable
from games.play import moves
from games.play.transaction import locked_game
from tests.support.tables import play, players, seen_by, start, waiting


def advance(game, count):
    """Two discards for real, then standing orders, which lengthen the record without an end."""
    for _ in range(2 * game.seats.count()):
        play(game, user := waiting(game)[0], seen_by(game, user).prompt.default)
    prompt_id = seen_by(game, game.host).prompt_id
    with locked_game(game.pk) as table:
        while table.game.move_count < count:
            for order in ("decline all trades", "clear"):
                moves.play(table, table.seats[0], [order], prompt_id)


def counts(client, game):
    (user,) = waiting(game)
    seen, path = seen_by(game, user), game.get_absolute_url()
    move = {"line": typeable(seen.prompt, seen.prompt.default), "prompt": seen.prompt_id}
    client.force_login(user)
    found = []
    for request, status in [
        (lambda: client.get("/"), 200),
        (lambda: client.get(path), 200),
        (lambda: client.post(f"{path}/move", move), 302),
    ]:
        with CaptureQueriesContext(connection) as queries:
            assert request().status_code == status
        found.append(len(queries))  # with the move's BEGIN and COMMIT
    return tuple(found)


@pytest.mark.django_db(transaction=True)
def test_dashboard_game_page_and_move(client):
    people, found = players(9), set()
    for size, length in [(3, 10), (9, 10), (3, 1000), (9, 1000)]:
        game = start(people[:size])
        advance(game, length)
        found.add(counts(client, game))
    ((dashboard, page, move),) = found
    assert dashboard <= 8
    assert page <= 10
    assert move <= 15
