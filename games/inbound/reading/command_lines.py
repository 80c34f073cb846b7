"""Picks the commands out of a sender's own words, and leaves greetings and small talk."""

import re
from collections import deque
from collections.abc import Sequence

from games.engine.match import MOST_COMMANDS
from games.engine.parsing.meanings import meanings, meanings_either_way
from games.engine.parsing.parser import LONGEST_LINE
from games.engine.refusals import Refusal
from games.inbound.reading.classify import (
    Likeness,
    as_command,
    first_sentence,
    move_after_talk,
    without_aside,
    without_lead_in,
)
from games.inbound.reading.languages import LINKS, PADDING
from games.inbound.reading.rewording import answer_by_name
from games.inbound.reading.skipped_lines import Skipped, check_skipped, unsure
from games.inbound.reading.small_talk import (
    CONVERSATIONAL,
    HEDGE,
    IM_IN,
    QUESTION,
    SECOND_THOUGHTS,
    SIGN_OFF,
)
from games.inbound.reading.vocabulary import Vocabulary, first_word, words_of

_WRAP_COLUMNS = range(68, 81)  # where clients break the lines of plain text
_STREET_ADDRESS = re.compile(r"[^\W\d_]+ \d\d")  # "Room 214", "Block 12"
_LOWER_CASE_WORD = re.compile(r"(?<![\w.@'’])[a-z]{4,}(?![\w.@])")
_IN_MOVES = {*LINKS, *PADDING, "turn", "of", "auto"}
_TAKE_A_LIST = ("new", "invite")
_GREETING = re.compile(r"(?:\w+ ){0,2}\w+ ?[,!]|(?:hi|hello|hey)(?: \w+)?", re.I)


def commands_in(own_lines: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Raises `Refusal` for too many, or for a line that could as well be talk as a move."""
    commands: list[str] = []
    doubtful: list[str] = []
    adjoining: list[str] = []  # doubtful moves straight below a command
    skipped: list[Skipped] = []
    pending = deque(_with_a_verb(_unwrapped(own_lines, vocabulary), vocabulary))
    signed_off = in_a_batch = False
    while pending:
        if len(commands) > MOST_COMMANDS:
            too_many = f"A message can hold {MOST_COMMANDS} commands. Nothing was played."
            raise Refusal(too_many, code="too_many_commands")
        typed = pending.popleft()
        line, likeness = as_command(typed, vocabulary, in_a_batch)
        if "deck" in vocabulary.verbs and words_of(line) == ["deck"]:
            return [*commands, "deck", *_deck_list(pending, vocabulary)]
        # Arena's export opens with “About” and “Name …”, which must not rename its sender.
        if "deck" in vocabulary.verbs and words_of(line) == ["about"] and _names_it(pending):
            return [*commands, "deck", line, *_deck_list(pending, vocabulary)]
        if likeness and commands and _is_letterhead(typed, vocabulary, signed_off):
            skipped.append(Skipped(typed, len(commands), is_letterhead=True))
            adjoining, in_a_batch, signed_off = [], False, True
        elif likeness >= (Likeness.CERTAIN if signed_off else Likeness.LIKELY):
            command, rest = first_sentence(line, vocabulary)
            if first_word(command) in vocabulary.move_verbs:
                # The game's parser says best what is wrong with a slip between two moves.
                del skipped[len(skipped) - len(adjoining) :]
                commands += [*adjoining, _meant(command, vocabulary)]
            else:
                commands.append(command)
            if aside := command.removeprefix(commands[-1]).strip():
                skipped.append(Skipped(aside, len(commands), is_aside=True))
            adjoining, in_a_batch = [], True
            pending.extendleft([rest] if rest else [])
        elif SECOND_THOUGHTS.match(line) and vocabulary.move_verbs & {*map(first_word, commands)}:
            raise Refusal(
                f"“{line[:80]}” seems to take back the move above it. Send just the move that "
                "you want. Nothing was played.",
                code="taken_back",
            )
        elif likeness:
            doubtful.append(line)
            skipped.append(Skipped(typed, len(commands)))
            adjoining = [*adjoining, line] if in_a_batch and vocabulary.is_move(line) else []
        elif not commands and (move := move_after_talk(line, vocabulary)):
            skipped.append(Skipped(line.removesuffix(move).strip(), len(commands)))
            pending.appendleft(move)
        else:
            skipped += [Skipped(typed, len(commands))] if typed else []
            adjoining, in_a_batch = [], False
            signed_off |= bool(commands) and _signs_off(line, vocabulary)
    check_skipped(skipped, commands, vocabulary)
    _offer_meanings(commands, vocabulary)
    return commands or doubtful[:1]


def _with_a_verb(lines: list[str], vocabulary: Vocabulary) -> list[str]:
    """A choice alone is a move only if it is all that the reply is about."""
    at = next((at for at, line in enumerate(lines) if line and not _greets(line, vocabulary)), None)
    move = "" if at is None else answer_by_name(without_lead_in(lines[at]), vocabulary)
    if at is None or not move:
        return lines
    for number, line in enumerate(lines[at + 1 :]):
        command, likeness = as_command(line, vocabulary)
        if likeness == Likeness.CERTAIN and not vocabulary.is_move(command):
            continue
        goes_on = number == 0 and line[:1].islower() and not _signs_off(line, vocabulary)
        if goes_on or likeness == Likeness.CERTAIN or QUESTION.search(line[-3:]):
            return lines
    return [*lines[:at], move, *lines[at + 1 :]]


def _greets(line: str, vocabulary: Vocabulary) -> bool:
    return bool(_GREETING.fullmatch(line)) and not (
        HEDGE.search(line) or vocabulary.pieces.is_in(line) or as_command(line, vocabulary)[1]
    )


def _is_letterhead(line: str, vocabulary: Vocabulary, signed_off: bool) -> bool:
    """Such as “Trade Desk, Acme Ltd”: a verb, and then a title that is nothing in the game."""
    line = line[:LONGEST_LINE]  # each command of a long line comes here with all that follows it
    verb, *others = words_of(line)
    if signed_off and _STREET_ADDRESS.match(line):
        return True
    if not (others and vocabulary.is_move(verb)) or _LOWER_CASE_WORD.search(line):
        return False
    if vocabulary.is_name(others[0]) or vocabulary.pieces.is_in(line) or others[0] in _IN_MOVES:
        return False
    one_move = vocabulary.prompt is not None and not vocabulary.prompt.batch
    return signed_off or one_move or bool(re.search("[,|&·]", line))


def _offer_meanings(commands: Sequence[str], vocabulary: Vocabulary) -> None:
    """Only the first move answers a prompt that is known now. An offer repeats the others."""
    moves = [command for command in commands if first_word(command) in vocabulary.move_verbs]
    if not (moves and (prompt := vocabulary.prompt)):
        return
    found = meanings(prompt, moves[0]) or meanings_either_way(prompt, moves[0])
    if len(found) > 1:
        raise unsure(moves[0], ["; ".join([meaning, *moves[1:]]) for meaning in found])


def _meant(move: str, vocabulary: Vocabulary) -> str:
    if (
        QUESTION.search(without_aside(move, vocabulary))
        and first_word(move) not in vocabulary.lookups
    ):
        raise Refusal(
            f"“{move[:80]}” reads as a question. To play it, send it without the question mark. "
            "Nothing was played.",
            code="question",
        )
    meant = without_aside(move, vocabulary)
    if HEDGE.search(move.removeprefix(meant)):
        raise unsure(move, [meant])
    return meant


def _signs_off(line: str, vocabulary: Vocabulary) -> bool:
    return bool(SIGN_OFF.match(line)) or vocabulary.is_signature(line)


def _names_it(below: Sequence[str]) -> bool:
    return bool(below) and first_word(below[0]) == "name"


def _deck_list(lines: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Down to a sign-off. A card's name may begin like one, but goes on or has a count."""
    listed = []
    for line in lines:
        if closing := SIGN_OFF.match(line):
            ends = not re.match(r" ?\w", line[closing.end() :])
        else:
            ends = bool(line) and words_of(line) == words_of(vocabulary.signature)
        if ends and not re.search(r"\d", line):
            break
        listed.append(line)
    return listed


def _unwrapped(lines: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Joins again what the sender typed as one line and their client broke."""
    typed: list[list[str]] = []
    for above, line in zip(["", *lines], lines, strict=False):
        if above and line and _goes_on(_last_command(typed[-1]), above, line, vocabulary):
            typed[-1].append(line)
        else:
            typed.append([line])
    return [" ".join(pieces) for pieces in typed]


def _last_command(pieces: Sequence[str]) -> str:
    """The start of the last of several that are joined by `;`, with the `;` before it."""
    joined = " ".join(pieces) if ";" in pieces[0] else pieces[0]
    found = re.search(r"(?:^|;)\W*say\b.*|;[^;]*$", joined[:LONGEST_LINE], re.I)
    return found[0] if found else joined


def _goes_on(begun: str, above: str, line: str, vocabulary: Vocabulary) -> bool:
    if _hedges(above, vocabulary):
        command, likeness = as_command(line, vocabulary)
        if likeness == Likeness.CERTAIN and vocabulary.is_move(command):
            raise unsure(f"{above} {line}", [command])
    if IM_IN.fullmatch(above) and above[-1].isalpha() and line[0].islower():
        return not (_signs_off(line, vocabulary) or first_word(line) in vocabulary.verbs)
    no_room = len(above) + 1 + len(line.partition(" ")[0]) > _WRAP_COLUMNS.start
    wrapped = no_room and len(above) < _WRAP_COLUMNS.stop
    if not wrapped and not above.endswith((",", "->")):
        return False
    if begun == ";":
        return False
    opening, likeness = as_command(begun, vocabulary)
    first = first_word(line)
    new_sentence = above[-1] in ".!?:)" or line[0].isupper()
    if likeness < Likeness.LIKELY:
        if not wrapped or new_sentence:
            return False
        command, likeness = as_command(line, vocabulary)
        if likeness == Likeness.CERTAIN and vocabulary.is_move(command):
            raise _could_be_either(line)
        return True
    if first_word(opening) != "say":
        runs_on = begun.startswith(";") or first_word(opening) in _TAKE_A_LIST
        if runs_on and not _signs_off(line, vocabulary):
            card_in = vocabulary.pieces.card_in
            cut_name = card_in(f"{opening} {line}") not in (card_in(opening), card_in(line))
            return cut_name or first not in vocabulary.verbs
        names_more = above.endswith("->") or line.startswith("->") or vocabulary.is_name(first)
        return first not in vocabulary.verbs and names_more
    if not wrapped or first == "say" or (_signs_off(line, vocabulary) and above[-1] in ".!?"):
        return False
    if above[-1] in ".!?" and vocabulary.pieces.names_a_card(line):
        return False  # it may be a move, and then the table must not see it
    command, likeness = as_command(line, vocabulary)
    if likeness < Likeness.LIKELY or CONVERSATIONAL.intersection(words_of(command)):
        return True
    if new_sentence:
        return False
    raise _could_be_either(line)


def _hedges(above: str, vocabulary: Vocabulary) -> bool:
    """Such as “If Ben passes,” or “Please don't”, which the next line finishes."""
    last = re.split(r"[.!?] ", above[-LONGEST_LINE:])[-1]
    opens = HEDGE.match(last) and last.endswith((",", ":"))
    ends = HEDGE.fullmatch(last.rpartition(" ")[2].rstrip(":"))
    return bool(opens or ends) and not as_command(above, vocabulary)[1]


def _could_be_either(line: str) -> Refusal:
    return Refusal(
        f"“{line[:80]}” could be a command, or the end of what you say above it. Put an empty "
        "line before a command, or word the message another way. Nothing was played or said.",
        code="command_or_talk",
    )
