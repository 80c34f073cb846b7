"""A player's blocks, the export of their data and the deletion of their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.refusals import Refusal
from games.play import overview
from games.privacy import blocks, erasure, personal_data
from games.web.access import signed_in
from games.web.flash import flashing
from games.web.moderation import access
from games.web.moderation.forms.reports import DeletionForm, posted, refusals_on


@login_required
def privacy(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    blocked = [b.blocked for b in user.blocks.select_related("blocked").order_by("blocked__name")]
    if request.method == "POST":
        for other in blocked:
            if str(other.pk) == request.POST.get("unblock"):
                blocks.unblock(user, other)
                messages.success(request, f"{other.name} can invite you again.")
        return redirect("privacy")
    context = {"blocked": blocked, "inviters": blocks.inviters(user)}
    return render(request, "moderation/privacy.html", context)


@login_required
def block(request: HttpRequest, user_id: int) -> HttpResponse:
    other = access.acquaintance(request, user_id)
    if request.method == "POST":
        with flashing(request, f"{other.name} can no longer invite you."):
            blocks.block(signed_in(request), other)
        return redirect("privacy")
    if signed_in(request).blocks.filter(blocked=other).exists():
        return redirect("privacy")  # which has the button that unblocks them
    context = {
        "title": f"Block {other.name}",
        "about": "Their invitations will look declined and never reach you. They are not told,"
        " and any games that you share go on.",
        "back": f"/players/{other.pk}",
    }
    return render(request, "moderation/form_page.html", context)


@login_required
@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        personal_data.export(signed_in(request)),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="turnpost-data.json"'},
    )


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), DeletionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if form.cleaned_data["address"].lower() != user.email:
                raise Refusal(f"Type {user.email} to confirm. Nothing was deleted.")
            erasure.delete_account(user)
            logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("/")
    context = {"form": form, "live": overview.live_tables(user)}
    return render(request, "moderation/delete.html", context)
