"""A practice game: one person, bots in the other seats, and no deadline."""

from accounts.models import User
from games.engine.options import offered
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules
from games.models import Game
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import DAY
from games.play.lobby import lobbies

_COSY_TABLE = 4


def start_practice(user: User, rules: AnyRules, *, easy: bool = False) -> Game:
    lobbies.check_may_host(user)
    if easy and not rules.has_easy_bot:
        raise Refusal(f"{rules.title} has no easy bot.")
    players = min(rules.player_counts, key=lambda count: abs(count - _COSY_TABLE))
    terms = lobbies.Terms(
        rules=rules.slug,
        capacity=players,
        name=f"{rules.title} easy practice" if easy else f"{rules.title} practice",
        options=offered(rules.options),
        clock=Clock("relaxed", limit=7 * DAY),
        is_practice=True,
        easy_bots=easy,
    )
    return lobbies.start_at_once(terms, [user, *[None] * (players - 1)], host=user)
