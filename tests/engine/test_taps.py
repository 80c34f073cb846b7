"""The taps that each game offers, as data."""

import pytest

from games.engine.boards.taps import draft_for, taps_for
from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.rules import Rules, Setup
from games.rules import rules_named
from tests.rules.antidote.table import alliance
from tests.rules.labmayhem.duel import OIL, OX, SNARE, ZAP, duel, spell


def texts(match, seat):
    return [tap.text for tap in taps_for(match, seat)]


def test_each_card_of_a_turn_offers_what_can_be_done_with_it():
    match = alliance(9).match
    [seat] = match.waiting
    offered = texts(match, seat)
    for card in match.view(seat).mine.hand:
        for start in ("discard", "pass left", "pass right", "trade", "cabinet"):
            assert any(text.startswith(f"{start} {card.name}") for text in offered)
    assert {"share", "syringe"} <= {text.split()[0] for text in offered}
    for tap in taps_for(match, seat):
        assert match.copy().play(seat, tap.lines).answered


def test_a_defence_offers_blocks_and_traps():
    game = duel(mine=[OX], theirs=[OX, OX], their_rooms=[(SNARE, OIL)])
    game.play("attack s1 -> e1", "end")
    offered = texts(game.match, 1)
    assert "block Ox (s2) -> Ox (e1); end" in offered
    assert "spring Snare (r1) on Ox (e1)" in offered
    assert offered[-1] == "end"


def test_a_card_that_needs_a_target_is_offered_with_one_to_edit():
    match = duel(theirs=[OX], hand=[ZAP]).match
    [zap] = [tap for tap in taps_for(match, 0) if tap.label == "Assemble"]
    assert (zap.text, zap.draft) == ("assemble Zap on Ox (e1)", True)


def test_a_draft_stops_where_a_card_is_drawn():
    study = spell("Study", "draw 2")
    match = duel(hand=[study] * 4).match
    assert draft_for(match, 0)[-1] == "assemble Study"


def test_rules_with_no_taps_of_their_own_offer_the_small_moves(monkeypatch):
    rules = rules_named("antidote")
    monkeypatch.setattr(type(rules), "taps", Rules.taps)
    match = Match.start(rules, Setup(3, "plain"))[0]
    [seat] = match.waiting
    assert {f"discard {card.name}" for card in match.view(seat).mine.hand} <= {*texts(match, seat)}


@pytest.mark.parametrize(("slug", "players"), [("antidote", 3), ("labmayhem", 2)])
def test_a_game_ends_by_random_taps(slug, players):
    match, dice = Match.start(rules_named(slug), Setup(players, "taps"))[0], Dice("taps")
    for _ in range(2000):
        if match.result:
            break
        seat = match.waiting[0]
        taps = taps_for(match, seat)
        match.play(seat, (taps[0] if dice.below(3) else dice.choice(taps)).lines)
    assert match.result
