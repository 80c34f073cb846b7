"""Decides which columns of a roster hold the address, the name and the time zone."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import astuple

from accounts.plain_text import one_line
from games.engine.refusals import Fault, Faults, listed
from games.leagues.groups.roster import headings
from games.leagues.groups.roster.headings import plain
from games.leagues.groups.roster.table import PLAINLY_A_ZONE, Table, is_bare_address

NONE = "none"
MOST_COLUMNS = 200
_ROWS_SAMPLED = 500


class Columns(Struct, frozen=True):
    """The organiser's choices: each a number from 1, a heading, `NONE`, or empty to be found."""

    address: str = ""
    name: str = ""
    last_name: str = ""
    zone: str = ""


class Layout(Struct, frozen=True):
    labels: dict[int, str]  # of each column that has a heading or a value
    address: int | None = None  # None for free text, where an address may stand anywhere
    names: list[list[int]] = []  # a row takes its name from the first of these that it fills
    zone: int | None = None
    are_names_guessed: bool = False


class _Column(Struct, frozen=True):
    index: int
    heading: str
    values: list[str]  # those that are not empty

    def is_headed(self, words: re.Pattern[str]) -> bool:
        return bool(words.fullmatch(plain(self.heading)))

    def count(self, test: Callable[[str], object]) -> int:
        return sum(bool(test(value)) for value in self.values)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.count(test) * 2 > len(self.values)

    @property
    def addresses(self) -> int:
        return self.count(lambda value: "@" in value)


def layout_of(table: Table, chosen: Columns) -> Layout:
    columns = _columns(table)
    labels = {each.index: one_line(each.heading or each.values[0])[:40] for each in columns}
    if not columns or not (table.header or any(astuple(chosen)) or _is_regular(columns)):
        return Layout(labels)
    if chosen.address:
        address = _named(chosen.address, columns, labels)
    else:
        address = max(columns, key=_merit_as_address)
    rest = [each for each in columns if each is not address and each.values]
    if not chosen.zone:
        zone = _zone(rest)
    else:
        zone = None if chosen.zone == NONE else _named(chosen.zone, columns, labels)
    rest = [each for each in rest if each is not zone and each.count(_has_words)]
    guessed: list[int] = []
    if chosen.name:
        names = [] if chosen.name == NONE else [[_named(chosen.name, columns, labels).index]]
    else:
        names = _names_by_heading(rest)
        if not names and address.mostly(is_bare_address):
            guessed = _names_by_contents(rest, address)
            names = [guessed] if guessed else []
    if chosen.last_name and chosen.name != NONE:
        last = [] if chosen.last_name == NONE else [_named(chosen.last_name, columns, labels).index]
        first = [index for name in names for index in name if index not in last][:1]
        names = [first + last]
    return Layout(labels, address.index, names, zone.index if zone else None, bool(guessed))


def _columns(table: Table) -> list[_Column]:
    body = (cells for number, cells in table.lines if number > table.header_line)
    rows = [cells for cells in body if "@" in "".join(cells)][:_ROWS_SAMPLED]
    width = len(table.header) or max(map(len, rows), default=0)
    columns = (
        _Column(
            index,
            table.header[index] if table.header else "",
            [row[index][:200] for row in rows if index < len(row) and row[index]],
        )
        for index in range(min(width, MOST_COLUMNS))
    )
    return [column for column in columns if column.heading or column.values]


def _is_regular(columns: list[_Column]) -> bool:
    """Whether a list with no header is a table, with its addresses in one column of their own."""
    holders = [column for column in columns if column.addresses]
    return len(columns) > 1 and len(holders) == 1 and all(map(is_bare_address, holders[0].values))


def _named(typed: str, columns: list[_Column], labels: dict[int, str]) -> _Column:
    by_number = [each for each in columns if str(each.index + 1) == typed.strip()]
    by_heading = [each for each in columns if each.heading and plain(each.heading) == plain(typed)]
    if found := by_number or by_heading:
        return found[0]
    known = listed([f"{index + 1} “{label}”" for index, label in labels.items()])
    raise Faults([Fault(0, f"There is no column “{typed[:40]}”. The columns are {known}.")])


def _merit_as_address(column: _Column) -> tuple[bool, int, bool]:
    is_exact = column.is_headed(headings.ADDRESS)
    is_headed = is_exact or bool(headings.MENTIONS_MAIL.search(column.heading[:200]))
    is_own = is_headed and not column.is_headed(headings.NOT_A_NAME)  # not “Parent’s email”
    return is_own and column.addresses > 0, column.addresses, is_exact


def _zone(columns: list[_Column]) -> _Column | None:
    found = [each for each in columns if each.mostly(PLAINLY_A_ZONE.fullmatch)]
    headed = [each for each in columns if each.is_headed(headings.ZONE)]
    return next(iter(headed + found), None)


def _names_by_heading(columns: list[_Column]) -> list[list[int]]:
    def headed(words: re.Pattern[str]) -> list[int]:
        return [each.index for each in columns if each.is_headed(words)]

    whole = headed(headings.WHOLE_NAME)
    first, last = headed(headings.FIRST_NAME)[:1], headed(headings.LAST_NAME)[:1]
    if first and last:
        names = [first + last, *([index] for index in whole)]
    elif first or last:
        # Beside “Vorname”, “Name” is the last name. Beside “Apellido”, “Nombre” is the first.
        names = [first + whole[:1] + last]
    else:
        names = [[index] for index in whole]
    others = headed(headings.NOT_A_NAME)
    loose = [index for index in headed(headings.MENTIONS_NAME) if index not in others]
    return names + [[index] for index in headed(headings.NICKNAME)] or [[i] for i in loose]


def _names_by_contents(columns: list[_Column], address: _Column) -> list[int]:
    """The first column that reads like names, with the next if that holds the last names."""
    likely = [
        each
        for each in columns
        if each.mostly(_reads_like_a_name)
        and len(set(each.values)) * 2 > len(each.values)
        and not each.is_headed(headings.NOT_A_NAME)
    ]
    if not likely:
        return [] if address.heading else [each.index for each in columns[:1]]
    first, *later = likely
    if later and later[0].index == first.index + 1:
        leads_to_address = not address.heading and later[0].index + 1 == address.index
        if leads_to_address or first.mostly(lambda value: " " not in value):
            return [first.index, later[0].index]
    return [first.index]


def _has_words(value: str) -> bool:
    return "@" not in value and any(map(str.isalpha, value))


def _reads_like_a_name(value: str) -> bool:
    is_short = len(value.split()) <= 5
    return (
        _has_words(value) and is_short and not value.islower() and not re.search(r"[\d?!]", value)
    )
