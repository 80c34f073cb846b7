"""The nightly backup: written, read back, and only then allowed to push out the oldest."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.inbound.alerts import tell_staff
from games.play import faults
from games.upkeep import health, timetable
from turnpost.backup import restoring, saving
from turnpost.backup.archive import BadBackup

RETRY_AFTER = timedelta(hours=1)
REMEDY = (
    "Check that the disk has room and that the site may write there. Under systemd, a folder"
    " outside the data folder must be listed in ReadWritePaths."
)


def is_due() -> bool:
    return bool(settings.BACKUPS_KEPT) and timetable.is_due(
        timetable.schedule().backup_due_at, timetable.DAY
    )


def kept() -> list[Path]:
    """Oldest first. A host's own files in the folder are none of them."""
    tonights = _tonights()
    # One that is dated ahead was made before a wrong clock was corrected.
    return sorted(tonights.parent.glob("nightly-????-??-??.zip"), key=lambda p: (p <= tonights, p))


def _tonights() -> Path:
    return Path(settings.BACKUP_DIR) / f"nightly-{timezone.now():%Y-%m-%d}.zip"


def back_up() -> int:
    if not _claim():
        return 0
    try:
        _write()
    except BadBackup:
        _note_failure("The file could not be read back.")
    except OSError as error:
        _note_failure(f"{error.strerror or type(error).__name__}.")
    except Exception as error:
        _note_failure(f"{faults.report('The nightly backup', error)}.")
    else:
        _note_success()
    return 1


@transaction.atomic
def _claim() -> bool:
    """Keeps other workers off it, and has it tried again should this one die."""
    schedule = timetable.schedule(locked=True)
    if not timetable.is_due(schedule.backup_due_at, timetable.DAY):
        return False
    schedule.backup_due_at = timezone.now() + RETRY_AFTER
    schedule.save()
    return True


def _write() -> None:
    folder: Path = settings.BACKUP_DIR
    folder.mkdir(mode=0o700, exist_ok=True)
    for left_by_a_crash in folder.glob("*nightly.unchecked*"):
        left_by_a_crash.unlink()
    draft, path = folder / "nightly.unchecked", _tonights()
    try:
        saving.save(draft)
        restoring.read_back(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    earlier = [other for other in reversed(kept()) if other != path]
    for old in earlier[settings.BACKUPS_KEPT - 1 :]:
        old.unlink()


@transaction.atomic
def _note_failure(why: str) -> None:
    schedule = timetable.schedule(locked=True)
    if not schedule.backup_fault:
        tell_staff(
            "The nightly backup failed",
            f"No backup could be made in {settings.BACKUP_DIR}: {why}\n\n"
            "Earlier backups are kept. It is tried again every hour, and you will hear when it"
            f" works. {REMEDY}",
        )
    schedule.backup_fault = why[:200]
    schedule.save()


@transaction.atomic
def _note_success() -> None:
    schedule, now = timetable.schedule(locked=True), timezone.now()
    if schedule.backup_fault:
        tell_staff("Backups work again", "A new backup has been written and read back.")
    if settings.HEALTH_MAIL and (trouble := health.disk_trouble()):
        # While there is still room to queue a mail.
        tell_staff("The disk is nearly full", f"{trouble} Make room before it runs out.")
    schedule.backup_due_at, schedule.backed_up_at = timetable.next_night(now), now
    schedule.backup_fault = ""
    schedule.save()
