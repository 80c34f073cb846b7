"""The end of a round, and of the game."""

from collections.abc import Sequence

from games.engine import Log, Result, listed, who
from games.rules.antidote.cards import points
from games.rules.antidote.seating import LAYOUTS, TEAM_NAMES
from games.rules.antidote.state import RoundResult, State


def score_round(state: State, log: Log) -> None:
    seats = state.seats[: state.players]
    last_cards = tuple(seat.hand[0] for seat in seats)
    scored = tuple(points(card, state.antidote) for card in last_cards)
    face_up = tuple(
        tuple(laid.card for laid in seat.workstation if not laid.handle) for seat in seats
    )
    state.results.append(RoundResult(state.antidote, last_cards, scored, face_up))
    log.public(f"Time to drink. The antidote is {state.antidote}!", kind="news")
    for seat, (card, score) in enumerate(zip(last_cards, scored, strict=True)):
        fate = "lives" if score > 0 else "dies"
        log.public(f"{who(seat)} is left with {card} and {fate}: {signed(score)}.", kind="news")
    if state.over:
        log.public(final_result(state).summary)


def signed(score: int) -> str:
    return f"+{score}" if score > 0 else str(score).replace("-", "−")


def side_totals(players: int, results: Sequence[RoundResult]) -> list[int]:
    """By seat: the player's total or, in a team game, their team's."""
    sides = LAYOUTS[players].teams or range(players)
    own = [sum(result.points[seat] for result in results) for seat in range(players)]
    return [sum(own[s] for s in range(players) if sides[s] == side) for side in sides]


def final_result(state: State) -> Result:
    teams = state.layout.teams
    scores = side_totals(state.players, state.results)
    by_side = dict(zip(teams or range(state.players), scores, strict=True))
    places = tuple(1 + sum(other > score for other in by_side.values()) for score in scores)
    best = max(scores)
    winners = [_side_name(teams, side) for side, score in by_side.items() if score == best]
    verb = "wins" if len(winners) == 1 else "share the win"
    total = f"{signed(best).lstrip('+')} point{'' if abs(best) == 1 else 's'}"
    return Result(f"{listed(winners)} {verb} with {total}.", places, tuple(scores), teams)


def _side_name(teams: tuple[int, ...], side: int) -> str:
    if not teams:
        return who(side)
    members = [who(seat) for seat, team in enumerate(teams) if team == side]
    return f"Team {TEAM_NAMES[side]} ({listed(members)})"
