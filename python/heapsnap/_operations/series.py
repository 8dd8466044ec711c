"""Snapshots of one process over time, each loaded only when it is asked for."""

from __future__ import annotations

import operator
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Any

import heapsnap._core.loading as native
from heapsnap._base.sources import Source, pieces, stream_name
from heapsnap._base.text import warn
from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.loading import announced, snapshot_number
from heapsnap._results.progress import ProgressOption, native_options
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import NotFoundError


class SeriesEntry(Record):
    """One snapshot of a series. Only a trace has times, which are nanoseconds since 1970."""

    name: str
    start_ns: int | None
    end_ns: int | None


def each_source(sources: Source | Snapshot | Iterable[Source | Snapshot]) -> list[Any]:
    """One source or several, as a list. Text, bytes and files are iterable, but are one."""
    is_text = isinstance(sources, str | bytes | bytearray | memoryview)
    if is_text or hasattr(sources, "read") or not isinstance(sources, Iterable):
        return [sources]
    return list(sources)


class Series:
    """The snapshots of some files, in order. A trace or protocol log stands for all that it has.

    `series[i]` reads a snapshot, anew each time, and iterating reads one after another: a series
    holds none of them, so its files must stay as they are. A source can also be bytes, a file
    object or a loaded snapshot, which are kept. The other arguments are those of `load()`.
    Any thread may add to it or read it.
    """

    def __init__(
        self,
        sources: Source | Snapshot | Iterable[Source | Snapshot] = (),
        *,
        salvage: bool = False,
        threads: int | None = None,
        progress: ProgressOption = None,
    ) -> None:
        options = native_options(threads, progress).for_loading(bool(salvage), None)
        self._growing = native.Series(options)
        self._copy: native.Series | None = None
        self._lock = threading.RLock()
        for source in each_source(sources):
            self.add(source)

    def add(self, source: Source | Snapshot, *, snapshot: int | None = None) -> None:
        """Append the snapshots of `source`, or only the one with the number `snapshot`."""
        number = snapshot_number(snapshot)
        with self._lock:
            known_warnings = len(self._growing.warnings())
            self._append(source, number)
            self._copy = None
            new_warnings = self._growing.warnings()[known_warnings:]
        for warning in new_warnings:
            warn(warning)

    def _append(self, source: Source | Snapshot, number: int | None) -> None:
        if isinstance(source, Snapshot):
            self._growing.add_loaded(source._native)
        elif isinstance(source, str | os.PathLike):
            self._growing.add(os.fsencode(source), number)
        elif isinstance(source, bytes | bytearray | memoryview):
            self._growing.add_bytes(bytes(source), b"<bytes>", number)
        else:
            name = os.fsencode(stream_name(source))
            self._growing.add_bytes(b"".join(pieces(source)), name, number)

    @property
    def _native(self) -> native.Series:
        """A copy that never changes, so that it can be read while another thread adds."""
        with self._lock:
            if self._copy is None:
                self._copy = self._growing.copy()
            return self._copy

    @property
    def entries(self) -> Table[SeriesEntry]:
        """Each snapshot's name and time."""
        return Table(SeriesEntry, [SeriesEntry(**entry) for entry in self._native.entries()])

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is amiss with the files as a whole, such as an interrupted recording."""
        return tuple(self._native.warnings())

    def __len__(self) -> int:
        return self._native.size()

    def __getitem__(self, position: int) -> Snapshot:
        series = self._native  # Taken once, since another thread may add meanwhile.
        size = series.size()
        if not -size <= operator.index(position) < size:
            raise NotFoundError(f"a series of {size} snapshots has no entry {position}")
        return announced(series.load(position % size))

    def __iter__(self) -> Iterator[Snapshot]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        return f"<Series of {len(self)} snapshots>"
