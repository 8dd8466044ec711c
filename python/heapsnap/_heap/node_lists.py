"""Tables of nodes and of references. Their rows are made only when they are read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import heapsnap._core.columns as native_columns
import heapsnap._core.nodes as native
import heapsnap._core.values as native_values
from heapsnap._base.arguments import choose
from heapsnap._base.paged import Paged
from heapsnap._base.text import valid_text
from heapsnap._core.snapshot import SortKey
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table

if TYPE_CHECKING:
    from heapsnap._heap.nodes import Node, Reference  # noqa: F401
    from heapsnap._heap.snapshot import Snapshot
    from heapsnap._results.value_table import ValueTable
    from heapsnap._tables.flat import FlatColumn


class NodeRow(Record):
    """A node's figures without its snapshot: what a pickled NodeList holds."""

    id: int
    index: int
    name: str
    class_name: str
    type: str
    value: str | None
    distance: int | None
    shallow_size: int
    retained_size: int


class ReferenceRow(NodeRow):
    """A reference's figures without its snapshot: what a pickled ReferenceList holds."""

    edge: str
    edge_type: str


ReferenceRow._fields = ("edge", "edge_type", *NodeRow._fields)


def _sliced(indexes: Any, rows: Paged[Any]) -> Any:
    """The part of a whole list's view of its indexes that `rows` stands for."""
    return memoryview(memoryview(indexes).cast("I")[rows.as_slice()].tobytes())


class NodeList(Table["Node"]):
    """Some nodes of one snapshot."""

    _rows: Paged[Any]

    def __init__(self, snapshot: Snapshot, handle: native.NodeList) -> None:
        super().__init__(
            NodeRow, Paged(lambda i: snapshot._node_of(handle.at(i)), range(len(handle)))
        )
        self.snapshot = snapshot
        self._whole = handle

    @property
    def _native(self) -> native.NodeList:
        if self._rows.positions == range(len(self._whole)):
            return self._whole
        indexes = _sliced(native_columns.node_indexes(self._whole), self._rows)
        return native_columns.nodes_at(self.snapshot._native, indexes)

    def _flat_columns(self) -> Iterator[FlatColumn]:
        from heapsnap._heap.bulk import node_columns

        return node_columns(self.snapshot._native, self._native, self.columns)

    def sorted(self, by: str) -> NodeList:
        """By "retained_size" or "shallow_size" (falling), or "distance", "name" or "id"."""
        return NodeList(self.snapshot, self._native.sorted(choose("by", by, SortKey.__members__)))

    def select(self, *fields: str) -> ValueTable:
        """A row for each node: its `id`, the fields, `shallow_size` and `retained_size`.

        A field is a path such as "url", "res.statusCode" or 'headers["x.y"]'.
        """
        from heapsnap._results.value_table import value_table

        return value_table(native_values.select(self._native, list(map(valid_text, fields))))

    def by_holder(self) -> ValueTable:
        """A row for each object that is the nearest to dominate some of the nodes, largest first.

        It has the holder's `id` and class, the nodes' `count` and sizes, and in the first hundred
        rows the holder's `path`.
        """
        from heapsnap._results.value_table import value_table

        return value_table(native_values.by_holder(self._native))

    def __reduce__(self) -> tuple[Any, ...]:
        from heapsnap._heap.bulk import as_stored

        return as_stored(self)


class ReferenceList(Table["Reference"]):
    """Some references of one snapshot."""

    _rows: Paged[Any]

    def __init__(
        self, snapshot: Snapshot, handle: native.ReferenceList, incoming: bool = False
    ) -> None:
        rows = Paged(lambda i: snapshot._reference_of(handle.at(i), incoming), range(len(handle)))
        super().__init__(ReferenceRow, rows)
        self.snapshot = snapshot
        self._whole = handle
        self._incoming = incoming

    @property
    def _native(self) -> native.ReferenceList:
        if self._rows.positions == range(len(self._whole)):
            return self._whole
        indexes = _sliced(native_columns.edge_indexes(self._whole), self._rows)
        return native_columns.references_at(self.snapshot._native, indexes)

    def _flat_columns(self) -> Iterator[FlatColumn]:
        from heapsnap._heap.bulk import edge_columns

        yield from edge_columns(self.snapshot._native, self._native)
        yield from self.nodes()._flat_columns()

    def sorted(self, by: str) -> ReferenceList:
        """By the far nodes, as `NodeList.sorted` does."""
        handle = self._native.sorted(choose("by", by, SortKey.__members__), self._incoming)
        return ReferenceList(self.snapshot, handle, self._incoming)

    def nodes(self) -> NodeList:
        """The nodes at the far ends."""
        return NodeList(self.snapshot, self._native.ends(self._incoming))

    def __reduce__(self) -> tuple[Any, ...]:
        from heapsnap._heap.bulk import as_stored

        return as_stored(self)
