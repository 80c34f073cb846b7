"""What players hear after a restore."""

import pytest
from django.core import mail

from games.upkeep import restores
from tests.inbound.post_room import Turn, deliver, last_text_for, mail_for
from tests.support import mail_client
from tests.support.tables import log_of, players
from tests.support.worker import work
from tests.turnpost.test_backup import run

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_table_is_told_what_was_undone_and_its_fresh_turn_mail_plays(tmp_path):
    turn = Turn()
    run("backup", tmp_path / "site.zip")
    deliver(turn.reply())
    assert turn.moves_played == 1
    assert "as soon as it runs: 1." in run("restore", tmp_path / "site.zip")
    note = (tmp_path / "restored.json").read_bytes()
    mail.outbox.clear()
    work()
    assert turn.moves_played == 0
    for user in players(3):
        assert len(mail_for(user)) == 1
        assert "is undone, which takes the last" in last_text_for(user)

    (tmp_path / "restored.json").write_bytes(note)  # as if the worker had died before the end
    work()
    assert (len(mail.outbox), log_of(turn.game).count("was restored")) == (3, 1)
    deliver(mail_client.reply(mail_for(turn.player)[0], turn.move))
    assert turn.moves_played == 1


def test_a_move_to_another_database_tells_nobody(tmp_path):
    Turn()
    run("backup", tmp_path / "site.zip")
    run("restore", tmp_path / "site.zip", "--moving")
    assert not restores.any_untold()
