"""The words that are commands or names for one player in one game.

All come from the player's own view or the public card set, so that how a line is read gives no
secret away.
"""

from collections.abc import Iterator
from functools import cache

from accounts.models import User
from games.engine.boards.document import Cards
from games.engine.parsing.spelling import usage
from games.engine.prompts import Assign, Choice, Number
from games.inbound.reading.pieces import HANDLE, Pieces
from games.inbound.reading.vocabulary import Vocabulary
from games.models import Game
from games.play import matches, projection
from games.play.commands import messages
from games.play.lobby.deck_choice import decks_on_offer
from games.play.projection import Position
from games.rules import rules_named


def vocabulary_for(user: User, game: Game | None) -> Vocabulary:
    if game is None:
        return Vocabulary(messages.known_verbs(None) | {"confirm"}, signature=user.name)
    rules = rules_named(game.rules)
    in_play = game.status != Game.Status.LOBBY and game.seats.filter(user=user).exists()
    lookups = frozenset(rules.lookups)
    seen = cache(lambda: projection.position(game, user))
    can_move = in_play and game.status == Game.Status.PLAYING
    return Vocabulary(
        verbs=messages.known_verbs(rules, seated_in_play=in_play) | {"confirm"},
        move_verbs=lookups | (rules.verbs if in_play else frozenset()),
        find_names=lambda: _names(seen()),
        signature=user.name,
        lookups=lookups,
        find_pieces=lambda: _pieces(game, seen()) if can_move else Pieces(),
        find_forms=lambda: _forms(seen()),
        find_prompt=lambda: seen().prompt if can_move else None,
        find_decks=lambda: _decks_to_choose(game, user),
    )


def _decks_to_choose(game: Game, user: User) -> list[str]:
    if game.status != Game.Status.LOBBY or rules_named(game.rules).decks is None:
        return []
    seat = game.seats.filter(user=user).first()
    return list(decks_on_offer(game, seat)) if seat and not seat.deck else []


def _names(seen: Position) -> set[str]:
    offered = {name for c in _choices(seen) for name in (c.value, c.label, *c.aliases)}
    return {*seen.table.names, *offered, *_cards(seen)}


def _pieces(game: Game, seen: Position) -> Pieces:
    public = rules_named(game.rules).piece_names(matches.card_set_of(game))
    handles = [
        name for c in _choices(seen) for name in (c.value, *c.aliases) if HANDLE.fullmatch(name)
    ]
    return Pieces(public, [*_cards(seen), *handles], [*seen.table.names, seen.table.title])


def _forms(seen: Position) -> list[str]:
    """What answers the prompt, and what may follow that in the same message."""
    if seen.prompt is None:
        return []
    forms = rules_named(seen.table.rules).move_forms if seen.prompt.batch else ()
    covered = {form.split()[0] for form in forms}
    asked = [a for a in seen.prompt.actions if not a.anytime and a.verb not in covered]
    return [*forms, *map(usage, asked)]


def _choices(seen: Position) -> Iterator[Choice]:
    for action in seen.prompt.actions if seen.prompt else ():
        for field in action.fields:
            if not isinstance(field, Number):
                yield from field.choices + (field.targets if isinstance(field, Assign) else ())


def _cards(seen: Position) -> Iterator[str]:
    for section in seen.board.private + seen.board.public if seen.board else ():
        for block in section.blocks:
            if isinstance(block, Cards):
                yield from (card.name for card in block.cards)
