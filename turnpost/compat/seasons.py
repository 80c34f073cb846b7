"""Starting a season and dealing its first round in one transaction, which is now several."""

from games.leagues.models import League
from games.leagues.seasons import dealing, rounds


def begin(league: League) -> None:
    rounds.draw_first_round(league)
    first = league.rounds.get()
    while dealing.deal_one(league, first):
        pass
