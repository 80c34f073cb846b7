"""Deletes an account. Its row stays, nameless and inactive, so that others' games stay whole.

The service names people by reference, so its text needs no change. Of what others typed, only the
account's exact addresses go.

One short transaction closes the account. Each step after it commits by itself and can be repeated,
so a duty finishes what a process that died had begun.
"""

from collections.abc import Iterator
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import F, Model, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.mentions import DELETED_NAME, as_stored
from accounts.models import Block, User
from accounts.plain_text import is_address
from games.audit import audit_log
from games.audit.known_names import exact_addresses
from games.engine.refusals import Refusal
from games.inbound.pruning import forget_account
from games.leagues.groups import playgroups
from games.leagues.models import Entrant, League
from games.models import (
    AuditEntry,
    Capacity,
    CardSet,
    ChatMessage,
    Deck,
    Event,
    Game,
    Invitation,
    Notice,
    PendingDeletion,
    Playgroup,
    Seat,
)
from games.models.codes import secret_code
from games.moderation import departures
from games.moderation.models import Report, Sanction
from games.notices.models import Preferences
from games.play.pacing import delete_in_batches, in_batches
from games.privacy import stored_mail

TAKEN_OVER_AFTER = timedelta(minutes=1)

# The user's own rows, by the name of the relation. Nobody else has a use for them.
DELETED = (
    "api_tokens",
    "blocks",
    "decks",
    "emailaddress_set",
    "invitations",
    "known_names",
    "mail_warnings",
    "notices",
    "push_devices",
    "reply_tokens",
    "sanctions",
    "sign_in_links",
    "suppressions",
    "webhooks",
)
# Those through which they could still be reached, which go first.
_CHANNELS = ("emailaddress_set", "push_devices", "webhooks")
# Wherever someone else may have typed their address. The audit log holds one by reference.
_TYPED_INTO: tuple[tuple[type[Model], str], ...] = (
    (CardSet, "name"),
    (ChatMessage, "text"),
    (Deck, "name"),
    (Entrant, "deck_name"),
    (Event, "text"),
    (Game, "name"),
    (Game, "summary"),
    (League, "name"),
    (Notice, "headline"),
    (Notice, "text"),
    (Playgroup, "description"),
    (Playgroup, "name"),
    (Report, "reply"),
    (Report, "text"),
    (Sanction, "reason"),
    (Seat, "notes"),
)


def delete_account(user: User) -> None:
    _finish(close_account(user))


def close_account(user: User) -> PendingDeletion:
    """From here on nobody can use the account or read its name, and the rest is sure to follow."""
    game_ids, group_ids = _games_naming(user), _groups_naming(user)
    with transaction.atomic():
        user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        if not user.is_active:
            raise Refusal("That account has already been deleted.")
        audit_log.record(user, Capacity.PLAYER, "delete", "deleted their account", subject=user)
        deletion = PendingDeletion.objects.create(
            user=user,
            spellings=sorted(_spellings_of(user)),
            game_ids=sorted(game_ids),
            group_ids=sorted(group_ids),
            due_at=timezone.now() + TAKEN_OVER_AFTER,
        )
        for relation in _CHANNELS:
            getattr(user, relation).all().delete()
        # Last: a new address holds up every commit that points at the user, such as a rival's move.
        _anonymise(user)
    return deletion


def _cut_short() -> QuerySet[PendingDeletion]:
    return PendingDeletion.objects.filter(due_at__lte=timezone.now())


def any_cut_short() -> bool:
    return _cut_short().exists()


def finish_cut_short() -> int:
    deletion = _cut_short().order_by("due_at").first()
    if deletion is None:
        return 0
    if _cut_short().filter(pk=deletion.pk).update(due_at=timezone.now() + TAKEN_OVER_AFTER):
        _finish(deletion)
    return 1


def _finish(deletion: PendingDeletion) -> None:
    user, spellings = deletion.user, set(deletion.spellings)
    addresses = {text.lower() for text in spellings if is_address(text)}
    game_ids = {*deletion.game_ids, *user.seats.values_list("game", flat=True)}
    group_ids = set(deletion.group_ids)
    playgroups.forget(user)
    departures.leave_every_table(user)
    _delete_own_rows(user)
    for model, field in _TYPED_INTO:
        _erase_addresses(model, field, addresses)
    for games in in_batches(Game.objects.filter(pk__in=game_ids)):
        _blank_seats(user, games)
    forget_account(user, addresses, game_ids)
    places = {*game_ids, *group_ids, *user.entries.values_list("league", flat=True)}
    typed = _typed_around(game_ids, group_ids)
    transaction.on_commit(
        lambda: stored_mail.erase(addresses, spellings, places, typed), robust=True
    )
    deletion.delete()


@transaction.atomic
def _blank_seats(user: User, games: QuerySet[Game]) -> None:
    """Also makes the open pages of these games refresh."""
    # An UPDATE would lock them in any order.
    list(games.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    games.update(stamp=F("stamp") + 1)
    seats = user.seats.filter(game__in=games)
    seats.update(notes="", time_zone="UTC", sleep_from=0, sleep_until=0, seen_at=None)


def _spellings_of(user: User) -> set[str]:
    spellings = {user.name, user.email, *user.known_names.values_list("text", flat=True)}
    spellings |= set(EmailAddress.objects.filter(user=user).values_list("email", flat=True))
    spellings |= set(user.invitations.values_list("label", flat=True))
    # Anyone can add another's address to their account, or take it as a name.
    others = _addresses_of_others(user, {text.lower() for text in spellings if "@" in text})
    return {text for text in spellings if text.lower() not in others}


def _addresses_of_others(user: User, addresses: set[str]) -> set[str]:
    primary = User.objects.filter(email__in=addresses).exclude(pk=user.pk)
    further = EmailAddress.objects.filter(email__in=addresses, verified=True).exclude(user=user)
    return {*primary.values_list("email", flat=True), *further.values_list("email", flat=True)}


def _games_naming(user: User) -> set[str]:
    invitations = Invitation.objects.filter(Q(user=user) | Q(sender=user))
    # SQLite cannot look inside a JSON list, so its text narrows the search and Python ends it.
    as_text = Game.objects.annotate(former=Cast("former_players", TextField()))
    replaced = as_text.filter(former__contains=str(user.pk)).values_list("pk", "former_players")
    return {
        *user.seats.values_list("game", flat=True),
        *user.notices.exclude(game=None).values_list("game", flat=True),
        *invitations.values_list("game", flat=True),
        *_entries_about(user).exclude(game=None).values_list("game", flat=True),
        *(game_id for game_id, former in replaced if user.pk in former),
    }


def _groups_naming(user: User) -> set[str]:
    return {
        *user.memberships.values_list("group", flat=True),
        *user.group_invitations.values_list("group", flat=True),
        *user.entries.values_list("league__group", flat=True),
        *_entries_about(user).exclude(group=None).values_list("group", flat=True),
    }


def _entries_about(user: User) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(Q(actor=user) | Q(subject=user))


def _anonymise(user: User) -> None:
    # Random, since anyone could invite an address that they can guess, and so take it first.
    user.name, user.email = DELETED_NAME, f"deleted-{secret_code()}@deleted.invalid"
    user.is_active = user.is_staff = user.is_superuser = False
    user.time_zone, user.sleep_from, user.sleep_until, user.vacations = "UTC", None, None, []
    user.muted_until = user.suspended_until = user.last_login = None
    user.set_unusable_password()  # which also ends every session
    user.save()
    user.groups.clear()
    user.user_permissions.clear()


def _delete_own_rows(user: User) -> None:
    for relation in DELETED:
        delete_in_batches(getattr(user, relation).all())
    Preferences.objects.filter(user=user).delete()
    Block.objects.filter(blocked=user).delete()
    user.card_sets.filter(group=None).delete()
    user.card_sets.update(owner=None)
    user.chat.update(text="")
    user.reports.exclude(outcome="").update(text="")  # an open one is still to be acted on
    user.reports.update(reporter=None)
    Report.objects.filter(assignee=user, outcome="").update(assignee=None)


def _erase_addresses(model: type[Model], field: str, addresses: set[str]) -> None:
    if not addresses:
        return
    holding = Q(*((f"{field}__icontains", address) for address in addresses), _connector=Q.OR)
    rows, pattern = model._default_manager, exact_addresses(addresses)
    longest = getattr(model._meta.get_field(field), "max_length", None)
    for pk, text in rows.filter(holding).values_list("pk", as_stored(field)):
        erased = pattern.sub(DELETED_NAME, text)
        if longest and len(erased) > longest:  # cutting it short would lose somebody's words
            erased = pattern.sub("…", text)
        # As a plain value, so that its references are saved as they are.
        rows.filter(pk=pk).update(**{field: Value(erased, TextField())})


def _typed_around(game_ids: set[str], group_ids: set[str]) -> Iterator[str]:
    """What people typed that mail about these games and groups may quote. It reads on demand."""
    entries = AuditEntry.objects.filter(Q(game__in=game_ids) | Q(group__in=group_ids))
    yield from entries.values_list("reason", flat=True)
    yield from ChatMessage.objects.filter(game__in=game_ids).values_list("text", flat=True)
    yield from Game.objects.filter(pk__in=game_ids).values_list("name", flat=True)
    yield from Playgroup.objects.filter(pk__in=group_ids).values_list("name", flat=True)
    yield from League.objects.filter(group__in=group_ids).values_list("name", flat=True)
