"""The web table's layout: its buttons cover the prompt, and its pictures tell cards apart."""

from xml.etree import ElementTree

import pytest

from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.parsing.fitting import fitting_action
from games.engine.parsing.parser import parse
from games.engine.rules import Setup
from games.rules.labmayhem.cards.faces import browse
from games.rules.labmayhem.cards.reading import standard_text
from games.rules.labmayhem.ready import shipped_lists
from games.rules.labmayhem.rules import LabMayhem
from games.rules.labmayhem.view import HandCard
from games.rules.labmayhem.web.emblems import emblem
from games.rules.labmayhem.web.scene import scene_of
from tests.rules.labmayhem.duel import COAL, HOUND, OIL, ORE, OX, SNARE, duel, servant
from tests.rules.labmayhem.test_whole_games import KEPT_CARDS, KEPT_DECKS

# The script asks these as soon as they come up, with no button to begin them.
ASKED_AT_ONCE = {
    "mulligan",
    "starter",
    "discard",
    "target",
    "sacrifice",
    "protect",
    "order",
    "divide",
}
DECKS = list(shipped_lists().values())


def buttons_in(scene):
    shops = (scene.near, scene.far)
    tiles = [
        tile for shop in shops for zone in (*shop.zones.values(), shop.familiar) for tile in zone
    ]
    things = [
        *scene.hand,
        *scene.near.rooms,
        *tiles,
        *(on for tile in tiles for on in tile.attachments),
    ]
    found = [*scene.bar, *scene.further, *(button for thing in things for button in thing.deeds)]
    return [button for button in found if not button.why_not]


@pytest.mark.parametrize("first", range(0, len(DECKS) - 1, 2))
def test_every_button_is_legal_and_every_action_has_a_button(first):
    setup = Setup(
        2, f"look {first}", decks=tuple(DECKS[first : first + 2]), card_set=standard_text()
    )
    match, _ = Match.start(LabMayhem(), setup, ["Ada", "Ben"])
    dice = Dice("look")
    while match.waiting:
        seat = match.waiting[0]
        prompt = match.prompt(seat)
        scene = scene_of(match.view(seat), prompt)
        assert not [typed for typed in ("“end”", "message") if typed in scene.question + scene.hint]
        buttons = buttons_in(scene)
        verbs = {
            fitting_action(prompt, parse(prompt, d.line)).verb if d.line else d.verb
            for d in buttons
            if not d.first
        }
        wanted = {action.verb for action in prompt.actions if not action.anytime}
        assert verbs - ASKED_AT_ONCE == wanted - ASKED_AT_ONCE
        assert not buttons_in(scene_of(match.view(1 - seat), match.prompt(1 - seat)))
        match.play_bot(seat, dice)


def test_every_card_has_a_well_formed_picture_of_its_own():
    pictures = [emblem(face) for face in browse(standard_text(), tokens=True)]
    assert len(set(pictures)) == len(pictures)
    assert {ElementTree.fromstring(picture).tag for picture in pictures} == {"svg"}


def test_a_barred_card_has_its_own_reason_however_many_are_held():
    setup = Setup(2, "reasons", decks=tuple(DECKS[:2]), card_set=standard_text())
    match, _ = Match.start(LabMayhem(), setup, ["Ada", "Ben"])
    while match.view(seat := match.waiting[0]).asked != "turn":
        match.play_bot(seat, Dice("reasons"))
    dear = [face.name for face in browse(standard_text()) if face.total_cost > 3][:10]
    match.state.table.sides[seat].hand = dear
    state, rules = match.state, match.rules
    scene = scene_of(rules.view(state, seat), rules.prompt(state, seat))
    assert len(scene.hand) == 10
    for held in scene.hand:
        assert held.deeds[1].why_not.startswith(f"{held.face.name} costs {held.face.cost}")


def scene_in(game):
    return scene_of(game.view, game.match.prompt(0))


def test_ending_asks_first_only_while_nothing_is_done_and_something_could_be():
    dear = servant("Titan", "1/1/0/1", "cost: 9")
    assert not scene_in(duel(hand=[dear])).bar[-1].doubt
    game = duel(mine=[HOUND], hand=[OX, dear])
    assert scene_in(game).bar[-1].doubt == "You could still assemble Ox, or attack with Hound."
    assert not scene_in(game.play("assemble Ox")).bar[-1].doubt
    assert not scene_in(game.play("undo", "attack s1 -> lab")).bar[-1].doubt


def test_keeping_is_offered_for_a_laid_trap_that_the_reagents_can_pay():
    def offer(*rooms):
        bar = scene_in(duel(rooms=rooms, hand=[OX])).bar
        return [button.line for button in bar if button.label == "Keep for trap"]

    assert offer((SNARE, ORE), (OX, COAL)) == ["keep r2"]
    assert offer((SNARE, ORE)) == offer((OX, COAL)) == []


def test_a_refill_pays_for_the_card_and_can_spare_what_a_trap_needs():
    rivet = servant("Rivet", "1/1/0/1", "cost: M")
    game = duel(rooms=[SNARE, OX], scrapheap=[COAL, COAL, OIL, ORE], hand=[rivet])
    plain, keeping = (button for button in scene_in(game).hand[0].deeds if button.first)
    game.play(*plain.first, "assemble Rivet", "undo all", *keeping.first, "assemble Rivet")
    assert [room.reagent for room in game.mine.rooms] == ["Coal", ""]
    assert "Oil" in game.mine.scrapheap


@pytest.mark.parametrize("seed", ["one", "two"])
def test_every_shortcut_can_be_played_and_the_coach_always_has_a_short_tip(seed):
    match, _ = Match.start(LabMayhem(), Setup(2, seed, decks=KEPT_DECKS, card_set=KEPT_CARDS))
    dice, tried = Dice(seed), 0
    while match.waiting:
        seat = match.waiting[0]
        view, prompt = match.view(seat), match.prompt(seat)
        tapped, typed = match.rules.table_coach(view, prompt), match.rules.coach(view, prompt)
        assert 0 < len(tapped) < 90
        assert "“" not in tapped
        assert typed
        assert "tap " not in typed.lower()
        for button in buttons_in(scene_of(view, prompt)):
            if button.first:
                (copy := match.copy()).play(seat, button.first)
                assert HandCard(button.card, "now") in copy.view(seat).hand
                tried += 1
        match.play_bot(seat, dice, easy=True)
    assert tried > 10
