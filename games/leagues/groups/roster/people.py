"""Reads the people in a list, as it is pasted from a mail or saved by a spreadsheet."""

import re
from typing import NoReturn

from django.core.exceptions import ValidationError
from msgspec import Struct
from msgspec.structs import replace

from accounts.addresses import clean_address
from accounts.models import LONGEST_NAME
from accounts.plain_text import one_line
from accounts.zones import zones_like, zones_meant
from games.engine.refusals import Fault, Faults, listed
from games.leagues.groups.roster import headings
from games.leagues.groups.roster.columns import Columns, Layout, layout_of
from games.leagues.groups.roster.headings import plain
from games.leagues.groups.roster.table import (
    ADDRESS,
    DELIMITERS,
    LONGEST_CELL,
    MISTYPED,
    PLAINLY_A_ZONE,
    Line,
    Table,
    table_in,
)
from games.leagues.seasons.plan import MOST_PLAYERS

_MOST_FAULTS = 20
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]|To:|Cc:)\s+")
_FURTHER_VALUES = " ::: "  # how Google Contacts puts several addresses in one cell


class Person(Struct, frozen=True):
    line: int
    name: str
    address: str
    zone: str = ""


class Roster(Struct, frozen=True):
    people: tuple[Person, ...]
    notes: tuple[Fault, ...]  # what was left out on purpose, such as a duplicate, or was guessed

    @property
    def missing_names(self) -> str:
        """A warning, or nothing if everyone has a name."""
        count = sum(not person.name for person in self.people)
        if not count:
            return ""
        found = "No names were found"
        if count < len(self.people):
            found = f"No name was found for {count} of {len(self.people)} people"
        return f"{found}. A new player without one goes by the first part of their address."


def read_roster(text: str, columns: Columns | None = None) -> Roster:
    """Everyone in the list, or `Faults` that name each bad row."""
    table = table_in(text)
    layout = layout_of(table, columns or Columns())
    people: dict[str, Person] = {}
    faults: list[Fault] = []
    lines, notes = _body(table)
    for number, cells in lines:
        try:
            found = _in_row(number, cells, layout, len(table.header))
        except ValidationError as error:
            faults.append(Fault(number, error.messages[0]))
            found = []
        for person in found:
            if first := people.get(person.address):
                again = f"{person.address} is also on line {first.line}, and is taken once."
                notes.append(Fault(number, again))
                name, zone = first.name or person.name, first.zone or person.zone
                person = replace(first, name=name, zone=zone)
            people[person.address] = person
        if len(people) > MOST_PLAYERS:
            raise Faults([Fault(0, f"A roster can hold at most {MOST_PLAYERS} people.")])
        if len(faults) == _MOST_FAULTS:
            raise Faults([*faults, Fault(0, f"Reading stopped after {_MOST_FAULTS} bad rows.")])
    if faults or not people:
        raise Faults(faults or [Fault(0, "The list holds no email address.")])
    zoned = tuple(_with_zone_read(person, notes) for person in people.values())
    return Roster(zoned, (*_guesses(table, layout), *notes))


def _guesses(table: Table, layout: Layout) -> list[Fault]:
    notes = []
    if table.is_header_guessed:
        row = one_line(", ".join(filter(None, table.header)))[:80]
        notes.append(Fault(table.header_line, f"“{row}” is taken for the header."))
    if table.header and layout.are_names_guessed:
        taken = listed([f"“{layout.labels[column]}”" for column in layout.names[0]])
        notes.append(Fault(0, f"Names are taken from {taken}, which is a guess."))
    return notes


def _with_zone_read(person: Person, notes: list[Fault]) -> Person:
    """An unclear zone keeps nobody out, since each player can set their own."""
    if not person.zone:
        return person
    meant = zones_meant(person.zone)
    if len(meant) == 1:
        return replace(person, zone=meant[0])
    why = "could be several time zones" if meant else "is no time zone that we know"
    offered = listed((meant or zones_like(person.zone))[:4], "or") or "a large city"
    notes.append(Fault(person.line, f"“{person.zone}” {why}, so it is left out. Try {offered}."))
    return replace(person, zone="")


def _body(table: Table) -> tuple[list[Line], list[Fault]]:
    """The rows that should each hold a person, and notes on any others that might have."""
    body, above, totals = [], [], []
    header = list(map(plain, table.header))
    for number, cells in table.lines:
        has_address = any("@" in cell for cell in cells)
        if number <= table.header_line:
            above += [number] if has_address else []
        elif has_address:
            body.append((number, cells))
        elif headings.TOTAL.fullmatch(next(filter(None, map(plain, cells)), "")):
            totals.append(Fault(number, "This is a total, so it is left out."))
        elif list(map(plain, cells)) != header:
            body.append((number, cells))
    if len(above) > 1:  # one may be whom to ask about the list
        raise Faults(
            [Fault(table.header_line, "There are people above this header. Move it to the top.")]
        )
    return body, [
        *(Fault(n, "This is above the header, so it is left out.") for n in above),
        *totals,
    ]


def _in_row(number: int, cells: list[str], layout: Layout, width: int) -> list[Person]:
    """Each person's zone is still as it was typed."""
    _check_quotes(cells)
    if layout.address is None:
        zones = [cell for cell in cells if PLAINLY_A_ZONE.fullmatch(cell)]
        found = _in_free_text(
            number, [cell for cell in cells if not PLAINLY_A_ZONE.fullmatch(cell)]
        )
        return [replace(found[0], zone=zones[0][:80])] if zones and len(found) == 1 else found
    cells = cells + [""] * (max(layout.labels) + 1 - len(cells))
    names = (_joined([cells[column] for column in name]) for name in layout.names)
    name = next(filter(None, names), "")
    typed = cells[layout.address].partition(_FURTHER_VALUES)[0]
    if len(set(re.findall(r"[^\s<(:]*@[^\s>)]*", typed[:LONGEST_CELL].lower()))) > 1:
        raise ValidationError(f"“{one_line(typed)[:80]}” is not one email address.")
    found = _people_in(number, typed, name)
    if not found and width and any(cells[width:]):
        raise ValidationError("This row has more cells than the header. Put its name in quotes.")
    if not found:
        _no_address(typed, name or " ".join(cells))
    zone = "" if layout.zone is None else one_line(cells[layout.zone])[:80]
    return [replace(found[0], zone=zone)]


def _joined(parts: list[str]) -> str:
    """An address is no name, since other players would see it."""
    parts = [part for part in parts if part and not re.search(r"\S@\S+\.", part[:LONGEST_CELL])]
    if len(parts) == 2:
        # One of the two may be the whole name already.
        if parts[1].startswith(f"{parts[0]} "):
            return parts[1]
        if parts[0].endswith(f" {parts[1]}"):
            return parts[0]
    return " ".join(parts)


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
        for cell in filter(MISTYPED.fullmatch, cells):
            _no_address(cell, "")
    if words and not found[0].name:
        return [Person(number, _name(words[0]), found[0].address)]
    return found


def _check_quotes(cells: list[str]) -> None:
    # A note may run over several lines, but one that holds a row has swallowed it.
    later = (line for cell in cells for line in cell.split("\n")[1:])
    if any("@" in line and (" " not in line or set(line) & set(DELIMITERS)) for line in later):
        raise ValidationError("A quotation mark is opened here and not closed.")


def _people_in(number: int, cell: str, name: str, *, join: bool = False) -> list[Person]:
    if len(cell) > LONGEST_CELL:
        raise ValidationError("This is too long to be a name and an address.")
    cell = one_line(cell)
    found, start = [], 0
    for match in ADDRESS.finditer(cell):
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
