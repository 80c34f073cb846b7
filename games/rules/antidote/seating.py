"""What follows from the number of players: the deck, the teams and who sits next to whom."""

from msgspec import Struct

from games.engine import who
from games.rules.antidote.cards import FORMULAS, Formula

LEFT, RIGHT = "left", "right"
TEAM_NAMES = ("Atom", "Gravity", "Antivenin", "Mitosis")


class Layout(Struct, frozen=True):
    hands: int  # the dummy's included
    formulas: tuple[Formula, ...]
    highest: int
    syringes: int
    hand_size: int
    cabinet: int = 0
    rounds: int = 3
    teams: tuple[int, ...] = ()


LAYOUTS = {
    2: Layout(3, FORMULAS[:7], highest=3, syringes=3, hand_size=10),
    3: Layout(3, FORMULAS[:7], highest=3, syringes=3, hand_size=10),
    4: Layout(4, FORMULAS[:7], highest=4, syringes=2, hand_size=9),
    5: Layout(5, FORMULAS[:7], highest=5, syringes=4, hand_size=9),
    6: Layout(6, FORMULAS[:7], highest=6, syringes=6, hand_size=9),
    7: Layout(7, FORMULAS[:8], highest=7, syringes=7, hand_size=10),
    8: Layout(8, FORMULAS[:9], 8, 8, 10, cabinet=8, rounds=2, teams=(0, 1, 0, 1, 2, 3, 2, 3)),
    9: Layout(9, FORMULAS, 9, 9, 11, cabinet=9, rounds=2, teams=(0, 1, 2) * 3),
}


def name_of(players: int, seat: int) -> str:
    """The seat after the last player's is the dummy's."""
    return who(seat) if seat < players else "the dummy"


def teammates(players: int, seat: int) -> list[int]:
    """Clockwise from the seat."""
    teams = LAYOUTS[players].teams
    return [other for other in others(players, seat) if teams and teams[other] == teams[seat]]


def others(players: int, seat: int) -> list[int]:
    """The other players, clockwise from the seat."""
    return [(seat + step) % players for step in range(1, players)]


def rivals(players: int, seat: int) -> list[int]:
    friends = teammates(players, seat)
    return [other for other in others(players, seat) if other not in friends]


def receiver(players: int, seat: int, verb: str, direction: str) -> int:
    """Who gets the seat's card in a `pass` or a `share`. Clockwise is to the left."""
    if verb == "share":
        return teammates(players, seat)[-1 if direction == RIGHT else 0]
    return (seat + (-1 if direction == RIGHT else 1)) % LAYOUTS[players].hands
