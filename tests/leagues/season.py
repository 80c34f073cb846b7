"""Groups and seasons for tests, made and run through the real services."""

from games.engine.dice import Dice
from games.engine.rules import Result
from games.leagues.groups import playgroups
from games.leagues.models import League
from games.leagues.seasons import entries, lifecycle, published, rounds
from games.leagues.seasons.plan import Plan
from games.leagues.seasons.record import Record
from games.models import Game, Notice
from games.play import endings, moves
from games.play.clocks.arithmetic import Clock
from games.play.lobby.lobbies import Terms
from games.play.matches import in_epoch
from games.play.transaction import locked_game
from tests.support import tables
from tests.support.worker import DUTIES

UNHURRIED = Clock(limit=60 * 86400)


def group_of(people, **settings):
    group = playgroups.found(people[0], "Thursday club", **settings)
    for user in people[1:]:
        playgroups.join(group.pk, user, group.join_code)
    return group


def open_season(people, rules="antidote", *, group=None, ends_at=None, terms=None, **plan):
    people = tables.players(people) if isinstance(people, int) else people
    group = group or group_of(people)
    terms = Terms(rules=rules, capacity=0, name="Winter", **{"clock": UNHURRIED} | (terms or {}))
    league = lifecycle.open_season(group.pk, people[0], terms, Plan(**plan), ends_at=ends_at)
    for user in people:
        entries.enter(league.pk, user)
    return league


def start_season(people, rules="antidote", **settings):
    league = open_season(people, rules, **settings)
    rounds.start_now(league.pk, league.organiser)
    return fresh(league)


def fresh(league):
    return League.objects.get(pk=league.pk)


def sweep():
    """The duties of leagues alone, which spares rendering every mail."""
    duties = [duty for name, duty in DUTIES.items() if name.startswith("leagues.")]
    while sum(duty.work() for duty in duties if duty.has_work()):
        pass
    assert not League.objects.exclude(fault="").exists()


def live_games(league):
    games = Game.objects.filter(fixture__round__league=league, status=Game.Status.PLAYING)
    return list(games.order_by("fixture"))


def people_at(game):
    return [seat.user for seat in game.seats.all()]


def game_of(league, user):
    return next(game for game in live_games(league) if user in people_at(game))


def declare(game, places=None):
    """Ends a game without playing it. Left to itself, the earlier account wins."""
    ids = [user.pk if user else 10**9 for user in people_at(game)]
    places = places or [1 + sorted(ids).index(pk) for pk in ids]
    with locked_game(game.pk) as table:
        result = Result("Declared.", tuple(places), (0,) * len(places))
        endings.end(table, Game.Ending.ADJUDICATED, result.summary, result)


def play_out(game):
    """Each player makes the bot's move as their own, many to a transaction to save time."""
    while game.status == Game.Status.PLAYING:
        with locked_game(game.pk) as table:
            game, match = table.game, table.match
            while not match.result and (seat := table.seats[match.waiting[0]]).is_human:
                prompt = match.prompt(seat.number)
                dice = Dice(f"test:{game.move_count}")
                order = match.rules.bot(match.view(seat.number), prompt, dice)
                moves.play(table, seat, [order], in_epoch(game, prompt.id))


def void(game):
    with locked_game(game.pk) as table:
        endings.end(table, Game.Ending.VOID, "Void.")


def finish_round(league, finish=declare):
    for game in live_games(league):
        finish(game)
    sweep()


def finish_season(league, finish=declare):
    sweep()  # a withdrawal may have ended the round's last game
    while fresh(league).status == League.Status.RUNNING:
        assert live_games(league), "The season has stalled."
        finish_round(league, finish)
    return fresh(league)


def table_of(league):
    return published.standings_of(fresh(league)).rows


def points_of(league):
    return {row.player: row.points for row in table_of(league)}


def meetings(league):
    record = Record(fresh(league))
    return [sorted(record.names[p] for p in o.players) for o in record.outcomes if o.game]


def news_for(user):
    return list(Notice.objects.filter(user=user, kind=Notice.Kind.LEAGUE).order_by("pk"))
