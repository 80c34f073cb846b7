"""The longest that each large piece of work holds SQLite's write lock, in CPU time."""

import gc
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import timedelta
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games.duties import DUTIES
from games.leagues.groups import invitations, playgroups, roster
from games.leagues.models import League, Rating
from games.leagues.seasons import lifecycle, rounds
from games.leagues.seasons.plan import Format, Overrun
from games.models import Event, Game, Notice, PendingVacation, Playgroup, Seat
from games.moderation import identities, reports, sanctions
from games.moderation.models import Loss, Report, Sanction
from games.notices import routing
from games.play import matches
from games.play.commands import messages
from games.privacy.erasure import delete_account
from tests.leagues import season
from tests.rules.labmayhem.heavy_cards import HEAVY_MOVES
from tests.support import tables
from tests.support.copies import game_awaiting, lobby_of, multiply
from tests.support.moderators import staff

RATED_GAMES, LIVE_GAMES, PLAYERS, ROUNDS, DUELS = 5000, 500, 200, 9, 2


@contextmanager
def lock_times():
    """Of each transaction, and of each write that is made outside one."""
    held, began, commit = [], [], connection.commit

    def timed_execute(execute, sql, *rest):
        started = time.thread_time()
        result = execute(sql, *rest)
        if sql.startswith("BEGIN"):
            began.append(started)
        elif not connection.in_atomic_block and not sql.startswith("SELECT"):
            held.append(time.thread_time() - started)
        return result

    def timed_commit():
        commit()
        held.append(time.thread_time() - began[-1])

    with (
        connection.execute_wrapper(timed_execute),
        patch.object(connection, "commit", timed_commit),
    ):
        yield held


def measured(what, *steps):
    gc.collect()  # what the staging left
    with lock_times() as held:
        for step in steps:
            step()
    return (
        f"{what}: the longest of {len(held)} transactions {max(held) * 1000:.0f} ms"
        f" (target 250); {sum(held):.1f} s in all"
    )


def duty(name):
    def work():
        while DUTIES[name].work():
            pass

    return work


def mailing(user, game, lines, saying):
    def send():
        prompt_id = tables.seen_by(game, user).prompt_id
        assert saying in str(messages.obey(game.pk, user, lines, prompt_id, by_mail=True))

    return send


def long_messages():
    ada, ben = tables.players(2)
    game = game_awaiting(ada, ben)
    for count in (2000, 20_000):
        send = mailing(ada, game, ["help;" * count], "can hold 100 commands")
        yield measured(f"`help;` {count} times", send)
    for verb, saying in [("help", "You can send"), ("log", "story"), ("rules", "Antidote")]:
        yield measured(f"`{verb};` 100 times", mailing(ada, game, [f"{verb};" * 100], saying))

    game = tables.start([ada, ben], rules="labmayhem")
    position, lines = HEAVY_MOVES["tokens that buff each other"]()
    cards = matches.pin_card_set(position.match.card_set)
    Game.objects.filter(pk=game.pk).update(state=position.match.save(), card_set=cards)
    yield measured("Tokens that buff each other", mailing(ada, game, lines, "Hatch"))
    assert "loop" in Game.objects.get(pk=game.pk).summary


def ratings():
    people = [tables.player(f"Rated{n}") for n in range(4)]
    season.declare(first := tables.start(people))
    Game.objects.filter(pk=first.pk).update(ended_at=timezone.now() - timedelta(days=1))
    multiply(first, RATED_GAMES, [Seat])
    season.sweep()
    season.void(first)
    yield measured(f"Ratings after a void, {RATED_GAMES} games", season.sweep)
    assert Rating.objects.filter(user__in=people).count() == 4 * (RATED_GAMES - 1)


def busy_player():
    busy, rival, moderator = tables.player("Busy"), tables.player("Rival"), staff()
    multiply(game := game_awaiting(busy, rival), LIVE_GAMES)
    multiply(lobby_of(busy), LIVE_GAMES // 5)
    each = f"{LIVE_GAMES} live games"
    yield measured(f"Routing the notices of {each}", lambda: list(iter(routing.route, 0)))
    yield measured(f"`games;` 100 times, {each}", mailing(busy, game, ["games;" * 100], "of 600"))
    away = mailing(busy, game, ["vacation 3d"], "on vacation")
    yield measured(f"Vacation, {each}", away, duty("games.vacations"))
    assert not PendingVacation.objects.exists()
    yield measured(f"Rename, {each}", lambda: identities.rename(None, busy, "Idle", "Asked."))
    yield measured(
        f"Readdress, {each}",
        lambda: identities.change_address(None, busy, "idle@example.org", "Asked."),
    )
    assert Event.objects.filter(text__contains="changed the mail address").count() > LIVE_GAMES
    yield measured(
        f"Ban, {each}",
        lambda: sanctions.impose(None, busy, Sanction.Kind.BAN, "Spam."),
        duty("moderation.departures"),
    )
    assert not busy.seats.filter(status=Seat.Status.HUMAN, game__status="playing").exists()
    appeal = reports.appeal(busy, busy.sanctions.get(), "It was not me.")
    yield measured(
        f"An upheld appeal, {each}",
        lambda: reports.close(moderator, appeal, Report.Outcome.UPHELD, "Sorry."),
        duty("moderation.restitution"),
    )
    assert not Loss.objects.exists()
    yield measured(f"Deletion, {each}", lambda: delete_account(busy))
    assert not busy.seats.filter(status=Seat.Status.HUMAN, game__status="playing").exists()


def overrun(what, league):
    """The season then closes the round and deals the next."""
    first = league.rounds.get()
    league.rounds.update(closes_at=timezone.now())
    League.objects.filter(pk=league.pk).update(due_at=timezone.now())
    line = measured(what, rounds.sweep_seasons)
    assert set(first.fixtures.values_list("game__ending", flat=True)) == {Game.Ending.PLAYED}
    assert len(season.live_games(league)) == first.fixtures.count()
    return line


def large_seasons():
    path = Path(settings.DATA_DIR) / "roster.csv"
    path.write_text("".join(f"Member {n},member{n}@example.org\n" for n in range(PLAYERS)))
    arguments = ["antidote", "--roster", path, "--format", "swiss", "--rounds", ROUNDS]
    yield measured(
        f"`newleague` for {PLAYERS} new accounts, with its first Swiss round",
        lambda: call_command("newleague", *arguments, stdout=StringIO(), stderr=StringIO()),
    )
    swiss = League.objects.get()
    people = [entrant.user for entrant in swiss.entrants.order_by("pk")]
    League.objects.update(stored_plan=swiss.stored_plan | {"renews": True})
    for number in range(1, ROUNDS + 1):
        for game in season.live_games(swiss):
            season.declare(game)
        line = measured(f"Closing Swiss round {number} of {ROUNDS}, and going on", season.sweep)
        if number >= ROUNDS - 1:
            yield line
    sequel = swiss.sequels.get()
    for user in people:
        sequel.entrants.create(user=user)
    yield measured("Starting the next season", lambda: rounds.start_now(sequel.pk, people[0]))
    yield measured("Cancelling it", lambda: lifecycle.cancel(sequel.pk, people[0]))

    plan = {"rounds": 2, "overrun": Overrun.BOTS, "group": swiss.group}
    duels = season.start_season(people[: 2 * DUELS], "labmayhem", format=Format.SWISS, **plan)
    yield overrun(f"Bots play out {DUELS} Lab Mayhem duels", duels)
    league = season.open_season(people, table_size=4, **plan)
    yield measured(f"Dealing {PLAYERS // 4} tables", lambda: rounds.start_now(league.pk, people[0]))
    yield overrun(f"Bots play out {PLAYERS // 4} Antidote tables, and the next are dealt", league)

    Notice.objects.exclude(kind=Notice.Kind.LEAGUE).update(routed=True)
    yield measured("Routing those seasons' mail", lambda: list(iter(routing.route, 0)))
    group = swiss.group
    yield measured(
        "Deleting their group", lambda: playgroups.delete(group.pk, people[0], group.name)
    )
    assert not Playgroup.objects.exists()

    group, count = playgroups.found(people[0], "Newcomers"), invitations.MOST_SENT_A_DAY
    guests = roster.read_roster("".join(f"guest{n}@example.org\n" for n in range(count))).people
    yield measured(f"Inviting {count}", lambda: invitations.invite(group.pk, people[0], guests))
    assert group.invitations.count() == count


def on_sqlite():
    for part in (long_messages, ratings, busy_player, large_seasons):
        yield from part()


def run():
    if connection.vendor == "sqlite":
        return on_sqlite()
    env = {name: value for name, value in os.environ.items() if name != "TEST_DATABASE_URL"}
    command = [sys.executable, "-m", "tests.benchmarks", "--one", "write_lock"]
    subprocess.run(command, env=env, check=True)
    return []
