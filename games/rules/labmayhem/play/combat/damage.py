"""Deals damage to servants, labs, rooms and nexuses, past protectors, armor and fortification."""

from typing import NamedTuple

from games.engine import who
from games.rules.labmayhem.play import moving
from games.rules.labmayhem.play.abilities.triggers import fire
from games.rules.labmayhem.play.combat.sharing import is_immune
from games.rules.labmayhem.play.moving import FLIPPED, SCRAPPED, VAPORIZED
from games.rules.labmayhem.play.orders import consents, may_follow, protector_policy
from games.rules.labmayhem.play.position import GameInPlay, handle, label, options_for, title
from games.rules.labmayhem.play.stats import Profile, profile, profiles
from games.rules.labmayhem.state import NEXUS_LIFE, Frame, Piece, Question, Room

_DAMAGE_EVENTS = ("deals combat damage", "damages a servant")


class Source(NamedTuple):
    card: str
    seat: int
    piece: Piece | None  # while it is in play
    fate: str  # what becomes of the cards that it scraps

    def __str__(self) -> str:
        return f"{who(self.seat)}'s {self.card}"


class Hit(NamedTuple):
    source: Source
    victim: Piece
    amount: int
    meant_for: Piece | None = None  # when a protector has stepped in
    sheltered: int = 0  # the points that the attacker keeps clear of fortification
    to_come: int = 0  # from later clauses of the same ability, which a protector takes too


def source_of(game: GameInPlay, card: str, seat: int, piece: Piece | None) -> Source:
    keywords = profile(game, piece).keywords if piece and piece.zone else game.cards[card].keywords
    return Source(card, seat, piece, VAPORIZED if "desecrator" in keywords else SCRAPPED)


def hit_servants(game: GameInPlay, frame: Frame, hits: list[Hit], *, combat: bool = False) -> None:
    """One simultaneous batch. It asks about protectors and order before anything is dealt."""
    now, active = profiles(game), game.table.active
    hits = _as_protected_before(game, frame, hits)
    for seat in (active, 1 - active):
        for protector in game.servants(seat):
            if "protector" in now[protector.id].keywords and not protector.has_protected:
                hits = _protected(game, frame, protector, hits, now)
    if game.edition > 1 and not combat:
        for hit in hits:
            ward, guard = (hit.meant_for, hit.victim.id) if hit.meant_for else (hit.victim, 0)
            frame.protectors[ward.id] = guard
    ordered: list[Hit] = []
    for seat in (active, 1 - active):
        theirs = [hit for hit in hits if hit.source.seat == seat]
        sources = list({id(hit.source): hit.source for hit in theirs}.values())
        if len(sources) > 1 and _order_matters(game, theirs, now):
            sources = in_chosen_order(game, frame, seat, sources)
        ordered += [hit for source in sources for hit in theirs if hit.source is source]
    fates: dict[int, str] = {}
    taken: dict[int, int] = {}
    for hit in ordered:
        victim = hit.victim
        if dealt := _land(game, hit, now[victim.id]):
            taken[victim.id] = taken.get(victim.id, 0) + dealt
            if victim.damage >= now[victim.id].stats.life:
                fates.setdefault(victim.id, hit.source.fate)
            for event in _DAMAGE_EVENTS[not combat :] if hit.source.piece else ():
                fire(game, event, hit.source.piece or victim, that=victim, amount=dealt)
    for victim in game.pieces(taken):
        fire(game, "is damaged", victim, amount=taken[victim.id])
    moving.bury_the_dead(game, fates)


def _as_protected_before(game: GameInPlay, frame: Frame, hits: list[Hit]) -> list[Hit]:
    """A protector that stepped in against an earlier clause takes the rest, even once it falls."""
    kept = []
    for hit in hits:
        if not (guard := frame.protectors.get(hit.victim.id)):
            kept.append(hit)
        elif protector := game.piece(guard):
            kept.append(hit._replace(victim=protector, meant_for=hit.victim))
    return kept


def _stopped(game: GameInPlay, hit: Hit, victim: Piece, now: Profile) -> tuple[int, str]:
    """How much of the hit this servant would not feel, and why."""
    card = game.cards[hit.source.card]
    if is_immune(now.keywords, card.kind, card.disciplines):
        return hit.amount, "immunity"
    if game.table.battle and card.kind == "servant":
        return min(hit.amount, max(now.stats.armor - victim.armor_used, 0)), "armor"
    return 0, ""


def _land(game: GameInPlay, hit: Hit, now: Profile) -> int:
    victim = hit.victim
    if hit.meant_for:
        victim.has_protected = True
        game.log.public(f"{title(victim)} protects {hit.meant_for.card}.")
    stopped, by = _stopped(game, hit, victim, now)
    if by == "armor":
        victim.armor_used += stopped
    victim.damage += hit.amount - stopped
    aside = f"; {by} stops {stopped}" if stopped else ""
    game.log.public(f"{hit.source} deals {hit.amount} to {title(victim)}{aside}.", kind="routine")
    return hit.amount - stopped


def _protected(
    game: GameInPlay, frame: Frame, protector: Piece, hits: list[Hit], now: dict[int, Profile]
) -> list[Hit]:
    seat, chances = protector.seat, {}
    game.spend(len(hits) * (20 + len(hits)))
    for hit in hits:
        victim, source = hit.victim, hit.source.piece
        beside = (victim.seat, victim.zone) == (seat, protector.zone) and victim is not protector
        if beside and not hit.meant_for and victim.id not in frame.protectors:
            cause = f" from {handle(source, seat)}" if source else ""
            chances[handle(victim, seat) + cause] = hit
    if not chances:
        return hits
    key = f"protect {protector.id}"
    if key not in frame.answers and (policy := protector_policy(game, seat)) != "ask":
        saving = [k for k, hit in chances.items() if _saves(game, protector, hit, hits, now)]
        frame.answers[key] = saving[:1] if policy == "save" and saving else ["none"]
    options = {
        value: f"{label(hit.victim, seat)} against {hit.amount + hit.to_come} by {hit.source.card}"
        for value, hit in chances.items()
    }
    text = f"{label(protector, seat)} can take one source's damage for another servant."
    question = Question("protect", seat, text, options=options | {"none": "none"}, default=["none"])
    chosen = chances.get(game.ask(frame, key, question)[0])
    return [
        hit._replace(victim=protector, meant_for=hit.victim) if hit is chosen else hit
        for hit in hits
    ]


def _saves(
    game: GameInPlay, protector: Piece, hit: Hit, hits: list[Hit], now: dict[int, Profile]
) -> bool:
    """Whether stepping in saves the servant and leaves the protector standing."""

    def dies(servant: Piece, blows: list[Hit]) -> bool:
        stops = [(blow, *_stopped(game, blow, servant, now[servant.id])) for blow in blows]
        felt = sum(blow.amount + blow.to_come for blow, _, by in stops if by != "immunity")
        if any(by == "armor" for _, _, by in stops):
            felt -= max(now[servant.id].stats.armor - servant.armor_used, 0)
        return servant.damage + felt >= now[servant.id].stats.life

    aimed = [other for other in hits if other.victim is hit.victim]
    own = [other for other in hits if other.victim is protector]
    rest = [other for other in aimed if other is not hit]
    return (
        dies(hit.victim, aimed) and not dies(hit.victim, rest) and not dies(protector, [*own, hit])
    )


def _order_matters(game: GameInPlay, hits: list[Hit], now: dict[int, Profile]) -> bool:
    watched = any(
        ability.event in _DAMAGE_EVENTS
        for piece in game.table.pieces
        for ability in game.card(piece).triggers
    )
    for victim in game.pieces({hit.victim.id for hit in hits}):
        blows, stats = [hit for hit in hits if hit.victim is victim], now[victim.id].stats
        armor = max(stats.armor - victim.armor_used, 0)
        lethal = victim.damage + sum(hit.amount for hit in blows) - armor >= stats.life
        if lethal and len({hit.source.fate for hit in blows}) > 1:
            return True
        if watched and armor and len(blows) > 1:
            return True
    return False


def orders_sources(game: GameInPlay, seat: int, ids: list[int]) -> bool:
    """Whether the seat has left orders that settle how these sources deal their damage."""
    sealed = any(id in ids for id in game.sides[seat].plan.sources)
    return may_follow(game, seat) and (sealed or consents(game, seat, "damage"))


def in_chosen_order(
    game: GameInPlay, frame: Frame, seat: int, sources: list[Source]
) -> list[Source]:
    """Left to the server, desecrators go last: past the armor, and onto the lethal point."""
    sources = sorted(sources, key=lambda source: source.fate == VAPORIZED)
    pieces = [source.piece for source in sources if source.piece]
    key, sealed = f"sources {seat}", game.sides[seat].plan.sources
    if key not in frame.answers and orders_sources(game, seat, [piece.id for piece in pieces]):
        frame.answers[key] = [handle(p, seat) for id in sealed for p in pieces if p.id == id]
    options = options_for(pieces, seat)
    text = (
        "In which order do these deal their damage? "
        "The first meet armor or take a lab's top cards; the last is likeliest to be lethal."
    )
    first = game.ask(frame, key, Question("order", seat, text, options=options, default=[*options]))
    by_handle = dict(zip(options, sources, strict=True))
    return [by_handle[value] for value in dict.fromkeys([*first, *options])]


def _past_fortification(
    game: GameInPlay, source: Source, seat: int, amount: int, what: str, sheltered: int
) -> int:
    side = game.sides[seat]
    absorbed = min(amount - sheltered, side.fortification)
    side.fortification -= absorbed
    if side.lowest is not None and side.fortification < side.lowest:
        side.lowest = side.fortification
        game.note("new low")
    aside = f"; fortification absorbs {absorbed}" if absorbed else ""
    game.log.public(f"{source} deals {amount} to {what}{aside}.")
    return amount - absorbed


def _lab_was_damaged(game: GameInPlay, source: Source, seat: int, amount: int) -> None:
    if source.piece:
        fire(game, "damages a lab", source.piece, amount=amount)
    fire(game, "is damaged", seat, amount=amount)


def hit_lab(
    game: GameInPlay,
    source: Source,
    seat: int,
    amount: int,
    room: Room | None = None,
    sheltered: int = 0,
) -> None:
    what = f"a room of {who(seat)}'s" if room else f"{who(seat)}'s lab"
    through = _past_fortification(game, source, seat, amount, what, sheltered)
    if room is None:
        moving.scrap_from_lab(game, seat, through, source.fate)
    elif through and room in game.sides[seat].rooms:
        moving.destroy_room(game, seat, room, source.fate)
    _lab_was_damaged(game, source, seat, amount)


def hit_nexuses(game: GameInPlay, hits: list[Hit]) -> None:
    fates: dict[int, str] = {}
    for source, nexus, amount, _, sheltered, _ in hits:
        through = _past_fortification(game, source, nexus.seat, amount, title(nexus), sheltered)
        if through < amount:
            _lab_was_damaged(game, source, nexus.seat, amount - through)
        if through:
            nexus.damage += through
            fire(game, "is damaged", nexus, amount=through)
            if nexus.damage >= NEXUS_LIFE:
                fates.setdefault(nexus.id, VAPORIZED if source.fate == VAPORIZED else FLIPPED)
    moving.bury_the_dead(game, fates)
