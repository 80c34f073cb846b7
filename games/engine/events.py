"""What happened, in plain words, each line addressed to those who may read it."""

from msgspec import Struct


class Event(Struct, frozen=True):
    text: str
    audience: tuple[int, ...] | None  # None is everyone, spectators included
    # "heading" opens a turn or a round. A mail leads with "news", leaves out "routine", and
    # tells a "play" to everyone but the player who made it.
    kind: str = ""
    # The rules show a card here on purpose, though no view goes on holding it.
    shows: bool = False

    def reaches(self, seat: int | None) -> bool:
        return self.audience is None or seat in self.audience


class Log:
    """Collects the events of one command while the rules carry it out."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.revealed = False  # by `reveal` or `hand_over`
        self.secret_seen = False  # by `reveal` alone
        self.effort = 0.0  # the share of the rules' limit on work that the command used

    def public(self, text: str, *, kind: str = "", shows: bool = False) -> None:
        self.events.append(Event(text, None, kind, shows))

    def private(self, seat: int, text: str, *, kind: str = "", shows: bool = False) -> None:
        self.events.append(Event(text, (seat,), kind, shows))

    def reveal(self) -> None:
        """Someone learned a hidden thing, so nothing up to here may be taken back."""
        self.revealed = self.secret_seen = True

    def hand_over(self) -> None:
        """As `reveal`, where no secret was seen: the other players can still allow a takeback."""
        self.revealed = True
