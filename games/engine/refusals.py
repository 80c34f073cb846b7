"""The ways the engine says no. Each message says what was wrong and what would work."""

from collections.abc import Iterable, Sequence

from msgspec import Struct


class Refusal(Exception):
    """A request that was understood to be wrong and changed nothing."""

    code = "refused"  # for programs to branch on, since the wording may change

    def __init__(self, *args: object, code: str = "") -> None:
        super().__init__(*args)
        if code:
            self.code = code


class Stale(Refusal):
    """A move that answers a prompt which has passed."""

    code = "stale"


class Fault(Struct, frozen=True):
    """One problem in a file that a user brought. Line 0 means the file as a whole."""

    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


class Faults(Refusal):
    """Every problem in a file, so that the user can mend them in one go."""

    code = "faulty_file"

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__("\n".join(map(str, self.faults)))


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"
