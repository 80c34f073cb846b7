from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.audit import audit_log
from games.notices.bounces import suppressions
from games.notices.models import Suppression
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.notices.post import first_turn, mail_to, text_of
from tests.support import tables
from tests.support.moderators import staff

pytestmark = pytest.mark.django_db


def unsuppress(target, *options):
    call_command("moderate", target, "unsuppress", *options, stdout=(out := StringIO()))
    return out.getvalue()


def stop(user, reason=Suppression.Reason.BOUNCE):
    suppressions.suppress(user.email, reason)
    return user


def test_staff_lift_one_in_the_console_and_the_waiting_turn_is_mailed(client):
    user = stop(first_turn()[1])
    assert mail_to(user) == []
    client.force_login(staff())
    link = "/moderation/mail/unsuppress?address=" + user.email.replace("@", "%40")
    assert link in client.get("/moderation/mail").text
    assert f'value="{user.email}"' in client.get(link).text
    page = client.post(link, {"address": user.email, "reason": "It is back."}, follow=True)
    assert f"Mail to {user.email} is on again." in page.text
    assert sum("Your hand" in text_of(mail) for mail in mail_to(user)) == 1
    line = audit_log.lines(audit_log.entries())[0]
    assert (line.deed, line.reason) == (f"started mail to {user.name} again", "It is back.")


def test_lifting_all_leaves_those_who_complained():
    ada, ben, cleo = tables.players(3)
    for user, reason in ((ada, "bounce"), (ben, "bounce"), (cleo, "complaint")):
        stop(user, Suppression.Reason(reason))
    assert "2 addresses. It stays stopped for 1" in unsuppress("all", "--reason", "An outage.")
    assert Suppression.objects.get().user == cleo
    unsuppress(cleo.email.upper(), "--reason", "She asked.")
    assert not Suppression.objects.exists()
    assert audit_log.entries().filter(action="unsuppress").count() == 3


def test_an_invitation_that_was_not_mailed_goes_out():
    host, guest = tables.players(2)
    stop(guest)
    game = lobbies.create_table(host, lobbies.Terms(rules="antidote", capacity=3))
    with locked_game(game.pk) as table:
        invitations.invite(table, host, guest.email)
    assert mail_to(guest) == []
    unsuppress(guest.email, "--reason", "An outage.")
    assert len(mail_to(guest)) == 1


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["ada@example.org"], "Give a reason"),
        (["ben@example.org", "--reason", "Why"], "is not stopped"),
        (["all", "--reason", "Why", "--as", "ben@example.org"], "Only the site's staff"),
    ],
)
def test_a_refusal_lifts_nothing(arguments, why):
    stop(tables.players(2)[0])
    with pytest.raises(CommandError, match=why):
        unsuppress(*arguments)
    assert Suppression.objects.count() == 1
