"""Stores a small site as this version leaves it: `python -m tests.stored_sites.make NAME`.

Do it once for each release that changes a stored format. Never remake or delete an older one.
"""

import sys
import tempfile
from pathlib import Path

from tests.support.site import Site

FILL = """
from django.core.management import call_command
from games.moderation import reports, sanctions
from games.play.commands.messages import obey
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from games.rules import rules_named
from tests.support.tables import good_move, play, play_to_the_end, players, start, waiting
from tests.support.worker import work
people, short = players(4), {"rounds": "1"}
play_to_the_end(start(people[:2], options=short))
antidote, duel = start(people[:3], bots=1, options=short), start(people[:2], rules="labmayhem")
for game, moves in [(antidote, 25), (duel, 45)]:
    for _ in range(moves):
        play(game, user := waiting(game)[0], good_move(game, user))
    obey(game.pk, people[0], ["say Good luck"], "")
obey(antidote.pk, people[1], ["standing worthless"], "")
reports.file(people[1], duel.chat.get(), "spam", "Luck has nothing to do with it.")
sanctions.impose(None, people[0], "warning", "Fewer good wishes, please.")
lobby = lobbies.create_table(people[2], lobbies.Terms(rules="antidote", capacity=3))
with locked_game(lobby.pk) as table:
    invitations.invite(table, people[2], "guest@example.org")
decks = rules_named("labmayhem").decks
card_set = people[0].card_sets.create(rules="labmayhem", name="Ours", text=decks.standard_set())
name, text = next(iter(decks.ready_decks(card_set.text, {"format": "constructed"}).items()))
people[0].decks.create(rules="labmayhem", name=name, text=text, card_set=card_set)
open("roster.csv", "w").write("".join(f"{user.name},{user.email}\\n" for user in people))
call_command("newleague", "antidote", "--roster=roster.csv", "--rounds=1", "--option=rounds=1")
work()
"""

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, REPLY_ADDRESS="play@turnpost.test") as site,
    ):
        site.run("migrate")
        site.run("shell", "-c", FILL)
        site.run("backup", Path(__file__).resolve().parent / f"{sys.argv[1]}.zip")
