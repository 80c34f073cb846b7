"""Turns a sentence about the game's pieces into a command, if it has no word to spare.

“Walking Orchard attacks Moss Bear” and “descarto Serum-N 1” hold a verb, the game's names and
nothing else. Whether the command is legal is for the game's parser to say.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from games.engine.parsing.meanings import asks_for_a_name, meanings_without_a_verb, plain_answers
from games.engine.parsing.parser import LONGEST_LINE
from games.engine.parsing.words import ARROW, COMMA, phrase
from games.inbound.reading.languages import CHOOSING, LINKS, PADDING, SPEAKER, VERBS
from games.inbound.reading.small_talk import QUESTION
from games.inbound.reading.vocabulary import Vocabulary, first_word

_SCRIPT_CHANGE = re.compile(r"(?<=[a-zA-Z\d])(?=[぀-鿿])|(?<=[぀-鿿])(?=[a-zA-Z\d])")
_ELIDED = re.compile(r"^j['’]", re.I)  # “j'attaque”
_CALM = re.compile(r"[\w\s'’.,。“”\"*#-]+")  # no “!”, no face
_AROUND_A_DECK = SPEAKER | CHOOSING | PADDING | {COMMA, "with", "take", "play", "use", "deck"}
_MOST_OFFERS = 4  # as many as an answer makes taps of


def reworded(sentence: str, vocabulary: Vocabulary) -> str:
    """The command, or nothing."""
    words = _words(sentence)
    verbs = (_verb(key, vocabulary) for key, _ in words)
    at, verb = next(((at, verb) for at, verb in enumerate(verbs) if verb), (0, ""))
    if not verb or QUESTION.search(sentence):
        return ""
    before = _names([word for word in words[:at] if word[0] not in SPEAKER], vocabulary)
    after = _names(words[at + 1 :], vocabulary)
    if before is None or after is None or not vocabulary.pieces.is_in(f"{before} {after}"):
        return ""
    if not before:
        return f"{verb} {after}"
    if not after:
        return f"{verb} {before}" if words[at][0] in VERBS else ""  # not “the Syringe trade”
    aims = any(form.startswith(verb) and ARROW in form for form in vocabulary.forms)
    return f"{verb} {before} {ARROW} {after}" if aims and vocabulary.pieces.is_in(before) else ""


def answer_by_name(line: str, vocabulary: Vocabulary) -> str:
    """The command that a choice alone stands for, where nothing else is asked; or nothing."""
    if not _CALM.fullmatch(line):
        return ""
    if deck := _deck_named(line, vocabulary):
        return f"deck {deck}"
    words = _words(line)
    while words and words[0][0] in SPEAKER | CHOOSING | {"with"}:
        words.pop(0)
    pieces = vocabulary.pieces
    whole = pieces.card_in(line) or (pieces.is_in(line) and re.search(r"\d", line))
    prompt = vocabulary.prompt
    if not (prompt and asks_for_a_name(prompt) and (names := _names(words, vocabulary))):
        return ""
    is_choice = whole or (names.lower() in plain_answers(prompt) and not line.endswith(","))
    found = meanings_without_a_verb(prompt, names) if is_choice else []
    return found[0] if len(found) == 1 else ""


def _deck_named(line: str, vocabulary: Vocabulary) -> str:
    def gist(text: str) -> list[str]:
        return [key for key, _ in _words(text) if key not in _AROUND_A_DECK]

    said = gist(line)
    if not said or first_word(line) in vocabulary.verbs:
        return ""
    meant = [name for name in vocabulary.find_decks() if gist(name) == said]
    return meant[0] if len(meant) == 1 else ""


def possible_moves(line: str, vocabulary: Vocabulary) -> list[str]:
    """What could be done with the pieces that a line names, whatever else it says.

    For every card or for none, since the line may name one only to turn it down.
    """
    prompt, pieces, words = vocabulary.prompt, vocabulary.pieces, _words(line)
    if prompt is None:
        return []
    if not pieces.card_in(line):
        known = [
            typed
            for (key, typed), (after, _) in pairwise([*words, ("", "")])
            if vocabulary.knows(key)
            or ((after.isdecimal() or after == "x") and vocabulary.is_name(key))
        ]
        return meanings_without_a_verb(prompt, " ".join(known))
    cards = pieces.cards_in(line)
    if len(cards) > _MOST_OFFERS:
        return []
    by_card = [meanings_without_a_verb(prompt, card) for card in cards]
    if len(by_card) == 1:
        return by_card[0]
    verbs = {_verb(key, vocabulary) for key, _ in words}
    by_card = [[m for m in moves if first_word(m) in verbs] or moves for moves in by_card]
    in_turn = [move for row in zip_longest(*by_card) for move in row if move]
    return in_turn[:_MOST_OFFERS] if all(by_card) else []


def _words(sentence: str) -> list[tuple[str, str]]:
    """Each word folded, and as typed together with any hyphen that ties it to the next."""
    said = phrase(_SCRIPT_CHANGE.sub(" ", _ELIDED.sub("", sentence[:LONGEST_LINE])))
    return [
        (key, said.line[start : end + said.line.startswith("-", end)])
        for key, start, end in said.words
    ]


def _verb(key: str, vocabulary: Vocabulary) -> str:
    stem = re.sub(r"ing$|e?s$", "", key)
    forms = (
        (key, VERBS.get(key, ""), stem, f"{stem}e") if stem != key else (key, VERBS.get(key, ""))
    )
    verb = next((form for form in forms if form in vocabulary.move_verbs - vocabulary.lookups), "")
    return "" if verb and key != verb and vocabulary.knows(key) else verb


def _names(words: Sequence[tuple[str, str]], vocabulary: Vocabulary) -> str | None:
    """The words as the parser takes them, or None if the game does not know one of them."""
    kept: list[str] = []
    padding: list[str] = []  # kept only inside a name, as in “Eye of the Storm”
    in_a_name = False
    for key, typed in words:
        if key in PADDING and typed != "A":
            padding.append(typed)
        elif key in (COMMA, ARROW) or (key in LINKS and not vocabulary.pieces.has_word(key)):
            kept.append(LINKS.get(key, key))
            padding, in_a_name = [], False
        elif vocabulary.knows(key):
            kept += [*padding, typed] if in_a_name else [typed]
            padding, in_a_name = [], True
        else:
            return None
    return " ".join(kept).replace("- ", "-").replace(" ,", ",").strip(", ")
