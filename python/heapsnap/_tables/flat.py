"""A table's rows as typed columns. A column's type comes from its annotation, so it never depends
on the rows: tables from different snapshots can always be joined into one."""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from heapsnap._released import give_lasting_path

if TYPE_CHECKING:
    from numpy.typing import NDArray

SCALARS = (bool, int, float, str)


@give_lasting_path
class Texts(NamedTuple):
    """Each row's position among some distinct `texts`, or -1 for none."""

    codes: NDArray[Any]
    texts: list[str]
    is_category: bool = False


@give_lasting_path
class FlatColumn(NamedTuple):
    """`kind` is one of SCALARS, a list of one kind, or a dict of a nested record's kinds.

    `values` is a list, Texts, or an array whose `missing` rows have no value.
    """

    name: str
    kind: Any
    optional: bool
    values: Any
    missing: NDArray[Any] | None = None

    def take(self, rows: Any) -> FlatColumn:
        """Some rows of a column that is Texts or an array."""
        if isinstance(self.values, Texts):
            return self._replace(values=self.values._replace(codes=self.values.codes[rows]))
        missing = None if self.missing is None else self.missing[rows]
        return self._replace(values=self.values[rows], missing=missing)

    def to_list(self) -> list[Any]:
        if isinstance(self.values, list):
            return self.values
        if isinstance(self.values, Texts):
            texts = self.values.texts
            return [None if code < 0 else texts[code] for code in self.values.codes.tolist()]
        values: list[Any] = self.values.tolist()
        for row in () if self.missing is None else self.missing.nonzero()[0].tolist():
            values[row] = None
        return values


@functools.cache
def _field_type(row_type: type, name: str) -> tuple[Any, bool]:
    """A field's type without its `| None`, and whether it had one."""
    attribute = getattr(row_type, name, None)
    if isinstance(attribute, property):
        hint = typing.get_type_hints(attribute.fget)["return"]
    else:
        hint = typing.get_type_hints(row_type)[name]
    options = typing.get_args(hint) if isinstance(hint, types.UnionType) else (hint,)
    kinds = [option for option in options if option is not types.NoneType]
    return kinds[0] if len(kinds) == 1 else str, len(kinds) < len(options)


def _is_sequence(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Sequence)


def _nested(item_type: Any, lists: list[Any]) -> tuple[Any, list[Any]]:
    """The kind of the items, and each row's list of them."""
    if item_type in SCALARS:
        return item_type, [None if items is None else list(items) for items in lists]
    columns = list(flat_columns(item_type, [item for items in lists for item in items or ()]))
    records = iter(as_dicts(columns))
    values = [None if items is None else [next(records) for _ in items] for items in lists]
    return {column.name: column.kind for column in columns}, values


def flat_columns(
    row_type: type, rows: Sequence[Any], prefix: str = "", within_optional: bool = False
) -> Iterator[FlatColumn]:
    """A nested record gives a column per field, and a nested tuple or table a column of lists."""
    for name in getattr(row_type, "_fields", ()):
        kind, optional = _field_type(row_type, name)
        optional |= within_optional
        title = prefix + name.rstrip("_")
        values = [None if row is None else getattr(row, name) for row in rows]
        if kind in SCALARS:
            yield FlatColumn(title, kind, optional, values)
        elif _is_sequence(typing.get_origin(kind)):
            item_kind, lists = _nested(typing.get_args(kind)[0], values)
            yield FlatColumn(title, [item_kind], optional, lists)
        elif hasattr(kind, "_fields"):
            yield from flat_columns(kind, values, f"{title}_", optional)
        elif _is_sequence(kind):
            continue  # A list of nodes may have millions of rows, and has a frame of its own.
        else:
            yield FlatColumn(title, str, optional, [None if v is None else str(v) for v in values])


def as_dicts(columns: Sequence[FlatColumn]) -> list[dict[str, Any]]:
    names = [column.name for column in columns]
    rows = zip(*(column.to_list() for column in columns), strict=True)
    return [dict(zip(names, row, strict=True)) for row in rows]
