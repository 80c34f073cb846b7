"""The duties that run seasons and keep ratings."""

from games.duties import duty
from games.leagues import new_results, ratings
from games.leagues.seasons import rounds
from games.play import endings

duty(endings.NUDGE, new_results.nudge_seasons, has_work=new_results.any_for_seasons)
duty(new_results.ADVANCE, rounds.sweep_seasons, has_work=rounds.any_due)
duty(endings.RATE, ratings.rate_new_results, has_work=ratings.any_to_rate, every=5)
