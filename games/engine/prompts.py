"""A prompt: typed data that says what one seat may do now.

The parser, help, web controls, mail links, the API and bots all read this one description.
"""

from msgspec import Struct

from games.engine.commands import Command
from games.engine.names import who


class Choice(Struct, frozen=True, omit_defaults=True):
    value: str  # what the rules receive; typing it always works, so keep it typeable
    label: str  # what players read, and may also type
    aliases: tuple[str, ...] = ()
    copies: int = 1  # how often one Pick or Order may name it
    barred: str = ""  # why it cannot be chosen now; naming it is refused with this sentence


class _Field(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    name: str
    label: str = ""
    # Words that may introduce the field, as `on` in `assemble X on s1`. The first is printed.
    leads: tuple[str, ...] = ()
    # It may also come ahead of the required fields with no lead, as in `trade Bob CARD`.
    may_open: bool = False
    needs_lead: bool = False  # even when it is the only field that the words could belong to


class _Choosing(_Field, frozen=True, kw_only=True):
    choices: tuple[Choice, ...]
    # A refusal is these two sentences, with what was typed and what would work for the `*`.
    missing: str = "“*” is not a choice here."
    offer: str = "You can choose *."


class Pick(_Choosing, frozen=True, kw_only=True, tag="pick"):
    """From `least` to `most` of the choices. They reach the rules in the order given."""

    least: int = 1
    most: int = 1
    fixed: bool = False  # its one choice is a set word of the command; see `keyword`


class Order(_Choosing, frozen=True, kw_only=True, tag="order"):
    """A ranking of at least `least` of the choices; the rules say where the others go."""

    least: int = 1


class Number(_Field, frozen=True, kw_only=True, tag="number"):
    low: int
    high: int
    least: int = 1  # 0 makes the field optional


class Assign(_Choosing, frozen=True, kw_only=True, tag="assign"):
    """Gives at least `least` of the choices one target each: `s1, s2 -> e1, s3 -> lab`."""

    targets: tuple[Choice, ...]
    least: int = 1


class Divide(_Choosing, frozen=True, kw_only=True, tag="divide"):
    """Shares all of `total` among the choices: `2 -> e1, 1 -> e2`."""

    total: int
    least: int = 1  # 0 makes the field optional


Field = Pick | Order | Number | Assign | Divide


class Action(Struct, frozen=True, omit_defaults=True):
    """One form of one command. Several actions may share a verb; the first that fits is meant."""

    verb: str  # one lower-case word
    summary: str
    fields: tuple[Field, ...] = ()
    aliases: tuple[str, ...] = ()
    examples: tuple[Command, ...] = ()  # printed in help and mail, so each must be legal now
    # Every way to fill the required fields is legal and a whole answer, so each may be one tap.
    one_tap: bool = False
    # Answers no prompt, as a standing order does: never stale, and it leaves the prompt's id alone.
    anytime: bool = False
    # Such an order is taken before a move in the same message, so it meets what that sets off.
    ahead: bool = False


class Prompt(Struct, frozen=True):
    # Changes whenever a repeated or late move could do harm. Built from what the seat knows.
    id: str
    # Names the wait that this prompt is part of, such as a whole turn. A new decision starts
    # a new clock and sends a new notice, and one message never reaches across two.
    decision: str
    question: str
    actions: tuple[Action, ...]
    # The safe answer for an absent player, played again and again until the decision is over.
    # None where the game is not waiting for this seat.
    default: Command | None = None
    batch: bool = False  # whether one message may hold several commands
    unavailable: dict[str, str] = {}  # the game's other verbs, each with why not now
    barred: dict[str, tuple[Choice, ...]] = {}  # for such a verb, the reason for each thing to name

    @property
    def required(self) -> bool:
        return self.default is not None


class Switch(Struct, frozen=True):
    """A standing order as something that is on or off."""

    name: str  # a slug, the same whether it is on or off
    label: str
    on: bool
    line: str  # the typed command that turns it the other way
    detail: str = ""
    caveat: str = ""  # why it does not answer the question that the seat is being asked


def keyword(name: str, word: str, *aliases: str) -> Pick:
    """A set word that tells one form of a verb from another, as `discard` in `queue discard`."""
    return Pick(name=name, choices=(Choice(word, word, aliases),), fixed=True)


def seat_choice(seat: int, barred: str = "") -> Choice:
    """A player as a choice: typed as their name, or as `p1` for the first seat."""
    return Choice(f"p{seat + 1}", who(seat), barred=barred)


def chosen_seat(value: str) -> int:
    return int(value.removeprefix("p")) - 1


def open_choices(choices: tuple[Choice, ...]) -> list[Choice]:
    return [choice for choice in choices if not choice.barred]
