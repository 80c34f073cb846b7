"""Parts a deck list into entries of one card each, and tells the deck from its sideboard."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.rules.labmayhem.cards.definitions import CardSet
from games.rules.labmayhem.cards.reading import tidy_lines
from games.rules.labmayhem.decklines import card_in, is_a_count

_MOST_PIECES = 200  # between the commas of one line
_MOST_COMMAS = 7  # in one name, which has at most eight words

_ASIDE = r"side ?(?:board|deck)|maybe ?board|considering|companion"
_MAIN = r"main ?(?:board|deck)?|deck|commander"
_SECTION = re.compile(
    rf"[\W_]*(?:\d+ )?(?:(?P<aside>{_ASIDE})|{_MAIN})(?:[\W\d_]*(?:cards\W*)?$| ?:\s*(?P<rest>.+))",
    re.IGNORECASE,
)
_MARKED_ASIDE = re.compile(rf'^\s*SB:|[,;\t\[]\s*"?(?:{_ASIDE})"?\s*(?:[,;\t\]]|$)', re.IGNORECASE)
_TITLE = re.compile(r"\W*(?:(?:deck )?name|title|author|notes?) ?[:=]", re.IGNORECASE)
_COMMENT = re.compile(r"#\s|//")
_SEPARATOR = re.compile(r"[,;](?![^(\[]{0,200}[)\]])")  # outside brackets
_AND = re.compile(r"^\s*(?:and|&) ", re.IGNORECASE)


class Entry(NamedTuple):
    line: int
    text: str
    is_aside: bool = False  # in a sideboard
    block: int = 0  # counts the empty lines above it


def entries_of(text: str, cards: CardSet) -> Iterator[Entry]:
    aside, about, block, above = False, False, 0, 0
    commas = min(max(card.name.count(",") for card in cards.cards.values()), _MOST_COMMAS)
    for first, last, line in _unwrapped(text, cards, commas):
        block += first > above + 1
        above = last
        # Arena's export opens with `About`, and the deck's name on the next line.
        is_name = about and line.strip().lower().startswith("name ")
        about = line.strip().lower() == "about" and not cards.find(line)
        if about or is_name:
            continue
        for part in _listed(line, cards, commas) or [line]:
            if section := _section(part, cards):
                aside = bool(section["aside"])
                if not (aside and section["rest"]):
                    continue
            yield Entry(first, part, aside or bool(_MARKED_ASIDE.search(part)), block)


def _section(text: str, cards: CardSet) -> re.Match[str] | None:
    found = _SECTION.match(text)
    return found if found and not card_in(text, cards) else None


def _listed(line: str, cards: CardSet, commas: int) -> list[str]:
    """The entries of a line that lists several cards with commas. Empty for any other line."""
    pieces = _SEPARATOR.split(_COMMENT.split(line, maxsplit=1)[0])
    pieces = [_AND.sub("", piece).strip() for piece in pieces if piece.strip()]
    # A count with commas round it is a cell of a spreadsheet's row. The last may be cut short.
    if not 1 < len(pieces) <= _MOST_PIECES or any(map(is_a_count, pieces[:-1])):
        return []
    parted: list[str] = []
    for piece in pieces:
        if (section := _section(piece, cards)) and section["rest"]:
            parted += [piece[: section.start("rest")], section["rest"]]
        else:
            parted.append(piece)
    parts = list(_with_whole_names(parted, cards, commas))
    named = sum(bool(card_in(part, cards)) for part in parts)
    counted = sum(bool(re.match(r"\d+x? +[^\W\d]", part)) for part in parts)
    return parts if max(named, counted) > 1 and not _TITLE.match(line) else []


def _with_whole_names(pieces: list[str], cards: CardSet, commas: int) -> Iterator[str]:
    """Joins again the pieces of a name that holds commas."""
    longest, at = commas + 1, 0
    while at < len(pieces):
        spans = (n for n in range(longest, 1, -1) if _is_one_name(pieces[at : at + n], n, cards))
        span = next(spans, 1)
        yield ", ".join(pieces[at : at + span])
        at += span


def _is_one_name(pieces: list[str], count: int, cards: CardSet) -> bool:
    card = card_in(", ".join(pieces), cards) if len(pieces) == count else None
    return card is not None and card.name.count(",") == count - 1


def _unwrapped(text: str, cards: CardSet, commas: int) -> Iterator[tuple[int, int, str]]:
    """Each line with its first and last number. Mail breaks a long list in the middle of a name."""
    first, last, held, tail = 0, 0, "", ""
    for number, line in tidy_lines(text):
        head = _SEPARATOR.split(line, maxsplit=1)[0]
        if tail and number == last + 1 and card_in(f"{tail} {head}", cards):
            held = f"{held} {line}"
        else:
            if held:
                yield first, last, held
            first, held = number, line
        last, tail = number, (_listed(line, cards, commas) or [""])[-1]
        if tail and card_in(tail, cards):
            tail = ""
    if held:
        yield first, last, held
