"""All that a game's tests need: the contract, and ways to play the game with no site."""

from games.engine.boards.rendering import as_text
from games.engine.chance import play_at_random, random_command
from games.engine.events import Event
from games.engine.match import Match, Played
from games.engine.refusals import Stale
from games.engine.simulation import play_out, simulate
from games.engine.testing.contract import SERVICE_VERBS, check_contract
from games.engine.testing.two_worlds import Breach, check_mentions, check_two_worlds, other_world

__all__ = [
    "SERVICE_VERBS",
    "Breach",
    "Event",
    "Match",
    "Played",
    "Stale",
    "as_text",
    "check_contract",
    "check_mentions",
    "check_two_worlds",
    "other_world",
    "play_at_random",
    "play_out",
    "random_command",
    "simulate",
]
