"""The nightly backup."""

import zipfile

import pytest
from django.core import mail

from games.management.checkups import storage
from games.upkeep import backups, health
from tests.inbound.post_room import last_text_for, mail_for
from tests.support.moderators import staff
from tests.support.worker import work
from tests.turnpost.test_backup import rewritten, run
from turnpost.backup import restoring
from turnpost.backup.archive import BadBackup

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_is_made_each_night_and_the_oldest_goes(clock, settings):
    settings.BACKUPS_KEPT = 2
    staff()
    work()
    assert not settings.BACKUP_DIR.exists()
    settings.BACKUP_DIR.mkdir()
    (settings.BACKUP_DIR / "mine.zip").touch()
    for _ in range(6):
        clock.run(hours=12)
    names = sorted(path.name for path in settings.BACKUP_DIR.iterdir())
    assert names == ["mine.zip", "nightly-2027-01-06.zip", "nightly-2027-01-07.zip"]
    assert b"mo@" in zipfile.ZipFile(backups.kept()[-1]).read("tables/accounts_user.jsonl")
    assert not mail.outbox


def test_staff_hear_once_of_a_failure_and_once_of_its_end(clock, settings, client):
    settings.BACKUPS_KEPT, mo = 2, staff()
    settings.BACKUP_DIR.touch()
    work()
    clock.run(days=1)
    clock.run(hours=2)
    assert len(mail_for(mo)) == 1
    assert "No backup could be made" in last_text_for(mo)
    assert client.get("/healthz?all").json()["backups"] == "down"
    assert next(storage.nightly_backups()).level == "PROBLEM"
    client.force_login(mo)
    assert "Failing" in client.get("/moderation").text
    settings.BACKUP_DIR.unlink()
    clock.run(hours=2)
    assert "Backups work again" in mail_for(mo)[1]["Subject"]
    assert len(backups.kept()) == 1
    assert client.get("/healthz?all").json()["backups"] == "ok"


def test_doctor_finds_that_the_newest_backup_has_been_damaged_since(clock, settings):
    settings.BACKUPS_KEPT = 2
    work()
    clock.run(days=1)
    assert [finding.level for finding in storage.nightly_backups()] == ["ok"]
    (path,) = backups.kept()
    path.write_bytes(path.read_bytes()[:5000])
    assert [finding.level for finding in storage.nightly_backups()] == ["PROBLEM"]


def test_staff_hear_of_a_disk_that_is_nearly_full_the_same_night(clock, settings, monkeypatch):
    settings.BACKUPS_KEPT, settings.HEALTH_MAIL, mo = 2, True, staff()
    monkeypatch.setattr(health, "LITTLE_ROOM", 2**60)
    work()
    clock.run(days=1)
    assert "The disk is nearly full" in mail_for(mo)[0]["Subject"]
    assert next(storage.disk()).level == "warning"


@pytest.mark.parametrize("rows", [b"", b"[1]\n", b"{"])
def test_reading_back_finds_rows_that_a_restore_could_not_use(tmp_path, rows):
    staff()
    run("backup", path := tmp_path / "site.zip")
    with pytest.raises(BadBackup):
        restoring.read_back(rewritten(path, "tables/accounts_user.jsonl", lambda _: rows))
