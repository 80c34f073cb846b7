"""The signals of 0.1.0. Importing one starts them, from the rows that took their place."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import Signal, receiver

from accounts.mentions import in_words, mention
from accounts.models import User
from accounts.plain_text import is_address
from games.audit import organisers
from games.models import AuditEntry, Game, NewResult, Playgroup
from games.play.endings import post_result
from games.privacy.erasure import _games_naming, _spellings_of

result_changed, organiser_acted, account_erased = Signal(), Signal(), Signal()

_ORGANISERS_ACTIONS = {
    *("amend", "cancel", "decide", "disband", "extend", "invite"),
    *("link", "overrun", "remove", "role", "start", "withdraw"),
}


@receiver(post_save, sender=NewResult)
def _after_result(instance: NewResult, **signal: Any) -> None:
    if instance.job == NewResult.Job.RATINGS:
        result_changed.send(Game, game=instance.game)


@receiver(post_save, sender=AuditEntry)
def _after_audit(instance: AuditEntry, **signal: Any) -> None:
    user = instance.subject
    if user and instance.action == "delete":
        addresses = {text.lower() for text in _spellings_of(user) if is_address(text)}
        account_erased.send(User, user=user, addresses=addresses, game_ids=_games_naming(user))
    # Moderators' actions always carry a reason.
    elif instance.group_id and instance.action in _ORGANISERS_ACTIONS and not instance.reason:
        deed = instance.deed.removeprefix("decided a game that overran. ")
        deed = in_words(deed.removesuffix(f": {mention(user)}") if user else deed)
        details = {"actor": instance.actor, "group": instance.group, "action": instance.action}
        text = f"{deed[:1].upper()}{deed[1:]}."
        organiser_acted.send(Playgroup, **details, text=text, game=instance.game, subject=user)


def note(game: Game, **signal: Any) -> None:
    post_result(game)


def record_decision(
    actor: User | None,
    group: Playgroup,
    action: str,
    text: str,
    game: Game | None,
    subject: User | None,
    **signal: Any,
) -> None:
    organisers.record_decision(actor, group, action, text, game=game, subject=subject)
