"""Reads a list of people as it is pasted from a mail or saved by a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NoReturn

from django.core.exceptions import ValidationError
from msgspec import Struct

from accounts.addresses import clean_address
from accounts.models import LONGEST_NAME
from accounts.plain_text import one_line
from games.engine.refusals import Fault, Faults
from games.leagues.seasons.plan import MOST_PLAYERS

MOST_BYTES = 512 * 1024
_MOST_FAULTS = 20
_LONGEST_CELL = 400  # of a name or an address
_DELIMITERS = "\t;,|"

# Headings are matched with their case, accents, spaces and punctuation taken out.
_ADDRESS_HEADING = re.compile(
    r"(your|players?|members?|contact|primary|work|home|adresse|direccionde)?"
    r"(e?mail|courriel|correo(electronico)?|epost|почта|メール)"
    r"(s|id|addr|address(es)?|adres(se)?|1|1value)?(required)?"
)
_WEAK_ADDRESS_HEADING = re.compile(r"address(es)?|adresse|contact")
_MENTIONS_MAIL = re.compile(
    r"(?<![\w.-])(?<!no )e-?mails?\b(?![.-]\w)", re.I
)  # as in “Your email?”
_TOTAL = re.compile(r"(grand)?(totals?|sum|summe|count)\d*")
_NAME_HEADINGS = {
    "whole": re.compile(
        r"(whatis)?(your|full|display|players?|members?)?names?|players?|members?|participant|person"
        r"|nombre|nome|naam|spieler|joueur|имя|名前"
    ),
    "first": re.compile(r"(first|given|fore)(name)?|vorname|prenom"),
    "last": re.compile(r"(last|family|sur)(name)?|nachname|nom|apellidos?"),
    "nick": re.compile(r"nick(name)?|username|handle"),
}
_ADDRESS = re.compile(r"<[^<>]*@[^<>]*>|\([^()\s]*@[^()\s]*\)|[^\s<>,;]*@[^\s<>,;]*")
_MISTYPED = re.compile(r"[^\s@]{2,200}\.[a-z]{2,20}")
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]|To:|Cc:)\s+")

Line = tuple[int, list[str]]


class Person(Struct, frozen=True):
    line: int
    name: str
    address: str


class Roster(Struct, frozen=True):
    people: tuple[Person, ...]
    notes: tuple[Fault, ...]  # what was left out on purpose, such as a duplicate


class _Header(Struct, frozen=True):
    line: int
    headings: list[str]
    address: int | None  # None under a mere title, such as “Email list”
    names: list[int]


def read_roster(text: str) -> Roster:
    """Everyone in the list, or `Faults` that name each bad row."""
    if len(text) > MOST_BYTES:
        raise Faults([Fault(0, f"The list is too long. The limit is {MOST_BYTES // 1024} KB.")])
    lines, header = _split(text.replace("\0", "").removeprefix("\ufeff"))
    people: dict[str, Person] = {}
    faults: list[Fault] = []
    lines, notes = _body(lines, header)
    for number, cells in lines:
        try:
            found = _in_row(number, cells, header)
        except ValidationError as error:
            faults.append(Fault(number, error.messages[0]))
            found = []
        for person in found:
            if first := people.get(person.address):
                again = f"{person.address} is also on line {first.line}, and is taken once."
                notes.append(Fault(number, again))
                person = Person(first.line, first.name or person.name, first.address)
            people[person.address] = person
        if len(people) > MOST_PLAYERS:
            raise Faults([Fault(0, f"A roster can hold at most {MOST_PLAYERS} people.")])
        if len(faults) == _MOST_FAULTS:
            raise Faults([*faults, Fault(0, f"Reading stopped after {_MOST_FAULTS} bad rows.")])
    if faults or not people:
        raise Faults(faults or [Fault(0, "The list holds no email address.")])
    return Roster(tuple(people.values()), tuple(notes))


def _body(lines: list[Line], header: _Header | None) -> tuple[list[Line], list[Fault]]:
    """The rows that should each hold a person, and notes on any others that might have."""
    body, above, totals = [], [], []
    for number, cells in lines:
        has_address = any("@" in cell for cell in cells)
        if header and number <= header.line:
            above += [number] if has_address else []
        elif has_address:
            body.append((number, cells))
        elif _TOTAL.fullmatch(next(filter(None, _headings(cells)), "")):
            totals.append(Fault(number, "This is a total, so it is left out."))
        elif not header or _headings(cells) != header.headings:
            body.append((number, cells))
    if header and len(above) > 1:  # one may be whom to ask about the list
        raise Faults(
            [Fault(header.line, "There are people above this header. Move it to the top.")]
        )
    return body, [
        *(Fault(n, "This is above the header, so it is left out.") for n in above),
        *totals,
    ]


def _split(text: str) -> tuple[list[Line], _Header | None]:
    """By the delimiter that finds a header or, failing that, sets most addresses apart.

    A sniffer wants rows of equal width, which a title or a pasted list lacks, and it cannot tell
    that `Roth, Zoë;zoe@example.org` splits at the semicolon.
    """

    def merit(split: tuple[list[Line], _Header | None]) -> tuple[int, int, int]:
        lines, header = split
        cells = [cell for _, row in lines[:100] for cell in row if "@" in cell]
        bare = sum(bool(_ADDRESS.fullmatch(cell[:_LONGEST_CELL])) for cell in cells)
        return len(header.headings) if header else 0, len(cells), bare

    splits = [list(_lines(text, mark)) for mark in _DELIMITERS if mark in text or mark == "\t"]
    return max(((lines, _find_header(lines)) for lines in splits), key=merit)


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            cells, whole = [cell.strip() for cell in row], "".join(row).strip()
            is_remark = whole.startswith(("#", "sep=")) and "@" not in whole
            is_heading = _ADDRESS_HEADING.fullmatch(_headings(cells[-1:])[0]) if cells else None
            if any(char.isalnum() for char in whole) and (is_heading or not is_remark):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise Faults([Fault(number, "This row is too long. Is a quotation mark open?")]) from None


def _headings(cells: list[str]) -> list[str]:
    plain = (unicodedata.normalize("NFKD", cell[:60].casefold()) for cell in cells)
    return ["".join(char for char in cell if char.isalnum()) for cell in plain]


def _find_header(lines: list[Line]) -> _Header | None:
    found = None
    after_an_address = False
    for number, cells in lines[:50]:
        if any("@" in cell for cell in cells):
            if found:
                break
            after_an_address = True
            continue
        headings = _headings(cells)
        columns = _columns(_ADDRESS_HEADING, headings) or _columns(_WEAK_ADDRESS_HEADING, headings)
        if not (columns or after_an_address or (found and found.address is not None)):
            columns = [n for n, cell in enumerate(cells) if _MENTIONS_MAIL.search(cell[:200])]
            if columns and sum(map(bool, cells)) == 1:
                found, columns = _Header(number, [], None, []), []
        if columns:
            named = {part: _columns(words, headings)[:1] for part, words in _NAME_HEADINGS.items()}
            names = named["first"] + (named["last"] or named["whole"])
            if not named["first"]:
                names = named["whole"] or names or named["nick"]
            found = _Header(number, headings, columns[0], names)
    return found


def _columns(words: re.Pattern[str], headings: list[str]) -> list[int]:
    return [column for column, heading in enumerate(headings) if words.fullmatch(heading)]


def _in_row(number: int, cells: list[str], header: _Header | None) -> list[Person]:
    _check_quotes(cells)
    if header is None or header.address is None:
        return _in_free_text(number, cells)
    cells = cells + [""] * (len(header.headings) - len(cells))
    name = " ".join(cells[column] for column in header.names)
    typed = cells[header.address]
    if len(set(re.findall(r"[^\s<(:]*@[^\s>)]*", typed[:_LONGEST_CELL].lower()))) > 1:
        raise ValidationError(f"“{one_line(typed)[:80]}” is not one email address.")
    found = _people_in(number, typed, name)[:1]
    if not found and any(cells[len(header.headings) :]):
        raise ValidationError("This row has more cells than the header. Put its name in quotes.")
    if not found:
        _no_address(typed, name.strip() or " ".join(cells))
    return found


def _in_free_text(number: int, cells: list[str]) -> list[Person]:
    """With no header, a name is the words before its address, or else those after it."""
    found: list[Person] = []
    words: list[str] = []
    for cell in cells:
        if "@" in cell:
            found += _people_in(number, cell, " ".join(words), join=True)
            words = []
        elif any(char.isalpha() for char in cell):
            words.append(cell)
    if not found:
        _no_address("", " ".join(cells))
    if words and len(found) > 1:
        _no_address("", words[0])
    if len(found) > 1:
        # In a line of addresses, one that lacks its @ must not pass for the next one's name.
        for cell in filter(_MISTYPED.fullmatch, cells):
            _no_address(cell, "")
    if words and not found[0].name:
        return [Person(number, _name(words[0]), found[0].address)]
    return found


def _check_quotes(cells: list[str]) -> None:
    # A note may run over several lines, but one that holds a row has swallowed it.
    later = (line for cell in cells for line in cell.split("\n")[1:])
    if any("@" in line and (" " not in line or set(line) & set(_DELIMITERS)) for line in later):
        raise ValidationError("A quotation mark is opened here and not closed.")


def _people_in(number: int, cell: str, name: str, *, join: bool = False) -> list[Person]:
    if len(cell) > _LONGEST_CELL:
        raise ValidationError("This is too long to be a name and an address.")
    cell = one_line(cell)
    found, start = [], 0
    for match in _ADDRESS.finditer(cell):
        beside = cell[start : match.start()].strip(" ,;")
        if beside and match[0][0] not in "<(" and not join:
            raise ValidationError(f"“{cell[:80]}” is not an email address.")
        own = f"{name} {beside}" if join else name.strip() or beside
        address = clean_address(match[0].strip("<>()'\"“” .").lower())
        found.append(Person(number, _name(own), address))
        name, start = "", match.end()
    if join and len(found) == 1 and not found[0].name:
        return [Person(number, _name(cell[start:].strip(" ()")), found[0].address)]
    return found


def _name(typed: str) -> str:
    name = _BULLET.sub("", one_line(typed) + " ").strip(" :–—").removesuffix(" -")
    if len(name) > 1 and name[0] in "\"'“" and name[-1] in "\"'”":
        name = name[1:-1]
    return name[:LONGEST_NAME].strip()


def _no_address(typed: str, who: str) -> NoReturn:
    if typed:
        raise ValidationError(f"“{one_line(typed)[:80]}” is not an email address.")
    raise ValidationError(f"“{one_line(who)[:80]}” has no email address. Add one or delete it.")
