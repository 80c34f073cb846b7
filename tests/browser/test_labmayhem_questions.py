"""Lab Mayhem's rarer questions, answered by tapping: priority, protectors, sacrifice, walls."""

from playwright.sync_api import expect

from games.engine.commands import command
from tests.browser.labmayhem_taps import Fingers, duel, match_of
from tests.browser.test_labmayhem import TAPPING, cards, play_until
from tests.support import tables

GUARD = (
    "type: servant",
    "stats: 1/2/0/9",
    "keywords: eager, protector",
    "pay C: sacrifice a servant",
)
VANDAL = (
    "type: servant",
    "stats: 3/0/0/9",
    "keywords: eager",
    "when this is assembled: if at least 2 friendly servant, this gains desecrator",
)
WALL = ("type: spellbomb", "effect: fortify 1")


def two_cards_each(ada, ben, hers, his):
    """Ada's turn, in which she has already assembled hers."""
    (mine, my_set), (theirs, their_set) = cards("Red", 11, *hers), cards("Blue", 11, *his)
    decks = ("".join(f"4 {name}\n" for name in names) for names in (mine, theirs))
    game = duel(*decks, me=ada, opponent=ben, card_set=my_set + their_set)
    play_until(game, ada, ben, lambda view: view.turn)
    if tables.waiting(game) == [ada]:
        tables.play(game, ada, "end")
    for user, last in ((ben, ["end"]), (ada, [])):
        while (view := tables.seen_by(game, user).view).asked != "turn":
            tables.play(game, user, tables.good_move(game, user))
        room, reagent, *recipes = (held.card for held in view.hand[:4])
        orders = [f"room {room}", f"reagents {reagent}", *(f"assemble {it}" for it in recipes)]
        tables.play(game, user, *orders, *last)
    return game


def test_priority_a_protector_and_a_sacrifice_are_tapped(browse):
    ada, ben = tables.players(2)
    game = two_cards_each(ada, ben, GUARD, GUARD)
    tables.play(game, ada, "attack s1 -> e1, s2 -> e2")
    page = browse(ada, **TAPPING)
    page.goto(game.get_absolute_url())
    fingers = Fingers(page)
    fingers.play(command("priority", servants=["e2", "e1"]))
    expect(page.locator("#bar")).to_contain_text("priority e2, e1")
    fingers.play(command("end"))

    while tables.waiting(game) == [ben]:
        asked = tables.seen_by(game, ben).view.asked
        tables.play(game, ben, "protect none" if asked == "protect" else "end")
    page.reload()
    fingers.play(command("protect", choice="s2 from e2"))
    fingers.play(command("protect", choice="none"))
    play_until(game, ada, ben, lambda view: not view.battle)
    first, second = match_of(game).view(0).own.servants
    assert (first.damage, second.damage) == (4, 0)

    while match_of(game).view(0).asked != "turn":
        user = tables.waiting(game)[0]
        asked = tables.seen_by(game, user).view.asked
        tables.play(game, user, "end" if asked == "turn" else tables.good_move(game, user))
    tables.play(game, ada, "reagents")
    page.reload()
    fingers.play(command("activate", ability="s1"))
    fingers.play(command("sacrifice", choice="s2"))
    assert [it.card for it in match_of(game).view(0).own.servants] == [first.card]


def test_vandalism_is_divided_past_fortification_and_a_wrong_share_is_mended(browse):
    ada, ben = tables.players(2)
    game = two_cards_each(ada, ben, VANDAL, WALL)
    tables.play(game, ada, "attack s1, s2 -> lab", "end")
    while tables.waiting(game) == [ben]:
        tables.play(game, ben, "end")
    before = match_of(game).view(0).enemy
    page = browse(ada, **TAPPING)
    page.goto(game.get_absolute_url())
    expect(page.locator("#question")).to_contain_text("Fortification stops all but 4")
    fingers = Fingers(page)
    for _ in range(4):
        fingers.spot("s1")
    fingers.confirm()
    fingers.until("#toast .error")
    expect(page.locator("#toast .error")).to_contain_text("more than its Vandalism")
    fingers.spot("s1")
    fingers.play(command("divide", shares={"s1": 1, "s2": 3}))
    fingers.play(command("order", choice=["s2"]))
    after = match_of(game).view(0).enemy
    assert len(after.scrapheap) - len(before.scrapheap) == 1
    assert len(after.vaporized) - len(before.vaporized) == 3
