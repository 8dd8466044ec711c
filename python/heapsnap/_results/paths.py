"""Why a node is alive: chains of strong references from the root."""

from __future__ import annotations

from typing import Any

from heapsnap._base.text import format_size, printable
from heapsnap._tables.cells import SHOWN_ROWS
from heapsnap._tables.plain import record_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table


class WeakMapHolders(Record):
    """A WeakMap's value lives only while both its key and the map's table do."""

    key_id: int
    key_name: str
    table_id: int


class PathStep(Record):
    """An edge, and the node that it leads to."""

    edge: str
    edge_type: str
    id: int
    index: int
    name: str
    weak_map: WeakMapHolders | None

    def __str__(self) -> str:
        return f"{printable(self.edge, 60)} -> {printable(self.name, 60)} @{self.id}"


class RetainerPath(Record):
    """One way in which `count` nodes are held. `steps` lead from the root to one of them.

    `text` is for people, with backing stores and long runs folded.
    """

    text: str
    count: int
    shallow_size: int
    retained_size: int
    steps: Table[PathStep]
    skipped_steps: int = 0
    """How many a long path has between the first `len(steps) // 2` of `steps` and the rest."""

    def __str__(self) -> str:
        return printable(self.text)

    def _repr_html_(self) -> str:
        from heapsnap._tables.html import grid, note, page, title

        figures = f"Holds {self.count:,}, retaining {format_size(self.retained_size)}"
        steps = grid(self.steps, ("edge", "edge_type", "name", "id"), 2 * SHOWN_ROWS)
        return page(title(self.text), note(figures), steps)


class Paths(Table[RetainerPath]):
    """The answer of `Snapshot.why`."""

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(RetainerPath, [record_of(RetainerPath, path) for path in values["paths"]])
        self.unreachable_count: int = values["unreachable_count"]
        """How many of the nodes no path holds."""
        self.other_count: int = values["other_count"]
        """How many are held by paths beyond the limit."""
        self._dot: str = values["dot"]

    def _caption(self) -> str:
        left = {"unreachable": self.unreachable_count, "held in other ways": self.other_count}
        return " ".join(f"{count:,} of the nodes: {why}." for why, count in left.items() if count)

    def to_dot(self) -> str:
        """All the paths that were found, as one Graphviz graph."""
        return self._dot
