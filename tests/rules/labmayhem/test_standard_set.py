"""What must stay true of the standard cards, whatever their numbers. `measure` checks balance."""

import re
from pathlib import Path

import pytest

from games.engine import open_choices
from games.rules.labmayhem.cards.definitions import DISCIPLINES
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.decklists import read_deck
from games.rules.labmayhem.ready import shipped_lists
from tests.rules.labmayhem.duel import RULES, Card, duel
from tests.rules.labmayhem.measure import servant_pile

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


def test_six_ingredients_buy_one_sacrifice_at_the_rendering_vat():
    vat, chute, brain = map(standard, ("Rendering Vat", "Charnel Chute", "Jarred Brain"))
    game = duel(
        mine=[vat, *[chute] * 4], familiar=brain, cards=[standard("Shambler")], ingredients="RRRRRR"
    )
    game.play("standing triggers auto").play("activate n1b").play("activate n1")
    game.play("sacrifice Shambler")
    assert game.theirs.lab == 30 - 5
    offers = [a.fields[0] for a in game.match.prompt(0).actions if a.verb == "activate"]
    assert "n1b" not in {choice.value for pick in offers for choice in open_choices(pick.choices)}


@pytest.mark.parametrize("cheapest", [True, False])
@pytest.mark.parametrize("letter", DISCIPLINES)
def test_the_piles_that_are_measured_are_legal_decks_of_servants(letter, cheapest):
    pile = RULES.decks.check_deck(servant_pile(letter, cheapest=cheapest), "", {}).text
    cards = [CARDS[name] for name in read_deck(pile, standard_text()).counts]
    assert {(card.kind, card.disciplines) for card in cards} == {("servant", letter)}
