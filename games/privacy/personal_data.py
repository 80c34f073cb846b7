"""All that the site holds about one person, for them to take away. It has no key or token."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.audit import audit_log
from games.leagues import profiles
from games.models import Game, Move
from games.notices.models import Preferences
from games.play import overview

FORMAT = "turnpost-personal-data/1"

_ACCOUNT = ("name", "email", "time_zone", "sleep_from", "sleep_until", "vacations", "joined_at")


def export(user: User) -> dict[str, Any]:
    preferences = Preferences.objects.filter(user=user)
    rows = {
        "addresses": EmailAddress.objects.filter(user=user).values("email", "primary", "verified"),
        "known_as": user.known_names.values_list("text", flat=True),
        "moves": user.moves.filter(kind=Move.Kind.PLAYER)
        .order_by("id")
        .values("game", "made_at", "commands", "rewound"),
        "chat": user.chat.order_by("id").values("game", "at", "text", "hidden"),
        "decks": user.decks.values("rules", "name", "text", "saved_at"),
        "card_sets": user.card_sets.values("rules", "name", "text", "saved_at"),
        "invitations_received": user.invitations.values("game", "status", "sent_at"),
        "invitations_sent": user.invitations_sent.values("game", "label", "status", "sent_at"),
        "notices": user.notices.order_by("id").values("created_at", "kind", "headline", "text"),
        "notice_preferences": preferences.values(
            "ways", "digest_hour", "unsubscribed", "receipts", "brief", "muted_games"
        ),
        "stopped_addresses": user.suppressions.values("address", "reason", "at"),
        "failing_addresses": user.mail_warnings.values("address", "reason", "at"),
        "mail_sent_in": user.inbound_mail.values("received_at", "sender", "game", "outcome"),
        "push_devices": user.push_devices.values("label", "added_at"),
        "webhooks": user.webhooks.values("style", "added_at"),
        "api_tokens": user.api_tokens.values("name", "created_at", "used_at"),
        "blocked": user.blocks.values(name=F("blocked__name")),
        "sanctions": user.sanctions.values("kind", "reason", "imposed_at", "until", "lifted_at"),
        "reports": user.reports.values("about", "category", "text", "filed_at", "outcome", "reply"),
    }
    return {
        "format": FORMAT,
        "exported_at": timezone.now(),
        "account": {field: getattr(user, field) for field in _ACCOUNT},
        "games": _games(user),
        "groups_and_leagues": profiles.personal_data(user),
        **{name: list(found) for name, found in rows.items()},
        "moderation_by_you": [
            {"at": line.at, "deed": line.deed, "reason": line.reason}
            for line in audit_log.lines(audit_log.entries().filter(actor=user))
        ],
    }


def _games(user: User) -> list[dict[str, Any]]:
    own = {seat["game"]: seat for seat in user.seats.values("game", "number", "notes", "deck")}
    return [
        {
            "id": table.id,
            "name": table.name,
            "rules": table.rules,
            "url": table.url,
            "status": table.status,
            "started_at": table.started_at,
            "ended_at": table.ended_at,
            "result": table.summary,
            "players": [{"name": s.name, "place": s.place, "score": s.score} for s in table.seats],
            "your_seat": own[table.id]["number"] + 1,
            "your_notes": own[table.id]["notes"],
            "your_deck": own[table.id]["deck"],
        }
        for table in overview.listed_tables(Game.objects.filter(seats__user=user))
        if table.id in own
    ]
