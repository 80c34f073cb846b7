"""Staff change a person's name, or the address of one who has lost theirs."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.urls import reverse

from accounts.addresses import clean_address, find_account, mark_verified
from accounts.mentions import mention
from accounts.models import LONGEST_NAME, User
from accounts.plain_text import one_line
from games.audit import audit_log
from games.engine.refusals import Refusal
from games.moderation import address_news, departures, powers, sanctions
from games.moderation.models import PendingAddressNews
from games.moderation.powers import Authority, Forbidden
from games.notices.bounces import suppressions
from games.notices.email import send
from games.play import faults


@transaction.atomic
def rename(moderator: User | None, user: User, name: str, reason: str) -> str:
    """Returns what was done, in words."""
    standing = _authority_over(moderator, user)
    old, name, reason = user.name, one_line(name), audit_log.clean_reason(reason)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give a name of 1 to {LONGEST_NAME} characters.")
    if name == old:
        raise Refusal("That is their name already.")
    user.name = name
    user.save(update_fields=["name"])
    deed = f"changed the display name of {mention(user)}"
    audit_log.record(moderator, standing.capacity, "rename", deed, reason, subject=user)
    tell_of_new_name(user, reason)
    return f"{old} is now called {name}, and has been told why."


def tell_of_new_name(user: User, reason: str) -> None:
    # Not a mention, which would change with their next name. The notice is theirs alone.
    text = f"Your name is now “{user.name}”.\n\nReason: {reason}"
    sanctions.tell(user, "A moderator has changed your name", text, reverse("settings"))


def change_address(moderator: User | None, user: User, typed: str, reason: str) -> str:
    """Whoever reads the new mailbox can see the player's cards, so it is never done quietly."""
    with transaction.atomic():
        standing = _authority_over(moderator, user)
        if moderator and departures.live_games(user).filter(seats__user=moderator).exists():
            raise Forbidden(
                f"You are at a table with {user.name}, so another moderator or the operator must"
                " do that."
            )
        old, new, reason = user.email, _free_address(user, typed), audit_log.clean_reason(reason)
        _replace_address(user, new)
        deed = f"changed the mail address of {mention(user)}"
        audit_log.record(moderator, standing.capacity, "readdress", deed, reason, subject=user)
        PendingAddressNews.objects.bulk_create(
            PendingAddressNews(game_id=game_id, user=user, by=moderator)
            for game_id in departures.live_games(user).values_list("pk", flat=True)
        )
        text = f"Your mail now comes here, and you sign in with this address.\n\nReason: {reason}"
        sanctions.tell(user, "A moderator has changed your address", text, reverse("account_email"))
    was_sent = _tell_old_address(old, standing, reason)
    address_news.tell_tables()
    done = f"Mail for {user.name} now goes to {new}. Their tables have been told"
    done += f", and so has {old}." if was_sent else f", but the mail to {old} could not be sent."
    broken = PendingAddressNews.objects.filter(user=user).values_list("game", flat=True)
    return " ".join(
        [done, *(f"Game {pk} is broken, and will be told once mended." for pk in broken)]
    )


def _authority_over(moderator: User | None, user: User) -> Authority:
    standing = powers.require_staff(moderator)
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    if not user.is_active:
        raise Refusal("That account has been deleted.")
    if moderator == user:
        raise Forbidden("Change your own name and address in your settings.")
    # Their address would bring their powers with it.
    is_powerful = user.is_staff or user.is_superuser or user.has_perm(powers.REVEAL_HANDS)
    if moderator and is_powerful and not moderator.is_superuser:
        raise Forbidden("Only a superuser or the operator can do that to another moderator.")
    return standing


def _free_address(user: User, typed: str) -> str:
    try:
        address = clean_address(typed)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    if address == user.email:
        raise Refusal("That is their address already.")
    if find_account(address) not in (None, user):
        raise Refusal(f"{address} belongs to another account.")
    return address


def _replace_address(user: User, new: str) -> None:
    old, user.email = user.email, new
    user.save(update_fields=["email"])
    addresses = EmailAddress.objects.filter(user=user)
    addresses.update(primary=False)
    mark_verified(user, new)
    addresses.filter(email=old).delete()
    user.sign_in_links.all().delete()  # some may lie in the lost mailbox
    user.suppressions.filter(address=old).delete()
    user.mail_warnings.filter(address=old).delete()
    send.reconsider(user)
    suppressions.resend_open_calls(user)


def _tell_old_address(address: str, standing: Authority, reason: str) -> bool:
    """Not by the outbox, which writes only to an account's present address."""
    text = (
        f"{standing} has moved your account at {settings.SITE_URL} to another mail address."
        f" This one can no longer sign in or play.\n\nReason: {reason}\n\n"
        "If you did not ask for this, tell the site's staff and the people you play with.\n"
    )
    subject, sender = f"[{settings.SITE_NAME}] Your address was changed", None
    try:
        return bool(send_mail(subject, text, sender, [address]))
    except Exception as error:  # a lost mailbox is quite likely to refuse it
        faults.report("Mailing a former address", error)
        return False
