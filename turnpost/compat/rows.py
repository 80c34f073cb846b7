"""Loading a game and its seats, which their managers now do."""

from games.models import Game, Seat


def find_game(game_id: str, *, lock: str = "") -> Game | None:
    return Game.objects.find(game_id, lock=lock)


def seats_of(game: Game) -> list[Seat]:
    return Seat.objects.at(game)


def seats_in_step(game: Game) -> list[Seat]:
    return Seat.objects.in_step_with(game)
