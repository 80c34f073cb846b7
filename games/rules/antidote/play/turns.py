"""What follows a finished action: the next turn, the next round or the end."""

from games.engine import Log, who
from games.rules.antidote.play.scoring import score_round
from games.rules.antidote.play.setup import deal
from games.rules.antidote.state import Call, State

QUIET_LAPS = 2  # times round the table before a discard is forced


def end_turn(state: State, log: Log, action: str) -> None:
    """`action` is what the table saw the active player do, such as "pass left"."""
    log.reveal()
    state.seats[state.active].last_action = action
    state.call, state.offer_failed = None, False
    state.quiet_turns = 0 if action == "discard" else state.quiet_turns + 1
    if len(state.seats[0].hand) == 1:
        _end_round(state, log)
        return
    state.turn += 1
    state.active = (state.active + 1) % state.players
    if state.forced_discard and state.quiet_turns >= QUIET_LAPS * state.players:
        # Nobody need wait for the active player to name the only action there is.
        state.call = Call("discard", list(range(state.players)), forced=True)
        log.public(
            f"Play has gone twice round the table with no discard, so {who(state.active)}'s turn "
            "is one: everyone must discard."
        )


def _end_round(state: State, log: Log) -> None:
    score_round(state, log)
    if state.over:
        return
    for number, seat in enumerate(state.seats):
        left = {"ranked list": seat.orders.ranked, "queued action": seat.orders.queued}
        for name in (name for name, order in left.items() if order):
            log.private(number, f"Your {name} is dropped: the round is over.", kind="notice")
    deal(state, log)
