"""The damage of a battle: servants, then the lab or rooms, then nexuses."""

from collections import Counter
from typing import NamedTuple

from games.engine import Refusal, listed
from games.rules.labmayhem.play import moving
from games.rules.labmayhem.play.combat import damage
from games.rules.labmayhem.play.combat.damage import Hit, Source
from games.rules.labmayhem.play.combat.sharing import Foe, is_immune, share_out
from games.rules.labmayhem.play.moving import SCRAPPED, VAPORIZED
from games.rules.labmayhem.play.orders import consents, may_follow
from games.rules.labmayhem.play.position import GameInPlay, handle, label, options_for, title
from games.rules.labmayhem.play.stats import Profile, profiles
from games.rules.labmayhem.state import ENTOURAGE, LAB, NEXUS_LIFE, Attack, Frame, Piece, Question

_Profiles = dict[int, Profile]


def _attacks(game: GameInPlay) -> list[Attack]:
    assert game.table.battle
    return game.table.battle.attacks


def _source(servant: Piece, now: _Profiles) -> Source:
    fate = VAPORIZED if "desecrator" in now[servant.id].keywords else SCRAPPED
    return Source(servant.card, servant.seat, servant, fate)


def combat(game: GameInPlay, frame: Frame) -> None:
    now = profiles(game)
    facing: dict[int, list[int]] = {}
    for attack in _attacks(game):
        attacked = [attack.target] if attack.target in now else []
        for defender in dict.fromkeys(attacked + attack.blockers):
            facing.setdefault(attack.attacker, []).append(defender)
            facing.setdefault(defender, []).append(attack.attacker)
    hits = []
    # The defender is already here, so divides first. Shares stay secret until both have.
    for servant in sorted(game.pieces(facing), key=lambda piece: piece.seat == frame.seat):
        foes, source = game.pieces(facing[servant.id]), _source(servant, now)
        shares = _shares(game, frame, servant, foes, now)
        hits += [Hit(source, foe, shares[foe.id]) for foe in foes if shares.get(foe.id)]
    damage.hit_servants(game, frame, hits, combat=True)
    game.push("raid")


def _shares(
    game: GameInPlay, frame: Frame, servant: Piece, foes: list[Piece], now: _Profiles
) -> dict[int, int]:
    seat, total, card = servant.seat, now[servant.id].stats.combat, game.card(servant)
    if len(foes) == 1 or not total:
        return {foes[0].id: total}
    sized = [
        Foe(
            handle(foe, seat),
            now[foe.id].stats.life - foe.damage + max(now[foe.id].stats.armor - foe.armor_used, 0),
            game.card(foe).cost.total,
            is_immune(now[foe.id].keywords, card.kind, card.disciplines),
        )
        for foe in foes
    ]
    key = f"divide {servant.id}"
    if key not in frame.answers and may_follow(game, seat):
        sealed = game.sides[seat].plan.priority
        priority = [handle(foe, seat) for id in sealed for foe in foes if foe.id == id]
        needed = sum(foe.lethal for foe in sized if foe.key in priority)
        covered = needed >= total or len(priority) >= len(foes) - 1
        if covered or consents(game, seat, "damage"):
            frame.answers[key] = list(Counter(share_out(total, sized, priority)).elements())
    text = f"Divide the {total} Combat of {label(servant, seat)} among the servants that it faces."
    question = Question("divide", seat, text, options=options_for(foes, seat), count=total)
    question.default = list(Counter(share_out(total, sized)).elements())
    return Counter(game.ids(seat, game.ask(frame, key, question)))


class _Blow(NamedTuple):
    attacker: Piece
    source: Source
    target: int
    amount: int
    through: int = 0  # the points that get past fortification


def _vandals(game: GameInPlay, frame: Frame, needs: dict[int, int]) -> list[_Blow]:
    """The unblocked attackers of these targets, in order. `needs` is what would fell each."""
    now = profiles(game)
    aims = {
        attack.attacker: attack.target
        for attack in _attacks(game)
        if attack.target in needs and not attack.blocked and now[attack.attacker].stats.vandalism
    }
    blows = [
        _Blow(servant, _source(servant, now), aims[servant.id], now[servant.id].stats.vandalism)
        for servant in game.pieces(aims)
    ]
    wall, targets = game.sides[1 - frame.seat].fortification, set(aims.values())
    if game.edition > 1 and targets & {room.id for room in game.sides[1 - frame.seat].rooms}:
        wall = 0  # it shields no room from an attacker
    spare = sum(blow.amount for blow in blows) - wall
    scarce = len(targets) > 1 and spare < sum(needs[target] for target in targets)
    if not (wall and spare > 0 and (scarce or _mixed(blows))):
        blows = _past_the_wall(blows, needs, spare)
    elif "through" in frame.answers or not damage.orders_sources(game, frame.seat, [*aims]):
        blows = _divided(game, frame, blows, needs, spare)
    else:
        return _past_the_wall(_in_chosen_order(game, frame, blows), needs, spare)
    landing = [blow for blow in blows if blow.through]
    return _in_chosen_order(game, frame, blows) if _mixed(landing) else blows


def _mixed(blows: list[_Blow]) -> bool:
    """Whether a desecrator shares a target with another kind of servant."""
    fates = {(blow.target, blow.source.fate) for blow in blows}
    return len(fates) > len({target for target, _ in fates})


def _in_chosen_order(game: GameInPlay, frame: Frame, blows: list[_Blow]) -> list[_Blow]:
    sources = damage.in_chosen_order(game, frame, frame.seat, [blow.source for blow in blows])
    return [blow for source in sources for blow in blows if blow.source is source]


def _past_the_wall(blows: list[_Blow], needs: dict[int, int], spare: int) -> list[_Blow]:
    """Fortification takes the first in order, but never a point that a later one needs."""
    needs, through, last_first = dict(needs), [0] * len(blows), range(len(blows))[::-1]
    for at in last_first:
        through[at] = max(min(blows[at].amount, needs[blows[at].target], spare), 0)
        needs[blows[at].target] -= through[at]
        spare -= through[at]
    for at in last_first:
        more = max(min(blows[at].amount - through[at], spare), 0)
        through[at], spare = through[at] + more, spare - more
    return [blow._replace(through=points) for blow, points in zip(blows, through, strict=True)]


def _divided(
    game: GameInPlay, frame: Frame, blows: list[_Blow], needs: dict[int, int], spare: int
) -> list[_Blow]:
    """The attacker says, point by point, whose damage gets past the fortification."""
    seat = frame.seat
    blows = sorted(blows, key=lambda blow: blow.source.fate == VAPORIZED)
    options = options_for((blow.attacker for blow in blows), seat)
    most = listed([f"{label(blow.attacker, seat)} has {blow.amount}" for blow in blows])
    text = f"Fortification stops all but {spare} of your Vandalism. Whose gets through? {most}."
    question = Question("divide", seat, text, options=options, count=spare)
    for blow in _past_the_wall(blows, needs, spare):
        question.default += [handle(blow.attacker, seat)] * blow.through
    shares = Counter(game.ask(frame, "through", question))
    blows = [blow._replace(through=shares[handle(blow.attacker, seat)]) for blow in blows]
    if any(blow.through > blow.amount for blow in blows):
        raise Refusal(f"No servant can deal more than its Vandalism: {most}.")
    return blows


def raid(game: GameInPlay, frame: Frame) -> None:
    seat = 1 - frame.seat
    rooms = {room.id: room for room in game.sides[seat].rooms}
    for blow in _vandals(game, frame, {LAB: 0} | dict.fromkeys(rooms, 1)):
        damage.hit_lab(game, blow.source, seat, blow.amount, rooms.get(blow.target), blow.through)
    game.push("siege")


def siege(game: GameInPlay, frame: Frame) -> None:
    if nexuses := {nexus.id: nexus for nexus in game.nexuses(1 - frame.seat)}:
        blows = _vandals(game, frame, {id: NEXUS_LIFE - n.damage for id, n in nexuses.items()})
        hits = [Hit(b.source, nexuses[b.target], b.amount, None, b.through) for b in blows]
        damage.hit_nexuses(game, hits)
    game.push("regroup")


def regroup(game: GameInPlay, frame: Frame) -> None:
    now, survivors = profiles(game), game.pieces(attack.attacker for attack in _attacks(game))
    game.table.battle = None
    for servant in survivors:
        if "mobile" in now[servant.id].keywords:
            game.log.public(f"{title(servant)} is mobile, and is recalled.")
            moving.move_to(game, servant, ENTOURAGE)
    game.push("offer cleanup")
