"""The card browser, for the standard set, a loaded set, or the set that a game holds."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.plain_text import one_line
from games.models import Game
from games.play.matches import card_set_of
from games.web.access import position_or_404, visitor
from games.web.decks import storage
from games.web.decks.deck_games import DeckGame, deck_game_or_404

CARDS_A_PAGE = 200
LONGEST_SEARCH = 100


def search_context(
    game: DeckGame, card_set: str, asked: Mapping[str, Any], *, for_deck: bool
) -> dict[str, Any]:
    """The filters, and a page of the cards that fit them."""
    search = one_line(asked.get("q", "")[:LONGEST_SEARCH])
    found = game.decks.find_cards(card_set, search, asked, for_deck=for_deck)
    return {
        "search": search,
        "filters": found.filters,
        "page": Paginator(found.cards, CARDS_A_PAGE).get_page(asked.get("page")),
        "like": found.suggestions,
    }


def _page(request: HttpRequest, game: DeckGame, text: str, **context: Any) -> HttpResponse:
    context |= {"rules": game.rules, "title": game.decks.set_title(text) or game.rules.title}
    context |= search_context(game, text, request.GET.dict(), for_deck=False)
    return render(request, "decks/cards.html", context)


@require_safe
def cards(request: HttpRequest, slug: str) -> HttpResponse:
    game, wanted = deck_game_or_404(slug), one_line(request.GET.get("set", ""))
    sets = storage.readable_sets(visitor(request))
    card_set = get_object_or_404(sets, pk=wanted, rules=slug) if wanted else None
    return _page(request, game, game.cards(card_set), card_set=card_set)


@require_safe
def game_cards(request: HttpRequest, game_id: str) -> HttpResponse:
    table = position_or_404(request, game_id).table
    game = deck_game_or_404(table.rules)
    return _page(request, game, card_set_of(Game.objects.get(pk=table.id)), table=table)
