"""Run as a program beside real workers: it plays a season's part, and they do all the rest.

It prints the final's id, its winner, its higher seed, and who withdrew.
"""

# ruff: noqa: E402

import json

import django

django.setup()

from games.leagues.models import League
from games.leagues.seasons import entries
from games.leagues.seasons.plan import Format
from tests.leagues import season
from tests.support.servers import wait_for


def games_of_round(league, number):
    wait_for(league.rounds.filter(number=number).exists, f"round {number}", seconds=120)
    undealt = league.rounds.get(number=number).fixtures.filter(kind="game", game=None)
    wait_for(lambda: not undealt.exists(), f"the tables of round {number}", seconds=120)
    return season.live_games(league)


def main():
    league = season.open_season(5, format=Format.SWISS, rounds=1, knockout=4)
    League.objects.update(starts_at=league.created_at, due_at=league.created_at)
    for game in games_of_round(league, 1):
        season.declare(game)
    forfeited, played = games_of_round(league, 2)
    leaver = season.people_at(forfeited)[0]
    entries.withdraw(league.pk, leaver)
    season.declare(played)
    (final,) = games_of_round(league, 3)
    higher_seed, lower_seed = season.people_at(final)
    season.declare(final, [2, 1])
    print(json.dumps([final.pk, lower_seed.name, higher_seed.name, leaver.name]))


if __name__ == "__main__":
    main()
