"""A custom set at a table, and decks whose set is gone."""

import pytest

from games.engine.refusals import Refusal
from games.models import Deck, Game
from games.notices.email.context import letter_of
from games.play.commands.messages import obey
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support.tables import player
from tests.web.decks.samples import SMALL_DECK


def open_table(host, card_set, format="constructed"):
    options = {"format": format}
    terms = lobbies.Terms(rules="labmayhem", capacity=2, card_set=card_set.text, options=options)
    return lobbies.create_table(host, terms)


def invite(game, name="Ben"):
    guest = player(name)
    with locked_game(game.pk) as table:
        invitations.invite(table, game.host, guest.email)
    return guest


def test_a_set_too_small_for_singleton_opens_no_table(ada, kitchen):
    with pytest.raises(Refusal, match="needs 44 different cards, and the set has 11"):
        open_table(ada, kitchen, "singleton")
    assert not Game.objects.exists()


def test_the_mail_of_such_a_table_that_is_already_open_can_be_written(ada, kitchen):
    game = open_table(ada, kitchen)
    Game.objects.update(options=game.options | {"format": "singleton"})
    ben = invite(game)
    assert "join" in [tap.command for tap in letter_of(ben.notices.get(), ben).taps]
    assert not obey(game.pk, ben, ["join"], "").refused
    assert letter_of(ada.notices.latest("id"), ada).game_id == game.pk


def test_a_guest_is_told_of_the_set_and_builds_from_it(client, ada, kitchen):
    kitchen.name = "Pots & pans"
    kitchen.save()
    game = open_table(ada, kitchen)
    ben = invite(game)
    assert "with the card set “Pots & pans”" in ben.notices.get().text
    obey(game.pk, ben, ["join"], "")
    client.force_login(ben)
    assert "Pots &amp; pans" in client.get(f"/games/{game.pk}").text
    assert f"/decks/new?table={game.pk}" in client.get(f"/games/{game.pk}/deck").text
    assert "Goblin Alfa" in client.get("/decks/new", {"table": game.pk}).text
    form = {"table": game.pk, "set": "table", "name": "Mine", "text": SMALL_DECK, "save": ""}
    assert client.post("/decks/new", form).url == f"/games/{game.pk}/deck"
    assert client.get(f"/decks/{ben.decks.get().pk}").context["outline"].faults == []
    client.force_login(player("Cleo"))
    assert client.get("/decks/new", {"table": game.pk}).status_code == 404


def test_a_list_on_one_line_chooses_a_deck_by_message(ada, kitchen):
    game = open_table(ada, kitchen)
    obey(game.pk, ada, ["deck " + ", ".join(SMALL_DECK.splitlines())], "")
    assert game.seats.get().deck == SMALL_DECK


def test_a_deck_outlives_its_set(client, ada, kitchen):
    Deck.objects.create(owner=ada, rules="labmayhem", name="A", text=SMALL_DECK, card_set=kitchen)
    Deck.objects.create(owner=ada, rules="labmayhem", name="B", text=SMALL_DECK)
    page = client.post(f"/decks/sets/{kitchen.pk}/delete", follow=True)
    assert "44 cards · constructed · Kitchen" in page.text
    assert "44 cards, 44 not in this card set" in page.text


def test_saving_says_that_a_sideboard_was_left_out(client, ada, kitchen):
    form = {"set": kitchen.pk, "name": "A", "text": f"{SMALL_DECK}Sideboard\n1 Ox", "save": ""}
    assert (
        "The sideboard (line 13) was left out" in client.post("/decks/new", form, follow=True).text
    )


def test_anyone_can_read_the_card_language(client, db):
    page = client.get("/decks/sets/guide").text
    assert '<h2 id="effects">Effects</h2>' in page
    assert "<code>deal 2 to CARDS</code>" in page
