"""Ends a game, however it comes about, and tells everyone the result."""

from games.engine.names import who, with_names
from games.engine.placing import places_after_leaving
from games.engine.refusals import listed
from games.engine.rules import Result
from games.models import Game, NewResult, Notice, Seat
from games.play.clocks import timing
from games.play.locked import LockedGame
from games.play.wakeups import wake

NUDGE, RATE = "leagues.results", "leagues.ratings"  # the duties that read a `NewResult`


def end(table: LockedGame, ending: Game.Ending, summary: str, result: Result | None = None) -> None:
    """Also replaces the result of a game that is already over. With no result nobody places."""
    game = table.game
    game.pause, game.paused_at = "", None
    for seat in table.seats:
        timing.close_decision(table, seat)
        seat.place = result.places[seat.number] if result else None
        seat.score = result.scores[seat.number] if result else None
    game.status, game.ending, game.summary = Game.Status.OVER, ending, summary
    game.ended_at = game.ended_at or table.now
    table.withdraw_invitations()
    table.result_changed = True
    table.announce(f"Game over. {summary}")
    text = f"Game over. {with_names(summary, table.mentions)}"
    for user in (*(seat.user for seat in table.seats if seat.user), None):
        table.tell(user, Notice.Kind.OVER, f"Game over. {summary}", text if user else "")


def end_as_played(table: LockedGame, result: Result) -> None:
    """Whoever left is placed last, however well the bot did with their cards."""
    gone = [seat.number for seat in table.seats if seat.status in Seat.GONE]
    if not gone:
        end(table, Game.Ending.PLAYED, result.summary, result)
        return
    places = places_after_leaving(result, gone)
    first = listed([who(n) for n, place in enumerate(places) if place == 1])
    summary = (
        f"{result.summary} Placed last for leaving: {listed([who(n) for n in gone])}."
        f" First place goes to {first}."
    )
    end(table, Game.Ending.PLAYED, summary, Result(summary, places, result.scores, result.teams))


def post_result(game: Game) -> None:
    """Only inserts rows: a worker that holds the season's lock may be waiting for this game."""
    NewResult.objects.create(game=game, job=NewResult.Job.RATINGS)
    wake(RATE)
    if game.group_id:
        NewResult.objects.create(game=game, job=NewResult.Job.SEASON)
        wake(NUDGE)
