"""Records the jumps of the system clock that the heartbeat finds, and says when to doubt it."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import ClockJump
from games.play.clocks.arithmetic import Span
from games.play.clocks.durations import in_words

# Nothing tells a jump ahead from an outage, but few sites are off for longer than this.
LONGEST_LIKELY_OUTAGE = timedelta(days=30)
LARGEST_LIKELY_DRIFT = timedelta(minutes=5)
DOUBTED_FOR = timedelta(days=7)  # a jump ahead that nobody corrects


def note_gap(left_at: datetime, now: datetime) -> None:
    """An outage or a jump ahead. Catching up with a step back is neither."""
    doubted = ClockJump.objects.filter(is_doubted=True).last()
    latest = max(left_at, doubted.left_at) if doubted else left_at
    if now - latest > LONGEST_LIKELY_OUTAGE:
        ClockJump.objects.create(left_at=left_at, landed_at=now, is_doubted=True)


def note_step_back(left_at: datetime, now: datetime, corrects: Span | None) -> None:
    jump = ClockJump(left_at=left_at, landed_at=now)
    if corrects:
        jump.right_until, jump.wrong_since = corrects
        trust_the_clock()
    else:
        jump.is_doubted = left_at - now > LARGEST_LIKELY_DRIFT
    jump.save()


def trust_the_clock() -> None:
    ClockJump.objects.filter(is_doubted=True).update(is_doubted=False)


def clock_trouble() -> str:
    """Why the system clock may be wrong. Empty if there is no reason to think so."""
    jump = ClockJump.objects.filter(is_doubted=True).last()
    if jump is None:
        return ""
    until = jump.left_at if jump.is_back else jump.landed_at + DOUBTED_FOR
    return described(jump) if timezone.now() < until else ""


def described(jump: ClockJump) -> str:
    size = in_words(round(abs(jump.landed_at - jump.left_at) / timedelta(minutes=1)) * 60)
    span = f"from {jump.left_at:%Y-%m-%d %H:%M} to {jump.landed_at:%Y-%m-%d %H:%M} UTC"
    if jump.is_back:
        return f"The system clock went back by {size}, {span}."
    return f"The system clock jumped ahead by {size}, {span}, or the site was off for that long."
