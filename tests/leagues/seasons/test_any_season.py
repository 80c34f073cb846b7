"""Whatever happens to its players and games, a season ends, and all accounts of it agree."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import entries
from games.leagues.seasons.plan import Format, Overrun
from games.leagues.seasons.record import Record
from games.models import Game
from tests.leagues.accounts_agree import check_accounts_agree
from tests.leagues.season import (
    declare,
    fresh,
    group_of,
    live_games,
    news_for,
    start_season,
    sweep,
    table_of,
    void,
)
from tests.support.tables import players


def upset(league, people, lot):
    someone = lot.choice(people)
    with suppress(Refusal):
        lot.choice([entries.enter, entries.enter, entries.withdraw])(league.pk, someone)
    if lot.random() < 0.3:
        someone.suspended_until = timezone.now() + timedelta(days=1)
        someone.save()
    if lot.random() < 0.3 and (over := Game.objects.exclude(ending="").order_by("fixture")):
        void(lot.choice(over))
    for game in live_games(league):
        if lot.random() < 0.8:
            declare(game, [lot.randint(1, 2) for _ in range(game.capacity)])


@pytest.mark.parametrize("seed", range(12))
def test_a_troubled_season_still_ends(clock, client, seed):
    lot, format = Random(seed), list(Format)[seed % len(Format)]
    people = players(lot.randint(3, 6 if format.legs else 8))
    league = start_season(
        people[:-1],
        group=group_of(people, is_open=True),
        format=format,
        table_size=lot.choice([2, 3, 4, 8]) if format == Format.TABLES else 2,
        knockout=lot.choice([0, 2, 4, 8]),
        divisions=lot.randint(1, 3),
        overrun=lot.choice([Overrun.DRAW, Overrun.SLOWEST]),
        renews=True,
    )
    for _ in range(15):
        if fresh(league).status == League.Status.RUNNING:
            upset(league, people, lot)
            clock.skip(days=29 if live_games(league) else 0)
            sweep()
    record = Record(fresh(league))
    assert record.league.status == League.Status.FINISHED
    drawn = [(outcome.round, player) for outcome in record.outcomes for player in outcome.players]
    assert len(drawn) == len(set(drawn))
    met = [frozenset(o.players) for o in record.outcomes if o.game and not o.knockout]
    assert format == Format.TABLES or all(met.count(pair) <= (format.legs or 1) for pair in met)
    for page in ("", "/rounds", "/crosstable", "/standings.csv"):
        assert client.get(league.get_absolute_url() + page).status_code == 200
    sequel = league.sequels.get()
    for user in people:
        user.suspended_until = None
        user.save()
        entries.enter(sequel.pk, user)
    check_accounts_agree(league)
    games = list(Game.objects.order_by("fixture"))
    for game in (*lot.sample(games, min(len(games), 1)), *games[-1:]):
        if lot.random() < 0.5:
            void(game)
        else:
            declare(game, lot.sample(range(1, game.capacity + 1), game.capacity))
        sweep()
        check_accounts_agree(league)
    earned = {row.user_id: row.next_division for row in table_of(league) if not row.withdrawn}
    clock.skip(days=4)
    sweep()
    assert live_games(sequel)
    for user, row in ((u, r) for u in people for r in table_of(sequel) if r.user_id == u.pk):
        if row.division < earned.get(user.pk, 0):
            assert f"division {earned[user.pk]}" in news_for(user)[-1].text
