"""Choosing the deck for a seat, in games that have decks."""

from games.engine.decks import CheckedDeck, DeckRules
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.models import Game, Seat
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.matches import card_set_of
from games.rules import rules_named


def _deck_rules(game: Game) -> DeckRules:
    rules = rules_named(game.rules)
    if rules.decks is None:
        raise Refusal(f"{rules.title} is not played with your own deck.")
    return rules.decks


def decks_on_offer(game: Game, seat: Seat) -> dict[str, str]:
    """The ready decks and the player's saved ones, by name. A saved one may prove illegal here."""
    ready = _deck_rules(game).ready_decks(card_set_of(game), game.options)
    saved = seat.user.decks.filter(rules=game.rules).order_by("name") if seat.user else ()
    return ready | {deck.name: deck.text for deck in saved}


def choose_list(table: LockedGame, seat: Seat, text: str) -> CheckedDeck:
    lobbies.require_lobby(table)
    checked = _deck_rules(table.game).check_deck(text, card_set_of(table.game), table.game.options)
    seat.deck = checked.text
    table.changed_in_public()
    lobbies.start_if_ready(table)
    return checked


def choose_named(table: LockedGame, seat: Seat, typed: str) -> tuple[str, CheckedDeck]:
    offered, key = decks_on_offer(table.game, seat), folded(typed)
    names = [name for name in offered if folded(name) == key]
    names = names or [name for name in offered if key and key in folded(name)]
    if len(names) != 1:
        raise Refusal(f"Name one deck: {listed(names or list(offered), 'or')}.")
    return names[0], choose_list(table, seat, offered[names[0]])
