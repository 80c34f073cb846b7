"""Players who look at their mail a few times a day, and answer only by tapping what it offers."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, takewhile

from msgspec.structs import replace

from games.engine.boards.document import Tap
from games.engine.boards.taps import taps_for
from games.engine.dice import Dice
from games.engine.match import AnyMatch, Played
from games.engine.parsing.hints import typeable

DAY = 24 * 60  # in minutes, as are all times here
MOST_LOOKS = 96  # a day
_WAKING, _AWAKE = 7 * 60, 16 * 60


def looks_of(players: int, looks: int, dice: Dice) -> Iterator[tuple[float, int]]:
    """Every look in order, without end: the days since the deal, and whose look it is.

    The waking day is cut into equal parts, and each player has a fixed time of their own in each.
    """
    part = _AWAKE // looks
    daily = sorted(
        (_WAKING + part * look + dice.below(part), seat)
        for seat in range(players)
        for look in range(looks)
    )
    dealt = _WAKING + dice.below(_AWAKE)
    for day in count():
        for minute, seat in daily:
            if (since := day * DAY + minute - dealt) >= 0:
                yield since / DAY, seat


def play_by_tap(match: AnyMatch, seat: int, dice: Dice, *, at_random: bool = False) -> Played:
    taps = taps_for(match, seat)
    played = match.play(
        seat, dice.choice(taps if at_random else _liked(match, seat, taps, dice)).lines
    )
    # A tap that only left an order has not answered.
    return played if played.answered or match.result else match.play_default(seat)


def _liked(match: AnyMatch, seat: int, taps: Sequence[Tap], dice: Dice) -> list[Tap]:
    """A draft of the whole move, unedited, or else the taps nearest to what the easy bot wants.

    Of those that make the same move, one that also leaves an order is preferred.
    """
    rules, view, prompt = match.rules, match.view(seat), match.prompt(seat)
    if drafts := [tap for tap in taps if tap.draft and prompt.batch]:
        return drafts[:1]
    wanted = typeable(prompt, rules.easy_bot(view, prompt, dice))
    taps = _best(taps, lambda tap: max(_likeness(line, wanted) for line in tap.lines))
    taps = _best(taps, lambda tap: len(tap.lines))
    if len(taps) == 1:
        return taps
    answered = replace(prompt, default=None)
    plans = [typeable(prompt, order) for order in rules.standing_orders(view, answered)]
    return _best(taps, lambda tap: sum(_likeness(it, plan) for it in tap.lines for plan in plans))


def _best(taps: Sequence[Tap], score: Callable[[Tap], float]) -> list[Tap]:
    best = max(map(score, taps))
    return [tap for tap in taps if score(tap) == best]


def _likeness(line: str, wanted: str) -> float:
    """Words in common at the start count first, and then the share of all words in common."""
    ours, theirs = line.split(), wanted.split()
    start = sum(1 for _ in takewhile(bool, map(str.__eq__, ours, theirs)))
    return start + len({*ours} & {*theirs}) / len({*ours, *theirs}) if start else 0


def mailed(played: Played, sender: int, asked: Collection[int], players: int) -> set[int]:
    """Who gets a mail for one reply: its sender, those newly asked, and those given a notice."""
    notices = [event for event in played.events if event.kind == "notice"]
    told = {seat for seat in range(players) if any(event.reaches(seat) for event in notices)}
    return {sender, *asked, *told}
