"""Whose memory it is."""

from __future__ import annotations

import heapsnap._core.sources as native
from heapsnap._base.arguments import choose
from heapsnap._core.snapshot import Snapshot
from heapsnap._tables.plain import table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table


class Owner(Record):
    """A file or package, and the memory that its variables keep. `count` is of nodes.

    `kind` is "application" or "package"; or "shared", "globals", "runtime" or "unknown" for the
    rows that are no one file's. `file` is the path or URL in full.
    """

    name: str
    kind: str
    file: str
    package: str
    size: int
    count: int


class OwnerChange(Owner):
    """An owner as it is in the later snapshot, and what it gained since the earlier."""

    size_delta: int
    count_delta: int


def _grouping(by: str) -> native.OwnerGrouping:
    return choose("by", by, native.OwnerGrouping.__members__)


def owners(snapshot: Snapshot, by: str) -> Table[Owner]:
    return table_of(Owner, native.owners(snapshot, _grouping(by))["owners"])


def owner_changes(before: Snapshot, after: Snapshot, by: str) -> Table[OwnerChange]:
    return table_of(OwnerChange, native.owner_changes(before, after, _grouping(by))["owners"])
