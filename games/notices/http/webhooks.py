"""Discord, Slack and signed JSON webhooks. Players' text cannot mention, link or format there."""

import base64
import hmac
import re
import time
from html import escape

import msgspec
from django.db import transaction
from django.urls import reverse

from accounts.models import User
from games.engine.refusals import Refusal
from games.models import Membership, Notice, Playgroup
from games.notices.delivery.outcomes import Setback
from games.notices.http import outbound
from games.notices.http.bulletins import Bulletin
from games.notices.models import Webhook
from games.play import outbox

Style = Webhook.Style

MOST_WEBHOOKS = 5  # for one player or one group

_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]()#:.-]")
_LIVE = re.compile(r"@|:(?=//)|\.(?=\w)")  # what would start a mention or a link
_SUPPRESS_EMBEDS = 1 << 2
# The answers that mean a deleted webhook or a revoked token. Someone's own server may well
# answer 404 for a moment, while it is being deployed.
_GONE: dict[str, tuple[int, ...]] = {
    Style.DISCORD: (401, 404, 410),
    Style.SLACK: (401, 403, 404, 410),
    Style.JSON: (410,),
}


def add(owner: User | Playgroup, typed: str, style: str = "") -> Webhook:
    """With no style given, the URL tells."""
    url = typed.strip().strip("<>\"'")
    if owner.webhooks.count() >= MOST_WEBHOOKS:
        raise Refusal(f"There can be {MOST_WEBHOOKS} webhooks. Remove one first.")
    outbound.check(url)
    if owner.webhooks.filter(url=url).exists():
        raise Refusal("That webhook is already here.")
    return owner.webhooks.create(url=url, style=style or style_of(url))


def style_of(url: str) -> str:
    target = outbound.target_of(url)
    if re.fullmatch(r"(\w+\.)?discord(app)?\.com", target.host):
        return Style.SLACK if target.path.endswith("/slack") else Style.DISCORD
    return Style.SLACK if target.host == "hooks.slack.com" else Style.JSON


def signing_secret(webhook: Webhook) -> str:
    """In the form that Standard Webhooks libraries take."""
    return f"whsec_{base64.b64encode(bytes.fromhex(webhook.secret)).decode()}"


def send(webhook: Webhook, bulletin: Bulletin) -> None:
    headers = {"Content-Type": "application/json"}
    if webhook.style == Style.JSON:
        body = msgspec.json.encode(bulletin)
        headers |= _signature(webhook, bulletin.id, body)
    else:
        body = msgspec.json.encode(
            (_discord if webhook.style == Style.DISCORD else _slack)(bulletin)
        )
    outbound.post(webhook.url, body, headers, gone=_GONE[webhook.style])


def note_outcome(webhook: Webhook, setback: Setback | None) -> None:
    """One that is gone gets no more posts, until a test from its owner goes through."""
    row, trouble = Webhook.objects.filter(pk=webhook.pk), str(setback or "")[:200]
    if isinstance(setback, outbound.Gone):
        trouble += " Nothing more is posted to it until a test goes through."
        with transaction.atomic():
            if row.filter(is_gone=False).update(is_gone=True, trouble=trouble):
                outbox.post(_warnings(webhook))
    elif setback is None and webhook.trouble:
        row.update(is_gone=False, trouble="")
    elif webhook.trouble != trouble:
        row.filter(is_gone=False).update(trouble=trouble)


def _warnings(webhook: Webhook) -> list[Notice]:
    owners: list[int | None]
    if webhook.group:
        organisers = webhook.group.memberships.filter(role__in=Membership.ORGANISING)
        owners = list(organisers.values_list("user", flat=True))
        path = reverse("group_webhooks", args=[webhook.group_id])
    else:
        owners, path = [webhook.user_id], reverse("notice_settings")
    headline = "A webhook has stopped working"
    text = f"The {webhook} no longer exists, so nothing is posted to it. Add a new one."
    return [
        Notice(user_id=owner, kind=Notice.Kind.ACCOUNT, headline=headline, text=text, path=path)
        for owner in owners
    ]


def _signature(webhook: Webhook, id: str, body: bytes) -> dict[str, str]:
    now = str(int(time.time()))
    digest = hmac.digest(bytes.fromhex(webhook.secret), f"{id}.{now}.".encode() + body, "sha256")
    signature = f"v1,{base64.b64encode(digest).decode()}"
    return {"webhook-id": id, "webhook-timestamp": now, "webhook-signature": signature}


def _inert_line(bulletin: Bulletin) -> str:
    line = f"{bulletin.game_name}: {bulletin.headline}" if bulletin.game_name else bulletin.headline
    return _LIVE.sub("\\g<0>\u200b", line)


def _discord(bulletin: Bulletin) -> dict[str, object]:
    line = _MARKDOWN.sub(r"\\\g<0>", _inert_line(bulletin))
    due = f", by <t:{int(bulletin.deadline.timestamp())}:f>" if bulletin.deadline else ""
    return {
        "content": f"{line}{due}\n{bulletin.url}",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }


def _slack(bulletin: Bulletin) -> dict[str, object]:
    line = escape(_inert_line(bulletin), quote=False)
    link = f"<{bulletin.url}|Open>"
    if due := bulletin.deadline:
        when = f"{int(due.timestamp())}^{{date_short_pretty}} {{time}}|{due:%d %b %H:%M} UTC"
        link += f" · by <!date^{when}>"
    return {
        "text": line,
        "mrkdwn": False,
        "unfurl_links": False,
        "blocks": [
            {"type": "section", "text": {"type": "plain_text", "text": line, "emoji": False}},
            {"type": "context", "elements": [{"type": "mrkdwn", "text": link}]},
        ],
    }
