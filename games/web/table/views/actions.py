"""Acting at a table. Success redirects to the page; a refusal shows it with the form as sent."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts.models import User
from accounts.submissions import repeatable
from games.engine.refusals import Refusal
from games.models import Game, Seat
from games.play import chat, moves, repeats
from games.play.commands.messages import obey
from games.play.commands.registry import Scope, by_word
from games.play.lobby import invitations
from games.play.transaction import locked_game
from games.web.access import position_or_404, visitor
from games.web.table import visits
from games.web.table.context import LONGEST_NOTES, Reply
from games.web.table.forms import posted_order
from games.web.table.views.pages import GameView, page_for

# It returns what to tell the player, or a response of its own.
Act = Callable[[HttpRequest, User, str], str | HttpResponse]


def answers(form: str) -> Callable[[Act], GameView]:
    """Nothing of the game is read before the act, which checks the seat under the game's lock."""

    def decorate(act: Act) -> GameView:
        @wraps(act)
        def view(request: HttpRequest, game_id: str) -> HttpResponse:
            page, user = Game.path_of(game_id), visitor(request)
            if request.method != "POST":
                return HttpResponseRedirect(page)
            if user is None:
                return redirect_to_login(page)
            try:
                outcome = act(request, user, game_id)
            except Game.DoesNotExist:
                raise Http404 from None
            except Refusal as refusal:
                return _refused(request, game_id, Reply(form, str(refusal), True, request.POST))
            if isinstance(outcome, HttpResponse):
                return outcome
            if outcome:
                messages.success(request, outcome, extra_tags=form)
            if since := visits.from_ticks(request.GET.get("since", "")):
                page += f"?since={visits.as_ticks(since)}"
            return HttpResponseRedirect(page + ("" if form in ("move", "table") else f"#{form}"))

        return view

    return decorate


def _refused(request: HttpRequest, game_id: str, reply: Reply) -> HttpResponse:
    seen = position_or_404(request, game_id)
    if seen.board is None:
        messages.error(request, reply.text)
    response = page_for(request, seen, reply)
    add_never_cache_headers(response)
    return response


@repeatable  # the prompt's id lets a move be played only once
@answers("move")
def move(request: HttpRequest, user: User, game_id: str) -> str:
    order, prompt_id = posted_order(request.POST), request.POST.get("prompt", "")
    try:
        receipt = moves.submit(game_id, user, [order], prompt_id, online=True)
    except Refusal:
        if "csrfmiddlewaretoken" in request.POST and repeats.was_just_played(
            game_id, user, [order], prompt_id
        ):
            return "Done."  # a second tap; a program with no token is still told that it is stale
        raise
    if "tapped" not in request.POST:
        return str(receipt)
    # Whoever tapped sees the move on the table, and has no use for how it would be typed.
    return "Saved. You still have to answer." if receipt.still_asked else "Done."


@answers("command")
def command(request: HttpRequest, user: User, game_id: str) -> str:
    position_or_404(request, game_id)  # `help` and `status` answer anyone, seated or not
    lines = request.POST.get("text", "").splitlines()
    with transaction.atomic():
        answer = obey(game_id, user, lines, request.POST.get("prompt", ""))
        if answer.receipt:
            moves.note_online(game_id, user)
    if answer.refused:
        raise Refusal(str(answer))
    return str(answer)


@answers("chat")
def say(request: HttpRequest, user: User, game_id: str) -> str:
    if not (text := request.POST.get("text", "")).strip():
        raise Refusal("Write a message first.")
    with locked_game(game_id) as table:
        chat.say(table, table.seat_of(user), text)
    return ""


@answers("table")
def press(request: HttpRequest, user: User, game_id: str) -> str | HttpResponse:
    """The buttons for time, pauses, leaving and coming back."""
    seen, verb = position_or_404(request, game_id), request.POST.get("do", "")
    text = " ".join(request.POST.getlist("with"))
    if verb == "resign" and text != "confirm":
        return render(request, "table/resign.html", {"table": seen.table})
    with locked_game(game_id) as table:
        if verb == "rematch":
            again = invitations.rematch(table, table.seat_of(user))
            return HttpResponseRedirect(again.get_absolute_url())
        button = by_word(Scope.TABLE).get(verb)
        if not (button and button.is_button):
            raise Refusal("There is no such button. Reload the page and try again.")
        table.seat_of(user).moved_online_at = table.now
        return button.run(table, user, text)


@answers("notes")
def keep_notes(request: HttpRequest, user: User, game_id: str) -> str:
    notes = request.POST.get("notes", "").replace("\r\n", "\n").replace("\0", "")
    if len(notes) > LONGEST_NOTES:
        raise Refusal(f"Notes can hold {LONGEST_NOTES} characters, and these have {len(notes)}.")
    if not Seat.objects.filter(game=game_id, user=user).update(notes=notes):
        raise Refusal("You have no seat at this table.")
    return "Your notes are saved."


@repeatable
@answers("table")
def mark_read(request: HttpRequest, user: User, game_id: str) -> str | HttpResponse:
    """Up to the newest line that the page showed, so that none that came since is skipped."""
    if until := visits.from_ticks(request.POST.get("until", "")):
        until = min(until, timezone.now())
        seat = Seat.objects.filter(game=game_id, user=user)
        seat.exclude(seen_at__gte=until).update(seen_at=until)
    return HttpResponse(status=204) if "quietly" in request.POST else ""
