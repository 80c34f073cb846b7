"""Choosing the deck for a seat, in games that have decks."""

from django.db.models import Q

from games.engine.decks import CheckedDeck, DeckRules
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.models import CardSet, Game, Seat
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.matches import card_set_of
from games.rules import rules_named


def _deck_rules(game: Game) -> DeckRules:
    rules = rules_named(game.rules)
    if rules.decks is None:
        raise Refusal(f"{rules.title} is not played with your own deck.")
    return rules.decks


def custom_set_name(game: Game) -> str:
    """What the host calls the table's card set, or else its own title. Empty for the standard."""
    decks, text = rules_named(game.rules).decks, card_set_of(game)
    if decks is None or text == decks.standard_set():
        return ""
    hosts = Q(owner=game.host_id) | Q(group__memberships__user=game.host_id)
    named = CardSet.objects.filter(hosts, rules=game.rules, text=text).order_by("-saved_at")
    if game.host_id and (name := named.values_list("name", flat=True).first()):
        return name
    title = decks.set_title(text)
    # The same title on other text is an earlier release's standard set.
    return "" if title == decks.set_title(decks.standard_set()) else title


def decks_on_offer(game: Game, seat: Seat) -> dict[str, str]:
    """The ready decks and the player's saved ones, by name. A saved one may prove illegal here."""
    decks = _deck_rules(game)
    try:
        ready = decks.ready_decks(card_set_of(game), game.options)
    except Refusal:  # 0.1.0 opened tables whose set was too small for their format
        ready = {}
    saved = seat.user.decks.filter(rules=game.rules).order_by("name") if seat.user else ()
    return ready | {deck.name: deck.text for deck in saved}


def is_a_list(game: Game, seat: Seat, typed: str) -> bool:
    """Whether what stands where a deck's name could is a whole list on one line."""
    return typed.count(",") > 2 and folded(typed) not in map(folded, decks_on_offer(game, seat))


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
    if not offered:
        raise Refusal("This table has no ready deck. Send “deck” with your list below it.")
    if len(names) != 1:
        raise Refusal(f"Name one deck: {listed(names or list(offered), 'or')}.")
    return names[0], choose_list(table, seat, offered[names[0]])
