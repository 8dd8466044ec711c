"""Records from the extension's plain data, by their annotations, and back again as JSON."""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from heapsnap._base.paged import Paged
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table

Row = TypeVar("Row", bound=Record)


def _converter(kind: Any) -> Callable[[Any], Any] | None:
    """Makes a `kind` from its plain form; None where that is the same."""
    arguments = typing.get_args(kind)
    if isinstance(kind, types.UnionType):
        inner = _converter(arguments[0])
        return inner and (lambda value: None if value is None else inner(value))
    if typing.get_origin(kind) is tuple:
        item = _converter(arguments[0])
        return (lambda items: tuple(map(item, items))) if item else tuple
    if typing.get_origin(kind) is Table:
        return lambda rows: Table(arguments[0], [record_of(arguments[0], row) for row in rows])
    is_record = isinstance(kind, type) and issubclass(kind, Record)
    return functools.partial(record_of, kind) if is_record else None


@functools.cache
def _converters(row_type: type[Record]) -> list[tuple[str, str, Callable[[Any], Any] | None]]:
    hints = typing.get_type_hints(row_type)
    return [(name, name.rstrip("_"), _converter(hints[name])) for name in row_type._fields]


def record_of(row_type: type[Row], values: dict[str, Any]) -> Row:
    """Keys that the record has no field for are passed over."""
    fields = {
        name: convert(values[key]) if convert else values[key]
        for name, key, convert in _converters(typing.cast(Any, row_type))
    }
    return row_type(**fields)


def rows_of(row_type: type[Row], rows: Sequence[dict[str, Any]]) -> Paged[Row]:
    """Each record is made when it is read."""
    return Paged(lambda position: record_of(row_type, rows[position]), range(len(rows)))


def table_of(row_type: type[Row], rows: Sequence[dict[str, Any]]) -> Table[Row]:
    return Table(row_type, rows_of(row_type, rows))


def json_of(record: Record) -> str:
    """The form in which the extension's wording takes a result."""
    import json

    return json.dumps(record.to_dict())
