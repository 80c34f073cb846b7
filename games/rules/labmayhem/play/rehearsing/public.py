"""The position as everyone knows it, in a form that the rules can play on."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from games.engine import Dice, Log
from games.rules.labmayhem.cards.definitions import DISCIPLINES, Card, CardSet, Cost, Reagent
from games.rules.labmayhem.decklists import DECK_SIZE
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.play.steps import ABILITY_STEPS
from games.rules.labmayhem.state import Frame, SealedOrders, Side, StandingOrders, State, Tableau

STOP = "offer cleanup"  # a rehearsal runs until this step, which follows a battle and is its floor

# Stand-ins for face-down cards. They differ, so that it shows which went where, and no real card
# can have such a name. Each has every discipline, so a precursor draws it.
_UNSEEN = [f"?{number}" for number in range(3 * DECK_SIZE)]
_UNSTORED_LINE_WORK = 30
_DECODER = msgspec.json.Decoder(Tableau)


class PublicPosition(NamedTuple):
    table: bytes
    cards: CardSet
    edition: int

    def rehearsal(self, most_work: float) -> GameInPlay:
        """A fresh copy to play on, with no standing orders."""
        state = State(_DECODER.decode(self.table), [StandingOrders(), StandingOrders()], [0, 0])
        state.use(_with_stand_ins(self.cards), self.edition)
        game = GameInPlay(state, Log())
        game.most_work, game.line_work = most_work, _UNSTORED_LINE_WORK
        return game


def public_position(game: GameInPlay, viewer: int | None = None) -> PublicPosition:
    """Of the stack it keeps the abilities still to resolve, and of sealed orders the viewer's."""
    table = game.table
    abilities = [_public_frame(frame) for frame in table.stack if frame.step in ABILITY_STEPS]
    public = replace(
        table,
        dice=Dice(""),
        sides=[_public_side(side, seat == viewer) for seat, side in enumerate(table.sides)],
        stack=[Frame(STOP, table.active), *abilities],
        question=None,
    )
    return PublicPosition(msgspec.json.encode(public), game.cards, game.edition)


def _public_frame(frame: Frame) -> Frame:
    """A protector's answer may come from a secret order, and is not yet shown."""
    shown = {key: given for key, given in frame.answers.items() if not key.startswith("protect")}
    return replace(frame, answers=shown)


def _public_side(side: Side, is_viewers: bool) -> Side:
    return replace(
        side,
        lab=_UNSEEN[: len(side.lab)],
        hand=_UNSEEN[DECK_SIZE * 2 :][: len(side.hand)],
        rooms=[room if room.known else replace(room, card=_UNSEEN[-1]) for room in side.rooms],
        starter="",
        saving="",
        set_aside=[],
        plan=side.plan if is_viewers else SealedOrders(),
    )


@lru_cache(maxsize=32)
def _with_stand_ins(cards: CardSet) -> CardSet:
    blanks = [Card(name, "spellbomb", "".join(DISCIPLINES), Cost(), Reagent()) for name in _UNSEEN]
    return CardSet(cards.title, [*cards.cards.values(), *blanks])
