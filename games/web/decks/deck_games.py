"""The games that are played with decks, as the deck pages use them."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import Http404
from msgspec import Struct

from games.engine.decks import DeckDraft, DeckRules
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules
from games.models import CardSet
from games.rules import registered


class ReadyDeck(NamedTuple):
    name: str
    blurb: str
    draft: DeckDraft


class DeckGame(Struct, frozen=True):
    rules: AnyRules
    decks: DeckRules

    def cards(self, card_set: CardSet | None = None) -> str:
        return card_set.text if card_set else self.decks.standard_set()

    def options(self, given: Mapping[str, object]) -> dict[str, str]:
        """The table options that a deck is for. One with an unknown value has its default."""
        return {
            option.name: next(
                (value for value in option.choices if value == given.get(option.name)),
                option.default,
            )
            for option in self.rules.options
        }

    def query(self, options: Mapping[str, str]) -> str:
        """The query that takes this game and these options to another deck page."""
        return urlencode({"rules": self.rules.slug, **options})

    def ready(self, card_set: str, options: Mapping[str, str]) -> list[ReadyDeck]:
        try:
            lists = self.decks.ready_decks(card_set, options)
        except Refusal:  # a small set may have none under these options
            return []
        return [
            ReadyDeck(name, self.decks.blurb(name), self.decks.draft(text, card_set, options))
            for name, text in lists.items()
        ]


def deck_games() -> list[DeckGame]:
    return [DeckGame(rules, rules.decks) for rules in registered().values() if rules.decks]


def deck_game_or_404(slug: str | None) -> DeckGame:
    """With no slug, the first game that has decks."""
    for game in deck_games():
        if not slug or game.rules.slug == slug:
            return game
    raise Http404
