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
from games.web.decks import set_choices, storage
from games.web.decks.deck_games import DeckGame, deck_game_or_404
from games.web.decks.files import brought_text, text_file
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
    table = set_choices.table_or_404(user, str(given["table"])) if given.get("table") else None
    if deck_id and not posted:
        given = {"name": deck.name, "set": set_choices.key_of(deck), **deck.options}
    if table and not posted:
        given |= {"set": set_choices.TABLES, **table.options}
    game = deck_game_or_404(deck.rules or (table.rules if table else ""))
    deck.rules = game.rules.slug
    sets = set_choices.choices_for(deck, table)
    card_set = sets.get(str(given.get("set")))
    cards, options = card_set.source.text if card_set else game.cards(), game.options(given)
    name = str(given.get("name", ""))
    text, problem = brought_text(request) if posted else (deck.text, "")
    if not posted and (wanted := given.get("ready")):
        for ready in game.ready(cards, options):
            if ready.name == wanted:
                name, text = f"My {ready.name}", ready.draft.text
    try:
        for edit in filter(request.POST.get, game.decks.edits):
            text = game.decks.edit(text, cards, options, edit, str(request.POST[edit]))
        if "export" in request.POST and not problem:
            return text_file(name or "deck", game.decks.draft(text, cards, options).to_save)
        if "save" in request.POST and not problem:
            deck.card_set, deck.kept_set, deck.kept_set_name, deck.options = None, None, "", options
            if card_set:
                card_set.give_to(deck)
            draft = game.decks.draft(text, cards, options)
            _save(request, game, deck, name, draft, cards)
            if table and not draft.faults and table.seats.filter(user=user).exists():
                return redirect("game_deck", table.pk)
            return redirect("deck", deck.pk)
    except Refusal as refusal:
        problem = str(refusal)
    context = search_context(game, cards, request.POST.dict(), for_deck=True) | {
        "rules": game.rules,
        "deck": deck if deck_id else None,
        "name": name,
        "sets": sets.values(),
        "table_id": table.pk if table else "",
        "card_set": card_set,
        "options": [(option, options[option.name]) for option in game.rules.options],
        "outline": game.decks.draft(text, cards, options),
        "problem": problem,
        "unsaved": posted or (bool(text) and not deck_id),
    }
    return render(request, _PARTS.get(request.POST.get("part", ""), "decks/builder.html"), context)


def _save(
    request: HttpRequest, game: DeckGame, deck: Deck, name: str, draft: DeckDraft, cards: str
) -> None:
    if len(draft.text) > (longest := game.decks.longest_list):
        raise Refusal(f"A deck list can be at most {longest:,} characters. Nothing was saved.")
    deck.text = draft.to_save
    storage.save_deck(deck, name)
    unfinished = ", but it is not legal yet" if draft.faults else ""
    # The next page cannot warn of lines that were dropped in saving.
    lasting = game.decks.draft(deck.text, cards, deck.options).warnings
    dropped = [warning for warning in draft.warnings if warning not in lasting]
    messages.success(request, " ".join([f"“{deck.name}” is saved{unfinished}.", *dropped]))
