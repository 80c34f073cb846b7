"""The actions of one prompt as they are gathered, and the fields that several of them share."""

from collections import Counter
from collections.abc import Iterable

from games.engine import Action, Choice, Command, Field, Pick, command
from games.rules.labmayhem.play.position import handle, label, room_handle
from games.rules.labmayhem.play.recipes import Targets
from games.rules.labmayhem.state import Piece, Room

_TARGET_FIELDS = (("target", ("on", "at", "targeting")), ("second", ("to", "and")))


class Menu:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.unavailable: dict[str, str] = {}
        self.barred: dict[str, tuple[Choice, ...]] = {}

    def add(self, verb: str, summary: str, *fields: Field, example: Command | None = None) -> None:
        examples = (example,) if example else ()
        self.actions.append(Action(verb, summary, fields, ALIASES.get(verb, ()), examples))

    def bar(self, verb: str, why: str) -> None:
        self.unavailable |= dict.fromkeys((verb, *ALIASES.get(verb, ())), why)


ALIASES = {
    "reagents": ("reagent",),
    "assemble": ("play", "cast"),
    "familiar": ("appoint",),
    "end": ("done", "pass"),
    "target": ("choose",),
    "spring": ("trap",),
    "divide": ("split",),
}


def card_choices(names: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(name, name, copies=copies) for name, copies in Counter(names).items())


def piece_choice(piece: Piece, seat: int, barred: str = "") -> Choice:
    return Choice(handle(piece, seat), label(piece, seat), (piece.card,), barred=barred)


def reagent_choice(room: Room) -> Choice:
    return Choice(room_handle(room), f"{room.reagent} ({room_handle(room)})", (room.reagent,))


def option_choices(options: dict[str, str]) -> tuple[Choice, ...]:
    return tuple(
        Choice(value, text, (text.partition(" (")[0],) if " (" in text else ())
        for value, text in options.items()
    )


def target_fields(targets: Targets) -> list[Pick]:
    return [
        Pick(
            name=name,
            label="a target" if name == "target" else "a second target",
            leads=leads,
            choices=option_choices(options),
            missing="“*” is not a legal target for that.",
        )
        for (name, leads), options in zip(_TARGET_FIELDS, targets, strict=False)
    ]


def aimed_example(verb: str, field: str, value: str, targets: Targets, harmful: bool) -> Command:
    aims = {
        name: min(options, key=lambda option: option.startswith("e") != harmful)
        for (name, _), options in zip(_TARGET_FIELDS, targets, strict=False)
    }
    return command(verb, **{field: value}, **aims)
