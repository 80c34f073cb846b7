"""What must stay true of the standard cards, whatever their numbers. `measure` checks balance."""

import re
from pathlib import Path

import pytest

from games.rules.labmayhem.cards.definitions import DISCIPLINES
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.decklists import read_deck
from games.rules.labmayhem.ready import shipped_lists
from tests.rules.labmayhem.duel import RULES, Card, duel
from tests.rules.labmayhem.measure import SELECTIONS, servant_pile

CARDS = read_set(standard_text())
HERE = Path(__file__).parent


def standard(name):
    card = Card(name)
    card.definition = re.search(rf"^\[{name}\]\n(.+\n)+", standard_text(), re.MULTILINE)[0]
    return card


def test_every_card_is_in_a_ready_deck_or_has_a_stated_use():
    manual = (HERE.parents[2] / "docs/lab-mayhem.md").read_text(encoding="utf-8")
    section = manual.partition("### Cards for your own decks")[2].partition("\n#")[0]
    stated = {row.split("|")[1].strip() for row in section.splitlines() if row.startswith("| ")}
    lists = [read_deck(text, standard_text()) for text in shipped_lists().values()]
    unused = {card.name for card in CARDS.playable} - {n for deck in lists for n in deck.counts}
    assert unused == stated - {"Card"}


def test_every_released_card_and_starter_remains_so_saved_decks_stay_legal():
    released = (HERE / "released-cards.txt").read_text(encoding="utf-8").splitlines()
    now = {f"{'Starter: ' if card.starter else ''}{card.name}" for card in CARDS.playable}
    assert len(released) >= 144
    assert set(released) <= now


def test_no_ability_that_can_be_repeated_makes_ingredients():
    """One that did could pay for its own next use."""
    for card in CARDS.playable:
        for ability in (*card.activated, *card.triggers):
            assert all(effect.verb != "make" for effect in ability.effects), card.name


def test_a_sacrifice_that_can_be_repeated_costs_two_ingredients():
    """Each one sets off every Charnel Chute, so cheap ones would empty a lab in one turn."""
    for card in CARDS.playable:
        for ability in card.activated:
            tolls = {toll.verb for toll in ability.tolls}
            if "sacrifice" in tolls and "dispatch" not in tolls:
                assert ability.cost.total >= 2, card.name


def rendering_works(shamblers):
    """Six R, and every Reanimation card that turns a sacrifice into lab damage."""
    vat, chute, brain, shambler = map(
        standard, ("Rendering Vat", "Charnel Chute", "Jarred Brain", "Shambler")
    )
    mine = [vat, *[chute] * 4, *[shambler] * shamblers]
    game = duel(mine=mine, familiar=brain, cards=[shambler], ingredients="RRRRRR")
    return game.play("standing triggers auto")


def can_activate(game):
    return any(action.verb == "activate" for action in game.match.prompt(0).actions)


def test_six_ingredients_make_and_render_one_shambler():
    game = rendering_works(shamblers=0)
    game.play("activate n1b").play("activate n1").play("sacrifice Shambler")
    assert (game.theirs.lab, can_activate(game)) == (30 - 5, False)


def test_six_ingredients_render_three_shamblers_however_many_stand_ready():
    game = rendering_works(shamblers=6)
    for shambler in game.mine.entourage[:3]:
        game.play("activate n1").play(f"sacrifice {shambler.handle}")
    assert (game.theirs.lab, can_activate(game)) == (30 - 15, False)


@pytest.mark.parametrize("selection", SELECTIONS)
@pytest.mark.parametrize("letter", DISCIPLINES)
def test_the_piles_that_are_measured_are_legal_decks_of_servants(letter, selection):
    pile = RULES.decks.check_deck(servant_pile(letter, selection), "", {}).text
    cards = [CARDS[name] for name in read_deck(pile, standard_text()).counts]
    assert {(card.kind, card.disciplines) for card in cards} == {("servant", letter)}
