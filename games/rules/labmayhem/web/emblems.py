"""A picture for every card, drawn from its name, so that cards of any set are told apart."""

import hashlib
import math
import re
from collections.abc import Sequence
from typing import TypeVar

from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.web import figures
from games.rules.labmayhem.web.figures import INK, WHITE, disc, path

T = TypeVar("T")

# The hue and saturation of each discipline's sky.
_SKIES = {
    "C": (12, 68),
    "M": (208, 18),
    "R": (278, 36),
    "A": (222, 58),
    "N": (132, 38),
    "T": (56, 58),
}
# A servant whose name has one of these words is drawn as that; a number fixes the body too.
_LIKENESSES = {
    "beast 0": "fox cat wolf lynx",
    "beast 1": "rat mouse bear monkey",
    "beast 2": "ox ram bull brute goat",
    "beast 3": "stag deer elk",
    "beast 4": "hound pup terrier dog",
    "bird 0": "owl",
    "bird 1": "swift canary crow raven hawk hen bird",
    "flier": "bat drake wyrm dragon imp moth firefly",
    "bug 0": "beetle spider ant swarm",
    "bug 1": "crab scorpion",
    "machine": "clockwork golem colossus juggernaut sentry anvil bell tin iron cart sifter",
    "plant 0": "potted marrow flytrap sapling sap",
    "plant 1": "oak orchard ironwood tree",
    "plant 2": "mushroom",
    "spirit 0": "sprite light ember flame",
    "spirit 1": "ghost horror brain hand",
    "spirit 2": "star comet",
    "person 0": "butler baron undertaker",
    "person 1": "astronomer keeper wizard",
    "person 2": "knight lancer warden",
    "person 3": "duchess king queen",
    "person 4": "man clerk porter sexton surgeon shepherd peddler hawker smith runner collector",
    "crawler 0": "toad frog",
    "crawler 1": "viper snake newt salamander basilisk hydra leech slug",
    "crawler 2": "whale eel fish",
    "bones": "titan femur ghoul glutton shambler skeleton",
}
_LIKENESS_OF = {word: like for like, words in _LIKENESSES.items() for word in words.split()}


class _Lots:
    """Choices that are always the same for one name."""

    def __init__(self, name: str) -> None:
        self._bytes = iter(hashlib.sha512(name.encode()).digest())

    def below(self, limit: int) -> int:
        return next(self._bytes) % limit

    def among(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]


def emblem(face: Face) -> str:
    """An `svg` element. None of the card's own text is in it, so it is safe as it stands."""
    lots = _Lots(face.name)
    hue, saturation = _SKIES[face.disciplines[0]]
    second, second_saturation = _SKIES[face.disciplines[-1]]
    sky = _colour(hue + lots.below(21) - 10, saturation, 32 + lots.below(14))
    glow = _colour(second + lots.below(25) - 8, second_saturation + 10, 58)
    own_hue = hue + lots.among((-45, -20, 25, 45, 150, 190))
    figure = _DRAWINGS[face.kind](face, lots).format(
        a=_colour(own_hue, 35 + saturation // 2, 74 + lots.below(10)),
        b=_colour(own_hue + lots.among((-40, 30, 160)), 52, 58),
    )
    return (
        '<svg class="emblem" viewBox="0 0 100 70" preserveAspectRatio="xMidYMid slice" '
        f'aria-hidden="true">{path("M0 0h100v70H0z", sky)}'
        f'<g opacity=".55">{_backdrop(lots, glow)}</g>'
        f'<g stroke="{INK}" stroke-width="1.7" stroke-linejoin="round" stroke-linecap="round">'
        f"{figure}</g></svg>"
    )


def _colour(hue: int, saturation: int, lightness: int) -> str:
    return f"hsl({hue % 360} {saturation}% {lightness}%)"


def _round(turns: float, radius: float) -> tuple[int, int]:
    angle = turns * math.tau
    return round(50 + radius * math.sin(angle)), round(35 - radius * math.cos(angle))


def _backdrop(lots: _Lots, glow: str) -> str:
    match lots.below(4):
        case 0:
            rays = 7 + lots.below(6)
            ends = [(*_round(n / rays, 90), *_round((n + 0.45) / rays, 90)) for n in range(rays)]
            return path("".join("M50 35L{} {} {} {}z".format(*end) for end in ends), glow)
        case 1:
            spots = [(lots.below(100), lots.below(70), 2 + lots.below(8)) for _ in range(9)]
            return "".join(disc(*spot, glow) for spot in spots)
        case 2:
            hills = f"M0 {40 + lots.below(15)}q25-16 50 0t50-4V70H0z"
            return path(hills, glow) + disc(85, 15, 5 + lots.below(5), WHITE)
    return disc(50, 36, 33, glow) + path("M0 0h16L0 16zm100 0H84l16 16z", glow)


def _servant(face: Face, lots: _Lots) -> str:
    words = reversed(re.findall(r"[a-z]+", face.name.lower()))
    likeness = next((_LIKENESS_OF[word] for word in words if word in _LIKENESS_OF), "")
    family, _, number = (likeness or lots.among(list(figures.FAMILIES))).partition(" ")
    bodies, mouth = figures.FAMILIES[family]
    body = bodies[int(number)] if number else lots.among(bodies)
    return body + lots.among(figures.EYES) + (mouth or lots.among(figures.MOUTHS))


def _spellbomb(face: Face, lots: _Lots) -> str:
    glass, brew = lots.among(figures.VESSELS)
    sign = path(figures.SIGNS[face.disciplines[0]], WHITE)
    flask = path(glass, "#e9f3f2") + path(brew, "{b}") + sign + lots.among(figures.STOPPERS)
    return f'<g transform="rotate({lots.below(41) - 20} 50 40)">{flask}</g>'


def _transmutation(face: Face, lots: _Lots) -> str:
    points, stride = lots.among(((3, 1), (4, 1), (5, 2), (6, 2), (7, 2), (7, 3), (8, 3)))
    start = lots.below(2) / 2
    corners = [_round(start + n / points, 27) for n in range(points)]
    chords = [(*corner, *corners[(n + stride) % points]) for n, corner in enumerate(corners)]
    sign = path(figures.SIGNS[face.disciplines[0]], WHITE)
    return (
        disc(50, 35, 27, "{a}")
        + path("".join("M{} {}L{} {}".format(*chord) for chord in chords))
        + "".join(disc(x, y, 4, "{b}") for x, y in corners)
        + disc(50, 35, 11, "{b}")
        + f'<g transform="translate(0 -15)">{sign}</g>'
    )


def _nexus(face: Face, lots: _Lots) -> str:
    return lots.among(figures.BUILDINGS) + figures.DOOR


_DRAWINGS = {
    "servant": _servant,
    "spellbomb": _spellbomb,
    "transmutation": _transmutation,
    "nexus": _nexus,
}
