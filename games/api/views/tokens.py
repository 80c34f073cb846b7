"""The settings page on which a user makes and revokes API tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import api_tokens, submissions
from accounts.models import User


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, made = request.user, ""
    assert isinstance(user, User)
    if "revoke" in request.POST:
        for token in user.api_tokens.all():
            if str(token.pk) == request.POST["revoke"]:
                token.delete()
                messages.success(request, "That token no longer works.")
        return redirect("api_tokens")
    if request.method == "POST":
        try:
            name = request.POST.get("name", "")
            made = api_tokens.issue(user, name, secret=submissions.new_secret(request))
        except ValidationError as error:
            messages.error(request, error.messages[0])
    listed = user.api_tokens.order_by("-pk").values("pk", "name", "created_at", "used_at")
    return render(request, "api/tokens.html", {"made": made, "tokens": listed})
