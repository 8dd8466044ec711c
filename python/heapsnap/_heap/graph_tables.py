"""All the nodes and all the edges of a snapshot: as tables, and as NumPy views of its memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

import heapsnap._core.columns as native
from heapsnap._base.paged import Paged
from heapsnap._heap import bulk
from heapsnap._heap.bulk import Array
from heapsnap._heap.nodes import Node, Reference
from heapsnap._tables.flat import FlatColumn, as_dicts
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table

if TYPE_CHECKING:
    from heapsnap._heap.snapshot import Snapshot

Row = TypeVar("Row")


class NodeTableRow(Record):
    """The columns of a NodeTable."""

    index: int
    id: int
    type: str
    name: str
    class_name: str
    distance: int | None
    shallow_size: int
    retained_size: int
    dominator_index: int
    detachedness: str


class EdgeTableRow(Record):
    """The columns of an EdgeTable."""

    source_index: int
    target_index: int
    edge: str
    edge_type: str


class _GraphTable(Table[Row]):
    _rows: Paged[Row]
    snapshot: Snapshot

    def _view(self, name: str) -> Array:
        return bulk.column(self.snapshot._native, name)[self._rows.as_slice()]

    @property
    def texts(self) -> Sequence[str]:
        """The file's strings, by `name_code`. Each is decoded when it is read."""
        handle = self.snapshot._native
        return Paged(partial(native.string_at, handle), range(native.string_count(handle)))

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows as plain data."""
        return as_dicts(list(self._flat_columns()))

    def __reduce__(self) -> tuple[Any, ...]:
        return bulk.as_stored(self)


class NodeTable(_GraphTable[Node]):
    """Every node, in file order; see `Snapshot.nodes`.

    Each array is a read-only view of the snapshot's own memory, and keeps the snapshot alive. It
    is as narrow as its values allow, and unsigned but for `distance`.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(NodeTableRow, Paged(snapshot.node_at, range(snapshot.node_count)))
        self.snapshot = snapshot

    @property
    def id(self) -> Array:
        """The file's ids."""
        return self._view("node_ids")

    @property
    def shallow_size(self) -> Array:
        """Each node's own bytes, with the backing stores that it alone owns."""
        return self._view("shallow_sizes")

    @property
    def self_size(self) -> Array:
        """The sizes as the file gives them, before backing stores go to their owners."""
        return self._view("self_sizes")

    @property
    def retained_size(self) -> Array:
        """The bytes that would go with each node."""
        return self._view("retained_sizes")

    @property
    def native_size(self) -> Array:
        """Memory outside the heap, which only Ark reports."""
        sizes = self._view("native_sizes")
        return sizes if sizes.size else np.broadcast_to(np.uint32(0), len(self))

    @property
    def distance(self) -> Array:
        """Steps from the program's roots; negative if unreachable, 100000000 up if the system's."""
        return self._view("distances")

    @property
    def dominator_index(self) -> Array:
        """The position of each node's dominator."""
        return self._view("dominators")

    @property
    def first_edge_index(self) -> Array:
        """Where each node's edges start in `Snapshot.edges`. They end at the next node's."""
        return bulk.column(self.snapshot._native, "first_edges")[:-1][self._rows.as_slice()]

    @property
    def type_code(self) -> Array:
        """Positions in `type_names`."""
        return self._view("node_types")

    @property
    def class_code(self) -> Array:
        """Positions in `class_names`."""
        return self._view("class_indexes")

    @property
    def name_code(self) -> Array:
        """Positions in `texts` of the file's names, in which a plain object is just "Object"."""
        return self._view("node_names")

    @property
    def detachedness_code(self) -> Array:
        """0 for unknown, 1 for attached and 2 for detached."""
        return self._view("detachedness")

    @property
    def type_names(self) -> list[str]:
        """By `type_code`."""
        return native.node_type_names(self.snapshot._native)

    @property
    def class_names(self) -> list[str]:
        """By `class_code`. Classes that differ only in their location share a name."""
        return native.class_names(self.snapshot._native)

    def _flat_columns(self) -> Iterator[FlatColumn]:
        nodes = self.snapshot.nodes_at(self._rows.positions)._native
        return bulk.node_columns(self.snapshot._native, nodes, self.columns, categories=True)


class EdgeTable(_GraphTable[Reference]):
    """Every edge, grouped by its source; see `Snapshot.edges`. The arrays are as NodeTable's."""

    def __init__(self, snapshot: Snapshot) -> None:
        def make(index: int) -> Reference:
            return Reference(snapshot, native.reference_at(snapshot._native, index))

        super().__init__(EdgeTableRow, Paged(make, range(snapshot.edge_count)))
        self.snapshot = snapshot

    @property
    def source_index(self) -> Array:
        """The position of the node that holds. This is spelled out at first use, and kept."""
        if self.snapshot._edge_sources is None:
            counts = np.diff(bulk.column(self.snapshot._native, "first_edges"))
            sources = np.repeat(np.arange(len(counts), dtype=np.uint32), counts)
            sources.flags.writeable = False
            self.snapshot._edge_sources = sources
        return self.snapshot._edge_sources[self._rows.as_slice()]

    @property
    def target_index(self) -> Array:
        """The position of the node that is held."""
        return self._view("edge_targets")

    @property
    def type_code(self) -> Array:
        """Positions in `type_names`."""
        return self._view("edge_types")

    @property
    def name_code(self) -> Array:
        """The index of an "element" or "hidden" edge, and for any other a position in `texts`."""
        return self._view("edge_names")

    @property
    def type_names(self) -> list[str]:
        """By `type_code`."""
        return native.edge_type_names(self.snapshot._native)

    def _flat_columns(self) -> Iterator[FlatColumn]:
        yield FlatColumn("source_index", int, False, self.source_index)
        yield FlatColumn("target_index", int, False, self.target_index)
        references = self.snapshot.references_at(self._rows.positions)._native
        yield from bulk.edge_columns(self.snapshot._native, references, categories=True)
