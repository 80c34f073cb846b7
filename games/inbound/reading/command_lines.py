"""Picks the commands out of a sender's own words, and leaves greetings and small talk."""

import re
from collections import deque
from collections.abc import Sequence

from games.engine.match import MOST_COMMANDS
from games.engine.refusals import Refusal
from games.inbound.reading.classify import (
    Likeness,
    as_command,
    first_sentence,
    move_after_talk,
    without_aside,
)
from games.inbound.reading.skipped_lines import Skipped, check_skipped
from games.inbound.reading.small_talk import CONVERSATIONAL, SECOND_THOUGHTS, SIGN_OFF
from games.inbound.reading.vocabulary import Vocabulary, first_word, words_of

_WRAP_COLUMNS = range(68, 81)  # where clients break the lines of plain text
_STREET_ADDRESS = re.compile(r"[^\W\d_]+ \d\d")  # "Room 214", "Block 12"


def commands_in(own_lines: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Raises `Refusal` for too many, or for a line that could as well be talk as a move."""
    commands: list[str] = []
    doubtful: list[str] = []
    adjoining: list[str] = []  # doubtful moves straight below a command
    skipped: list[Skipped] = []
    pending = deque(_unwrapped(own_lines, vocabulary))
    signed_off = in_a_batch = False
    while pending:
        if len(commands) > MOST_COMMANDS:
            raise Refusal(f"A message can hold {MOST_COMMANDS} commands. Nothing was played.")
        typed = pending.popleft()
        line, likeness = as_command(typed, vocabulary, in_a_batch)
        if "deck" in vocabulary.verbs and words_of(line) == ["deck"]:
            return [*commands, "deck", *_deck_list(pending, vocabulary)]
        if signed_off and _STREET_ADDRESS.match(line):
            likeness = Likeness.TALK
        if likeness >= (Likeness.CERTAIN if signed_off else Likeness.LIKELY):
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
                "you want. Nothing was played."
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
    return commands or doubtful[:1]


def _meant(move: str, vocabulary: Vocabulary) -> str:
    if move.endswith("?") and first_word(move) not in vocabulary.lookups:
        raise Refusal(
            f"“{move[:80]}” reads as a question. To play it, send it without the question mark. "
            "Nothing was played."
        )
    return without_aside(move, vocabulary)


def _signs_off(line: str, vocabulary: Vocabulary) -> bool:
    return bool(SIGN_OFF.match(line)) or vocabulary.is_signature(line)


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
        if above and line and _goes_on(typed[-1][0], above, line, vocabulary):
            typed[-1].append(line)
        else:
            typed.append([line])
    return [" ".join(pieces) for pieces in typed]


def _goes_on(begun: str, above: str, line: str, vocabulary: Vocabulary) -> bool:
    no_room = len(above) + 1 + len(line.partition(" ")[0]) > _WRAP_COLUMNS.start
    wrapped = no_room and len(above) < _WRAP_COLUMNS.stop
    if not wrapped and not above.endswith((",", "->")):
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


def _could_be_either(line: str) -> Refusal:
    return Refusal(
        f"“{line[:80]}” could be a command, or the end of what you say above it. Put an empty "
        "line before a command, or word the message another way. Nothing was played or said."
    )
