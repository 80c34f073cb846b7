"""The contract over random decks, a transcript to read, and a saved game that must always open."""

import os
from pathlib import Path

import pytest

from games.engine.boards.rendering import as_text
from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.names import with_names
from games.engine.rules import Setup
from games.engine.testing import Breach, check_contract, check_two_worlds
from games.rules.labmayhem.rules import LabMayhem
from tests.rules.labmayhem.duel import HOUND, NAMES, RULES, SNARE, duel
from tests.rules.labmayhem.measure import random_game, random_setup
from tests.rules.labmayhem.wild_cards import wild_set

HERE = Path(__file__).parent
# The cards of the transcript and the saved game, which balancing the standard set leaves alone.
KEPT_CARDS = (HERE / "kept-cards.txt").read_text(encoding="utf-8")
KEPT_DECKS = tuple((HERE / "kept-decks.txt").read_text(encoding="utf-8").split("\n\n"))


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_the_contract_over_random_decks(seed):
    assert check_contract(RULES, random_setup(f"contract {seed}"), every=12).result


def test_the_contract_in_singleton():
    assert check_contract(RULES, Setup(2, "single", {"format": "singleton"}), every=20).result


def test_the_contract_over_cards_made_up_at_random():
    assert check_contract(RULES, random_setup("wild", wild_set("contract")), every=15).result


@pytest.mark.parametrize("seed", range(12))
def test_random_games_end_with_no_card_lost(seed):
    card_set = wild_set(seed) if seed % 3 == 0 else ""
    assert random_game(random_setup(f"test:{seed}", card_set), bot_share=seed % 4).result


def test_two_worlds_would_catch_a_view_that_shows_a_room():
    class Leaky(LabMayhem):
        def view(self, state, seat):
            view = super().view(state, seat)
            view.faces[state.table.sides[1].rooms[0].card] = view.faces[HOUND]
            return view

    match = duel(mine=[HOUND], their_rooms=[SNARE]).match
    leaky = Match(Leaky(), match.state, match.card_set)
    with pytest.raises(Breach, match="its view"):
        check_two_worlds(leaky, 2, 0, [match.prompt(0).default], Dice("leak"))


def transcript(moves=None):
    """Plays these lines, or else lets bots play. Shows the log as Ann sees it, and all moves."""
    setup = Setup(2, "transcript", decks=KEPT_DECKS, card_set=KEPT_CARDS)
    (match, events), dice, lines, shown = Match.start(RULES, setup, NAMES), Dice("bots"), [], False
    while True:
        for event in events:
            text = with_names(event.text, NAMES)
            lines += [f"\n## {text}" if event.kind == "heading" else text] * event.reaches(0)
        if match.result:
            return "\n".join([*lines, "", with_names(match.result.summary, NAMES), ""])
        seat = match.waiting[0]
        if not shown and match.view(0).asked == "defence" and match.view(0).turn > 7:
            board, shown = match.board(0), True
            lines += ["", as_text(board.private + board.public), "", match.prompt(0).question]
        played = match.play(seat, [next(moves)]) if moves else match.play_bot(seat, dice)
        lines.append(f"    {NAMES[seat]}> {played.echo[0]}")
        events = played.events


def test_a_whole_game_typed_again_reads_as_it_did():
    """After a change that you mean, run this with REWRITE_GOLDEN=1."""
    golden = HERE / "transcript.txt"
    if os.environ.get("REWRITE_GOLDEN"):
        golden.write_text(transcript(), encoding="utf-8")
    text = golden.read_text(encoding="utf-8")
    moves = (line.partition("> ")[2] for line in text.splitlines() if line.startswith("    "))
    assert transcript(moves) == text


def saved(name):
    return Match.load(RULES, (HERE / name).read_bytes(), KEPT_CARDS, NAMES)


def finish(match):
    dice = Dice("finish")
    while match.waiting:
        match.play_bot(match.waiting[0], dice)
    return match.result


def test_a_battle_saved_by_version_1_opens_and_plays_to_its_end():
    """Never rewrite the saved files: when the state changes, add an upgrade and another file."""
    match = saved("saved-battle-v1.json")
    view = match.view(match.waiting[0])
    assert (view.asked, bool(view.battle), len(RULES.cards(match.state))) == ("divide", True, 88)
    assert finish(match)


def test_a_turn_saved_by_version_1_can_still_be_undone():
    match = saved("saved-turn-v1.json")
    [seat] = match.waiting
    assert match.view(seat).stage == "attack"
    match.play(seat, ["undo"])
    assert match.view(seat).stage == "recipes"
    assert finish(match)
