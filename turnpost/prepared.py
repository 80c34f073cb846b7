"""Whole-row queries whose SQL is built once, for the few that every request or move makes.

Building a queryset costs several times more than running it. Only models' managers and the
session store import this module, and it is to grow no further: everything else uses the ORM.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, groupby
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Manager, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

Statement = tuple[str, list[Any]]


def _columns(model: type[Model], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{field.column}"' for field in model._meta.concrete_fields)


class RowsBy(Generic[M]):
    """`model.objects.filter(column=value)`, in no order.

    `related` is a foreign key to load too. `only_if` is more SQL for the filter, with its own `%s`.
    """

    def __init__(
        self,
        model: type[M],
        column: str,
        *,
        related: tuple[str, type[Model]] | None = None,
        only_if: str = "",
    ) -> None:
        self.model, self.related = model, related
        columns, source = _columns(model, "a."), f'"{model._meta.db_table}" a'
        if related:
            columns += f", {_columns(related[1], 'b.')}"
            source += f' LEFT JOIN "{related[1]._meta.db_table}" b ON b.id = a."{related[0]}_id"'
        self.sql = f'SELECT {columns} FROM {source} WHERE a."{column}" = %s'
        if only_if:
            self.sql += f" AND {only_if}"

    def __call__(self, *values: str | int, lock: str = "") -> list[M]:
        """`lock`, such as `FOR UPDATE`, is left out where the database has no row locks."""
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.adapters.register_loader(*_time_loader())
            locking = lock if connection.features.has_select_for_update else ""
            cursor.execute(f"{self.sql} {locking}", values)
            rows = cursor.fetchall()
        width, found = len(self.model._meta.concrete_fields), []
        for row in rows:
            found.append(instance := _instance(self.model, row[:width], connection))
            if self.related and getattr(instance, f"{self.related[0]}_id") is not None:
                name, other = self.related
                instance._state.fields_cache[name] = _instance(other, row[width:], connection)
        return found


@cache
def _time_loader() -> tuple[int, Any]:
    """psycopg's own, in C. Django's is in Python, and gives the same on a connection in UTC."""
    from psycopg import adapters, pq  # a site on SQLite need not load it

    oid = adapters.types["timestamptz"].oid
    return oid, adapters.get_loader(oid, pq.Format.TEXT)


def _instance(model: type[M], row: Sequence[Any], connection: Any) -> M:
    values = list(row)
    for at, column, converters in _converters(model, connection.vendor):
        for convert in converters:
            values[at] = convert(values[at], column, connection)
    # As unpickling does. `from_db` would set each of some fifty attributes by a call of its own.
    instance = model.__new__(model)
    instance.__dict__.update(zip(_attributes(model), values, strict=True), _state=ModelState())
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[Model], vendor: str) -> list[tuple[int, Any, list[Any]]]:
    connection = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (at, column, converters)
        for at, column in enumerate(columns)
        if (
            converters := connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        )
    ]


def inserting(rows: Sequence[Model]) -> list[Statement]:
    """Inserts rows of one model. They are not given their new ids."""
    if not rows:
        return []
    meta, connection = rows[0]._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = f"({', '.join(['%s'] * len(fields))})"
    batches = [rows[at : at + 1000] for at in range(0, len(rows), 1000)]  # SQLite limits values
    return [
        (
            f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {", ".join([marks] * len(batch))}',
            [
                f.get_db_prep_save(getattr(row, f.attname), connection)
                for row in batch
                for f in fields
            ],
        )
        for batch in batches
    ]


def updating(changes: Sequence[tuple[Model, dict[str, Any]]]) -> list[Statement]:
    """Writes each row's changed values, by attribute name, in one statement for one model."""
    if not (changes := [(row, values) for row, values in changes if values]):
        return []
    meta, connection = changes[0][0]._meta, connections[DEFAULT_DB_ALIAS]
    assignments, parameters, keys = [], [], [row.pk for row, _ in changes]
    by_name = defaultdict(list)
    for key, (_, values) in zip(keys, changes, strict=True):
        for name, value in values.items():
            by_name[name].append((key, value))
    for field in meta.concrete_fields:
        if not (cases := by_name.get(field.attname)):
            continue
        if len(changes) == 1:
            assignments.append(f'"{field.column}" = %s')
            parameters.append(field.get_db_prep_save(cases[0][1], connection))
            continue
        whens = " WHEN %s THEN %s" * len(cases)
        assignments.append(f'"{field.column}" = CASE id{whens} ELSE "{field.column}" END')
        for key, value in cases:
            parameters += [key, field.get_db_prep_save(value, connection)]
    where = f"id IN ({', '.join(['%s'] * len(keys))})"
    return [
        (f'UPDATE "{meta.db_table}" SET {", ".join(assignments)} WHERE {where}', parameters + keys)
    ]


def run(statements: Iterable[Statement]) -> None:
    """In one round trip where the driver binds the values itself, as psycopg does by default."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if getattr(connection.features, "uses_server_side_binding", True):
            for sql, parameters in statements:
                cursor.execute(sql, parameters)
        elif bound := [cursor.mogrify(sql, parameters) for sql, parameters in statements]:
            cursor.execute("; ".join(bound))


class PreparedManager(Manager[M]):
    """The manager of a model that every move writes."""

    def write(
        self, *, changed: Iterable[tuple[Model, dict[str, Any]]] = (), new: Iterable[Model] = ()
    ) -> None:
        """Rows of this model and of those around it, a statement for each. No signal is sent."""
        updates = [updating(list(same)) for _, same in groupby(changed, lambda pair: type(pair[0]))]
        inserts = [inserting(list(same)) for _, same in groupby(new, type)]
        run(chain(*updates, *inserts))
