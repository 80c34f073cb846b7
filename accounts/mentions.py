"""Text that the service writes names people by reference, and becomes words when it is read.

Put `mention(user)` in a sentence, and save that in a `MentionsField`. The column holds
`{@accounts.user:7}`, and every query gives back that person's name as it is by then.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.db import models
from django.db.models.functions import Cast

DELETED_NAME = "Deleted player"

# Until it is saved, a mention carries a key that never leaves this process, so nobody can type
# one. Whatever else looks like a reference is escaped as it is saved.
_KEY = secrets.token_hex(16)
_UNSAVED = re.compile(rf"\{{@(?:{_KEY}(\w+\.\w+:\d+)?\}})?")
_SAVED = re.compile(r"\{@(?:(\w+\.\w+):(\d+))?\}")
_ESCAPED = "{@}"

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
else:
    _TextField = models.TextField


def mention(row: models.Model) -> str:
    """Reads as `str(row)`, or as “Deleted player” once the row has gone. For saved text only."""
    return f"{{@{_KEY}{row._meta.label_lower}:{row.pk}}}"


def literal(typed: str) -> str:
    """For typed text in a line that also holds the marks of `who`, so that it passes for none."""
    return typed.replace("{p", f"{{@{_KEY}}}p")


def to_stored(text: str) -> str:
    def stored(found: re.Match[str]) -> str:
        if found[1]:
            return f"{{@{found[1]}}}"
        return _ESCAPED if found[0] == "{@" else "{"

    return _UNSAVED.sub(stored, text)


def read_stored(texts: Iterable[str]) -> list[str]:
    """Stored texts in words, with one query for each model that they mention."""
    texts = list(texts)
    wanted: dict[str, set[int]] = defaultdict(set)
    for text in texts:
        for label, pk in _SAVED.findall(text):
            if label:
                wanted[label].add(int(pk))
    names = {
        (label, pk): str(row)
        for label, pks in wanted.items()
        for pk, row in apps.get_model(label)._default_manager.in_bulk(pks).items()
    }

    def words(found: re.Match[str]) -> str:
        return names.get((found[1], int(found[2])), DELETED_NAME) if found[1] else "{@"

    return [_SAVED.sub(words, text) for text in texts]


def in_words(text: str) -> str:
    """For a sentence with mentions that is shown at once, and not saved."""
    return read_stored([to_stored(text)])[0]


def as_stored(field: str) -> Cast:
    """Selects a column as it is stored, so that `read_stored` can read a long list at once."""
    return Cast(field, models.TextField())


class MentionsField(_TextField):
    """It loads as plain words. So save a loaded row with `update_fields`, and leave it out."""

    def __init__(self, *args: Any, cut_at: int | None = None, **options: Any) -> None:
        self.cut_at = cut_at  # on reading, as only then is the length of a name known
        super().__init__(*args, **options)

    def deconstruct(self) -> Any:
        # Migrations and backups use these historical fields, and must see what is stored.
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.TextField", args, options

    def get_prep_value(self, value: Any) -> Any:
        text = super().get_prep_value(value)
        return text and to_stored(text)

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> str | None:
        return value and read_stored([value])[0][: self.cut_at]

    def clone(self) -> Any:
        _, _, args, options = self.deconstruct()
        return models.TextField(*args, **options)
