"""What a player with a good memory recalls of this round, beyond the cards on the table."""

from msgspec import Struct


class Step(Struct, frozen=True, omit_defaults=True):
    """An action that everyone saw: a trade, a syringe or a swap with the cabinet."""

    verb: str
    seat: int
    hand_size: int
    other: int | None = None  # who accepted the trade, or whose hand or workstation was robbed
    took: str = ""  # what the table saw taken: a card's name, or its handle if face down
    left: str = ""  # likewise, in the cabinet
    wanted: str = ""
    asked: tuple[int, ...] = ()


class Handover(Struct, frozen=True, array_like=True):
    """A card that went from one hand to another. Only those two seats saw it."""

    verb: str
    giver: int
    taker: int
    card: str
    hand_size: int


class History(Struct):
    steps: list[Step] = []
    handovers: list[Handover] = []
