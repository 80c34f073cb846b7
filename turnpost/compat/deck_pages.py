"""Names from when the deck pages knew only Lab Mayhem."""

from typing import Any

from django.http import QueryDict

from games.models import CardSet
from games.rules.labmayhem.deckbuilder import Outline, outline_of
from games.rules.labmayhem.rules import LabMayhem
from games.web.decks.deck_games import DeckGame, ReadyDeck
from games.web.decks.views.cards import search_context

RULES = LabMayhem()
_GAME = DeckGame(RULES, RULES.decks)


def text_of(card_set: CardSet | None) -> str:
    return _GAME.cards(card_set)


def shelf_context(card_set: str, asked: QueryDict, *, tokens: bool) -> dict[str, Any]:
    return search_context(_GAME, card_set, asked.dict(), for_deck=not tokens)


def ready_outlines(card_set: str, format: str) -> list[ReadyDeck]:
    return _GAME.ready(card_set, {"format": format})


def as_kept(outline: Outline, card_set: str) -> str:
    return outline_of(outline.text, card_set, outline.format).to_save
