"""A player's own settings: name, time zone and sleep hours."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User
from games.web.access import signed_in
from games.web.site.forms.settings import ProfileForm


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's own menu.
    user = User.objects.get(pk=signed_in(request).pk)
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if not form.is_valid():
        return render(request, "site/profile.html", {"form": form})
    form.introduce()
    messages.success(request, "Your settings are saved.")
    onward = request.GET.get("next", "")
    is_here = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return redirect(onward if is_here else "settings")
