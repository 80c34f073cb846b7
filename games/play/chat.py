"""Table talk. It is open to everyone who can see the table, as team games require."""

from datetime import timedelta

from accounts.plain_text import one_line
from games.engine.names import who
from games.engine.refusals import Refusal
from games.models import ChatMessage, Notice, Seat
from games.play.locked import LockedGame

LONGEST_MESSAGE = 2000
MOST_A_MINUTE = 20


def say(table: LockedGame, seat: Seat, typed: str) -> ChatMessage:
    user, text = seat.user, one_line(typed[: LONGEST_MESSAGE * 2])
    assert user is not None
    if table.is_muted(user):
        raise Refusal("A moderator has muted you, so you cannot chat for now.")
    if not text:
        raise Refusal("Put your message after the word, as in “say good luck”.")
    if len(text) > LONGEST_MESSAGE:
        raise Refusal(f"A message can be at most {LONGEST_MESSAGE} characters.")
    recent = table.game.chat.filter(author=user, at__gt=table.now - timedelta(minutes=1))
    if recent.count() >= MOST_A_MINUTE:
        raise Refusal(f"That is more than {MOST_A_MINUTE} messages in a minute. Wait a moment.")
    table.changed_in_public()
    for other in table.players:
        # The words stay out of the notice, so that hiding a message hides it everywhere.
        if other is not seat:
            table.tell(other.user, Notice.Kind.CHAT, f"{who(seat.number)} wrote in the chat")
    return table.game.chat.create(author=user, text=text, at=table.now)
