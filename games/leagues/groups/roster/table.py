"""Splits a roster's text into rows and cells, and finds its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from games.engine.refusals import Fault, Faults
from games.leagues.groups.roster import headings
from games.leagues.groups.roster.headings import plain

MOST_BYTES = 512 * 1024
LONGEST_CELL = 400  # of a name or an address
DELIMITERS = "\t;,|"
ADDRESS = re.compile(r"<[^<>]*@[^<>]*>|\([^()\s]*@[^()\s]*\)|[^\s<>,;]*@[^\s<>,;]*")
MISTYPED = re.compile(r"[^\s@]{2,200}\.[a-z]{2,20}")
# Only what cannot be a name: “Paris” is a zone under a heading that says so, and nowhere else.
PLAINLY_A_ZONE = re.compile(
    r"(Africa|America|Asia|Atlantic|Australia|Etc|Europe|Indian|Pacific|US)/[\w/ +-]+"
    r"|(UTC|GMT)( ?[-+−] ?[\d:.]+)?",
    re.I,
)
_NO_ADDRESS = re.compile(r"(no|none|not|n/?a|tb[acd]|unknown|missing|ask)\b.*|.*\bat\b.*", re.I)

Line = tuple[int, list[str]]


class Table(Struct, frozen=True):
    lines: list[Line]
    header_line: int = 0  # this line and those above it hold nobody
    header: list[str] = []  # empty under a mere title, such as “Email list”
    is_header_guessed: bool = False


def table_in(text: str) -> Table:
    """By the delimiter that finds a header or, failing that, sets most addresses apart.

    A sniffer wants rows of equal width, which a title or a pasted list lacks, and it cannot tell
    that `Roth, Zoë;zoe@example.org` splits at the semicolon.
    """
    if len(text) > MOST_BYTES:
        raise Faults([Fault(0, f"The list is too long. The limit is {MOST_BYTES // 1024} KB.")])
    text = text.replace("\0", "").removeprefix("\ufeff")
    splits = [list(_lines(text, mark)) for mark in DELIMITERS if mark in text or mark == "\t"]
    return max((_by_headings(lines) or _by_contents(lines) for lines in splits), key=_merit)


def is_bare_address(cell: str) -> bool:
    return bool(ADDRESS.fullmatch(cell[:LONGEST_CELL]))


def _merit(table: Table) -> tuple[int, int, int, int]:
    cells = [cell for _, row in table.lines[:100] for cell in row]
    addresses = [cell for cell in cells if "@" in cell]
    zones = sum(bool(PLAINLY_A_ZONE.fullmatch(cell)) for cell in cells)
    return len(table.header), len(addresses), sum(map(is_bare_address, addresses)), zones


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            cells, whole = [cell.strip() for cell in row], "".join(row).strip()
            is_remark = whole.startswith(("#", "sep=")) and "@" not in whole
            if is_remark and (cells[0] == "#" or headings.ADDRESS.fullmatch(plain(cells[-1]))):
                is_remark = False  # a header whose first column numbers the rows
            if any(char.isalnum() for char in whole) and not is_remark:
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise Faults([Fault(number, "This row is too long. Is a quotation mark open?")]) from None


def _by_headings(lines: list[Line]) -> Table | None:
    found = None
    after_an_address = False
    for number, cells in lines[:50]:
        if any("@" in cell for cell in cells):
            if found:
                break
            after_an_address = True
        elif any(
            headings.ADDRESS.fullmatch(heading) or headings.WEAK_ADDRESS.fullmatch(heading)
            for heading in map(plain, cells)
        ):
            found = Table(lines, number, cells)
        elif after_an_address or (found and found.header):
            continue
        elif any(headings.MENTIONS_MAIL.search(cell[:200]) for cell in cells):
            found = Table(lines, number, cells if sum(map(bool, cells)) > 1 else [])
    if found and not found.header and (under_title := _by_contents(lines)).header:
        return under_title
    return found


def _by_contents(lines: list[Line]) -> Table:
    """In any language, a header is the fullest row above a column of addresses."""
    places = [
        (index, column)
        for index, (_, cells) in enumerate(lines[:100])
        if any(cell and "@" not in cell for cell in cells)
        for column, cell in enumerate(cells)
        if is_bare_address(cell)
    ]
    if not places:
        return Table(lines)
    column = Counter(column for _, column in places).most_common(1)[0][0]
    above = []
    for number, cells in lines[:50]:
        cell = cells[column] if column < len(cells) else ""
        if "@" in cell:
            break
        if _could_be_heading(cell) and sum(map(bool, cells)) > 1 and "@" not in "".join(cells):
            above.append((number, cells))
    if not above:
        return Table(lines)
    number, cells = max(above, key=lambda line: sum(map(bool, line[1])))
    return Table(lines, number, cells, is_header_guessed=True)


def _could_be_heading(cell: str) -> bool:
    """And not what stands in the row of someone whose address is missing or mistyped."""
    cell = cell[:LONGEST_CELL]
    is_excuse = MISTYPED.fullmatch(cell) or _NO_ADDRESS.fullmatch(cell)
    return any(map(str.isalpha, cell)) and not is_excuse
