"""Finding people and games from the shell, and changing a name or a lost address."""

import pytest
from django.core import mail
from django.core.management import CommandError
from django.urls import reverse

from accounts.addresses import find_account
from games.models import AuditEntry
from tests.inbound.post_room import Turn, deliver, last_text_for, mail_for
from tests.support import mail_client
from tests.support.moderators import staff
from tests.support.tables import log_of, player, players, start
from tests.support.worker import work
from tests.turnpost.test_backup import run

pytestmark = pytest.mark.django_db

WHY = ("--reason", "Asked for.")


def test_a_new_address_gets_the_turn_and_everyone_concerned_is_told(clock):
    turn = Turn()
    user, old = turn.player, turn.player.email
    others = [each for each in players(3) if each != user]
    mail.outbox.clear()
    run("moderate", old, "readdress", "--address", "New@example.net", *WHY)
    work()
    assert "has moved your account" in last_text_for(user)
    assert (find_account(old), find_account("new@example.net")) == (None, user)
    for text in (log_of(turn.game), *map(last_text_for, others)):
        assert f"The operator changed the mail address of {user.name}" in text
        assert "example.net" not in text
    assert AuditEntry.objects.get().action == "readdress"

    user.refresh_from_db()
    fresh = next(each for each in mail_for(user) if turn.game.name in each["Subject"])
    deliver(turn.reply(sender=old))
    assert turn.moves_played == 0
    deliver(mail_client.reply(fresh, turn.move))
    assert turn.moves_played == 1


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("ada readdress --address ben@example.org", "another account"),
        ("ada readdress --address nonsense", "not an email address"),
        ("ada readdress", "with --address"),
        ("ada readdress --address a@example.net --as mo@example.org", "at a table with Ada"),
        ("ada readdress --address a@example.net --as ben@example.org", "Only the site's staff"),
        ("sue readdress --address a@example.net --as mo@example.org", "Only a superuser"),
        ("ada rename --address a@example.net", "takes no --address"),
        (f"ada rename --name {'a' * 41}", "1 to 40"),
    ],
)
def test_what_is_refused_changes_nothing(arguments, says):
    start([*players(2), staff()])
    staff("Sue")
    who, *rest = arguments.split()
    with pytest.raises(CommandError, match=says):
        run("moderate", f"{who}@example.org", *rest, *WHY)
    assert not AuditEntry.objects.exists()
    assert not mail.outbox


def test_the_console_does_both_and_the_shell_lists_the_result(client):
    game, ada = start(2), player()
    client.force_login(staff())
    page = client.get(reverse("moderation_person", args=[ada.pk])).text
    for route, fields in [("rename", {"name": "Adele"}), ("address", {"address": "a@example.net"})]:
        assert (url := reverse(f"moderation_{route}", args=[ada.pk])) in page
        assert client.post(url, fields | {"reason": "Asked for."}).status_code == 302
    assert run("listpeople", "ada@") == "Adele <a@example.net>  playing 1\n"
    assert run("listpeople").splitlines()[-1] == "Mo <mo@example.org>  playing 0, staff"
    assert run("listgames", "adele").startswith(f"{game.pk}  playing")
    assert run("listgames", "--show", "over") == "No game was found.\n"
