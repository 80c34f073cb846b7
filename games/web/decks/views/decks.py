"""The list of your decks, the ready decks and your card sets; and exporting or deleting a deck."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Deck
from games.web.access import signed_in, visitor
from games.web.decks import storage
from games.web.decks.deck_games import deck_game_or_404, deck_games
from games.web.decks.files import text_file

DECKS_A_PAGE = 24  # each is checked afresh, as its card set may have changed


def decks_url(slug: str) -> str:
    return reverse("decks", query={"rules": slug})


def page_of_decks(request: HttpRequest, slug: str = "") -> "Page[Deck]":
    user = visitor(request)
    kept = storage.decks_of(user) if user else Deck.objects.none().order_by("name")
    kept = kept.filter(rules=deck_game_or_404(slug).rules.slug)
    return Paginator(kept, DECKS_A_PAGE).get_page(request.GET.get("page"))


@require_safe
@never_cache
def decks(request: HttpRequest) -> HttpResponse:
    user, game = visitor(request), deck_game_or_404(request.GET.get("rules"))
    options = game.options(request.GET.dict())
    readable = storage.readable_sets(user).filter(rules=game.rules.slug)
    sets = {found.pk: found for found in readable.select_related("group")}
    page, own = page_of_decks(request, game.rules.slug), []
    for deck in page:
        card_set = sets.get(deck.card_set_id or "")
        cards = deck.kept_set.text if deck.kept_set else game.cards(card_set)
        draft = game.decks.draft(deck.text, cards, game.options(deck.options))
        own.append((deck, card_set, draft))
    context = {
        "rules": game.rules,
        "games": [one.rules for one in deck_games()],
        "own": own,
        "page": page,
        "query": game.query(options),
        "tabs": {
            option.label: {
                game.query(options | {option.name: value}): label
                for value, label in option.choices.items()
            }
            for option in game.rules.options
        },
        "ready": game.ready(game.cards(), options),
        "sets": sets.values(),
        "changeable": set(
            storage.changeable_sets(user).values_list("pk", flat=True) if user else ()
        ),
    }
    return render(request, "decks/index.html", context)


@require_safe
def ready_deck(request: HttpRequest) -> HttpResponse:
    game = deck_game_or_404(request.GET.get("rules"))
    options = game.options(request.GET.dict())
    for name, blurb, draft in game.ready(game.cards(), options):
        if name != request.GET.get("name"):
            continue
        if "export" in request.GET:
            return text_file(name, draft.text)
        context = {
            "rules": game.rules,
            "options": options,
            "query": game.query(options),
            "name": name,
            "blurb": blurb,
            "outline": draft,
        }
        return render(request, "decks/ready.html", context)
    raise Http404


@login_required
@require_safe
@never_cache
def export_deck(request: HttpRequest, deck_id: str) -> HttpResponse:
    deck = get_object_or_404(storage.decks_of(signed_in(request)), pk=deck_id)
    return text_file(deck.name, deck.text)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_deck(request: HttpRequest, deck_id: str) -> HttpResponse:
    deck = get_object_or_404(storage.decks_of(signed_in(request)), pk=deck_id)
    if request.method != "POST":
        return render(request, "decks/delete.html", {"deck": deck, "name": deck.name})
    deck.delete()
    messages.success(request, f"“{deck.name}” is deleted.")
    return redirect(decks_url(deck.rules))
