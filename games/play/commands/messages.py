"""Obeys a typed message, from a mail or the command box: moves and service commands together."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from django.db import transaction
from msgspec import Struct

from accounts.models import User
from games.engine.match import MOST_COMMANDS
from games.engine.parsing.hints import hints
from games.engine.parsing.parser import verbs_meant
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal
from games.engine.rendering import as_text
from games.engine.rules import AnyRules
from games.models import Game, Notice, Seat
from games.play import moves, outbox
from games.play.commands import echoes
from games.play.commands.service_commands import ACCOUNT_COMMANDS, TABLE_COMMANDS
from games.play.locked import LockedGame
from games.play.transaction import locked_game

MOST_LINES = 2 * MOST_COMMANDS

_FIRST_WORD = re.compile(r"[\W_]*(?:please\b[\W_]*)?([^\W_]+)[:,*_]*[ \t]*", re.I)
_GUEST_WORDS = {"accept": "join", "yes": "join", "no": "decline", "leave": "decline"}
_SHORTEST_PREFIX = 4


class Answer(Struct):
    paragraphs: list[str] = []
    refused: bool = False  # at least one part of the message was

    def __str__(self) -> str:
        return "\n\n".join(self.paragraphs)

    def add(self, step: Callable[[], object], after_refusal: str = "") -> None:
        """Runs one part of the message. A part checks all it needs before it changes anything."""
        try:
            self.paragraphs.append(str(step()))
        except Refusal as refusal:
            self.paragraphs.append(f"{refusal} {after_refusal}".strip())
            self.refused = True


def known_verbs(rules: AnyRules | None, *, seated_in_play: bool = True) -> frozenset[str]:
    """Every word that can begin a command, for telling commands from greetings in a mail."""
    always = frozenset({"help", "status", *ACCOUNT_COMMANDS})
    if rules is None:
        return always
    if seated_in_play:
        return (always | {*TABLE_COMMANDS, *rules.lookups}) - {
            "join",
            "decline",
            "start",
            "deck",
        } | rules.verbs
    return always | {*TABLE_COMMANDS, *rules.lookups, *_GUEST_WORDS}


def obey(
    game_id: str,
    user: User,
    lines: Sequence[str],
    prompt_id: str,
    *,
    by_mail: bool = False,
    reclaims: bool | None = None,
) -> Answer:
    """The moves in a message are one batch; each other command stands or falls by itself.

    `by_mail` also queues the answer, in the same notice as anything else that the message caused.
    `reclaims` lets a move take the seat back from a bot. By default, a mailed move does.
    """
    answer = Answer()
    reclaims = by_mail if reclaims is None else reclaims
    with transaction.atomic():
        # These lock all of the user's games in a fixed order, so they go before this one is held.
        rest = _obey_account_commands(user, lines[:MOST_LINES], answer)
        with locked_game(game_id) as table:
            if len(lines) > MOST_LINES:
                answer.add(_too_long)
            else:
                _obey_at_table(table, user, rest, prompt_id, answer, reclaims)
            if by_mail:
                # First in the merged notice, since what else it says followed from this.
                earlier, table.notices = table.notices, []
                text = echoes.of_message(str(answer), user, lines, table)
                table.tell(user, Notice.Kind.ANSWER, _headline(answer), text, answers_mail=True)
                table.notices += earlier
    return answer


@transaction.atomic
def obey_without_a_game(user: User, lines: Sequence[str], *, by_mail: bool = False) -> Answer:
    """For a reply to a mail that is about no one game, such as a digest."""
    answer = Answer()
    if _obey_account_commands(user, lines[:MOST_LINES], answer) or not lines:
        forms = [f"· {known.usage}: {known.summary}" for known in ACCOUNT_COMMANDS.values()]
        answer.paragraphs += [
            "To move, reply to a mail of that game. Here you can send:",
            "\n".join(forms),
        ]
    if by_mail:
        headline = _headline(answer)
        kind, text = Notice.Kind.ANSWER, echoes.of_message(str(answer), user, lines)
        outbox.post([Notice(user=user, kind=kind, headline=headline, text=text, answers_mail=True)])
    return answer


def _headline(answer: Answer) -> str:
    return "Your message was refused" if answer.refused else "Your message arrived"


def _too_long() -> None:
    raise Refusal(f"A message can hold {MOST_LINES} lines. Nothing was played.")


def _split(line: str) -> tuple[str, str]:
    first = _FIRST_WORD.match(line)
    return (folded(first[1]), line[first.end() :]) if first else ("", line)


def _obey_account_commands(user: User, lines: Sequence[str], answer: Answer) -> list[str]:
    rest = []
    for line in lines:
        verb, text = _split(line)
        if verb in ACCOUNT_COMMANDS and user.may_play and len(lines) <= MOST_LINES:
            answer.add(partial(ACCOUNT_COMMANDS[verb].obey, user, text))
        elif line.strip():
            rest.append(line)
    return rest


def _obey_at_table(
    table: LockedGame, user: User, lines: list[str], prompt_id: str, answer: Answer, reclaims: bool
) -> None:
    seat = table.find_seat(user)
    in_play = seat is not None and table.game.status != Game.Status.LOBBY
    steps = _steps(table, lines, in_play)
    held = seat is not None and seat.status == Seat.Status.HELD and table.is_playing
    orders = [text for verb, text in steps if not verb]
    if held and orders and reclaims and not any(verb in ("reclaim", "resign") for verb, _ in steps):
        steps.insert(0, ("reclaim", ""))
    if not steps and not answer.paragraphs:
        answer.add(_nothing_found)
    for verb, text in steps:
        if verb in TABLE_COMMANDS:
            answer.add(partial(_in_savepoint, TABLE_COMMANDS[verb].obey, table, user, text))
        elif verb:
            answer.add(partial(_inquire, table, user, verb, text))
        elif orders:
            answer.add(partial(_play, table, user, orders, prompt_id), "Nothing was played.")
            orders = []
    if held and seat and seat.status == Seat.Status.HELD and all(verb for verb, _ in steps):
        answer.paragraphs.append("A bot is holding your seat. Send “reclaim” to take it back.")


def _nothing_found() -> None:
    raise Refusal("There was no command in your message, so nothing was played. Try “help”.")


def _steps(table: LockedGame, lines: list[str], in_play: bool) -> list[tuple[str, str]]:
    """Each command as a service verb and its text, or with no verb as a move."""
    game_verbs = table.rules.verbs if in_play else frozenset()
    ours = known_verbs(table.rules, seated_in_play=False) - game_verbs - ACCOUNT_COMMANDS.keys()
    ours -= _GUEST_WORDS.keys() if in_play else set()
    steps: list[tuple[str, str]] = []
    pending = list(lines)
    while pending:
        line = pending.pop(0)
        verb, text = _split(line)
        if verb not in ours and len(verb) >= _SHORTEST_PREFIX:
            meant = verbs_meant(verb, ours | game_verbs)
            verb = meant[0] if len(meant) == 1 else verb
        if verb == "confirm" and folded(text) in ("resign", "resignation"):
            verb, text = "resign", "confirm"
        if verb != "say" and ";" in line:
            first, _, others = line.partition(";")
            pending[:0] = [part for part in (first, others) if part.strip()]
        elif verb == "deck" and not folded(text):
            steps.append((verb, "\n".join(["", *pending])))
            break
        elif verb in ours:
            steps.append((_GUEST_WORDS.get(verb, verb), text))
        else:
            steps.append(("", line))
    return steps


def _in_savepoint(
    step: Callable[[LockedGame, User, str], str], table: LockedGame, user: User, text: str
) -> str:
    with transaction.atomic():
        return step(table, user, text)


def _play(table: LockedGame, user: User, orders: list[str], prompt_id: str) -> moves.Receipt:
    return moves.play(table, table.seat_of(user), orders, prompt_id)


def _inquire(table: LockedGame, user: User, verb: str, text: str) -> str:
    seat = table.find_seat(user)
    if verb == "help":
        return _help(table, seat)
    if verb == "status":
        return _status(table, seat)
    if not table.game.state:
        raise Refusal("This game has not started yet.")
    return as_text([table.match.rules.look_up(table.match.state, verb, text[:200])])


def _status(table: LockedGame, seat: Seat | None) -> str:
    if table.game.status == Game.Status.LOBBY:
        taken = f"{len(table.seats)} of {table.game.capacity}"
        return f"The game has not started. {taken} seats are taken."
    if not table.is_playing or table.game.pause:
        return "The game is paused." if table.game.pause else "The game is over."
    if seat and seat.is_human and seat.user and seat.user.may_play:
        return table.match.prompt(seat.number).question
    return "The game is in progress."


def _help(table: LockedGame, seat: Seat | None) -> str:
    lines = []
    if seat and seat.is_human and table.is_playing and seat.user and seat.user.may_play:
        for hint in hints(table.match.prompt(seat.number)):
            example = f" For example “{hint.examples[0]}”." if hint.examples else ""
            lines.append(f"{hint.usage}: {hint.summary}{example}")
    lines += [f"{verb} NAME: {summary}" for verb, summary in table.rules.lookups.items()]
    lines += ["status: See the present position."]
    for verb, known in TABLE_COMMANDS.items():
        if table.game.status in known.statuses and (verb != "deck" or table.rules.decks):
            lines.append(f"{known.usage}: {known.summary}")
    lines += [f"{other.usage}: {other.summary}" for other in ACCOUNT_COMMANDS.values()]
    return "\n".join(["You can send:", *(f"· {line}" for line in dict.fromkeys(lines))])
