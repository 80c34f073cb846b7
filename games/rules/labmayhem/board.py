"""The table as a document for mail, with the text of every card in hand and in play."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import asdict, replace

from games.engine import Block, Board, Cards, Chip, Section, Table, Text, who
from games.rules.labmayhem.cards.faces import chip, one_line
from games.rules.labmayhem.cards.wording import keyword_text
from games.rules.labmayhem.play.ingredients import described
from games.rules.labmayhem.play.position import counted
from games.rules.labmayhem.play.turn import STALEMATE
from games.rules.labmayhem.preview import in_words, preview
from games.rules.labmayhem.view import PieceView, RoomView, SideView, View

_KEY = "Stats are Vandalism/Combat/Armor/Life. “card NAME” shows any card."


def board_for(view: View) -> Board:
    public = [_summary(view), *_battle(view), _side(view, view.enemy), _side(view, view.own)]
    return Board(tuple(_private(view)) if view.seat is not None else (), tuple(public))


def _private(view: View) -> Iterable[Section]:
    hand = [
        _times(chip(view.faces[name]), copies)
        for name, copies in Counter(held.card for held in view.hand).items()
    ]
    blocks: list[Block] = [Cards(tuple(hand), empty="Your hand is empty.")]
    if view.set_aside:
        blocks.append(Text(f"Mulliganed: {', '.join(view.set_aside)}."))
    yield Section("Your hand", tuple(blocks))
    if rooms := view.own.rooms:
        faces = [(room.handle, view.faces[room.card]) for room in rooms]
        traps = [replace(chip(face), name=f"{at} {face.name}") for at, face in faces if face.trap]
        lying = Text(", ".join(f"{at} {face.name}" for at, face in faces))
        yield Section("Your rooms", (lying, Cards(tuple(traps), "Traps")))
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
    notes = [_KEY]
    if view.resolving and not view.rummaging:
        notes.append(f"{view.resolving} is resolving: {one_line(view.faces[view.resolving])}")
    if view.quiet_turns:
        left = counted(STALEMATE - view.quiet_turns, "more turn")
        notes.append(f"Both labs are empty. The game is drawn if no room falls in {left}.")
    if view.draw_offer is not None:
        notes.append(f"{who(view.draw_offer)} has offered a draw.")
    return Section(
        f"Turn {view.turn}: {who(view.active)}" if view.turn else "Setting up",
        (Table(("Player", "Lab + fortification", "Rooms", "Hand"), rows), Text("\n".join(notes))),
    )


def _battle(view: View) -> list[Section]:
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
    return [Section("The battle", tuple(blocks))]


def _side(view: View, side: SideView) -> Section:
    zones = {
        "Entourage": side.entourage,
        "Dispatched": side.dispatched,
        "Familiar": tuple(filter(None, [side.familiar])),
        "Nexuses": side.nexuses,
        "Hidden": side.hidden,
    }
    blocks: list[Block] = [
        Cards(tuple(card for piece in pieces for card in _chips(view, piece)), label)
        for label, pieces in zones.items()
        if pieces or label == "Entourage"
    ]
    lines = [f"Rooms: {'; '.join(_room(view, room) for room in side.rooms) or 'none'}"]
    if side.ingredients:
        lines.append(f"Ingredients: {described(side.ingredients, side.owed)}")
    heap = [
        f"{_with_copies(name, copies)} [{view.faces[name].reagent}]"
        for name, copies in sorted(Counter(side.scrapheap).items())
    ]
    lines.append(f"Scrapheap: {'; '.join(heap) or 'empty'}")
    if side.vaporized:
        gone = sorted(Counter(side.vaporized).items())
        lines.append(f"Vaporized: {'; '.join(_with_copies(name, n) for name, n in gone)}")
    return Section(f"{who(side.seat)}'s workshop", (*blocks, Text("\n".join(lines))))


def _with_copies(name: str, copies: int) -> str:
    return f"{name} ×{copies}" if copies > 1 else name


def _room(view: View, room: RoomView) -> str:
    face = f" ({room.card})" if room.known else ""
    holds = (
        f"holds {room.reagent} [{view.faces[room.reagent].reagent}]" if room.reagent else "empty"
    )
    return f"{room.handle}{face} {holds}"


def _chips(view: View, piece: PieceView, host: str = "") -> list[Chip]:
    face = view.faces[piece.card]
    facts = [str(piece.stats)] if piece.stats else [host or f"{piece.life_left} life"]
    if piece.stats != face.stats:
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
    detail = f"{', '.join(facts)}. {one_line(face)}".rstrip()
    own = Chip(f"{piece.handle} {piece.card}", face.colour, face.symbol, detail)
    return [own, *(c for on in piece.attachments for c in _chips(view, on, f"on {piece.handle}"))]
