"""Adding, testing and removing push devices and webhooks, a player's or a group's."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.rates import within_rate
from games.engine.refusals import Refusal
from games.models import Membership, Notice, Playgroup
from games.notices.delivery.outcomes import Setback
from games.notices.http import outbound, push, send, webhooks
from games.notices.http.bulletins import trial_bulletin
from games.notices.models import Webhook
from games.web.access import signed_in
from games.web.flash import flashing
from games.web.notices.forms import WebhookForm

MOST_TRIALS_A_MINUTE = 6
GROUP_KINDS = {
    Notice.Kind.TURN: "Whose turn it is",
    Notice.Kind.TABLE: "Games that begin",
    Notice.Kind.OVER: "Results",
    Notice.Kind.LEAGUE: "League news",
    Notice.Kind.MODERATION: "Moderators' actions",
}


def listed_webhooks(owner: User | Playgroup) -> list[dict[str, object]]:
    """Only the host of each is shown: the rest of its URL is a password."""
    return [
        {
            "style": webhook.get_style_display(),
            "host": outbound.target_of(webhook.url).host,
            "trouble": webhook.trouble,
            "secret": webhooks.signing_secret(webhook)
            if webhook.style == Webhook.Style.JSON
            else "",
            "action": reverse("change_group_webhook", args=[owner.pk, webhook.pk])
            if webhook.group_id
            else reverse("change_webhook", args=[webhook.pk]),
            "kinds": [
                (kind, label, kind not in webhook.muted_kinds)
                for kind, label in GROUP_KINDS.items()
                if webhook.group_id
            ],
        }
        for webhook in owner.webhooks.order_by("id")
    ]


def _organised_group(request: HttpRequest, group_id: str) -> Playgroup:
    user = signed_in(request)
    membership = get_object_or_404(user.memberships.select_related("group"), group=group_id)
    if membership.role not in Membership.ORGANISING or not user.may_play:
        raise PermissionDenied("Only the group's organisers can see its webhooks.")
    return membership.group


def _add_webhook(request: HttpRequest, owner: User | Playgroup) -> None:
    form = WebhookForm(request.POST)
    with flashing(request, "The webhook is added. You can send it a test."):
        if not form.is_valid():
            raise Refusal(f"Give the webhook's URL, of up to {outbound.LONGEST_URL} characters.")
        webhooks.add(owner, form.cleaned_data["url"], form.cleaned_data["style"])


def _test_or_remove(request: HttpRequest, receiver: send.Receiver) -> None:
    if request.POST.get("do") == "remove":
        receiver.delete()
        messages.success(request, "It is removed.")
        return
    if request.POST.get("do") != "test":
        raise BadRequest
    with flashing(request, "The test was delivered."):
        if not within_rate(f"trial:{signed_in(request).pk}", MOST_TRIALS_A_MINUTE, 60):
            raise Refusal(f"You can send {MOST_TRIALS_A_MINUTE} tests a minute. Wait a moment.")
        try:
            send.send(receiver, trial_bulletin())
        except Setback as setback:
            send.note_outcome(receiver, setback)
            raise Refusal(f"The test failed. {setback}") from None
        send.note_outcome(receiver, None)


@require_POST
@login_required
def add_device(request: HttpRequest) -> HttpResponse:
    given = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth", "label"))
    with flashing(request, "Push is on for this device."):
        push.subscribe(signed_in(request), *given)
    return redirect("notice_settings")


@require_POST
@login_required
def change_device(request: HttpRequest, device_id: int) -> HttpResponse:
    _test_or_remove(request, get_object_or_404(signed_in(request).push_devices, pk=device_id))
    return redirect("notice_settings")


@require_POST
@login_required
def add_my_webhook(request: HttpRequest) -> HttpResponse:
    _add_webhook(request, signed_in(request))
    return redirect("notice_settings")


@require_POST
@login_required
def change_webhook(request: HttpRequest, webhook_id: int, group_id: str = "") -> HttpResponse:
    owner = _organised_group(request, group_id) if group_id else signed_in(request)
    webhook = get_object_or_404(owner.webhooks, pk=webhook_id)
    if request.POST.get("do") == "kinds":
        wanted = request.POST.getlist("kinds")
        webhook.muted_kinds = [kind.value for kind in GROUP_KINDS if kind not in wanted]
        webhook.save(update_fields=["muted_kinds"])
        messages.success(request, "Your choices are saved.")
    else:
        _test_or_remove(request, webhook)
    return redirect("group_webhooks", group_id) if group_id else redirect("notice_settings")


@never_cache
@login_required
def group_webhooks(request: HttpRequest, group_id: str) -> HttpResponse:
    group = _organised_group(request, group_id)
    if request.method == "POST":
        _add_webhook(request, group)
        return redirect("group_webhooks", group_id)
    context = {"group": group, "webhooks": listed_webhooks(group), "webhook_form": WebhookForm()}
    return render(request, "notices/group_webhooks.html", context)
