"""The commands that a mail offers as one-tap links."""

import re
from collections.abc import Sequence

from django.urls import Resolver404, resolve
from msgspec import Struct

from accounts.models import User
from games.engine.boards.document import Cards, Section
from games.engine.boards.taps import small_moves, taps_in
from games.engine.parsing.fitting import fitting_action
from games.engine.parsing.hints import typeable
from games.engine.parsing.parser import parse
from games.engine.parsing.spelling import spell
from games.engine.prompts import Prompt
from games.engine.refusals import Refusal
from games.models import Game, Notice, Seat
from games.play.commands import registry
from games.play.lobby.deck_choice import decks_on_offer
from games.play.projection import Position
from games.rules import rules_named

MOST_DECKS = 12
MOST_MEANINGS = 4

_ASKED_FOR = re.compile(r"\b(?:[Ss]end|or) “([a-z]+)([^“”\n]{0,80})”")
_PLACEHOLDER = re.compile(r"\b[A-Z]{4,}$")  # as in “deck NAME”
_CALLS_TO_JOIN = ("group_invitation", "league_entry_link")  # routes
_QUOTED = re.compile(r"“([^“”]{1,200})”")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class Tap(Struct, frozen=True):
    command: str  # one or more lines
    colour: str = ""  # of the card that it names
    caption: str = ""  # for its button, where the command itself reads badly

    @property
    def label(self) -> str:
        return "; ".join(self.command.splitlines())


def body_of(lines: Sequence[str]) -> str:
    """Gmail on Android turns a link's line breaks into spaces, so a semicolon goes before each."""
    return ";\r\n".join(lines)


def move_taps(seen: Position) -> list[Tap]:
    """The prompt's small moves, for a mail that has no room for `projection.offer`."""
    if not (seen.decision and seen.prompt):
        return []
    colours = {
        card.name.partition(" ×")[0]: card.colour
        for section in (seen.board.private if seen.board else ())
        for block in section.blocks
        if isinstance(block, Cards)
        for card in block.cards
        if _COLOUR.fullmatch(card.colour)
    }
    return [
        Tap(move, next((colour for name, colour in colours.items() if name in move), ""))
        for move in small_moves(seen.prompt)
    ]


def brief_offer(seen: Position, offer: Sequence[Section]) -> tuple[tuple[Section, ...], list[Tap]]:
    """The draft of a whole move, or else each card's simplest move; and the default either way.

    A link is a long line of noise in plain text, but one move alone would read as advice.
    """
    if not (seen.decision and seen.prompt and seen.prompt.default):
        return (), []
    default, small = typeable(seen.prompt, seen.prompt.default), small_moves(seen.prompt)
    if any(tap.draft and len(tap.lines) > 1 for tap in taps_in(offer[:1])):
        few = small if len(small) <= MOST_MEANINGS else [default]
        return (offer[0],), [Tap(move) for move in few]
    blocks = [block for section in offer for block in section.blocks if isinstance(block, Cards)]
    ready = [[tap for tap in card.taps if not tap.draft] for b in blocks for card in b.cards]
    moves = [taps[0].lines[0] for taps in ready if taps] or small
    return (), [Tap(move) for move in dict.fromkeys([*moves, default])]


def confirmation_taps(notice: Notice) -> list[Tap]:
    """The service's commands that an answer asks for, or `join` under a league's call."""
    if notice.kind == Notice.Kind.LEAGUE:
        return [Tap("join")] if _route_of(notice.path) in _CALLS_TO_JOIN else []
    asked = [
        verb + rest
        for verb, rest in (_ASKED_FOR.findall(_prose(notice)) if notice.answers_mail else [])
        if verb == "confirm" or (registry.find(verb) and not _PLACEHOLDER.search(rest))
    ]
    return [Tap(command) for command in dict.fromkeys(asked)][:MOST_MEANINGS]


def _route_of(path: str) -> str | None:
    try:
        return resolve(path).url_name
    except Resolver404:
        return None


def _prose(notice: Notice) -> str:
    """Without the items of a list, such as the answer to `help`."""
    return "\n".join(line for line in notice.text.splitlines() if not line.startswith("·"))


def meaning_taps(notice: Notice, prompt: Prompt) -> list[Tap]:
    """The moves that an answer suggests, as when a reply could mean either of two."""
    suggested = dict.fromkeys(_QUOTED.findall(_prose(notice))[: 3 * MOST_MEANINGS])
    return [Tap(text) for text in suggested if _is_a_move(prompt, text)][:MOST_MEANINGS]


def _is_a_move(prompt: Prompt, text: str) -> bool:
    """Only in our own spelling, which leaves out most quotations of what the player typed."""
    try:
        move = parse(prompt, text)
    except Refusal:
        return False
    return text in (typeable(prompt, move), spell(fitting_action(prompt, move), move))


def welcome_taps() -> list[Tap]:
    return [
        Tap("name YOUR NAME", caption="Set my name"),
        Tap("zone Europe/Berlin", caption="Set my time zone"),
    ]


def invitation_taps(game: Game, user: User) -> list[Tap]:
    with_decks = [
        Tap(f"join\r\ndeck {name}", caption=f"join with {name}") for name in _deck_names(game, user)
    ]
    return [Tap("join"), *with_decks, Tap("decline")]


def table_taps(game: Game, seen: Position, user: User) -> list[Tap]:
    """What a seated player may want that is not a move."""
    table, me = seen.table, seen.me
    if me is None:
        return []
    commands = []
    if table.status == Game.Status.LOBBY:
        commands += [f"deck {name}" for name in _deck_names(game, user) if not me.has_deck]
        if table.host_id == user.pk and len(table.seats) in rules_named(table.rules).player_counts:
            commands.append("start")
    elif table.status == Game.Status.OVER:
        commands.append("rematch")
    elif me.status == Seat.Status.HELD:
        commands.append("reclaim")
    elif me.status == Seat.Status.HUMAN and table.pause == Game.Pause.AGREED:
        commands.append("resume")
    elif me.status == Seat.Status.HUMAN and not me.wants_pause:
        commands += ["pause", "resume"] if any(s.wants_pause for s in table.seats) else []
    taps = [Tap(command) for command in commands]
    if seen.must_answer_takeback:
        taps += [Tap("takeback yes", caption="Allow the takeback"), Tap("takeback no")]
    if seen.late_rivals:
        taps.append(Tap("extend", caption="Give more time, and play on"))
    return taps


def _deck_names(game: Game, user: User) -> list[str]:
    if game.status != Game.Status.LOBBY or rules_named(game.rules).decks is None:
        return []
    return list(decks_on_offer(game, Seat(user=user)))[:MOST_DECKS]
