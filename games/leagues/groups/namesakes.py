"""Tells apart the members of a group who have one name."""

from collections import Counter

from accounts.models import User
from games.leagues.models import League
from games.leagues.seasons.record import distinct_names
from games.models import Playgroup
from games.play.clocks.arithmetic import local_time


def notes(group: Playgroup, reader: User | None) -> dict[int, str]:
    """By user id, for namesakes only. An address is shown only to whoever typed it."""
    members = list(group.memberships.values_list("user", "user__name", "joined_at"))
    count = Counter(name.casefold() for _, name, _ in members)
    zone = reader.time_zone if reader else "UTC"
    found = {
        user: [f"Account {user}", f"joined {local_time(joined_at, zone)}"]
        for user, name, joined_at in members
        if count[name.casefold()] > 1
    }
    if not found:
        return {}
    if reader:
        sent = group.invitations.filter(sender=reader, user__in=found)
        for user, address in sent.values_list("user", "address"):
            found[user].append(f"invited as {address}")
    for league in group.leagues.filter(status__in=League.LIVE):
        entered = league.entrants.order_by("pk").values_list("user", "user__name")
        for user, name in distinct_names(entered).items():
            if user in found:
                found[user].append(f"“{name}” in {league}")
    return {user: ", ".join(parts) for user, parts in found.items()}
