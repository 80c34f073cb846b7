"""Replaces a site's data with a backup's, in one transaction, even while the site runs."""

import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from games.moderation.append_only import lifted
from turnpost.backup import archive
from turnpost.backup.archive import BadBackup, Manifest
from turnpost.backup.saving import Progress

_ATTEMPTS = 5  # emptying the tables can deadlock with a running worker
_DAMAGE = (BadZipFile, zlib.error, KeyError, ValueError, ValidationError, IntegrityError, DataError)


def read_manifest(path: Path) -> Manifest:
    try:
        with ZipFile(path) as zipped:
            if zipped.testzip():
                raise BadBackup(f"{path} is damaged.")
            version = msgspec.json.decode(zipped.read(archive.MANIFEST))["format"]
            if version != archive.FORMAT:
                raise BadBackup(f"{path} was made by a newer Turnpost. Upgrade first.")
            manifest = msgspec.json.decode(zipped.read(archive.MANIFEST), type=Manifest)
    except (*_DAMAGE, TypeError, msgspec.DecodeError):
        raise BadBackup(f"{path} is not a Turnpost backup, or it is damaged.") from None
    if set(manifest.migrations) - set(MigrationExecutor(connection).loader.disk_migrations):
        raise BadBackup(f"{path} was made by a newer Turnpost. Upgrade first.")
    return manifest


def read_back(path: Path) -> None:
    """Reads every value as a restore would, and writes nothing. Raises `BadBackup`."""
    manifest = read_manifest(path)
    try:
        with ZipFile(path) as zipped:
            for model in archive.models_at(manifest.migrations):
                for _ in _batches(zipped, model, manifest.tables[model._meta.db_table]):
                    pass
    except (*_DAMAGE, msgspec.DecodeError):
        raise BadBackup(f"{path} is damaged.") from None


def restore(path: Path, progress: Progress = lambda rows: None) -> Manifest:
    manifest = read_manifest(path)
    if not archive.applied_migrations():
        MigrationExecutor(connection).migrate(_latest_of_each_app(manifest))
    if archive.applied_migrations() == sorted(manifest.migrations):
        _load(path, manifest, progress)
        call_command("migrate", verbosity=0, interactive=False)
    else:
        call_command("migrate", verbosity=0, interactive=False)
        with tempfile.TemporaryDirectory() as folder:
            upgraded = _upgraded(path, Path(folder))
            _load(upgraded, read_manifest(upgraded), progress)
    for name, key in manifest.keys.items():
        file = settings.DATA_DIR / Path(name).name
        file.touch(mode=0o600)
        file.write_text(key)
    return manifest


def _latest_of_each_app(manifest: Manifest) -> list[tuple[str, str | None]]:
    return list(dict(sorted(manifest.migrations)).items())


def _upgraded(path: Path, folder: Path) -> Path:
    """Takes an older backup through the migrations in a scratch database."""
    scratch = {"TURNPOST_DATA_DIR": str(folder), "DATABASE_URL": "", "TURNPOST_NO_DOTENV": "1"}
    for step in (["restore", path], ["backup", folder / "upgraded.zip"]):
        command = [sys.executable, "-m", "turnpost", *map(str, step)]
        done = subprocess.run(
            command, env=os.environ | scratch, cwd=settings.BASE_DIR, capture_output=True, text=True
        )
        if done.returncode:
            raise BadBackup(f"{path} could not be upgraded: {done.stderr.strip()[-300:]}")
    return folder / "upgraded.zip"


def _load(path: Path, manifest: Manifest, progress: Progress) -> None:
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            with ZipFile(path) as zipped, transaction.atomic():
                _replace_rows(zipped, manifest, progress)
        except OperationalError:
            if not attempts_left:
                raise
        except (*_DAMAGE, msgspec.DecodeError):
            raise BadBackup(f"{path} is damaged. Nothing was changed.") from None
        else:
            return


def _replace_rows(zipped: ZipFile, manifest: Manifest, progress: Progress) -> None:
    models = archive.models_at(manifest.migrations)
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        with lifted() if "moderation" in dict(manifest.migrations) else nullcontext():
            for statement in connection.ops.sql_flush(no_style(), tables):
                cursor.execute(statement)
        for model in models:
            _insert(zipped, model, manifest.tables[model._meta.db_table], progress)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _insert(
    zipped: ZipFile, model: type[Model], entry: archive.TableEntry, progress: Progress
) -> None:
    quote = connection.ops.quote_name
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, entry.columns))})"
        f" VALUES ({', '.join(['%s'] * len(entry.columns))})"
    )
    with connection.cursor() as cursor:
        for values in _batches(zipped, model, entry):
            cursor.executemany(statement, values)
            progress(len(values))


def _batches(
    zipped: ZipFile, model: type[Model], entry: archive.TableEntry
) -> Iterator[list[list[Any]]]:
    """A table's rows, as the database takes them."""
    by_column = {field.column: field for field in archive.fields_of(model)}
    fields, count = [by_column[column] for column in entry.columns], 0
    with zipped.open(archive.member_of(model._meta.db_table)) as member:
        while lines := list(islice(member, 200)):
            rows = [zip(fields, msgspec.json.decode(line), strict=True) for line in lines]
            yield [[archive.restored_value(*cell) for cell in row] for row in rows]
            count += len(lines)
    if count != entry.rows:
        raise ValueError("Rows are missing.")
