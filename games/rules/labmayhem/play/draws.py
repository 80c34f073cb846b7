"""Agreeing to a draw."""

from games.engine import Command, Log, who
from games.rules.labmayhem.state import State, Verdict

VERBS = ("offer", "accept", "decline")


def negotiate(state: State, seat: int, command: Command, log: Log) -> None:
    if command.verb == "offer":
        state.draw_offer, state.draw_offered_on[seat] = seat, state.table.turn
        log.public(f"{who(seat)} offers a draw.")
        answers = "Send “accept draw” or “decline draw”. It lapses when your next turn ends."
        log.private(1 - seat, f"{who(seat)} offers you a draw. {answers}", kind="notice")
        return
    state.draw_offer = None
    if command.verb == "accept" and state.edition > 1:
        state.commit(log)
    log.public(f"{who(seat)} {command.verb}s the draw.")
    if command.verb == "accept":
        state.table.outcome = Verdict(None, "both players agreed")
        log.reveal()


def lapse(state: State, turn: int, active: int, log: Log) -> None:
    """Ends an offer once its recipient has had a whole turn. Takes the turn before a move."""
    offerer = 1 - active
    if state.draw_offer == offerer and state.draw_offered_on[offerer] < turn < state.table.turn:
        state.draw_offer = None
        log.public("The offer of a draw has lapsed.")
