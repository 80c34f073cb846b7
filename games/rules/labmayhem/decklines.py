"""Reads one line of a deck list, typed by hand or saved from a spreadsheet."""

import re
from typing import NamedTuple

from games.engine import folded, listed
from games.rules.labmayhem.cards.definitions import DISCIPLINES, KINDS, Card, CardSet
from games.rules.labmayhem.cards.faces import names_like

LONGEST_LINE = 300  # characters; what follows can only be a note

_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_TIMES = "[x×*]"
_NUMBER = rf"(?P<count>\d{{1,6}}|\b(?:{'|'.join(_WORDS)})\b)(?:(?:[.,]0+)?(?:e\+?0+)?(?!\w))?"
_COUNT = rf"{_TIMES}?\s*{_NUMBER}\s*{_TIMES}?"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_TIMES}?\s*{_NUMBER}(?:\s*{_TIMES}(?![^\W\d]))?[\s:-]*(?P<name>\D.*)",
        rf"{_NUMBER}x(?P<name>.+)",
        rf"(?P<name>.+?)[\s:=,;|-]+{_COUNT}",
    )
]
_COUNT_ALONE = re.compile(_COUNT, re.IGNORECASE)
_COUNT_IN_BRACKETS = re.compile(rf"[(\[]{_COUNT}[)\]]", re.IGNORECASE)
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|(?:#|//).*|[\"“”]")
# How Arena and Moxfield name a printing, after a count and a name: `(SET) 12a *F*`.
_PRINTING = re.compile(r"^(\W*\d+\D.*?)[(\[]\w{2,8}[)\]] *[\w★†-]*\d[\w★†]*(?= *(?:[*#\[^]|$))")
_FINISH = re.compile(r"(?<!\*)\*(?:F|E|CMDR)\*(?!\*)", re.IGNORECASE)
_CELL_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL)!)")
_STARTER = re.compile(r"(?:starter|starting)(?: familiar)?\s*[:=][\s,;]*(.+)", re.IGNORECASE)
_TITLE = re.compile(
    r"(?:deck|name|title|deck name|author|format|sep|notes?)\s*[:=].*", re.IGNORECASE
)
_HEADING_WORDS = {
    *map(str.lower, DISCIPLINES.values()),
    *(kind + ending for kind in KINDS for ending in ("", "s", "es")),
    *("trap", "traps", "starter", "starters", "familiar", "familiars", "reagent", "reagents"),
    *("room", "rooms", "deck", "list", "decklist", "main", "maindeck", "card", "cards", "total"),
    *("multi", "multidiscipline", "dual", "name", "count", "qty", "quantity", "copies", "number"),
    *("amount", "type", "cost", "discipline", "notes", "and"),
}


class DeckLine(NamedTuple):
    """A card with its copies, the starter, a problem, or (for a heading) nothing."""

    card: Card | None = None
    copies: int = 1
    is_starter: bool = False
    problem: str = ""
    may_be_title: bool = False  # the problem is none if the deck is whole without this line
    is_unknown: bool = False  # it names a card that the set does not have


def read_line(line: str, cards: CardSet) -> DeckLine:
    read = _read(line, cards)
    if isinstance(read, DeckLine):
        return read
    name, copies = read
    return DeckLine(
        copies=copies or 1,
        problem=_unknown(name, cards),
        may_be_title=copies is None and not names_like(name, cards),
        is_unknown=True,
    )


def card_in(line: str, cards: CardSet) -> Card | None:
    """Quicker than `read_line`, since it looks for no suggestion."""
    read = _read(line, cards)
    return read.card if isinstance(read, DeckLine) else None


def names_the_starter(line: str) -> bool:
    return bool(_STARTER.match(line.strip()))


def is_a_count(cell: str) -> bool:
    return bool(_COUNT_ALONE.fullmatch(cell.strip('"“” ')))


def _read(line: str, cards: CardSet) -> DeckLine | tuple[str, int | None]:
    """The line, or else the unknown name in it, with its count if it has one."""
    line = _FINISH.sub("", _PRINTING.sub(r"\1", line[:LONGEST_LINE].rstrip()))
    if error := _CELL_ERROR.search(line):
        return DeckLine(
            problem=f"{error[0]} is a spreadsheet error. Mend that cell and save again."
        )
    bare = _NOTE.sub(" ", line).strip().lstrip("-•·>* \t").strip(" \t,;|")
    if starter := _STARTER.fullmatch(bare):
        card = cards.find(starter[1])
        return DeckLine(card, is_starter=True, problem="" if card else _unknown(starter[1], cards))
    if row := _read_row(bare, cards):
        return row
    if card := cards.find(bare):
        noted = _COUNT_IN_BRACKETS.search(line)
        return DeckLine(card, _count(noted) if noted else 1)
    readings = [found for form in _FORMS if (found := form.fullmatch(bare))]
    for found in readings:
        if card := cards.find(found["name"]):
            return DeckLine(card, _count(found))
    if _COUNT_ALONE.fullmatch(bare):
        return DeckLine(problem="This has a count and no card.", may_be_title=True)
    if _is_heading(bare, counted=bool(readings)):
        return DeckLine()
    name = (readings[0]["name"] if readings else bare).strip(" \t,;|")
    return name, _count(readings[0]) if readings else None


def _count(found: re.Match[str]) -> int:
    return _WORDS.get(found["count"].lower()) or int(found["count"])


def _read_row(line: str, cards: CardSet) -> DeckLine | None:
    """A row of cells, one of which is a card."""
    separator = r"[\t;|]" if re.search(r"[\t;|]", line) else ","
    cells = [cell.strip() for cell in re.split(separator, line) if cell.strip()]
    named = {cell: card for cell in cells if (card := cards.find(cell))}
    if len(cells) < 2 or not named:
        return None
    if len(named) > 1:
        return DeckLine(problem="This names more than one card. Write one card a line.")
    [card] = named.values()
    others = [cell for cell in cells if cell not in named]
    counts = {_count(found) for cell in others if (found := _COUNT_ALONE.fullmatch(cell))}
    if len(counts) > 1:
        either = listed([str(count) for count in sorted(counts)], "or")
        return DeckLine(
            problem=f"The count of {card.name} could be {either}. Keep one number a row."
        )
    if counts:
        return DeckLine(card, counts.pop())
    if cards.find(line) not in (None, card):  # a name that holds a comma
        return None
    odd = [c for c in others if folded(c) not in (*_HEADING_WORDS, folded(str(card.cost)))]
    return (
        DeckLine(problem=f"“{odd[0][:60]}” is not a count of {card.name}.")
        if odd
        else DeckLine(card)
    )


def _is_heading(line: str, *, counted: bool) -> bool:
    words = [folded(word) for word in re.findall(r"[^\W\d_]+", line)]
    titled = bool(_TITLE.fullmatch(line)) or (line.endswith(":") and not counted)
    return titled or all(word in _HEADING_WORDS for word in words)


def _unknown(name: str, cards: CardSet) -> str:
    like = names_like(name, cards)
    advice = f"Did you mean {listed(like, 'or')}?" if like else "Write one card a line: “4 Name”."
    return f"There is no card “{name[:60]}”. {advice}"
