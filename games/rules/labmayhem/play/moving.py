"""Moves cards: into and out of play, between zones, into hiding, and off the top of a lab."""

from games.engine import listed, who
from games.rules.labmayhem.cards.abilities import FROM_LAB
from games.rules.labmayhem.cards.clauses import HOST_LEAVES
from games.rules.labmayhem.play.abilities.triggers import ability_frame, fire
from games.rules.labmayhem.play.position import GameInPlay, counted, ref, title
from games.rules.labmayhem.play.stats import profiles
from games.rules.labmayhem.state import (
    DISPATCHED,
    ENTOURAGE,
    FAMILIAR,
    NOTHING,
    Piece,
    Ref,
    Room,
)

SCRAPPED, VAPORIZED, TO_HAND, FLIPPED = "is scrapped", "is vaporized", "returns to hand", "flips"


def put_in_play(
    game: GameInPlay, seat: int, name: str, *, host: int = 0, owner: int | None = None
) -> Piece:
    game.spend(100 + len(game.sides[seat].handles) * 4)
    kind, id = game.cards[name].kind, game.stamp()
    piece = Piece(id, name, kind, seat if owner is None else owner, seat, stamp=id, host=host)
    piece.number, piece.arrived = game.new_number(seat, kind), game.table.turn
    piece.zone = ENTOURAGE if kind == "servant" else ""
    game.table.pieces.append(piece)
    return piece


def enter_play(
    game: GameInPlay, seat: int, name: str, *, host: int = 0, owner: int | None = None
) -> Piece:
    piece = put_in_play(game, seat, name, host=host, owner=owner)
    fire(game, "enters play", piece)
    return piece


def add_room(game: GameInPlay, seat: int, name: str, *, known: bool = False) -> Room:
    room = Room(game.stamp(), game.new_number(seat, "room"), name, known=known)
    game.sides[seat].rooms.append(room)
    return room


def move_to(game: GameInPlay, servant: Piece, zone: str) -> None:
    left, servant.zone = servant.zone, zone
    if left == FAMILIAR:
        servant.arrived = game.table.turn
    leave_battle(game, servant.id)
    if zone == DISPATCHED:
        fire(game, "is dispatched", servant)
    elif left == DISPATCHED:
        fire(game, "is recalled", servant)


def leave_battle(game: GameInPlay, id: int) -> None:
    if battle := game.table.battle:
        if game.edition > 1 and "trap" in game.table.happened:
            battle.freed += [attack.target for attack in battle.attacks if attack.attacker == id]
        battle.attacks = [attack for attack in battle.attacks if attack.attacker != id]
        for attack in battle.attacks:
            attack.blockers = [blocker for blocker in attack.blockers if blocker != id]
            if attack.target == id:
                attack.target = NOTHING


def leave_play(game: GameInPlay, fates: dict[int, str]) -> None:
    """The cards leave together, so each sees the others go, and take along what they carry."""
    table = game.table
    leaving = [(piece, fates[piece.id]) for piece in game.pieces(fates)]
    gone, freed = set(fates), []
    for carrier, fate in leaving:  # grows as it is read
        game.spend(2 * (len(table.pieces) + len(table.hidden)))
        for piece in (*table.pieces, *table.hidden):
            if piece.id in gone or carrier.id not in (piece.host, piece.beneath):
                continue
            if piece.beneath == carrier.id and piece.returns == HOST_LEAVES:
                freed.append(piece)
            else:
                gone.add(piece.id)
                leaving.append((piece, SCRAPPED if fate == FLIPPED else fate))
    for piece, fate in leaving:
        if game.piece(piece.id):
            fire(game, "leaves play", piece)
            if fate == SCRAPPED:
                fire(game, "is scrapped", piece)
    table.pieces = [piece for piece in table.pieces if piece.id not in gone]
    table.hidden = [piece for piece in table.hidden if piece.id not in gone]
    for piece, fate in leaving:
        leave_battle(game, piece.id)
        _put_away(game, piece, fate)
    for piece in freed:
        unhide(game, piece)


def _put_away(game: GameInPlay, piece: Piece, fate: str) -> None:
    if piece.zone and piece.seat == game.table.active and game.table.battle:
        game.note("loss")
    side = game.sides[piece.owner]
    if fate == FLIPPED:
        add_room(game, piece.owner, piece.card, known=True)
        fate = "is wrecked, and becomes an empty room"
    elif not game.card(piece).token:
        piles = {SCRAPPED: side.scrapheap, VAPORIZED: side.vaporized, TO_HAND: side.hand}
        piles[fate].append(piece.card)
        if fate == SCRAPPED:
            game.table.fallen.append(ref(piece))
    elif fate == TO_HAND:
        fate = "vanishes"
    game.log.public(f"{title(piece)} {fate}.", shows=True)


def bury_the_dead(game: GameInPlay, fates: dict[int, str] | None = None) -> None:
    """Scraps every servant whose damage has reached its Life, unless `fates` has worse for it."""
    while True:
        now = profiles(game)
        dead = {
            p.id: SCRAPPED for p in game.table.pieces if p.zone and p.damage >= now[p.id][0].life
        }
        if not dead and not fates:
            return
        leave_play(game, dead | (fates or {}))
        fates = None


def hide(game: GameInPlay, piece: Piece, beneath: int, returns: str) -> None:
    table = game.table
    game.spend(2 * len(table.pieces))
    piece.beneath, piece.returns = beneath, returns
    table.hidden += [other for other in table.pieces if piece.id in (other.id, other.host)]
    table.pieces = [other for other in table.pieces if piece.id not in (other.id, other.host)]
    leave_battle(game, piece.id)
    game.log.public(f"{title(piece)} is hidden.")


def unhide(game: GameInPlay, piece: Piece) -> None:
    table = game.table
    if piece.zone == FAMILIAR and game.familiar(piece.seat):
        piece.zone, piece.arrived = ENTOURAGE, table.turn
    game.spend(2 * len(table.hidden))
    piece.beneath, piece.returns = 0, ""
    table.pieces += [other for other in table.hidden if piece.id in (other.id, other.host)]
    table.hidden = [other for other in table.hidden if piece.id not in (other.id, other.host)]
    game.log.public(f"{title(piece)} comes out of hiding.")


def draw(game: GameInPlay, seat: int, amount: int) -> int:
    side = game.sides[seat]
    drawn = [side.lab.pop() for _ in range(min(amount, len(side.lab)))]
    if drawn:
        side.hand += drawn
        game.say(seat, f"draws {counted(len(drawn), 'card')}.", kind="routine")
        game.log.private(seat, f"You draw {listed(drawn)}.")
        game.turn_up()
    return len(drawn)


def scrap_from_lab(game: GameInPlay, seat: int, amount: int, fate: str) -> None:
    side = game.sides[seat]
    lost = [side.lab.pop() for _ in range(min(amount, len(side.lab)))]
    if not lost:
        return
    (side.scrapheap if fate == SCRAPPED else side.vaporized).extend(lost)
    how = "scrapped" if fate == SCRAPPED else "vaporized"
    game.log.public(f"From {who(seat)}'s lab, {how}: {listed(lost)}.", shows=True)
    game.turn_up()
    for name in lost if fate == SCRAPPED else ():
        if abilities := [a for a in game.cards[name].triggers if a.event == FROM_LAB]:
            this = Ref(game.stamp(), name, seat)
            game.table.fallen.append(this)
            game.table.fired += [ability_frame(seat, this, a.effects) for a in abilities]


def destroy_room(game: GameInPlay, seat: int, room: Room, fate: str) -> None:
    side = game.sides[seat]
    side.rooms.remove(room)
    lost = [room.card, room.reagent] if room.reagent else [room.card]
    (side.scrapheap if fate == SCRAPPED else side.vaporized).extend(lost)
    holding = f", and held {room.reagent}" if room.reagent else ""
    game.log.public(f"A room of {who(seat)}'s {fate}. It was {room.card}{holding}.", shows=True)
    game.turn_up()
    game.note("room destroyed")
