"""How a season's rounds share the time to its end date."""

from collections import Counter
from datetime import datetime, timedelta

from games.leagues.models import League
from games.leagues.pairing import knockout
from games.leagues.seasons import draws
from games.leagues.seasons.record import Record


def rounds_from(record: Record, number: int) -> int:
    """This round and all that will follow it, the knockout's included."""
    if ties := [o for o in record.outcomes if o.knockout and o.round == number]:
        by_division = Counter(record.entrants[tie.players[0]].division for tie in ties)
        return 1 + knockout.length(max(by_division.values()))
    left = max(len(draws.still_in_the_knockout(record, n)) for n in record.divisions)
    return max(max(record.league.round_count - number + 1, 0) + knockout.length(left), 1)


def expected_share(league: League, players: int) -> timedelta:
    """Before the start: the longest that a round could take if this many played."""
    plan = league.plan
    divisions = max(min(plan.divisions, players // plan.table_size), 1)
    largest = max(-(-players // divisions), 2)
    rounds = plan.rounds_for(largest) + knockout.length(min(plan.knockout, largest))
    return share(league, league.starts_at, rounds)


def share(league: League, start: datetime, rounds: int) -> timedelta:
    """The longest that each of these rounds may take."""
    longest = timedelta(seconds=league.plan.round_length)
    return min(longest, (league.ends_at - start) / rounds) if league.ends_at else longest
