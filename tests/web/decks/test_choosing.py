"""Choosing a deck for a table."""

import pytest

from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support.tables import player
from tests.web.decks.samples import SMALL_DECK, SMALL_SET


@pytest.fixture
def game(ada):
    terms = lobbies.Terms(rules="labmayhem", capacity=2, card_set=SMALL_SET, is_public=True)
    return lobbies.create_table(ada, terms)


def test_a_saved_a_ready_or_a_pasted_deck_can_be_chosen(client, ada, game):
    path = f"/games/{game.pk}/deck"
    saved = ada.decks.create(rules="labmayhem", name="Mine", text=SMALL_DECK)
    ready = client.get(path).context["ready"][0][0]
    for form in ({"deck": f"own {saved.pk}"}, {"deck": f"ready {ready}"}, {"text": SMALL_DECK}):
        game.seats.update(deck="")
        assert client.post(path, form).url == f"/games/{game.pk}"
        assert game.seats.get().deck == SMALL_DECK


def test_an_illegal_list_is_refused_with_its_reason_and_kept(client, game):
    short = SMALL_DECK.replace("4", "3", 1)
    page = client.post(f"/games/{game.pk}/deck", {"text": short})
    assert "this has 43" in page.text
    assert short in page.text
    assert not game.seats.get().deck


def test_nobody_else_sees_or_borrows_a_deck(client, ada, game):
    path, ben = f"/games/{game.pk}/deck", player("Ben")
    saved = ada.decks.create(rules="labmayhem", name="Mine", text=SMALL_DECK)
    client.post(path, {"deck": f"own {saved.pk}"})
    client.force_login(ben)
    assert client.get(path).status_code == 404
    with locked_game(game.pk) as table:
        invitations.join_by_link(table, ben, game.join_code)
    assert client.get(path).context["outline"] is None
    assert "Choose a deck" in client.post(path, {"deck": f"own {saved.pk}"}).text
    assert not game.seats.get(user=ben).deck


def test_once_the_game_is_on_the_deck_can_be_seen_but_not_changed(client, ada, game):
    with locked_game(game.pk) as table:
        lobbies.add_bot(table, ada)
        lobbies.start(table, ada)
    page = client.post(f"/games/{game.pk}/deck", {"text": SMALL_DECK})
    assert page.context["problem"]
    assert page.context["outline"].deck.size == 44
    assert "Play this" not in page.text
