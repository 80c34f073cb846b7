"""A program that turns a workbook or vCards into rows: bytes in, JSON out.

It runs apart from the site because a small file can make either library take any amount of memory
or time, and calamine aborts its whole process when memory runs out. So it imports nothing of ours.
"""

import io
import json
import re
import sys
from contextlib import suppress
from typing import Any

MOST_MEMORY = 512 * 1024 * 1024
MOST_CPU_SECONDS = 5
MOST_CELLS = 1_000_000
MOST_CHARACTERS = 2_000_000
UNREADABLE = 3  # an exit status

Sheets = dict[str, list[list[str]]]


def workbook_sheets(data: bytes) -> Sheets:
    """The visible sheets that hold an address, with each row at its own number."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > MOST_CELLS:
                raise MemoryError
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            if any("@" in cell for row in rows for cell in row):
                sheets[about.name] = rows
    return sheets


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def card_sheets(data: bytes) -> Sheets:
    import vobject

    # Address books leave a name's comma unescaped, and vobject would end the name there.
    text = re.sub(r"(?im)^FN[;:].*", lambda m: re.sub(r"(?<!\\),", r"\\,", m[0]), data.decode())
    cards = vobject.readComponents(text, allowQP=True)
    return {"": [["Name", "Email", "Time zone"], *(_card_row(card.contents) for card in cards)]}


def _card_row(card: dict[str, list[Any]]) -> list[str]:
    def first(key: str) -> Any:
        return card[key][0].value if card.get(key) else ""

    name = first("fn")
    if not name and (parts := first("n")):
        name = str(parts)
    address = min(card["email"], key=_preference).value if card.get("email") else ""
    return [name, address, first("tz")]


def _preference(line: Any) -> int:
    """Versions 2.1, 3 and 4 each mark the preferred address in their own way."""
    if "PREF" in map(str.upper, [*line.singletonparams, *line.params.get("TYPE", [])]):
        return 0
    return int(line.params.get("PREF", [101])[0])


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: MOST_CPU_SECONDS,
            resource.RLIMIT_AS: MOST_MEMORY,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # macOS takes no limit on memory
                resource.setrlimit(kind, (most, most))


def main(kind: str) -> int:
    _limit_resources()
    read = {"workbook": workbook_sheets, "cards": card_sheets}[kind]
    try:
        sheets = read(sys.stdin.buffer.read())
    except (MemoryError, ImportError):
        raise
    except Exception as error:  # neither library keeps to its own errors on a damaged file
        if "limit exceeded" in str(error):  # calamine's own limit has no class of error
            raise
        return UNREADABLE
    if sum(len(cell) for rows in sheets.values() for row in rows for cell in row) > MOST_CHARACTERS:
        raise MemoryError
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
