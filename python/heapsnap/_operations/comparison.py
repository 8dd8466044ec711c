"""What changed from one snapshot to another."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import heapsnap._core.comparison as native
from heapsnap._base.arguments import choose
from heapsnap._base.text import format_size, warn
from heapsnap._core.snapshot import SortKey
from heapsnap._heap.node_lists import NodeList
from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.loading import load
from heapsnap._results.classes import ClassRowLike, ClassTable, Location, name_and_row
from heapsnap._results.owners import OwnerChange, owner_changes
from heapsnap._tables.plain import json_of, record_of, table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from typing_extensions import Self


class ClassDiff(Record):
    """One row of DevTools' Comparison view. Sizes are shallow, in bytes."""

    name: str
    location: Location | None
    script_name: str
    new: int
    deleted: int
    delta: int
    alloc_size: int
    freed_size: int
    size_delta: int


class GrownNode(Record):
    """An object that is in both snapshots and is larger in the second, where `index` is its."""

    id: int
    index: int
    name: str
    size_before: int
    size_after: int
    size_delta: int


class Diff(ClassTable[ClassDiff]):
    """The classes that changed, by falling size delta. `diff["Name"]` gives zeros for any other
    class of either snapshot; a slice knows only its own rows. A pickled Diff keeps its rows, but
    not its snapshots."""

    def __init__(self, before: Snapshot, after: Snapshot, handle: native.Diff) -> None:
        super().__init__(ClassDiff, [record_of(ClassDiff, row) for row in handle.classes()])
        self.matched_by = handle.matched_by()
        """Either "id", object by object, or "class", which gives net changes only."""
        self.reason = handle.reason()
        """Why the ids seem unrelated; empty if they do not, or if the caller chose."""
        self.total_size_delta = handle.total_size_delta()
        """The change of the whole heap, with survivors that grew or shrank."""
        self._class_names = handle.class_names()
        self._sources: tuple[Snapshot, Snapshot, native.Diff] | None = before, after, handle

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_sources": None}

    def _caption(self) -> str:
        change = format_size(self.total_size_delta, signed=True)
        return f"The heap changed by {change}. Matched by {self.matched_by}. {self.reason}"

    def _slice(self, key: slice) -> Self:
        part = super()._slice(key)
        if len(part) < len(self):  # A class that it lacks may well have changed.
            part._class_names = [row.name for row in part]
        return part

    def _known_names(self) -> Iterable[str]:
        return self._class_names

    def _sum(self, name: str, rows: Sequence[ClassDiff]) -> ClassDiff:
        return record_of(ClassDiff, native.sum_rows(name, list(map(json_of, rows))))

    def _live(self) -> tuple[Snapshot, Snapshot, native.Diff]:
        if self._sources is None:
            raise UsageError("a Diff that was pickled has only its rows")
        return self._sources

    @property
    def before(self) -> Snapshot:
        """The first snapshot."""
        return self._live()[0]

    @property
    def after(self) -> Snapshot:
        """The second snapshot."""
        return self._live()[1]

    def new_instances(self, of: str | ClassRowLike) -> NodeList:
        """The new objects of a class name or of one row. `after.why()` says what holds them."""
        return NodeList(self.after, self._live()[2].new_instances(*name_and_row(of)))

    def deleted_instances(self, of: str | ClassRowLike) -> NodeList:
        """The deleted objects of a class name or of one row, as nodes of the first snapshot."""
        return NodeList(self.before, self._live()[2].deleted_instances(*name_and_row(of)))

    def owners(self, by: str = "file") -> Table[OwnerChange]:
        """What each "file" or "package" gained, largest growth first; see `Snapshot.owners`."""
        return owner_changes(self.before._native, self.after._native, by)

    def grown(self, by: str = "shallow_size") -> Table[GrownNode]:
        """The survivors whose "shallow_size" or "retained_size" grew, largest growth first."""
        return table_of(GrownNode, self._live()[2].grown(choose("by", by, SortKey.__members__)))


def diff(
    before: Snapshot | str | os.PathLike[str],
    after: Snapshot | str | os.PathLike[str],
    *,
    match_by: str = "auto",
) -> Diff:
    """Compare two snapshots, or files, as DevTools' Comparison view does.

    Where their ids are unrelated, as between two processes, this warns and compares counts and
    sizes by class name instead. `match_by` "id" or "class" overrides that guess.
    """
    by_id = choose("match_by", match_by, {"auto": None, "id": True, "class": False})
    first, second = (s if isinstance(s, Snapshot) else load(s) for s in (before, after))
    handle = native.diff(first._native, second._native, by_id)
    if warning := handle.warning():
        warn(warning)
    return Diff(first, second, handle)
