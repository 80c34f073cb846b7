"""The table as a document for mail, with the text of every card in hand and in play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import asdict, replace

from games.engine import Block, Board, Cards, Chip, Section, Table, Text, who
from games.rules.labmayhem.cards.faces import Face, chip, one_line
from games.rules.labmayhem.cards.wording import keyword_text
from games.rules.labmayhem.play.ingredients import described
from games.rules.labmayhem.play.position import counted
from games.rules.labmayhem.play.turn import STALEMATE
from games.rules.labmayhem.preview import in_words, preview
from games.rules.labmayhem.view import PieceView, RoomView, SideView, View

HAND, BATTLE = "Your hand", "The battle"
STATS = ("Vandalism", "Combat", "Armor", "Life")

_KEY = "Stats such as 1/2/0/3 are Vandalism/Combat/Armor/Life. “card NAME” shows any card."


def board_for(view: View) -> Board:
    public = [_summary(view), *battle_of(view), _side(view, view.enemy), _side(view, view.own)]
    return Board(tuple(_private(view)) if view.seat is not None else (), tuple(public))


def card_chip(face: Face) -> Chip:
    """`faces.chip` with nothing between the abilities that a screen reader would speak."""
    whole = chip(face)
    return replace(whole, detail=whole.detail.replace(one_line(face), " ".join(face.text), 1))


def hand_of(view: View) -> dict[str, Chip]:
    held = Counter(held.card for held in view.hand)
    return {name: _times(card_chip(view.faces[name]), copies) for name, copies in held.items()}


def cards_named(view: View, lines: Sequence[str]) -> tuple[Chip, ...]:
    """The opponent's card that each line names first, unless its text is on the board."""
    in_play = {piece.card for piece in view.pieces().values()}
    theirs = {*view.enemy.scrapheap, *view.enemy.vaporized}
    first = (
        min((name for name in view.faces if name in line), key=line.index, default="")
        for line in lines
    )
    return tuple(_played(view.faces[n]) for n in dict.fromkeys(first) if n in theirs - in_play)


def _played(face: Face) -> Chip:
    return Chip(face.name, face.colour, face.symbol, " ".join(face.text) or str(face.stats))


def _private(view: View) -> Iterable[Section]:
    blocks: list[Block] = [Cards(tuple(hand_of(view).values()), empty="Your hand is empty.")]
    if view.set_aside:
        blocks.append(Text(f"Mulliganed: {', '.join(view.set_aside)}."))
    yield Section(HAND, tuple(blocks))
    if rooms := view.own.rooms:
        faces = [(room.handle, view.faces[room.card]) for room in rooms]
        traps = tuple(replace(card_chip(f), name=f"{at} {f.name}") for at, f in faces if f.trap)
        lying = Text(", ".join(f"{at} {face.name}" for at, face in faces), minor=True)
        yield Section("Your rooms", (lying, Cards(traps, "Traps")), minor=not traps)
    planned = ", ".join(f"{blocker} -> {attacker}" for blocker, attacker in view.blocks.items())
    orders = [f"block {planned}", *view.sealed] if planned else list(view.sealed)
    policies = asdict(view.standing) if view.standing else {}
    orders += [f"standing {topic} {word}" for topic, word in policies.items() if word != "ask"]
    if orders:
        yield Section("Your orders", (Text("\n".join(orders)),))


def _times(card: Chip, copies: int) -> Chip:
    return replace(card, name=f"{card.name} ×{copies}") if copies > 1 else card


def _summary(view: View) -> Section:
    rows = tuple(
        (who(side.seat), f"{side.lab} + {side.fortification}", str(len(side.rooms)), str(side.hand))
        for side in (view.enemy, view.own)
    )
    notes = []
    if view.resolving and not view.rummaging:
        notes.append(f"{view.resolving} is resolving: {one_line(view.faces[view.resolving])}")
    if view.quiet_turns:
        left = counted(STALEMATE - view.quiet_turns, "more turn")
        notes.append(f"Both labs are empty. The game is drawn if no room falls in {left}.")
    if view.draw_offer is not None:
        notes.append(f"{who(view.draw_offer)} has offered a draw.")
    return Section(
        f"Turn {view.turn}: {who(view.active)}" if view.turn else "Setting up",
        (
            Table(("Player", "Lab + fortification", "Rooms", "Hand"), rows),
            *map(Text, notes),
            Text(_KEY, minor=view.turn > 2),
        ),
    )


def battle_of(view: View) -> list[Section]:
    if not view.battle:
        return []
    names = {handle: f"{handle} {piece.card}" for handle, piece in view.pieces().items()}
    rows = tuple(
        (
            names[attack.attacker],
            names.get(attack.target, attack.target or "nothing"),
            ", ".join(names[blocker] for blocker in attack.blockers) or "-",
        )
        for attack in view.battle
    )
    blocks: list[Block] = [Table(("Attacker", "Target", "Blocked by"), rows)]
    if view.stage == "attack" or view.asked == "defence":
        blocks.append(Text(f"As things stand, {in_words(view, preview(view))}."))
    return [Section(BATTLE, tuple(blocks))]


def _side(view: View, side: SideView) -> Section:
    zones = {
        "Entourage": side.entourage,
        "Dispatched": side.dispatched,
        "Familiar": tuple(filter(None, [side.familiar])),
    }
    servants = [row for zone, pieces in zones.items() for row in _alike(view, pieces, zone)]
    blocks: list[Block] = [Cards(tuple(servants), "Servants", columns=STATS)]
    for label, pieces in (("Nexuses", side.nexuses), ("Hidden", side.hidden)):
        if pieces:
            blocks.append(Cards(tuple(_alike(view, pieces)), label))
    lines = [f"Rooms: {_rooms(view, side)}"]
    if side.ingredients:
        lines.append(f"Ingredients: {described(side.ingredients, side.owed)}")
    blocks.append(Text("\n".join(lines)))
    # Only its owner picks reagents from a scrapheap, and not while defending.
    idle = side.seat != view.seat or view.active != view.seat
    blocks.append(Text(f"Scrapheap: {_scrapheap(view, side)}", minor=idle))
    if side.vaporized:
        blocks.append(Text(f"Vaporized: {_counted_names(side.vaporized)}", minor=True))
    return Section(f"{who(side.seat)}'s workshop", tuple(blocks))


def _scrapheap(view: View, side: SideView) -> str:
    by_reagent: dict[str, list[str]] = {}
    for name in side.scrapheap:
        by_reagent.setdefault(view.faces[name].reagent, []).append(name)
    groups = (f"{_counted_names(names)} [{gives}]" for gives, names in sorted(by_reagent.items()))
    return "; ".join(groups) or "empty"


def _counted_names(names: Iterable[str]) -> str:
    return ", ".join(_with_copies(name, n) for name, n in sorted(Counter(names).items()))


def _with_copies(name: str, copies: int) -> str:
    return f"{name} ×{copies}" if copies > 1 else name


def _rooms(view: View, side: SideView) -> str:
    held = [
        f"{_room(room)} holds {room.reagent} [{view.faces[room.reagent].reagent}]"
        for room in side.rooms
        if room.reagent
    ]
    empty = ", ".join(_room(room) for room in side.rooms if not room.reagent)
    return "; ".join(filter(None, [*held, empty and f"{empty} empty"])) or "none"


def _room(room: RoomView) -> str:
    return f"{room.handle} ({room.card})" if room.known else room.handle


def _alike(view: View, pieces: Iterable[PieceView], zone: str = "") -> Iterator[Chip]:
    """Pieces that differ only in their handles share a row. Attachments follow their host."""
    groups: dict[tuple[Chip, ...], list[str]] = {}
    for piece in pieces:
        on_it = (_attached(view, on, piece.handle) for on in piece.attachments)
        groups.setdefault((_piece(view, piece, zone), *on_it), []).append(piece.handle)
    for (own, *attached), handles in groups.items():
        yield replace(own, name=f"{', '.join(handles)} {own.name}")
        yield from attached


def _attached(view: View, piece: PieceView, host: str) -> Chip:
    own = _piece(view, piece, host=host)
    return replace(own, name=f"{piece.handle} {own.name}")


def _piece(view: View, piece: PieceView, zone: str = "", host: str = "") -> Chip:
    """A servant in a `zone` has its stats in columns, and any other has them in its text."""
    face, stats = view.faces[piece.card], piece.stats
    facts = [zone.lower()] if zone not in ("", "Entourage") else []
    if not zone:
        facts.append(f"on {host}" if host else str(stats or f"{piece.life_left} life"))
    if stats != face.stats:
        facts.append(f"printed {face.stats}")
    if piece.damage:
        facts.append(f"{piece.damage} damage")
    facts += [counted(number, f"{kind} counter") for kind, number in piece.counters.items()]
    facts += [keyword_text(word) for word in piece.keywords if word not in face.keywords]
    if piece.stun:
        facts.append(
            f"stunned for {counted(piece.stun, 'Recall')}" if piece.stun > 0 else "stunned"
        )
    if not piece.ready and view.turn > 0:
        facts.append("new")
    if piece.hiding:
        facts.append(piece.hiding)
    detail = " ".join([f"({', '.join(facts)})", *face.text] if facts else face.text)
    numbers = (stats.vandalism, stats.combat, stats.armor, stats.life) if stats and zone else ()
    return Chip(piece.card, face.colour, face.symbol, detail, tuple(map(str, numbers)))
