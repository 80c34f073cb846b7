"""Whatever players, moderators and time do to a table, it stays sound and comes to an end."""

import random
from contextlib import suppress

import pytest

from games.engine.refusals import Refusal
from games.models import Game, Notice
from games.play import projection, repairs
from games.play.clocks import absence, allowances, deadlines
from games.play.clocks.arithmetic import Clock
from games.play.commands.messages import obey
from games.play.transaction import decision_of, locked_game
from tests.support.tables import good_move, player, seen_by, start, waiting

CLOCKS = [Clock(), Clock(kind="bank", increment=3600, weekends_off=True), Clock(kind="relaxed")]
LINES = ["pause", "pause", "resume", "extend", "reclaim", "vacation 3d", "vacation end", "nonsense"]


def meddle(game, chance, clock):
    people = [seat.user for seat in projection.seats_of(game) if seat.user]
    asked, roll = waiting(game), chance.random()
    if roll < 0.35 and asked:
        user = chance.choice(asked)
        obey(game.pk, user, [good_move(game, user)], seen_by(game, user).prompt_id, by_mail=True)
    elif roll < 0.55:
        obey(game.pk, chance.choice(people), [chance.choice(LINES)], "", by_mail=True)
    elif roll < 0.6:
        for user in people:
            obey(game.pk, user, ["pause"], "")
    elif roll < 0.62:
        obey(game.pk, chance.choice(people), ["resign confirm"], "")
    elif roll < 0.8:
        with suppress(Refusal), locked_game(game.pk) as table:
            moderate(table, chance)
    else:
        clock.skip(hours=chance.choice([1, 30, 70]))
        deadlines.sweep_deadlines()


def moderate(table, chance):
    seat = chance.choice(table.seats)
    match chance.randrange(6):
        case 0:
            allowances.pause(table, Game.Pause.MODERATOR)
        case 1 | 2:
            allowances.resume(table)
        case 3:
            absence.hand_over(table, seat, player(f"Spare{chance.randrange(1000)}"))
        case 4:
            repairs.rewind(table, chance.randint(1, 5))
        case 5:
            repairs.play_default(table, seat)


def check(game):
    with locked_game(game.pk) as table:
        assert not table.game.fault
        watched = any(seat.due_at for seat in table.seats)
        assert watched == (table.is_playing and table.game.pause != Game.Pause.MODERATOR)
        for seat in table.seats if table.is_playing else ():
            assert seat.decision == decision_of(table, seat)
            if seat.decision and not table.game.pause:
                assert Notice.objects.filter(user=seat.user, decision=seat.decision).exists()
    return table.is_playing


@pytest.mark.parametrize("seed", range(12))
def test_the_waiting_are_told_and_no_table_is_stuck(seed, clock):
    chance = random.Random(seed)
    rules, people = chance.choice([("antidote", 2), ("antidote", 4), ("labmayhem", 2)])
    policy = chance.choice([Game.Absence.STAND_IN] * 2 + [Game.Absence.FORFEIT])
    game = start(people, rules=rules, clock=CLOCKS[seed % 3], absence=policy)
    for _ in range(40):
        meddle(game, chance, clock)
        if not check(game):
            break
    with locked_game(game.pk) as table:
        if table.game.pause == Game.Pause.MODERATOR:
            allowances.resume(table)
    for _ in range(40):  # and now everybody goes away
        clock.skip(days=31)
        deadlines.sweep_deadlines()
        if not check(game):
            break
    assert not check(game)
    told = game.notices.filter(text__contains="Game over").values_list("user", flat=True)
    assert {seat.user_id for seat in projection.seats_of(game) if seat.user} <= set(told)
