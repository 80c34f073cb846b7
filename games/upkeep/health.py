"""For moderators and operators: are backups being made, and is there room for them?"""

import shutil
from pathlib import Path

from django.conf import settings
from django.template.defaultfilters import filesizeformat

from games.upkeep.models import Schedule

LITTLE_ROOM = 500 * 2**20  # bytes


def backup_fault() -> str:
    """Why the latest nightly backup failed. Empty if it did not."""
    faults = Schedule.objects.values_list("backup_fault", flat=True)
    return (faults.first() or "") if settings.BACKUPS_KEPT else ""


def _disks() -> list[tuple[Path, int]]:
    """The data folder and, if it is on another disk, that of the backups, with the bytes free."""
    folders = [Path(settings.DATA_DIR)]
    backups = Path(settings.BACKUP_DIR)
    is_used = settings.BACKUPS_KEPT and backups.exists()
    if is_used and backups.stat().st_dev != folders[0].stat().st_dev:
        folders.append(backups)
    return [(folder, shutil.disk_usage(folder).free) for folder in folders]


def room() -> str:
    data, *backups = (filesizeformat(free) for _, free in _disks())
    others = "".join(f", and that of the backups {free}" for free in backups)
    return f"The disk has {data} free{others}."


def disk_trouble() -> str:
    return " ".join(
        f"The disk that holds {folder} is nearly full, with {filesizeformat(free)} free."
        for folder, free in _disks()
        if free < LITTLE_ROOM
    )
