"""Properties that hold whatever players type, and whatever orders they leave."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.chance import play_at_random, random_command
from games.engine.dice import Dice
from games.engine.refusals import Refusal
from games.engine.testing import check_mentions
from games.rules.antidote.rules import Antidote
from tests.rules.antidote.table import alliance, dealt, three

WORDS = "Serum-N rub 1 2 X syringe left right with for as Bob everyone f1 , and all trades discard"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(sorted(Antidote.verbs)),
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=7),
    st.sampled_from([None, "pass left Syringe", "trade Syringe", "share left Syringe"]),
    st.sampled_from([0, 1]),
)
def test_any_line_is_played_or_refused_with_nothing_changed(verb, words, call, seat):
    game = alliance(9)
    if call:
        game.play("Ann", call)
    before = game.match.save()
    try:
        played = game.match.play(seat, [" ".join([verb, *words])])
    except Refusal:
        assert game.match.save() == before
    else:
        assert len(played.echo) == 1


@pytest.mark.parametrize(
    "line",
    [
        "PASS LEFT SERUM-N 1",
        "Pass left Serum–N\u00a01.",
        "  pass  serum n 1  to the left, thanks!",
        "please pass left serum1",
        "pass l 1",
    ],
)
def test_a_move_as_people_type_it(line):
    assert three().play("Ann", line).echo == ["pass left Serum-N 1"]


@pytest.mark.parametrize("players", [2, 3, 6, 9])
def test_random_orders_never_leak_unbalance_hands_or_play_a_stale_last_discard(players):
    match, dice = dealt(players, "orders", rounds="2").match, Dice("orders")
    while match.waiting:
        for seat in dice.shuffled(range(players))[:2]:
            order = dice.choice([a for a in match.prompt(seat).actions if a.anytime])
            with suppress(Refusal):
                match.play(seat, [random_command(order, dice)])
        before = match.copy()
        played = play_at_random(match, dice.choice(match.waiting), dice)
        check_mentions(before, match, played.events, players)
        assert len({len(seat.hand) for seat in match.state.seats[:players]}) == 1
        for number, seat in enumerate(before.state.seats):
            if len(seat.hand) == 2 and seat.orders.ranked_stale:
                told = [event.text for event in played.events if event.audience == (number,)]
                assert not any("ranked list gives up" in text for text in told)
