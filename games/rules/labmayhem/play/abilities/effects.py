"""What each verb of the card language does. Each returns whether it did anything."""

from collections.abc import Callable

from games.engine import listed, who
from games.rules.labmayhem.cards.clauses import END_OF_TURN, LASTING, NEXT_TURN
from games.rules.labmayhem.cards.phrases import signed
from games.rules.labmayhem.cards.wording import keyword_text
from games.rules.labmayhem.play import ingredients, moving
from games.rules.labmayhem.play.abilities.clause import Clause
from games.rules.labmayhem.play.abilities.selecting import MOST, whose
from games.rules.labmayhem.play.abilities.triggers import fire
from games.rules.labmayhem.play.combat import damage
from games.rules.labmayhem.play.moving import SCRAPPED, TO_HAND, VAPORIZED
from games.rules.labmayhem.play.position import counted, room_handle, title
from games.rules.labmayhem.play.stats import add_change, scaled
from games.rules.labmayhem.state import (
    DISPATCHED,
    ENTOURAGE,
    FAMILIAR,
    UNTIL_UNSTUNNED,
    Change,
    Piece,
)

MOST_SERVANTS = 30  # a player who has this many makes no more tokens


def _deal(clause: Clause) -> bool:
    game, what, source = clause.game, clause.effect.what, clause.source
    if what and what.mode == "lab":
        seat, room = whose(what, clause.frame.seat), None
        side = game.sides[seat]
        if not side.lab and side.rooms and clause.amount > side.fortification:
            handles = [room_handle(room, own=seat == source.seat) for room in side.rooms]
            question = clause.question("target", {value: value for value in handles})
            question.text += " The lab is empty, so choose a room."
            room = game.room(seat, game.pick(clause.frame, "room", question))
        damage.hit_lab(game, source, seat, clause.amount, room)
        return True
    hits = [damage.Hit(source, piece, clause.amount) for piece in clause.pieces()]
    if game.edition > 1:
        hits = [hit._replace(to_come=clause.damage_to_come(hit.victim)) for hit in hits]
    damage.hit_servants(game, clause.frame, [hit for hit in hits if hit.victim.zone])
    damage.hit_nexuses(game, [hit for hit in hits if hit.victim.kind == "nexus"])
    return bool(hits)


def _heal(clause: Clause) -> bool:
    patients = clause.servants() if clause.game.edition == 1 else clause.pieces()
    hurt = [piece for piece in patients if piece.damage]
    for piece in hurt:
        healed = min(piece.damage, clause.amount)
        piece.damage -= healed
        clause.game.log.public(f"{title(piece)} heals {healed}.")
        fire(clause.game, "is healed", piece, amount=healed)
    return bool(hurt)


def _fortify(clause: Clause) -> bool:
    side = clause.game.sides[clause.player]
    side.fortification += clause.amount
    clause.game.say(clause.player, f"fortifies {clause.amount}, to {side.fortification}.")
    return True


def _remove_from_play(clause: Clause, fate: str) -> bool:
    pieces = clause.pieces()
    moving.leave_play(clause.game, {piece.id: fate for piece in pieces})
    return bool(pieces)


def _scrap(clause: Clause) -> bool:
    return _remove_from_play(clause, clause.source.fate)


def _sacrifice(clause: Clause) -> bool:
    own = [piece for piece in clause.pieces() if piece.seat == clause.player]
    for piece in own:
        clause.game.say(clause.player, f"sacrifices {piece.card}.")
    moving.leave_play(clause.game, {piece.id: SCRAPPED for piece in own})
    return bool(own)


def _vaporize(clause: Clause) -> bool:
    game, scrapped = clause.game, clause.take_scrapped()
    for seat, name in scrapped:
        game.sides[seat].vaporized.append(name)
        game.log.public(f"{name} is vaporized from {who(seat)}'s scrapheap.")
    return bool(scrapped) or _remove_from_play(clause, VAPORIZED)


def _return(clause: Clause) -> bool:
    game, to_play = clause.game, clause.effect.word == "play"
    scrapped = clause.take_scrapped(("servant", "nexus")) if to_play else clause.take_scrapped()
    if not scrapped and not to_play:
        return _remove_from_play(clause, TO_HAND)
    clause.frame.it = []
    for owner, name in scrapped:
        where = f"{clause.effect.word} from {who(owner)}'s scrapheap"
        game.log.public(f"{name} returns to {where}.", shows=True)
        if to_play:
            clause.frame.it.append(moving.enter_play(game, clause.player, name, owner=owner).id)
        else:
            game.sides[owner].hand.append(name)
    return bool(scrapped)


def _draw(clause: Clause) -> bool:
    return bool(moving.draw(clause.game, clause.player, clause.amount))


def _discard(clause: Clause) -> bool:
    game, side = clause.game, clause.game.sides[clause.player]
    names = list(side.hand)
    if len(names) > clause.amount:
        question = clause.question("discard", {})
        question.count = clause.amount
        names = game.ask(clause.frame, "discard", question)
    elif names and clause.player != game.actor:
        game.turn_up()
    for name in names:
        side.hand.remove(name)
        side.scrapheap.append(name)
    if names:
        kind = "routine" if game.table.stage == "explore" else ""
        game.say(clause.player, f"discards {listed(names)}.", kind=kind, shows=True)
    return bool(names)


def _rummage(clause: Clause) -> bool:
    if drew := bool(moving.draw(clause.game, clause.player, 1)):
        clause.frame.clauses.insert(1, "discard 1")
    return drew


def _reveal(clause: Clause) -> bool:
    side, place = clause.game.sides[clause.player], clause.effect.word
    names = side.hand if place == "hand" else side.lab[::-1][: clause.amount]
    if place == "rooms":
        names = [room.card for room in side.rooms]
        for room in side.rooms:
            room.known = True
    where = "the top of their lab" if place == "lab" else f"their {place}"
    clause.game.say(clause.player, f"reveals {where}: {listed(names) or 'nothing'}.", shows=True)
    clause.game.shown += names
    clause.game.turn_up()
    return bool(names)


def _send(clause: Clause) -> bool:
    recall = clause.effect.verb == "recall"
    moved = [servant for servant in clause.servants() if (servant.zone == DISPATCHED) == recall]
    for servant in moved:
        clause.game.log.public(f"{title(servant)} is {'recalled' if recall else 'dispatched'}.")
        moving.move_to(clause.game, servant, ENTOURAGE if recall else DISPATCHED)
    return bool(moved)


def _stun(clause: Clause) -> bool:
    servants = clause.servants()
    for servant in servants:
        lasts = not clause.amount or servant.stun == UNTIL_UNSTUNNED
        servant.stun = UNTIL_UNSTUNNED if lasts else max(servant.stun, clause.amount)
        clause.game.log.public(f"{title(servant)} is stunned.")
    return bool(servants)


def _unstun(clause: Clause) -> bool:
    stunned = [servant for servant in clause.servants() if servant.stun]
    for servant in stunned:
        servant.stun = 0
        clause.game.log.public(f"{title(servant)} is no longer stunned.")
    return bool(stunned)


def _hide(clause: Clause) -> bool:
    game, until = clause.game, clause.effect.until
    pieces, beneath = [piece for piece in clause.pieces() if not piece.host], 0
    if until not in (END_OF_TURN, NEXT_TURN):
        cover = game.piece(clause.this.id)
        pieces = [piece for piece in pieces if cover and piece.id not in (cover.id, cover.host)]
        beneath = clause.this.id
    for piece in pieces:
        moving.hide(game, piece, beneath, game.table.moment(until, clause.frame.seat))
    return bool(pieces)


def _release(clause: Clause) -> bool:
    id = clause.this.id
    freed = [piece for piece in clause.game.table.hidden if id and piece.beneath == id]
    for piece in freed:
        moving.unhide(clause.game, piece)
    return bool(freed)


def _make(clause: Clause) -> bool:
    letters = (clause.effect.word * clause.times)[:MOST]
    ingredients.make(clause.game.sides[clause.player], letters)
    clause.game.say(clause.player, f"makes {letters}.")
    return True


def _create(clause: Clause) -> bool:
    game, seat = clause.game, clause.player
    token = game.cards.find(clause.effect.word)
    assert token
    amount = min(clause.amount, MOST_SERVANTS - len(game.servants(seat)))
    if amount > 0:
        game.say(seat, f"creates {counted(amount, f'{token.name} token')}.")
    clause.frame.it = [moving.enter_play(game, seat, token.name).id for _ in range(amount)]
    return amount > 0


def _add_counters(piece: Piece, kind: str, amount: int) -> None:
    piece.counters[kind] = piece.counters.get(kind, 0) + amount
    if not piece.counters[kind]:
        del piece.counters[kind]


def _place(clause: Clause) -> bool:
    pieces, kind = clause.pieces(), clause.effect.word
    for piece in pieces:
        _add_counters(piece, kind, clause.amount)
        clause.game.log.public(f"{title(piece)} gets {counted(clause.amount, f'{kind} counter')}.")
        fire(clause.game, "gets a counter", piece, amount=clause.amount)
    return bool(pieces)


def _remove(clause: Clause) -> bool:
    kind = clause.effect.word
    holders = [piece for piece in clause.pieces() if kind in piece.counters]
    for piece in holders:
        amount = min(clause.amount, piece.counters[kind])
        _add_counters(piece, kind, -amount)
        clause.game.log.public(f"{title(piece)} loses {counted(amount, f'{kind} counter')}.")
    return bool(holders)


def _move(clause: Clause) -> bool:
    givers, takers = clause.pieces(), clause.pieces("to")[:1]
    moves = [
        (giver, taker, kind, min(held, clause.amount or held))
        for taker in takers
        for giver in givers
        for kind, held in giver.counters.items()
        if giver is not taker and clause.effect.word in ("", kind)
    ]
    for giver, taker, kind, amount in moves:
        _add_counters(giver, kind, -amount)
        _add_counters(taker, kind, amount)
        moved = counted(amount, f"{kind} counter")
        clause.game.log.public(f"{title(giver)} passes {moved} to {title(taker)}.")
    return bool(moves)


def _attach(clause: Clause) -> bool:
    attachments, hosts = clause.pieces(), clause.servants("to")[:1]
    moves = [(p, host) for host in hosts for p in attachments if p.host not in (0, host.id)]
    for attachment, host in moves:
        attachment.host, attachment.stamp = host.id, clause.game.stamp()
        clause.game.log.public(f"{title(attachment)} moves to {title(host)}.")
    return bool(moves)


def _take(clause: Clause) -> bool:
    game, seat = clause.game, clause.player
    taken = [servant for servant in clause.servants() if servant.seat != seat]
    for servant in taken:
        game.say(seat, f"takes control of {title(servant)}.")
        moving.leave_battle(game, servant.id)
        servant.seat, servant.number = seat, game.new_number(seat, "servant")
        servant.arrived = game.table.turn
        if servant.zone == FAMILIAR:
            servant.zone = ENTOURAGE
    return bool(taken)


def _change(clause: Clause) -> bool:
    game, effect, servants = clause.game, clause.effect, clause.servants()
    stats, ends = scaled(effect, clause.times), game.table.moment(effect.until, clause.frame.seat)
    what = keyword_text(effect.word) or signed(stats)
    if effect.verb == "becomes":
        what = "/".join("-" if stat is None else str(stat) for stat in stats)
    lasting = {"": "", END_OF_TURN: " this turn"}.get(effect.until, " for a round")
    for servant in servants:
        own = servant.id == clause.this.id
        change = Change(effect.verb, game.stamp(), stats, effect.word, own, ends)
        if game.edition == 1:
            servant.changes.append(change)
        else:
            add_change(servant, change)
        game.log.public(f"{title(servant)} {effect.verb} {what}{lasting}.")
    return bool(servants)


EFFECTS: dict[str, Callable[[Clause], bool]] = {
    "deal": _deal,
    "heal": _heal,
    "fortify": _fortify,
    "scrap": _scrap,
    "sacrifice": _sacrifice,
    "vaporize": _vaporize,
    "return": _return,
    "draw": _draw,
    "discard": _discard,
    "rummage": _rummage,
    "reveal": _reveal,
    "dispatch": _send,
    "recall": _send,
    "stun": _stun,
    "unstun": _unstun,
    "hide": _hide,
    "release": _release,
    "make": _make,
    "create": _create,
    "place": _place,
    "remove": _remove,
    "move": _move,
    "attach": _attach,
    "take": _take,
    **dict.fromkeys(LASTING, _change),
}
