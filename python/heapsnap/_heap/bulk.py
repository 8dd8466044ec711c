"""The figures of many nodes or references at once, with no Python object for each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

import heapsnap._core.columns as native
from heapsnap._base.paged import Paged
from heapsnap._base.text import DETACHEDNESS
from heapsnap._tables.flat import FlatColumn, Texts
from heapsnap._tables.table import Table
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from heapsnap._core.nodes import NodeList, ReferenceList
    from heapsnap._core.snapshot import Snapshot

Array = NDArray[np.integer[Any]]

_NUMBERS = {
    "id": "node_ids",
    "shallow_size": "shallow_sizes",
    "retained_size": "retained_sizes",
    "dominator_index": "dominators",
}


def as_array(view: Any) -> Array:
    return np.frombuffer(view, view.dtype())


def column(snapshot: Snapshot, name: str) -> Array:
    return as_array(native.column(snapshot, name))


def index_buffer(indexes: Iterable[int], count: int) -> memoryview:
    """Positions among `count` rows, or a mask of them, in the extension's form."""
    if isinstance(indexes, range):
        array = np.arange(indexes.start, indexes.stop, indexes.step)
    else:
        array = np.asarray(indexes if hasattr(indexes, "__array__") else list(indexes))
    if array.dtype == bool:
        if array.shape != (count,):
            raise UsageError(f"a mask needs {count:,} values, not {array.size:,}")
        array = np.flatnonzero(array)
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= 1 << 32):
        raise UsageError("indexes must be whole numbers from 0 up")
    return np.ascontiguousarray(array, np.uint32).data


def _encoded(view_and_texts: tuple[Any, list[str]], is_category: bool) -> Texts:
    view, texts = view_and_texts
    return Texts(np.frombuffer(view, np.int32), texts, is_category)


def _named(codes: Array, names: Sequence[str], is_category: bool) -> Texts:
    """Keeps the names that are used, once each."""
    used = np.zeros(len(names), bool)
    used[codes] = True
    positions: dict[str, int] = {}
    new_codes = np.zeros(len(names), np.int32)
    for code in np.flatnonzero(used).tolist():
        new_codes[code] = positions.setdefault(names[code], len(positions))
    return Texts(new_codes[codes], list(positions), is_category)


def node_columns(
    snapshot: Snapshot, nodes: NodeList, fields: Iterable[str], categories: bool = False
) -> Iterator[FlatColumn]:
    indexes = as_array(native.node_indexes(nodes))
    for field in fields:
        if field == "index":
            yield FlatColumn(field, int, False, indexes)
        elif field in _NUMBERS:
            yield FlatColumn(field, int, False, column(snapshot, _NUMBERS[field])[indexes])
        elif field == "distance":
            distances = column(snapshot, "distances")[indexes]
            yield FlatColumn(field, int, True, distances, distances == native.UNREACHABLE)
        elif field in ("name", "value"):
            read = native.node_names if field == "name" else native.node_values
            yield FlatColumn(field, str, field == "value", _encoded(read(nodes), False))
        else:
            source, names = _code_names(snapshot, field)
            codes = column(snapshot, source)[indexes]
            yield FlatColumn(field, str, False, _named(codes, names, categories))


def _code_names(snapshot: Snapshot, field: str) -> tuple[str, Sequence[str]]:
    if field == "class_name":
        return "class_indexes", native.class_names(snapshot)
    if field == "type":
        return "node_types", native.node_type_names(snapshot)
    return "detachedness", DETACHEDNESS


def edge_columns(
    snapshot: Snapshot, references: ReferenceList, categories: bool = False
) -> Iterator[FlatColumn]:
    yield FlatColumn("edge", str, False, _encoded(native.edge_names(references), categories))
    codes = column(snapshot, "edge_types")[as_array(native.edge_indexes(references))]
    names = native.edge_type_names(snapshot)
    yield FlatColumn("edge_type", str, False, _named(codes, names, categories))


class StoredTable(Table[Any]):
    """The figures of nodes or references without their snapshot, as they come out of a pickle."""

    _rows: Paged[Any]

    def __init__(self, row_type: type, columns: list[FlatColumn], length: int) -> None:
        def make(row: int) -> Any:
            return row_type(**{c.name: c.take([row]).to_list()[0] for c in columns})

        super().__init__(row_type, Paged(make, range(length)))
        self._stored = columns

    def _flat_columns(self) -> Iterator[FlatColumn]:
        return (column.take(self._rows.as_slice()) for column in self._stored)

    def __reduce__(self) -> tuple[Any, ...]:
        return as_stored(self)


def as_stored(table: Table[Any]) -> tuple[Any, ...]:
    """What `__reduce__` gives, to pickle a table without its snapshot."""
    return StoredTable, (table.row_type, list(table._flat_columns()), len(table))
