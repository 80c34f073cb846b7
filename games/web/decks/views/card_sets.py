"""Loading, replacing, downloading and deleting a card set."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.rates import within_rate
from accounts.uploads import MOST_BYTES
from games.engine.decks import with_lines
from games.engine.refusals import Faults, Refusal
from games.models import CardSet
from games.web.access import signed_in
from games.web.decks import set_choices, storage
from games.web.decks.deck_games import DeckGame, deck_game_or_404
from games.web.decks.files import brought_text, text_file
from games.web.decks.guide import as_html
from games.web.decks.views.decks import decks_url

CHECKS_AN_HOUR = 300
_LIMITS = f"A file can be up to {MOST_BYTES // 1024:,} KB. You can keep {storage.MOST_SETS} sets."


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def card_set(request: HttpRequest, set_id: str = "") -> HttpResponse:
    user = signed_in(request)
    kept = CardSet(
        owner=user, rules=request.GET.get("rules", ""), group_id=request.GET.get("group")
    )
    if set_id:
        kept = get_object_or_404(storage.changeable_sets(user), pk=set_id)
    game = deck_game_or_404(kept.rules)
    text, name, group, problem, faults = kept.text, kept.name, kept.group_id, "", []
    if request.method == "POST":
        text, problem = brought_text(request)
        name, group = request.POST.get("name", ""), request.POST.get("group", "")
        try:
            if not problem:
                messages.success(request, f"Saved. {_save(game, kept, user, text, name, group)}")
                return redirect(f"{reverse('cards', args=[kept.rules])}?set={kept.pk}")
        except Faults as found:
            faults = with_lines(found.faults, text)
        except Refusal as refusal:
            problem = str(refusal)
    context = {
        "rules": game.rules,
        "card_set": kept if set_id else None,
        "text": text,
        "name": name,
        "group": group,
        "groups": storage.organised_groups(user),
        "may_be_own": kept.owner_id == user.pk,
        "problem": problem,
        "faults": faults,
        "limits": _LIMITS,
    }
    return render(request, "decks/card_set.html", context)


def _save(game: DeckGame, kept: CardSet, user: User, text: str, name: str, group_id: str) -> str:
    if not text.strip():
        raise Refusal("Paste your cards, or choose a file.")
    if not within_rate(f"card-sets:{user.pk}", CHECKS_AN_HOUR, 3600):
        raise Refusal(f"You can check {CHECKS_AN_HOUR} sets an hour. Try again later.")
    summary = game.decks.check_set(text)
    group = next((it for it in storage.organised_groups(user) if it.pk == group_id), None)
    if group is None and (group_id or kept.owner_id != user.pk):
        raise Refusal("Choose a group that you organise.")
    kept.rules, kept.text, kept.group = game.rules.slug, text, group
    storage.save_set(kept, user, name.strip() or game.decks.set_title(text))
    return summary


@login_required
@require_safe
def download(request: HttpRequest, set_id: str) -> HttpResponse:
    kept = get_object_or_404(storage.readable_sets(signed_in(request)), pk=set_id)
    return text_file(kept.name, kept.text)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    game = deck_game_or_404(request.GET.get("rules"))
    if not (markdown := game.decks.set_guide()):
        raise Http404
    headings, html = as_html(markdown)
    context = {"rules": game.rules, "headings": headings, "guide": html}
    return render(request, "decks/guide.html", context)


@require_safe
def download_standard(request: HttpRequest) -> HttpResponse:
    return text_file("standard cards", deck_game_or_404(request.GET.get("rules")).cards())


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, set_id: str) -> HttpResponse:
    kept = get_object_or_404(storage.changeable_sets(signed_in(request)), pk=set_id)
    if request.method != "POST":
        return render(request, "decks/delete.html", {"card_set": kept, "name": kept.name})
    set_choices.delete_set(kept)
    messages.success(request, f"“{kept.name}” is deleted.")
    return redirect(decks_url(kept.rules))
