"""Signing up, typing a code, and the page behind a sign-in link."""

from typing import cast

from allauth.account import views as allauth_views
from allauth.account.internal.stagekit import clear_login
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts import codes, links
from accounts.addresses import account_for


def request_code(request: HttpRequest) -> HttpResponse:
    """Asking again sends a new code. allauth would only show the page for the last one."""
    if request.method == "POST":
        clear_login(request)
    response: HttpResponse = allauth_views.request_login_code(request)
    return response


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: forms.Form) -> HttpResponse:
        """Goes on as a sign-in by code, so new, invited and known addresses all fare alike."""
        address = form.cleaned_data["email"]
        try:
            account_for(address)
        except ValidationError as error:
            form.add_error("email", error)
            response: HttpResponse = self.form_invalid(form)
            return response
        response = request_code(self.request)
        codes.remember_sign_up(self.request, address, form.cleaned_data["password1"])
        return response


class ConfirmCodeView(allauth_views.ConfirmLoginCodeView):  # type: ignore[misc]
    def form_valid(self, form: forms.Form) -> HttpResponse:
        if "code" in form.cleaned_data:  # and not a request for a new one
            user = self.stage.login.user
            if not codes.spend(self.request, user):
                form.add_error("code", "The link in that mail has been used. Ask for a new code.")
                return cast(HttpResponse, self.form_invalid(form))
            if codes.save_password(self.request, user):
                messages.success(self.request, "Your password is saved.")
        return cast(HttpResponse, super().form_valid(form))


@never_cache
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, because mail scanners and chat previews open them."""
    if request.method == "POST" and (user := links.redeem(token)):
        login(request, user)
        onward = request.GET.get("next", "")
        safe = url_has_allowed_host_and_scheme(onward, None) and onward.startswith("/")
        return redirect(onward if safe else settings.LOGIN_REDIRECT_URL)
    link = links.live_link(token).first()
    context = {"name": link.user.name, "printed": not link.address} if link else {}
    return render(request, "account/sign_in_link.html", context, status=200 if link else 410)
