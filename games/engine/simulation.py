"""Plays games between bots, with no database, and measures how long they are and how they wait."""

import statistics
import time
from collections.abc import Collection, Iterable

from msgspec import Struct

from games.engine.chance import play_at_random
from games.engine.dice import Dice
from games.engine.looks import looks_of, mailed, play_by_tap
from games.engine.match import AnyMatch, Match
from games.engine.rules import AnyRules, Result, Setup

MOST_MOVES = 20_000  # a game that is still going by then counts as unfinished


class Run(Struct):
    result: Result | None
    turns: int
    waits: int
    moves: int
    first_player: int
    days: float = 0  # these two only where the players look at their mail
    mails_per_player: float = 0


class Figures(Struct, omit_defaults=True):
    games: int
    finished: int
    turns_median: float
    waits_per_turn: float
    moves_per_second: float
    draws: int  # games in which every seat shares first place
    wins_by_seat: list[float]  # a shared win is split among its winners
    first_player_wins: float  # likewise
    days_median: float | None = None
    days_longest: float | None = None
    mails_per_player: float | None = None


def play_out(
    rules: AnyRules,
    setup: Setup,
    *,
    random_seats: Collection[int] = (),
    easy_seats: Collection[int] = (),
    standing_orders: bool = False,
) -> Run:
    """A wait is counted each time a move opens a decision for anyone but its own player."""
    match: AnyMatch = Match.start(rules, setup)[0]
    dice = Dice(f"players:{setup.seed}")
    asked = _decisions(match)
    waits, moves, seat = 1, 0, -1
    while match.waiting and moves < MOST_MOVES:
        # Whoever just acted is still at the keyboard; otherwise anyone may answer first.
        seat = seat if seat in match.waiting else dice.choice(match.waiting)
        if seat in random_seats:
            play_at_random(match, seat, dice)
        else:
            match.play_bot(seat, dice, easy=seat in easy_seats)
        moves += 1
        before, asked = asked, _decisions(match)
        if standing_orders and not match.result:
            # Orders are left only by a player who is here anyway, and only after the game has
            # stopped, so they never hide a wait that has begun.
            for order in rules.standing_orders(match.view(seat), match.prompt(seat)):
                if not match.result:
                    match.play(seat, [order])
            asked |= _decisions(match)
        waits += any(other != seat for other, _ in asked - before)
    return Run(
        match.result, rules.turns(match.state), waits, moves, rules.first_player(match.state)
    )


def play_by_mail(
    rules: AnyRules, setup: Setup, looks: int, *, random_seats: Collection[int] = ()
) -> Run:
    """At each look a player answers all that waits, and whatever their own answer brings back."""
    match: AnyMatch = Match.start(rules, setup)[0]
    dice, everyone = Dice(f"players:{setup.seed}"), range(setup.players)
    times = looks_of(setup.players, looks, Dice(f"looks:{setup.seed}"))
    asked = _decisions(match)
    waits, moves, mails = 1, 0, setup.players
    days, seat = next(times)
    while match.waiting and moves < MOST_MOVES:
        while seat not in match.waiting:
            days, seat = next(times)
        played = play_by_tap(match, seat, dice, at_random=seat in random_seats)
        moves += 1
        before, asked = asked, _decisions(match)
        newly = {other for other, _ in asked - before}
        waits += bool(newly - {seat})
        mails += len(mailed(played, seat, everyone if match.result else newly, setup.players))
    turns, first = rules.turns(match.state), rules.first_player(match.state)
    return Run(match.result, turns, waits, moves, first, days, mails / setup.players)


def _decisions(match: AnyMatch) -> set[tuple[int, str]]:
    return {(seat, match.decision(seat)) for seat in match.waiting}


def _share(run: Run, seat: int) -> float:
    places = run.result.places if run.result else ()
    return 1 / places.count(1) if places and places[seat] == 1 else 0.0


def simulate(
    rules: AnyRules,
    setups: Iterable[Setup],
    *,
    random_seats: Collection[int] = (),
    easy_seats: Collection[int] = (),
    standing_orders: bool = False,
    looks: int = 0,
) -> Figures:
    """With `looks`, the players answer by mail that often a day, and the time is measured too."""
    began = time.perf_counter()
    runs = [
        play_by_mail(rules, setup, looks, random_seats=random_seats)
        if looks
        else play_out(
            rules,
            setup,
            random_seats=random_seats,
            easy_seats=easy_seats,
            standing_orders=standing_orders,
        )
        for setup in setups
    ]
    seconds = time.perf_counter() - began
    results = [run.result for run in runs if run.result]
    seats = range(len(results[0].places) if results else 0)
    wins = [sum(_share(run, seat) for run in runs) for seat in seats]
    figures = Figures(
        games=len(runs),
        finished=len(results),
        turns_median=statistics.median(run.turns for run in runs),
        waits_per_turn=round(sum(r.waits for r in runs) / max(sum(r.turns for r in runs), 1), 3),
        moves_per_second=round(sum(run.moves for run in runs) / seconds, 1),
        draws=sum(max(result.places) == 1 for result in results),
        wins_by_seat=[round(share, 2) for share in wins],
        first_player_wins=round(sum(_share(run, run.first_player) for run in runs), 2),
    )
    if looks:
        figures.days_median = round(statistics.median(run.days for run in runs), 1)
        figures.days_longest = round(max(run.days for run in runs), 1)
        mails = statistics.mean(run.mails_per_player for run in runs)
        figures.mails_per_player = round(mails, 1)
    return figures
