"""A notice made of several goes every way that any of them was chosen for."""

import pytest

from games.models import Playgroup
from games.notices.http import webhooks
from games.notices.models import Webhook
from games.notices.preferences import Ways
from games.play.commands import messages
from games.play.transaction import locked_game
from tests.notices.post import choose, first_turn, forget_mail, mail_to, text_of
from tests.support import tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db

NO_WAY = Ways("off", inbox=False, push=False, webhook=False)


def tell_with_a_turn(game, user, kind):
    with locked_game(game.pk) as table:
        table.tell(user, kind, "Something happened", "Here is the news.")
        table.tell(user, "turn", "Your turn", decision=table.seat_of(user).decision)


@pytest.mark.parametrize("turn", ["off", "digest"])
@pytest.mark.parametrize("kind", ["table", "timeout", "moderation"])
def test_news_wanted_at_once_is_mailed_at_once(clock, kind, turn):
    game, user = first_turn()
    forget_mail()
    choose(user, turn=Ways(turn))
    tell_with_a_turn(game, user, kind)
    [mail] = mail_to(user)
    assert "Here is the news." in text_of(mail)


def test_it_takes_no_way_that_none_of_its_parts_takes(clock, receiver):
    game, user = first_turn()
    forget_mail()
    webhooks.add(user, receiver.url)
    choose(user, turn=NO_WAY, table=Ways("off", push=False, webhook=False))
    tell_with_a_turn(game, user, "table")
    assert (mail_to(user), receiver.posts) == ([], [])
    assert user.notices.latest("pk").read_at is None


def test_a_webhook_gets_the_part_that_it_was_chosen_for(clock, receiver):
    game, user = first_turn()
    forget_mail()
    webhooks.add(user, receiver.url)
    choose(user, turn=NO_WAY)
    tell_with_a_turn(game, user, "timeout")
    work()
    assert [(s["kind"], s["headline"]) for s in receiver.json] == [
        ("timeout", "Something happened")
    ]


def test_news_is_still_posted_when_the_turn_that_carried_it_has_passed(clock, receiver):
    game, user = first_turn()
    forget_mail()
    webhooks.add(user, receiver.url)
    tell_with_a_turn(game, user, "timeout")
    tables.play(game, user, tables.good_move(game, user))
    work()
    assert receiver.json[0]["kind"] == "timeout"


@pytest.mark.parametrize(
    ("muted", "heard"), [([], ["turn"]), (["turn"], ["table"]), (["turn", "table"], [])]
)
def test_a_group_hears_once_that_a_game_begins_unless_every_part_is_muted(receiver, muted, heard):
    group = Playgroup.objects.create(name="Club")
    webhooks.add(group, receiver.url)
    Webhook.objects.update(muted_kinds=muted)
    first_turn(group=group)
    work()
    assert [sent["kind"] for sent in receiver.json] == heard


def test_a_resume_is_mailed_to_a_player_whose_turns_are_not(clock):
    game, user = first_turn(2)
    [other] = [seat.user for seat in game.seats.exclude(user=user)]
    choose(user, turn=Ways("off"))
    for player in (user, other):
        messages.obey(game.pk, player, ["pause"], "")
    forget_mail()
    messages.obey(game.pk, other, ["resume"], "")
    [mail] = mail_to(user)
    assert f"{other.name} resumes the game" in text_of(mail)
