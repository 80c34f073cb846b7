"""Checks the nightly backups and the room on the disk."""

import os
from collections.abc import Iterator

from django.conf import settings

from games.management.checkups.findings import Finding, fine, problem, warning
from games.upkeep import backups, health
from turnpost.backup import restoring
from turnpost.backup.archive import BadBackup


def nightly_backups() -> Iterator[Finding]:
    folder = settings.BACKUP_DIR
    if not settings.BACKUPS_KEPT:
        yield fine("Nightly backups are turned off.")
        return
    if fault := health.backup_fault():
        yield problem(f"The last nightly backup failed: {fault}", backups.REMEDY)
    elif not os.access(folder if folder.exists() else folder.parent, os.W_OK):
        yield problem(f"No backup can be written in {folder}.", "Make it, and let this user write.")
    kept = backups.kept()
    if not kept:
        yield fine(f"None has been made yet. They will be in {folder}")
        return
    try:
        restoring.read_back(kept[-1])
    except (BadBackup, OSError) as error:
        remedy = "Make another now with `turnpost backup FILE`, and check the disk."
        yield problem(f"The newest backup cannot be read back. {error}", remedy)
    else:
        yield fine(f"The newest of {len(kept)} reads back whole ({kept[-1]}).")


def disk() -> Iterator[Finding]:
    if trouble := health.disk_trouble():
        yield warning(trouble, "Delete something there, or keep fewer backups with BACKUPS_KEPT.")
    else:
        yield fine(health.room())
