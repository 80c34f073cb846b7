"""The actions that one player carries out alone: the syringe and the cabinet."""

from games.engine import Command, Log, chosen_seat, who
from games.rules.antidote.cards import SYRINGE
from games.rules.antidote.history import Handover, Step
from games.rules.antidote.play.turns import end_turn
from games.rules.antidote.seating import name_of
from games.rules.antidote.state import Laid, State

DUMMY = "dummy"


def use_syringe(state: State, command: Command, log: Log) -> None:
    if target := command.maybe("player"):
        _syringe_hand(state, state.players if target == DUMMY else chosen_seat(target), log)
    else:
        _syringe_workstation(state, command.one("card"), log)


def _syringe_hand(state: State, victim: int, log: Log) -> None:
    thief, name = state.active, name_of(state.players, victim)
    card = state.dice.choice(state.seats[victim].hand)
    state.seats[victim].give(card, thief)
    state.seats[thief].give(SYRINGE, victim)
    state.seats[thief].receive(card, f"drawn from {name}'s hand")
    state.seats[victim].receive(SYRINGE, "")
    state.remember(
        Step("syringe", thief, state.hand_size, victim),
        Handover("syringe", victim, thief, card, state.hand_size),
    )
    log.public(f"{who(thief)} draws a random card from {name}'s hand and leaves a syringe there.")
    log.private(thief, f"You draw {card} from {name}.")
    if victim < state.players:
        log.private(victim, f"{who(thief)} takes your {card}, and you get the syringe.")
    end_turn(state, log, f"syringe on {name}'s hand")


def _syringe_workstation(state: State, called: str, log: Log) -> None:
    thief = state.active
    owner = next(n for n, seat in enumerate(state.seats) if _find(seat.workstation, called))
    taken = _exchange(state, state.seats[owner].workstation, called, SYRINGE)[0]
    state.seats[thief].receive(taken.card, f"taken from {who(owner)}'s workstation")
    state.remember(Step("syringe", thief, state.hand_size, owner, took=called))
    whose = "their own" if owner == thief else f"{who(owner)}'s"
    log.public(f"{who(thief)} uses a syringe to take {called} from {whose} workstation.")
    if taken.handle:
        log.private(thief, f"{called} is {taken.card}.")
    end_turn(state, log, f"syringe on {who(owner)}'s workstation")


def use_cabinet(state: State, command: Command, log: Log) -> None:
    seat, called = state.active, command.one("take")
    taken, left = _exchange(state, state.cabinet, called, command.one("card"))
    state.seats[seat].receive(taken.card, "taken from the cabinet")
    state.remember(Step("cabinet", seat, state.hand_size, took=called, left=_called(left)))
    log.public(f"{who(seat)} takes {called} from the cabinet and leaves {_called(left)}.")
    for laid in (taken, left):
        if laid.handle:
            log.private(seat, f"{laid.handle} is {laid.card}.")
    end_turn(state, log, "cabinet")


def _called(laid: Laid) -> str:
    return laid.handle or laid.card


def _find(spread: list[Laid], called: str) -> Laid | None:
    return next((laid for laid in spread if _called(laid) == called), None)


def _exchange(state: State, spread: list[Laid], called: str, card: str) -> tuple[Laid, Laid]:
    """Puts the active player's card in the place of another. Gives the old card and the new."""
    place = [_called(laid) for laid in spread].index(called)
    taken, spread[place] = spread[place], state.lay(card, state.active)
    state.seats[state.active].hand.remove(card)
    return taken, spread[place]
