"""The form that opens a table."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from games.engine.refusals import Refusal
from games.models import Game
from games.play.lobby import lobbies, open_tables
from games.play.transaction import locked_game
from games.rules import registered
from games.web.access import signed_in
from games.web.site.forms.table import TableForm


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    host, games = signed_in(request), registered()
    rules = games.get(request.GET.get("rules", next(iter(games))))
    if rules is None:
        raise Http404
    posted = request.POST if request.method == "POST" else None
    form = TableForm(host, rules, posted, initial=request.GET.dict())
    if form.is_valid():
        try:
            return redirect(_open_table(host, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "rules": rules, "games": games.values()}
    return render(request, "site/new_table.html", context)


@transaction.atomic
def _open_table(host: User, form: TableForm) -> Game:
    game = lobbies.create_table(host, form.terms(), group=form.cleaned_data["group"])
    with locked_game(game.pk) as table:
        if luck := form.cleaned_data["luck"]:
            lobbies.set_luck(table, table.seat_of(host), luck)
        if form.cleaned_data["is_listed"]:
            open_tables.list_table(table, host)
    return game
