"""Tells guests who have not answered that their invitation has lapsed."""

from accounts.mentions import literal, mention
from games.models import Invitation, Notice
from games.play.locked import LockedGame


def turn_away(table: LockedGame, headline: str, why: str) -> None:
    """The notice repeats the invitation, whose own mail may not have gone out yet."""
    unanswered = table.game.invitations.filter(status=Invitation.Status.OPEN)
    for invitation in unanswered.select_related("user", "sender"):
        sender = mention(invitation.sender) if invitation.sender else "The host"
        offer = f"to play {table.rules.title} at “{literal(table.game.name)}”"
        text = f"{sender} invited you {offer}, but {why}. You need do nothing."
        table.tell(invitation.user, Notice.Kind.TABLE, headline, text, private=True)
    table.withdraw_invitations()
