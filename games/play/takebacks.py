"""Taking a move back, when nothing hidden has been seen since and the other people agree.

A seat's `open_move` is set and cleared only by what the whole table can see, so neither an offer
nor a refusal tells of anyone's private moves. A request lapses with the move that it is about.
"""

from games.engine.commands import Command
from games.engine.names import who, with_names
from games.engine.parsing.fitting import fitting_action
from games.engine.refusals import Refusal, listed
from games.models import Move, Notice, Seat
from games.play import matches, repairs
from games.play.commands import echoes
from games.play.locked import LockedGame

_HOW_TO_ANSWER = "Send “takeback yes” or “takeback no”. Playing on turns it down too."


def ask(table: LockedGame, seat: Seat) -> str:
    _require_person_in_play(table, seat)
    if (asker := _asker(table)) and asker is not seat:
        raise Refusal(f"{table.names[asker.number]} has asked first. {_HOW_TO_ANSWER}")
    if seat.open_move is None:
        raise Refusal(_why_not(table, seat))
    seat.takeback_vote = seat.open_move
    if asker is None and _silent(table, seat):
        headline = f"{who(seat.number)} asks to take back their last move"
        table.announce(f"{headline}.")
        for other in _silent(table, seat):
            text = f"{table.mentions[seat.number]} asks to take back their last move."
            table.tell(other.user, Notice.Kind.TABLE, headline, f"{text} {_HOW_TO_ANSWER}")
    return _take_back_if_agreed(table, seat)


def agree(table: LockedGame, seat: Seat) -> str:
    asker = _asker_to_answer(table, seat)
    if seat.takeback_vote != asker.open_move:
        seat.takeback_vote = asker.open_move
        table.announce(f"{who(seat.number)} agrees to the takeback.")
    return _take_back_if_agreed(table, asker)


def refuse(table: LockedGame, seat: Seat) -> str:
    """The move then stands for good, so that nobody can be asked about it again and again."""
    asker = _asker_to_answer(table, seat)
    asker.open_move = None
    line = f"{who(seat.number)} would rather play on, so the move stands."
    table.announce(line)
    if asker is not seat:
        text = with_names(line, table.mentions)
        table.tell(asker.user, Notice.Kind.TABLE, "Your move stands", text)
    return "The move stands."


def _require_person_in_play(table: LockedGame, seat: Seat) -> None:
    table.require_playing()
    if table.game.pause:
        raise Refusal("The game is paused. A move can be taken back once it resumes.")
    if not seat.is_human:
        raise Refusal("A bot plays your seat, so you have no say in a takeback.")


def _asker(table: LockedGame) -> Seat | None:
    return next((seat for seat in table.seats if seat.asks_takeback), None)


def _asker_to_answer(table: LockedGame, seat: Seat) -> Seat:
    _require_person_in_play(table, seat)
    if (asker := _asker(table)) is None:
        raise Refusal("Nobody is asking to take a move back. A request lapses as play goes on.")
    return asker


def _silent(table: LockedGame, asker: Seat) -> list[Seat]:
    return [s for s in table.seats if s.is_human and s.takeback_vote != asker.open_move]


def _why_not(table: LockedGame, seat: Seat) -> str:
    if any(action.verb == "undo" for action in table.match.prompt(seat.number).actions):
        return "You need nobody's agreement yet: send “undo”."
    return (
        "You have no move to take back. You can ask once for a move, and only until something "
        "hidden is seen or another move shows in the log."
    )


def _take_back_if_agreed(table: LockedGame, asker: Seat) -> str:
    if silent := _silent(table, asker):
        names = listed([table.names[seat.number] for seat in silent])
        return f"The move is taken back once this is agreed by {names}. The clocks run meanwhile."
    assert asker.open_move is not None
    table.write_record()  # the move may have come in this same message
    since = table.game.moves.filter(number__gte=asker.open_move - 1)
    before, taken, *later = since.order_by("number")
    orders = _standing_orders(table, taken, later)
    repairs.go_back(table, before, asker)
    for seat, command in orders:
        _give_again(table, seat, command)
    line = f"{who(asker.number)} takes back their last move, and any answers to it go with it."
    table.tell_players(Notice.Kind.TABLE, line)
    return "The move is taken back."


def _standing_orders(
    table: LockedGame, taken: Move, later: list[Move]
) -> list[tuple[Seat, Command]]:
    """What people sent after the move that was no answer to it, and so must not be lost."""
    found = []
    for previous, move in zip([taken, *later], later, strict=False):
        if move.kind == Move.Kind.PLAYER and move.seat is not None:
            match = matches.open_match(table.game, table.names, after=previous)
            for command in (Command(**stored) for stored in move.commands):
                if fitting_action(match.prompt(move.seat), command).anytime:
                    found.append((table.seats[move.seat], command))
                match.play(move.seat, [command])
    return found


def _give_again(table: LockedGame, seat: Seat, command: Command) -> None:
    try:
        played = table.match.play(seat.number, [command])
    except Refusal as refusal:
        why = echoes.of_move(table, str(refusal))
        text = f"A standing order of yours no longer fits after the takeback. {why}"
        table.tell(seat.user, Notice.Kind.TABLE, "There is news for you", text, private=True)
    else:
        table.record(Move.Kind.PLAYER, played, seat, seat.user)
