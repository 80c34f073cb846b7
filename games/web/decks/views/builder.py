"""The deck builder. The list's text is its whole state, so every button works without script."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.engine.decks import DeckDraft
from games.engine.refusals import Refusal
from games.models import Deck
from games.web.access import signed_in
from games.web.decks import storage
from games.web.decks.deck_games import DeckGame, deck_game_or_404
from games.web.decks.files import brought_text
from games.web.decks.views.cards import search_context

_PARTS = {"outline": "decks/builder_outline.html", "shelf": "decks/builder_shelf.html"}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def builder(request: HttpRequest, deck_id: str = "") -> HttpResponse:
    user, posted = signed_in(request), request.method == "POST"
    given = (request.POST if posted else request.GET).dict()
    deck = Deck(owner=user, rules=str(given.get("rules", "")))
    if deck_id:
        deck = get_object_or_404(storage.decks_of(user), pk=deck_id)
    if deck_id and not posted:
        given = {"name": deck.name, "set": deck.card_set_id or "", **deck.options}
    game = deck_game_or_404(deck.rules)
    sets = list(storage.readable_sets(user).filter(rules=game.rules.slug).defer("text"))
    card_set = next((one for one in sets if one.pk == given.get("set")), None)
    cards, options = game.cards(card_set), game.options(given)
    name = str(given.get("name", ""))
    text, problem = brought_text(request) if posted else (deck.text, "")
    if not posted and (wanted := given.get("ready")):
        for ready in game.ready(cards, options):
            if ready.name == wanted:
                name, text = f"My {ready.name}", ready.draft.text
    try:
        for edit in filter(request.POST.get, game.decks.edits):
            text = game.decks.edit(text, cards, options, edit, str(request.POST[edit]))
        if "save" in request.POST and not problem:
            deck.rules, deck.card_set, deck.options = game.rules.slug, card_set, options
            return _save(request, game, deck, name, game.decks.draft(text, cards, options))
    except Refusal as refusal:
        problem = str(refusal)
    context = search_context(game, cards, request.POST.dict(), for_deck=True) | {
        "rules": game.rules,
        "deck": deck if deck_id else None,
        "name": name,
        "sets": sets,
        "card_set": card_set,
        "options": [(option, options[option.name]) for option in game.rules.options],
        "outline": game.decks.draft(text, cards, options),
        "problem": problem,
        "unsaved": posted or (bool(text) and not deck_id),
    }
    return render(request, _PARTS.get(request.POST.get("part", ""), "decks/builder.html"), context)


def _save(
    request: HttpRequest, game: DeckGame, deck: Deck, name: str, draft: DeckDraft
) -> HttpResponse:
    if len(draft.text) > (longest := game.decks.longest_list):
        raise Refusal(f"A deck list can be at most {longest:,} characters. Nothing was saved.")
    deck.text = draft.to_save
    storage.save_deck(deck, name)
    unfinished = ", but it is not legal yet" if draft.faults else ""
    messages.success(request, f"“{deck.name}” is saved{unfinished}.")
    return redirect("deck", deck.pk)
