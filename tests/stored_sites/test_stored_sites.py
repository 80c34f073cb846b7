"""Sites that earlier versions stored must open whole, on either database, and play to their end."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.support.site import Site

STORED = sorted(Path(__file__).parent.glob("*.zip"))

FINISH = """
import json
from games.inbound.arrivals import Envelope, receive
from games.leagues.models import League
from games.models import Deck, Game
from games.notices.models import ReplyToken
from games.rules import rules_named
from tests.support import mail_client
from tests.support.tables import good_move, play_to_the_end, seen_by, waiting
from tests.support.worker import work

live, replies = list(Game.objects.filter(status="playing")), 0
for game in live:
    user = waiting(game)[0]
    stored = ReplyToken.objects.get(user=user, game=game, prompt_id=seen_by(game, user).prompt_id)
    to, before = f"play+{stored.token}@turnpost.test", game.moves.count()
    raw = mail_client.compose(user.email, to, good_move(game, user)).as_bytes()
    receive(raw, Envelope("pipe", None, "", len(raw)))
    work()
    replies += game.moves.count() > before
    play_to_the_end(game)
work()
for deck in Deck.objects.all():
    rules_named(deck.rules).decks.check_deck(deck.text, deck.card_set.text, deck.options)
print(json.dumps({
    "live": sorted({game.rules for game in live}),
    "unanswered": len(live) - replies,
    "endings": sorted({game.ending for game in Game.objects.exclude(status="lobby")}),
    "open_rounds": League.objects.filter(rounds__closed_at=None).count(),
}))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_a_stored_site_opens_takes_replies_and_finishes(stored, database, tmp_path, request):
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else ""
    with Site(tmp_path, DATABASE_URL=url, REPLY_ADDRESS="play@turnpost.test") as site:
        site.run("restore", stored)
        assert "live games open" in site.run("checkgames").stdout
        assert json.loads(site.run("shell", "-v0", "-c", FINISH).stdout) == {
            "live": ["antidote", "labmayhem"],
            "unanswered": 0,
            "endings": ["played"],
            "open_rounds": 0,
        }


def test_an_older_backup_is_upgraded_into_a_running_site(tmp_path, postgres):
    with (
        Site(tmp_path / "old") as old,
        Site(tmp_path / "new", DATABASE_URL=postgres.new_database()) as new,
    ):
        old.run("migrate")
        game_id = old.run("newgame", "antidote", "a@example.org", "--bots=2").stdout.split("/")[-1]
        old.run("migrate", "sessions", "zero")
        old.run("backup", tmp_path / "old.zip")
        new.serve()
        new.run("restore", tmp_path / "old.zip")
        new.run("backup", tmp_path / "new.zip")
        new.wait_until_healthy()
    with zipfile.ZipFile(tmp_path / "new.zip") as zipped:
        assert json.loads(zipped.read("tables/games_game.jsonl"))[0] == game_id.strip()
        assert "django_session" in json.loads(zipped.read("manifest.json"))["tables"]
