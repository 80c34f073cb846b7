"""People who never open the site start a table, enter a season, play and read the standings."""

import pytest

from accounts.addresses import account_for, find_account
from games.leagues.groups import invitations, playgroups
from games.leagues.groups.roster import Person
from games.leagues.seasons import lifecycle
from games.leagues.seasons.plan import Plan
from games.play.lobby.lobbies import Terms
from tests.inbound.post_room import deliver, newest_first
from tests.journeys.mail_players import asks_for_a_move, words_of
from tests.support import mail_client
from tests.support.worker import work

pytestmark = pytest.mark.django_db


class Player:
    """Knows nothing but their inbox."""

    def __init__(self, address):
        self.address = address

    def newest(self, words=""):
        inbox = newest_first(find_account(self.address))
        return next(mail for mail in inbox if words in words_of(mail))

    def writes(self, words, *, to="", style="gmail"):
        deliver(mail_client.reply(self.newest(to), words, style))
        return words_of(self.newest())

    def taps(self, start):
        mail = self.newest()
        tap = next(tap for tap in mail_client.taps(mail) if tap.command.startswith(start))
        deliver(mail_client.tapped(mail, tap))


def play_out(players):
    for _ in range(200):
        asked = [player for player in players if asks_for_a_move(player.newest())]
        if not asked:
            return
        asked[0].taps("discard")
    raise AssertionError("The game never ends.")


def test_a_club_lives_in_its_inboxes(clock):
    account_for("Ada <ada@example.org>", vouched=True)
    ada, ben = players = Player("ada@example.org"), Player("ben@example.org")

    asked = "Hello!\n\nnew antidote with Ben Okri <ben@example.org>, 1 round, 24h\n\nThanks, Ada"
    deliver(mail_client.compose(ada.address, "play@turnpost.test", asked, subject="Hi"))
    assert find_account(ben.address) is None
    ada.taps("confirm")
    assert "Ada invites you" in words_of(ben.newest())
    ben.writes("Yes, gladly!\nzone Lisbon", style="iphone")
    play_out(players)
    assert all("Ben Okri" in words_of(player.newest("Game over")) for player in players)

    # Only the organiser, who does not play, uses the site.
    organiser = account_for("olga@example.org", vouched=True)
    group = playgroups.found(organiser, "Thursday club")
    invitations.invite(group.pk, organiser, [Person(1, "", p.address) for p in players])
    work()
    for player in players:
        assert "You have joined “Thursday club”" in player.writes("yes", to="playgroup")
    terms = Terms(rules="antidote", capacity=0, name="Winter", options={"rounds": "1"})
    season = lifecycle.open_season(group.pk, organiser, terms, Plan(table_size=2, rounds=1))
    clock.run(hours=1)
    assert "You are in “Winter”" in ada.writes("Yes, I'm in", to="starting a season")
    assert "You are in “Winter”" in ben.writes("join", to="starting a season", style="outlook")

    clock.run_to(season.starts_at)
    for player in players:
        player.writes("status", to="Your hand")
    play_out(players)
    standings = ben.writes("standings")
    assert "The standings of “Winter”" in standings
    assert all(f". {name}: " in standings for name in ("Ada", "Ben Okri"))
    assert standings.partition("~ Turnpost mail ~")[2].count(" of 1") == 2  # past the preview
