"""What one seat, or the public, knows. Handles are the viewer's; the public sits as seat 0 does."""

import msgspec
from msgspec import Struct

from games.engine import Log
from games.rules.labmayhem.cards.definitions import Stats
from games.rules.labmayhem.cards.faces import Face, faces_of
from games.rules.labmayhem.play import alchemy, recipes, stats
from games.rules.labmayhem.play.ingredients import covers, reagents_for
from games.rules.labmayhem.play.position import GameInPlay, handle, room_handle
from games.rules.labmayhem.play.rehearsing.public import PublicPosition, public_position
from games.rules.labmayhem.play.stats import Profile
from games.rules.labmayhem.state import (
    DISPATCHED,
    EDITION,
    ENTOURAGE,
    FAMILIAR,
    LAB,
    NEXUS_LIFE,
    Piece,
    StandingOrders,
    State,
    Tableau,
)


class PieceView(Struct, frozen=True):
    handle: str  # what commands call it: s1, n1, t1 for your own; e1, en1, et1 for the enemy's
    card: str  # a key of `View.faces`
    zone: str  # entourage, dispatched or familiar; empty unless it is a servant
    stats: Stats | None  # as they are now, where the face has them as printed
    keywords: tuple[str, ...]  # printed and lent
    damage: int
    life_left: int  # of a servant or a nexus
    armor_left: int  # this turn
    counters: dict[str, int]
    stun: int  # how many Recall steps it will miss; -1 until it is unstunned
    ready: bool  # it has been here long enough to attack and activate
    attachments: tuple["PieceView", ...]
    hiding: str = ""  # for a hidden card, where it lies or when it returns, in words


class RoomView(Struct, frozen=True):
    handle: str  # r1 for your own, er1 for the enemy's
    card: str  # empty unless the viewer knows its face
    reagent: str
    known: bool  # both players know its face


class SideView(Struct, frozen=True):
    seat: int
    lab: int
    hand: int
    fortification: int
    rooms: tuple[RoomView, ...]
    entourage: tuple[PieceView, ...]
    dispatched: tuple[PieceView, ...]
    familiar: PieceView | None
    nexuses: tuple[PieceView, ...]
    hidden: tuple[PieceView, ...]
    scrapheap: tuple[str, ...]  # oldest first
    vaporized: tuple[str, ...]
    ingredients: str  # made and unspent, such as "CCM"
    owed: int  # how many of those are spoken for, of no settled kind

    @property
    def servants(self) -> tuple[PieceView, ...]:
        return (*self.entourage, *self.dispatched, *filter(None, [self.familiar]))


class HandCard(Struct, frozen=True):
    card: str
    # "now" if it can be assembled; "with reagents" if it could after a room and reagents; or empty.
    affordable: str


class AttackView(Struct, frozen=True):
    attacker: str
    target: str  # a handle, or "lab"; empty if it has lost its target
    blockers: tuple[str, ...] = ()
    blocked: bool = False


class View(Struct, frozen=True, dict=True):
    seat: int | None
    turn: int  # 0 during setup
    active: int
    stage: str  # explore, room, reagents, expend, recipes, attack, battle or cleanup
    waiting_for: int | None
    sides: tuple[SideView, ...]  # by seat
    battle: tuple[AttackView, ...]
    resolving: str  # the card whose effect is waiting for an answer
    purchases: int  # assemblies and activations so far this turn
    quiet_turns: int  # towards a stalemate
    draw_offer: int | None
    faces: dict[str, Face]  # every card that this view names
    # The rest is the seat's own, and empty for the public.
    hand: tuple[HandCard, ...] = ()
    set_aside: tuple[str, ...] = ()  # mulliganed
    spendable: str = ""  # the ingredients that buying now would have, before `owed`
    asked: str = ""  # the kind of question: turn, defence, discard, target, divide, ...
    clause: str = ""  # the effect that asks it, in the card language
    blocks: dict[str, str] = {}  # planned, and secret until the defence ends
    sealed: tuple[str, ...] = ()  # this turn's other sealed orders, as commands
    standing: StandingOrders | None = None
    held: tuple[str, ...] = ()  # the lines of moves that can be undone, which nobody else has yet
    edition: int = EDITION  # of the rules that this game is played by, which is public

    @property
    def position(self) -> PublicPosition:
        """What a preview plays on. It lies beside the fields, so it is never sent anywhere."""
        position: PublicPosition = vars(self)["public_position"]
        return position

    @property
    def rummaging(self) -> bool:
        """Whether what is resolving is only the familiar's rummage, which comes every turn."""
        familiar = self.sides[self.active].familiar
        return self.stage == "explore" and familiar is not None and familiar.card == self.resolving

    @property
    def own(self) -> SideView:
        return self.sides[self.seat or 0]

    @property
    def enemy(self) -> SideView:
        return self.sides[1 - (self.seat or 0)]

    def pieces(self) -> dict[str, PieceView]:
        """Every card in play, by handle."""
        found = [piece for side in self.sides for piece in (*side.servants, *side.nexuses)]
        found += [attachment for piece in found for attachment in piece.attachments]
        return {piece.handle: piece for piece in found}


def view_for(state: State, seat: int | None) -> View:
    if state.undo and state.edition > 1 and seat != state.table.active:
        state = _as_last_shown(state)
    game = GameInPlay(state, Log())
    view = _view(state, game, seat)
    vars(view)["public_position"] = public_position(game, seat)
    return view


def _as_last_shown(state: State) -> State:
    """The game without the moves that can still be undone."""
    assert state.undo
    table = msgspec.json.decode(state.undo.table, type=Tableau)
    shown = msgspec.structs.replace(state, table=table, undo=None)
    shown.use(state.cards, state.edition)
    return shown


def _view(state: State, game: GameInPlay, seat: int | None) -> View:
    table = state.table
    question = None if table.outcome else table.question
    now = stats.profiles(game)
    sides = tuple(_side(game, shown, seat, now) for shown in (0, 1))
    top = table.stack[-1] if question and question.clause else None
    resolving = top.this.card if top and top.this else ""
    names = [piece.card for piece in (*table.pieces, *table.hidden)] + [resolving]
    for side in sides:
        names += side.scrapheap + side.vaporized
        names += [name for room in side.rooms for name in (room.card, room.reagent)]
    if seat is not None:
        names += table.sides[seat].hand + table.sides[seat].set_aside
    if question and (question.seat, question.kind) == (seat, "starter"):
        names += question.options
    faces = faces_of(state.cards)
    public = (
        seat,
        table.turn,
        table.active,
        table.stage,
        question.seat if question else None,
        sides,
        _battle(game, seat or 0),
        resolving,
        table.purchases,
        table.quiet_turns,
        state.draw_offer,
        {name: faces[name] for name in sorted(set(names)) if name},
    )
    if seat is None:
        return View(*public, edition=state.edition)
    own, asked = table.sides[seat], question if question and question.seat == seat else None
    buying = asked is not None and asked.kind == "turn" and alchemy.not_past(game, "recipes")
    pool = alchemy.spendable(game, seat)[0] if buying else ""
    handles = {piece.id: handle(piece, seat) for piece in table.pieces}
    return View(
        *public,
        edition=state.edition,
        hand=tuple(
            HandCard(n, _affordable(game, seat, n, pool) if buying else "") for n in own.hand
        ),
        set_aside=tuple(own.set_aside),
        spendable=pool,
        asked=asked.kind if asked else "",
        clause=asked.clause if asked else "",
        blocks={handles[a]: handles[b] for a, b in own.plan.blocks.items() if {a, b} <= {*handles}},
        sealed=_sealed(game, seat, handles),
        standing=state.standing[seat],
        held=tuple(e.text for e in state.undo.held if e.reaches(seat)) if state.undo else (),
    )


def _side(game: GameInPlay, seat: int, viewer: int | None, now: dict[int, Profile]) -> SideView:
    side, near = game.sides[seat], viewer or 0
    places: dict[str, list[PieceView]] = {ENTOURAGE: [], DISPATCHED: [], FAMILIAR: [], "": []}
    for piece in game.table.pieces:
        if piece.seat == seat and not piece.host:
            places[piece.zone].append(_piece(game, piece, near, now.get(piece.id)))
    hidden = [
        _piece(game, p, near, stats.hidden_profile(game, p) if p.zone else None, _hiding(game, p))
        for p in game.table.hidden
        if p.seat == seat and not p.host
    ]
    return SideView(
        seat=seat,
        lab=len(side.lab),
        hand=len(side.hand),
        fortification=side.fortification,
        rooms=tuple(
            RoomView(
                room_handle(room, own=seat == near),
                room.card if room.known or seat == viewer else "",
                room.reagent,
                room.known,
            )
            for room in side.rooms
        ),
        entourage=tuple(places[ENTOURAGE]),
        dispatched=tuple(places[DISPATCHED]),
        familiar=next(iter(places[FAMILIAR]), None),
        nexuses=tuple(places[""]),
        hidden=tuple(hidden),
        scrapheap=tuple(side.scrapheap),
        vaporized=tuple(side.vaporized),
        ingredients=side.ingredients,
        owed=side.owed,
    )


def _piece(
    game: GameInPlay, piece: Piece, near: int, now: Profile | None, hiding: str = ""
) -> PieceView:
    keywords = now.keywords if now else game.card(piece).keywords
    life = now.stats.life if now else NEXUS_LIFE * (piece.kind == "nexus")
    among = game.table.hidden if hiding else game.table.pieces
    return PieceView(
        handle=handle(piece, near),
        card=piece.card,
        zone=piece.zone,
        stats=now.stats if now else None,
        keywords=keywords,
        damage=piece.damage,
        life_left=life - piece.damage,
        armor_left=max(now.stats.armor - piece.armor_used, 0) if now else 0,
        counters=dict(piece.counters),
        stun=piece.stun,
        ready=not now or piece.arrived != game.table.turn or "eager" in keywords,
        attachments=tuple(_piece(game, p, near, None) for p in among if p.host == piece.id),
        hiding=hiding,
    )


def _hiding(game: GameInPlay, piece: Piece) -> str:
    for cover in (*game.table.pieces, *game.table.hidden):
        if cover.id == piece.beneath:
            return f"beneath {cover.card}{' until that leaves play' if piece.returns else ''}"
    return f"until the {piece.returns.replace(' of ', ' of turn ')}"


def _battle(game: GameInPlay, near: int) -> tuple[AttackView, ...]:
    table = game.table
    if not table.battle:
        return ()
    names = {piece.id: handle(piece, near) for piece in table.pieces} | {LAB: "lab"}
    for room in game.sides[1 - table.active].rooms:
        names[room.id] = room_handle(room, own=near != table.active)
    return tuple(
        AttackView(
            names[attack.attacker],
            names.get(attack.target, ""),
            tuple(names[blocker] for blocker in attack.blockers),
            attack.blocked,
        )
        for attack in table.battle.attacks
    )


def _affordable(game: GameInPlay, seat: int, name: str, pool: str) -> str:
    card, side = game.cards[name], game.sides[seat]
    how = "now"
    if not covers(pool, card.cost, side.owed):
        if not alchemy.not_past(game, "reagents"):
            return ""
        others = list(side.hand)
        others.remove(name)
        rooms = sum(not room.reagent for room in side.rooms)
        rooms += game.table.stage == "room" and bool(others)
        yields = [game.cards[other].reagent.ingredients for other in side.scrapheap + others]
        if reagents_for(card.cost, pool, sorted(yields, key=len, reverse=True), rooms) is None:
            return ""
        how = "with reagents"
    return "" if card.targets and recipes.assembly_targets(game, seat, card)[1] else how


def _sealed(game: GameInPlay, seat: int, handles: dict[int, str]) -> tuple[str, ...]:
    plan = game.sides[seat].plan

    def line(verb: str, ids: list[int]) -> str:
        named = ", ".join(handles[id] for id in ids if id in handles)
        return named and f"{verb} {named}"

    lines = [
        line("priority", plan.priority),
        line("sources", plan.sources),
        plan.protect and f"protectors {plan.protect}",
        f"consult {', '.join(plan.consult)}" if plan.consult else "",
    ]
    for order in plan.cleanup:
        parts = ["cleanup", "dismiss" if order.dismiss else "", line("dispatch", order.dispatch)]
        lines.append(" ".join(filter(None, [*parts, order.condition and f"if {order.condition}"])))
    return tuple(filter(None, lines))
