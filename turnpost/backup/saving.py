"""Writes a backup from one consistent moment, without holding up the running site."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from turnpost.backup import archive
from turnpost.backup.archive import Manifest, TableEntry

Progress = Callable[[int], object]  # told how many more rows are done


def save(path: Path, progress: Progress = lambda rows: None) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as zipped, _one_moment():
                migrations = archive.applied_migrations()
                tables = {
                    m._meta.db_table: _write(zipped, m, progress)
                    for m in archive.models_at(migrations)
                }
                keys = archive.keys_in(settings.DATA_DIR)
                manifest = Manifest(archive.FORMAT, timezone.now(), migrations, tables, keys)
                zipped.writestr(archive.MANIFEST, msgspec.json.encode(manifest))
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        # Not `atomic`, which here takes the write lock and would stop every move meanwhile.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(zipped: ZipFile, model: type[Model], progress: Progress) -> TableEntry:
    fields, count = list(archive.fields_of(model)), 0
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    with zipped.open(archive.member_of(model._meta.db_table), "w", force_zip64=True) as member:
        for row in rows.iterator(chunk_size=200):
            member.write(msgspec.json.encode(row) + b"\n")
            count += 1
            progress(1)
    return TableEntry([str(field.column) for field in fields], count)
