"""Seasons by mail: the call, standings, a deck and withdrawing."""

import pytest

from accounts.addresses import find_account
from games.leagues.groups import invitations
from games.leagues.groups.roster import Person
from games.leagues.seasons import lifecycle
from games.leagues.seasons.plan import Plan
from games.play.commands.messages import obey, obey_without_a_game
from games.play.lobby.lobbies import Terms
from tests.inbound.post_room import deliver, last_text_for, mail_for
from tests.leagues.season import game_of, group_of, open_season, start_season
from tests.support import mail_client, tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db


def call(group, organiser, name, rules="antidote"):
    terms = Terms(rules=rules, capacity=0, name=name)
    league = lifecycle.open_season(group.pk, organiser, terms, Plan())
    work()
    return league


def test_yes_enters_the_season_whose_call_it_answers(clock):
    ada, ben = people = tables.players(2)
    group = group_of(people)
    winter, spring = call(group, ada, "Winter"), call(group, ada, "Spring")
    winters_call = next(mail for mail in mail_for(ben) if "Winter" in mail["Subject"])
    deliver(mail_client.reply(winters_call, "Yes, I'm in"))
    assert "You are in “Winter”" in last_text_for(ben)
    assert [s.entrants.filter(user=ben).count() for s in (winter, spring)] == [1, 0]
    deliver(mail_client.reply(mail_for(ben)[-1], "withdraw"))
    assert not winter.entrants.filter(user=ben).exists()


def test_yes_to_another_mail_enters_nobody_and_a_doubt_is_asked(clock):
    ada, ben = people = tables.players(2)
    group = group_of(people)
    winter = call(group, ada, "Winter")
    assert "send “enter Winter”" in str(obey_without_a_game(ben, ["yes"]))
    call(group, ada, "Spring")
    assert "Which season?" in str(obey_without_a_game(ben, ["join"]))
    assert not winter.entrants.filter(user=ben).exists()
    assert "You are in “Winter”" in str(obey_without_a_game(ben, ["enter the winter"]))


def test_a_newcomer_joins_a_group_and_its_season_by_a_reply(clock):
    league = open_season(2)
    invitations.invite(league.group_id, league.organiser, [Person(1, "Zoë", "z@example.org")])
    work()
    deliver(mail_client.reply(mail_for(find_account("z@example.org"))[-1], "Yes please!"))
    assert league.entrants.filter(user__name="Zoë").exists()


def test_a_deck_is_chosen_for_the_season():
    league = open_season(2, "labmayhem")
    user = league.organiser
    offered = str(obey_without_a_game(user, ["deck Nonesuch"])).split("“deck ")[1].split("”")[0]
    assert not obey_without_a_game(user, [f"deck {offered.lower()}"]).refused
    assert league.entrants.get(user=user).deck_name == offered


def test_withdrawing_from_a_running_season_is_confirmed_first():
    league = start_season(4)
    user = league.organiser
    game = game_of(league, user)
    asked = str(obey(game.pk, user, ["withdraw"], ""))
    assert "forfeits" in asked
    assert league.entrants.get(user=user).withdrawn_at is None
    obey(game.pk, user, [asked.rpartition("“")[2].partition("”")[0]], "")
    (own,) = (
        row for row in str(obey(game.pk, user, ["standings"], "")).splitlines() if user.name in row
    )
    assert own.endswith("withdrawn")


def test_an_outsider_gets_nothing_of_a_season_even_by_its_id():
    league, zed = open_season(2), tables.player("Zed")
    lines = [f"standings {league.pk}", f"enter {league.pk}", "join"]
    answer = obey_without_a_game(zed, lines, topic=league.get_absolute_url())
    assert (str(answer).count("You have no season"), league.entrants.count()) == (3, 2)
