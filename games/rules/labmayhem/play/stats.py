"""A servant's present stats and keywords, built up through the layers."""

from typing import NamedTuple

from games.rules.labmayhem.cards.definitions import Effect, Selector, Stats
from games.rules.labmayhem.play.abilities.selecting import (
    MOST,
    fits,
    in_play,
    in_scrapheap,
    scale_of,
    works,
)
from games.rules.labmayhem.play.position import GameInPlay, options_for
from games.rules.labmayhem.state import FAMILIAR, Change, Piece

_Statics = list[tuple[Piece, Effect, int]]  # each with how many times over it applies


class Profile(NamedTuple):
    stats: Stats
    keywords: tuple[str, ...]


def profile(game: GameInPlay, servant: Piece) -> Profile:
    return _profile(game, servant, _statics(game))


def profiles(game: GameInPlay) -> dict[int, Profile]:
    statics = _statics(game)
    return {piece.id: _profile(game, piece, statics) for piece in game.table.pieces if piece.zone}


def hidden_profile(game: GameInPlay, servant: Piece) -> Profile:
    """Nothing in play reaches a hidden card, but it keeps what was done to it."""
    return _profile(game, servant, [])


def _statics(game: GameInPlay) -> _Statics:
    game.spend(len(game.table.pieces))
    return [
        (piece, effect, times)
        for piece in game.table.pieces
        for ability in game.card(piece).statics
        if works(piece, ability)
        for effect in ability.effects
        if (times := scale_of(game, effect, piece.seat, piece.id, piece.host))
    ]


def _profile(game: GameInPlay, servant: Piece, statics: _Statics) -> Profile:
    card = game.card(servant)
    assert card.stats
    changes = list(servant.changes)
    game.spend(8 + 20 * (len(statics) + len(changes) + len(servant.counters)))
    for source, effect, times in statics:
        if _reaches(game, source, effect, servant):
            own = source is servant
            changes.append(
                Change(effect.verb, source.stamp, scaled(effect, times), effect.word, own)
            )
    for counter, number in servant.counters.items():
        if "/" in counter:
            changes.append(Change("gets", 0, tuple(int(n) * number for n in counter.split("/"))))
    if not changes:
        return Profile(card.stats, card.keywords)
    values, keywords = list(card.stats), card.keywords
    for change in sorted(changes, key=lambda c: (not c.own, c.verb == "gets", c.stamp)):
        if change.keyword and change.keyword not in keywords:
            keywords += (change.keyword,)
        for at, stat in enumerate(change.stats):
            if stat is not None:
                values[at] = values[at] + stat if change.verb == "gets" else stat
    return Profile(Stats(*[min(max(value, 0), MOST) for value in values]), keywords)


def add_change(servant: Piece, change: Change) -> None:
    """Folds it into an earlier one of its kind, so that the list stays short whatever happens."""
    kind = (change.verb, change.keyword, change.own, change.ends)
    for earlier in servant.changes:
        if (earlier.verb, earlier.keyword, earlier.own, earlier.ends) != kind:
            continue
        if change.verb == "gets":
            both = zip(earlier.stats, change.stats, strict=True)
            earlier.stats = tuple((one or 0) + (other or 0) for one, other in both)
            return
        if earlier.stats == change.stats:
            earlier.stamp = change.stamp
            return
    servant.changes.append(change)


def scaled(effect: Effect, times: int) -> tuple[int | None, ...]:
    return effect.stats if times == 1 else tuple(stat and stat * times for stat in effect.stats)


def _reaches(game: GameInPlay, source: Piece, effect: Effect, servant: Piece) -> bool:
    selector = effect.what
    assert selector
    if selector.mode == "each":
        return fits(game, servant, selector, source.seat, source.id)
    return servant.id == (source.id if selector.mode == "this" else source.host)


def is_ready(game: GameInPlay, servant: Piece, now: Profile | None = None) -> bool:
    """Whether it has been here long enough to attack and to activate."""
    return servant.arrived != game.table.turn or "eager" in (now or profile(game, servant)).keywords


def candidates(game: GameInPlay, selector: Selector, seat: int, this: int) -> dict[str, str]:
    """What a player may name for a selector: handles, or names in a scrapheap, with labels."""
    if selector.place == "scrapheap":
        return {name: name for name in in_scrapheap(game, selector, seat)}
    pieces = [
        piece
        for piece in in_play(game, selector, seat, this)
        if piece.zone != FAMILIAR
        or selector.mode != "target"
        or "targetable" in profile(game, piece).keywords
    ]
    return options_for(pieces, seat)
