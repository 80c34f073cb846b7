"""Players and tables for tests, made and played through the real services."""

from accounts.addresses import account_for
from games.engine.dice import Dice
from games.engine.parsing.hints import typeable
from games.models import Game
from games.play import matches, moves, projection
from games.play.lobby import lobbies

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Esme", "Finn", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lena"]


def player(name="Ada", **fields):
    user = account_for(f"{name.lower()}@example.org", name=name, vouched=True)
    for field, value in ({"is_introduced": True} | fields).items():
        setattr(user, field, value)
    user.save()
    return user


def players(count):
    return [player(NAMES[n] if n < len(NAMES) else f"Player{n}") for n in range(count)]


def start(people=3, *, bots=0, rules="antidote", group=None, **terms):
    """A game in play, hosted by its first player. `people` is a count or a list of users."""
    people = players(people) if isinstance(people, int) else people
    terms = lobbies.Terms(rules=rules, capacity=len(people) + bots, **terms)
    return lobbies.start_at_once(terms, [*people, *[None] * bots], host=people[0], group=group)


def seen_by(game, user):
    return projection.position(Game.objects.get(pk=game.pk), user)


def waiting(game):
    """The users whom the game waits for."""
    return [seat.user for seat in projection.seats_of(game) if seat.decision]


def play(game, user, *orders):
    return moves.submit(game.pk, user, orders, seen_by(game, user).prompt_id)


def good_move(game, user):
    """What the bot would type in this player's place."""
    game = Game.objects.get(pk=game.pk)
    seats = projection.seats_of(game)
    match = matches.open_match(game, matches.seat_names(seats))
    seat = next(seat.number for seat in seats if seat.user == user)
    dice = Dice(f"test:{game.move_count}")
    return typeable(match.prompt(seat), match.rules.bot(match.view(seat), match.prompt(seat), dice))


def play_to_the_end(game):
    while asked := waiting(game):
        play(game, asked[0], good_move(game, asked[0]))
    game.refresh_from_db()
    return game


def log_of(game, user=None):
    return "\n".join(line.text for line in projection.log(seen_by(game, user), most=10_000))
