"""Ready decks: those that ship with the standard set, and ones put together from any other."""

from functools import lru_cache
from importlib.resources import files
from itertools import combinations

from games.engine import Fault, Faults, listed
from games.rules.labmayhem.cards.definitions import DISCIPLINES, Card
from games.rules.labmayhem.cards.reading import read_set
from games.rules.labmayhem.decklists import COPIES, DECK_SIZE, read_deck, write_deck

MOST_BUILT = 6


@lru_cache(maxsize=1)
def shipped_lists() -> dict[str, str]:
    """Each file's first line is `# Name`, and its second says how the deck plays."""
    paths = sorted(files(__package__).joinpath("decks").iterdir(), key=lambda path: path.name)
    texts = [path.read_text(encoding="utf-8") for path in paths if path.name.endswith(".txt")]
    return {text.splitlines()[0].lstrip("# "): text for text in texts}


def deck_blurb(name: str) -> str:
    """A line on how a shipped deck plays; empty for any other name."""
    text = shipped_lists().get(name)
    return text.splitlines()[1].lstrip("# ") if text else ""


@lru_cache(maxsize=32)
def ready_decks(card_set: str, format: str) -> dict[str, str]:
    read = {name: read_deck(text, card_set, format) for name, text in shipped_lists().items()}
    legal = {name: deck for name, deck in read.items() if not deck.faults}
    shipped = {name: write_deck(d.counts, card_set, d.starter) for name, d in legal.items()}
    return shipped or _built(card_set, format)


def _built(card_set: str, format: str) -> dict[str, str]:
    """Decks of as few disciplines as the set allows."""
    cards, copies = read_set(card_set).playable, COPIES[format]
    decks: dict[str, str] = {}
    enough: list[set[str]] = []
    for breadth in range(1, len(DISCIPLINES) + 1):
        for letters in combinations(DISCIPLINES, breadth):
            pool = [card for card in cards if {*card.disciplines} <= {*letters}]
            needless = any(fewer < {*letters} for fewer in enough)
            if len(pool) * copies >= DECK_SIZE and not needless and len(decks) < MOST_BUILT:
                enough.append({*letters})
                decks[listed([DISCIPLINES[k] for k in letters])] = _deck(pool, copies, card_set)
    if decks:
        return decks
    problem = (
        f"A {format} deck needs {DECK_SIZE} different cards, and the set has {len(cards)}. "
        "Choose another format, or a larger set."
    )
    raise Faults([Fault(0, problem)])


def _deck(pool: list[Card], copies: int, card_set: str) -> str:
    """A starter, then servants and middling costs before the rest."""
    starter = next((card for card in pool if card.starter), None)
    ranked = sorted(pool, key=lambda c: (c is not starter, abs(c.cost.total - 3) - bool(c.stats)))
    each = min(copies, max(2, -(-DECK_SIZE // len(pool))))
    names = [card.name for card in ranked for _ in range(each)][:DECK_SIZE]
    counts = {name: names.count(name) for name in names}
    return write_deck(counts, card_set, starter.name if starter else "")
