"""Choosing your deck for a table, and looking at it again once the game has begun."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.engine.decks import with_lines
from games.engine.refusals import Faults, Refusal
from games.models import Game
from games.play.lobby import deck_choice
from games.play.matches import card_set_of
from games.play.transaction import locked_game
from games.web.access import position_or_404, signed_in
from games.web.decks import storage
from games.web.decks.deck_games import deck_game_or_404
from games.web.decks.files import brought_text
from games.web.decks.views.decks import page_of_decks


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def game_deck(request: HttpRequest, game_id: str) -> HttpResponse:
    user, seen = signed_in(request), position_or_404(request, game_id)
    game = deck_game_or_404(seen.table.rules)
    if seen.me is None:
        raise Http404
    row = Game.objects.get(pk=game_id)
    cards, options = card_set_of(row), game.options(row.options)
    ready = game.ready(cards, options)
    lists = {f"ready {deck.name}": deck.draft.text for deck in ready}
    lists |= {
        f"own {deck.pk}": deck.text for deck in storage.decks_of(user).filter(rules=row.rules)
    }
    pasted, problem = brought_text(request)
    faults = []
    if request.method == "POST" and not problem:
        text = lists.get(str(request.POST["deck"]), "") if "deck" in request.POST else pasted
        try:
            return _choose(request, user, game_id, text)
        except Faults as found:
            faults = with_lines(found.faults, text)
        except Refusal as refusal:
            problem = str(refusal)
    chosen = row.seats.filter(user=user).values_list("deck", flat=True).first()
    page = page_of_decks(request, row.rules)
    context = {
        "table": seen.table,
        "in_lobby": seen.table.status == Game.Status.LOBBY,
        "rules": game.rules,
        "options": options,
        "set_name": deck_choice.custom_set_name(row),
        "query": game.query(options),
        "outline": game.decks.draft(chosen, cards, options) if chosen else None,
        "page": page,
        "own": [(deck, game.decks.draft(deck.text, cards, options)) for deck in page],
        "ready": ready,
        "text": pasted,
        "problem": problem,
        "faults": faults,
    }
    return render(request, "decks/choose.html", context)


def _choose(request: HttpRequest, user: User, game_id: str, text: str) -> HttpResponse:
    if not text.strip():
        raise Refusal("Choose a deck, paste a list or choose a file.")
    with locked_game(game_id) as table:
        checked = deck_choice.choose_list(table, table.seat_of(user), text)
    messages.success(request, " ".join(["Your deck is chosen.", *checked.warnings]))
    return redirect(table.game)
