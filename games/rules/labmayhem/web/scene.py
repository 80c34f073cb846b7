"""A view laid out as the web table shows it: sides, zones, tiles and the bar under the hand."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from games.engine import Prompt, who
from games.rules.labmayhem.cards.definitions import Stats
from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.cards.wording import keyword_text
from games.rules.labmayhem.play.position import counted
from games.rules.labmayhem.play.turn import STALEMATE
from games.rules.labmayhem.preview import Preview, in_words, preview
from games.rules.labmayhem.view import HandCard, PieceView, RoomView, SideView, View
from games.rules.labmayhem.web import buttons, shortcuts
from games.rules.labmayhem.web.buttons import Button

_NO_PROMPT = Prompt("", "", "", ())
_CARDS_IN_A_ROW = 5
_STEPS = {
    "Explore": ("explore",),
    "Room": ("room",),
    "Reagents": ("reagents",),
    "Recipes": ("expend", "recipes"),
    "Attack": ("attack", "battle", "cleanup"),
}
_BATTLE_WORDS = ("protector", "immune", "desecrator", "mobile")
_DEFENCES = {"spring": "spring a glowing trap", "block": "block"}
_HINTS = {
    "room": "Tap a card to lay it as a room, or go on to reagents.",
    "first room": "Tap a card to lay it as a room.",
    "reagents": "Tap Reagents to fill your empty rooms.",
    "refill": "Tap a glowing card to assemble it, or pick your own reagents.",
    "trap": "You have laid a trap. Keep a reagent to pay for it, or spend them all.",
    "expend": "Tap a glowing card to assemble it.",
    "recipes": "Tap a glowing card to assemble it.",
    "attack": "Your attack is ready to send.",
    "cleanup": "The battle is over. Give any Cleanup orders.",
    "discard": "Tap a card in your hand to discard it.",
}


class Gauge(Struct, frozen=True):
    name: str  # vandalism, combat, armor or life
    value: int
    change: str  # "up" or "down" from what is printed, or empty


class Tile(Struct, frozen=True):
    piece: PieceView
    face: Face
    gauges: tuple[Gauge, ...]
    marks: tuple[tuple[str, str, str], ...]  # each a kind, a short form, and the same in words
    attachments: tuple["Tile", ...]
    aim: str  # what it attacks or blocks
    fate: str  # what the battle under way would do to it
    deeds: list[Button]

    @property
    def battle_word(self) -> str:
        """The first of its printed keywords that an opponent should reckon with."""
        words = (keyword.split()[0] for keyword in self.face.keywords)
        return next((word for word in words if word in _BATTLE_WORDS), "")

    @property
    def is_usable(self) -> bool:
        return any(button.main and not button.why_not for button in self.deeds)


class RoomTile(Struct, frozen=True):
    room: RoomView
    face: Face | None
    reagent: Face | None
    fate: str
    deeds: list[Button]

    @property
    def is_usable(self) -> bool:
        return any(button.verb == "spring" for button in self.deeds)


class Workshop(Struct, frozen=True):
    side: SideView
    place: str  # near or far
    lab_spot: str
    lab_fate: str
    zones: dict[str, list[Tile]]  # by name; the entourage is there even when empty
    familiar: list[Tile]
    rooms: list[RoomTile]
    piles: dict[str, list[tuple[Face, int]]]  # the newest card first, with its copies
    ingredients: str


class Held(Struct, frozen=True):
    key: str
    face: Face
    affordable: str
    deeds: list[Button]

    @property
    def gauges(self) -> list[Gauge]:
        stats = self.face.stats._asdict() if self.face.stats else {}
        return [Gauge(name, value, "") for name, value in stats.items()]


class Scene(Struct, frozen=True):
    far: Workshop
    near: Workshop
    hand: list[Held]
    steps: list[tuple[str, bool]]
    links: list[tuple[str, str, str]]  # from, to, and attack or block
    notes: list[str]
    question: str
    hint: str
    bar: list[Button]
    further: list[Button]
    resolving: Face | None
    on_offer: list[Face]  # what the question names that may be nowhere on the table
    discards_at_once: bool = False  # one tap discards, since it can be undone

    @property
    def is_crowded(self) -> bool:
        """Whether a side's cards may need a second row on a phone."""
        return any(
            sum(map(len, (shop.familiar, *shop.zones.values()))) > _CARDS_IN_A_ROW
            for shop in (self.far, self.near)
        )


def scene_of(view: View, prompt: Prompt | None = None) -> Scene:
    draw = buttons.for_draw_offer(prompt or _NO_PROMPT)
    prompt = prompt if prompt and prompt.required else _NO_PROMPT
    coming = view.battle and (view.stage == "attack" or view.asked == "defence")
    outcome = preview(view) if coming else None
    fates, links = fates_of(view, outcome) if outcome else {}, _links(view)
    far, near = (_workshop(view, prompt, side, fates, links) for side in (view.enemy, view.own))
    asked = prompt is not _NO_PROMPT
    starters = [face for face in view.faces.values() if face.starter and view.asked == "starter"]
    hand = list(_hand(view, prompt))
    return Scene(
        far=far,
        near=near,
        hand=hand,
        steps=_steps(view),
        links=links,
        notes=list(_notes(view, outcome)),
        question=question_of(view, prompt),
        hint=_hint(view, prompt, hand) if asked else "",
        bar=draw + (_bar(view, prompt) if asked else []),
        further=buttons.further_orders(view, prompt),
        resolving=None if view.rummaging else view.faces.get(view.resolving),
        on_offer=starters,
        discards_at_once=asked and _is_plain_rummage(view),
    )


def scene_after(view: View, fates: dict[str, str]) -> Scene:
    """The two workshops alone, with what befell their cards."""
    links = _links(view)
    far, near = (_workshop(view, _NO_PROMPT, s, fates, links) for s in (view.enemy, view.own))
    return Scene(far, near, [], _steps(view), links, [], "", "", [], [], None, [])


def _steps(view: View) -> list[tuple[str, bool]]:
    return [(name, view.stage in stages) for name, stages in _STEPS.items() if view.turn]


def _is_plain_rummage(view: View) -> bool:
    """A familiar's own kind of rummage may go on to reveal something, which ends the undo."""
    if view.asked != "discard" or not view.rummaging or view.active != view.seat:
        return False
    return all(script.kind != "rummage" for script in view.faces[view.resolving].scripts)


def _bar(view: View, prompt: Prompt) -> list[Button]:
    usual = buttons.for_bar(view, prompt)
    undo = [button for button in usual if button.line == "undo"]
    return [*undo, *shortcuts.for_bar(view, prompt), *usual[len(undo) :]]


def question_of(view: View, prompt: Prompt) -> str:
    """The prompt's question, less what it says about typing."""
    if not prompt.required:
        return prompt.question
    match view.asked:
        case "turn":
            return "Your attack is declared." if view.stage == "attack" else "It is your turn."
        case "defence":
            return f"{who(view.active)} attacks."
        case "mulligan" if view.set_aside:
            return "Keep this hand? Another mulligan draws one fewer than you give up."
        case "cleanup":
            return "The battle is over."
        case "discard" if view.stage == "explore" and view.active == view.seat:
            return f"Your turn. Discard {counted(prompt.actions[0].fields[0].least, 'card')}."
    return prompt.question


def fates_of(view: View, outcome: Preview) -> dict[str, str]:
    """A short tag for each spot on the table that a battle would harm."""
    fates = {handle: f"−{dealt}" for handle, dealt in outcome.damage.items()}
    fates |= {_attacked_lab(view): f"−{outcome.lab_cards}"} if outcome.lab_cards else {}
    return fates | dict.fromkeys(outcome.lost, "Falls")


def _attacked_lab(view: View) -> str:
    return "lab" if view.active == view.own.seat else "own-lab"


def _links(view: View) -> list[tuple[str, str, str]]:
    links = [(blocker, attacker, "block") for blocker, attacker in view.blocks.items()]
    for attack in view.battle:
        target = _attacked_lab(view) if attack.target == "lab" else attack.target
        if target:
            links.append((attack.attacker, target, "attack"))
        links += [(blocker, attack.attacker, "block") for blocker in attack.blockers]
    return links


def _hint(view: View, prompt: Prompt, hand: list[Held]) -> str:
    if view.asked == "defence":
        ways = [way for verb, way in _DEFENCES.items() if buttons.offered(prompt, verb)]
        return f"You are attacked. You can {' and '.join(ways)}." if ways else "You are attacked."
    if view.asked != "turn":
        return _HINTS.get(view.asked, "Tap your answer.")
    if view.stage == "attack":
        return _HINTS["attack"]
    if view.stage == "room" and buttons.offered(prompt, "room"):
        return _HINTS["room" if buttons.offered(prompt, "reagents") else "first room"]
    if buttons.offered(prompt, "reagents"):
        refills = any(button.first for held in hand for button in held.deeds)
        return _HINTS["refill" if refills else "reagents"]
    if shortcuts.for_bar(view, prompt):
        return _HINTS["trap"]
    if buttons.holds_effect_reagent(view):
        return "You hold an effect reagent. Expend all, or tap a reagent to keep it."
    if buttons.offered(prompt, "assemble"):
        return _HINTS["recipes"]
    return "Attack, or end your turn." if buttons.offered(prompt, "attack") else "End your turn."


def _notes(view: View, outcome: Preview | None) -> Iterable[str]:
    if outcome:
        yield f"As things stand, {in_words(view, outcome)}."
    if view.sealed:
        yield f"Your sealed orders: {'; '.join(view.sealed)}."
    if view.set_aside:
        yield f"Mulliganed: {', '.join(view.set_aside)}."
    if view.draw_offer is not None:
        yield f"{who(view.draw_offer)} has offered a draw."
    if view.quiet_turns:
        left = counted(STALEMATE - view.quiet_turns, "more turn")
        yield f"The game is drawn if no room falls in {left}."


def _hand(view: View, prompt: Prompt) -> Iterable[Held]:
    seen: Counter[str] = Counter()

    def by_cost(held: HandCard) -> tuple[int, str]:
        return view.faces[held.card].total_cost, held.card

    for held in sorted(view.hand, key=by_cost):
        seen[held.card] += 1
        ways = buttons.for_hand(view, prompt, held) if prompt.required else []
        affordable = held.affordable if prompt.required else ""
        refill, keeping = shortcuts.for_hand(view, prompt, held) if affordable else ([], [])
        if refill:
            # Assembling without a refill would leave the rooms empty for the turn.
            ways = refill + [replace(way, main=False) for way in ways if not way.why_not]
            affordable = "now"
        ways[1:1] = keeping
        if buttons.offered(prompt, "room"):  # the step at hand comes first
            ways = [replace(way, main=way.verb == "room") for way in ways]
            ways.sort(key=lambda way: not way.main)
        yield Held(f"{held.card} {seen[held.card]}", view.faces[held.card], affordable, ways)


def _workshop(
    view: View,
    prompt: Prompt,
    side: SideView,
    fates: dict[str, str],
    links: list[tuple[str, str, str]],
) -> Workshop:
    names = {handle: piece.card for handle, piece in view.pieces().items()}
    aims = {
        one: f"{kind}s {names.get(other) or ('the lab' if 'lab' in other else f'room {other}')}"
        for one, other, kind in links
    }

    def tile(piece: PieceView) -> Tile:
        face, acts = view.faces[piece.card], prompt.required and not piece.hiding
        return Tile(
            piece,
            face,
            _gauges(piece, face),
            tuple(_marks(view, piece, face)),
            tuple(map(tile, piece.attachments)),
            "" if piece.hiding else aims.get(piece.handle, ""),
            "" if piece.hiding else fates.get(piece.handle, ""),
            buttons.for_piece(view, prompt, piece) if acts else [],
        )

    def zones(**pieces: Iterable[PieceView]) -> dict[str, list[Tile]]:
        tiles = {name: list(map(tile, held)) for name, held in pieces.items()}
        return {name: held for name, held in tiles.items() if held or name == "entourage"}

    def pile(cards: tuple[str, ...]) -> list[tuple[Face, int]]:
        return [(view.faces[name], copies) for name, copies in Counter(reversed(cards)).items()]

    near = side is view.own
    lab_spot = "own-lab" if near else "lab"
    return Workshop(
        side=side,
        place="near" if near else "far",
        lab_spot=lab_spot,
        lab_fate=fates.get(lab_spot, ""),
        zones=zones(
            entourage=side.entourage,
            dispatched=side.dispatched,
            nexus=side.nexuses,
            hidden=side.hidden,
        ),
        familiar=[tile(side.familiar)] if side.familiar else [],
        rooms=[
            RoomTile(
                room,
                view.faces.get(room.card),
                view.faces.get(room.reagent),
                fates.get(room.handle, ""),
                buttons.for_room(view, prompt, room) if prompt.required else [],
            )
            for room in side.rooms
        ],
        piles={"scrapheap": pile(side.scrapheap), "vaporized": pile(side.vaporized)},
        ingredients="" if view.battle else (view.spendable if near else "") or side.ingredients,
    )


def _gauges(piece: PieceView, face: Face) -> tuple[Gauge, ...]:
    if not piece.stats or not face.stats:
        hurt = "down" if piece.damage else ""
        return (Gauge("life", piece.life_left, hurt),) if face.kind == "nexus" else ()
    now = piece.stats._replace(life=piece.life_left)
    return tuple(
        Gauge(name, value, "up" if value > printed else "down" if value < printed else "")
        for name, value, printed in zip(Stats._fields, now, face.stats, strict=True)
    )


def _marks(view: View, piece: PieceView, face: Face) -> Iterable[tuple[str, str, str]]:
    if piece.damage:
        yield "damage", f"{piece.damage} dmg", f"{piece.damage} damage"
    if piece.stun:
        lasts = f"for {counted(piece.stun, 'Recall')}" if piece.stun > 0 else "until unstunned"
        yield "stun", f"Stun {piece.stun}" if piece.stun > 0 else "Stun", f"stunned {lasts}"
    for kind, number in piece.counters.items():
        short = kind if "/" not in kind else "▼" if "-" in kind else "▲"
        yield "counter", f"{short} ×{number}", counted(number, f"{kind} counter")
    for word in piece.keywords:
        if word not in face.keywords:
            yield "lent", word.split()[0], keyword_text(word)
    if not piece.ready and view.turn and piece.zone == "entourage":
        yield "new", "New", "new this turn"
    if piece.hiding:
        yield "lent", "Hidden", f"hidden {piece.hiding}"
