"""Numbers as standings add them, which is exactly, and as they print them."""

from collections.abc import Iterable
from fractions import Fraction


def total(values: Iterable[Fraction | int]) -> Fraction | int:
    """As `sum`, but several times faster, since it makes no `Fraction` on the way."""
    above, below = 0, 1
    for value in values:
        numerator, denominator = value.as_integer_ratio()
        if denominator == below:
            above += numerator
        else:
            above, below = above * denominator + numerator * below, below * denominator
    return above if below == 1 else Fraction(above, below)


def figure(value: Fraction | int, places: int = 2) -> str:
    return f"{float(value):.{places}f}".rstrip("0").rstrip(".")


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"
