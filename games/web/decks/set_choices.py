"""The card sets that a deck can be built from: the player's own, a table's, or its own copy."""

from django.db import transaction
from django.http import Http404
from msgspec import Struct

from accounts.models import User
from games.models import CardSet, Deck, Game, PinnedCardSet
from games.play import matches, projection
from games.play.lobby.deck_choice import custom_set_name
from games.web.decks import storage

TABLES, KEPT = "table", "kept"  # no set has an id so short


class SetChoice(Struct, frozen=True):
    key: str
    name: str
    source: CardSet | PinnedCardSet

    def give_to(self, deck: Deck) -> None:
        if isinstance(self.source, CardSet):
            deck.card_set = self.source
        else:
            deck.kept_set, deck.kept_set_name = self.source, self.name[: storage.LONGEST_NAME]


def table_or_404(user: User, game_id: str) -> Game:
    game = Game.objects.find(game_id)
    if game is None or not projection.may_see(game, projection.seats_of(game), user):
        raise Http404
    return game


def choices_for(deck: Deck, table: Game | None) -> dict[str, SetChoice]:
    """By key, besides the standard set."""
    sets = storage.readable_sets(deck.owner).filter(rules=deck.rules).defer("text")
    choices = [SetChoice(one.pk, one.name, one) for one in sets]
    if deck.kept_set:
        choices.insert(0, SetChoice(KEPT, deck.kept_set_name, deck.kept_set))
    if table and table.rules == deck.rules and table.card_set and (name := custom_set_name(table)):
        choices.insert(0, SetChoice(TABLES, name, table.card_set))
    return {choice.key: choice for choice in choices}


def key_of(deck: Deck) -> str:
    return deck.card_set_id or (KEPT if deck.kept_set_id else "")


@transaction.atomic
def delete_set(card_set: CardSet) -> None:
    """Its decks keep a copy, as its tables do."""
    decks = Deck.objects.filter(card_set=card_set)
    if decks.exists():
        decks.update(kept_set=matches.pin_card_set(card_set.text), kept_set_name=card_set.name)
    card_set.delete()
