"""Reads a posted move. The form names each field's kind, so no look at the game is needed."""

from django.http import QueryDict

from games.engine.commands import Command, Value
from games.engine.refusals import Refusal

MOST_DIGITS = 9


def input_name(kind: str, field: str, choice: str = "") -> str:
    """`pick.card`, or for each choice of an Assign or a Divide, `assign.attackers.s1`."""
    return ".".join(part for part in (kind, field, choice) if part)


def posted_order(form: QueryDict) -> str | Command:
    """A form's command, or the typed line that a one-tap button carries."""
    if line := form.get("line"):
        return str(line)
    if not form.get("verb"):
        raise Refusal("That form named no move. Choose one and send it again.")
    values: dict[str, Value] = {}
    spread: dict[str, dict[str, str | int]] = {}
    for name, sent in form.lists():
        kind, _, field = name.partition(".")
        if not (given := [text for text in sent if text.strip()]):
            continue
        if kind in ("pick", "order"):
            values[field] = given
        elif kind == "number":
            values[field] = _whole_number(given[0])
        elif kind in ("assign", "divide"):
            field, _, choice = field.partition(".")
            if share := given[0] if kind == "assign" else _whole_number(given[0]):
                spread.setdefault(field, {})[choice] = share
    return Command(str(form["verb"]), values | spread)


def _whole_number(typed: str) -> int:
    digits = typed.strip().removeprefix("-")
    if not digits.isdecimal() or len(digits) > MOST_DIGITS:
        raise Refusal(f"“{typed[:20]}” is not a whole number.")
    return int(typed)
