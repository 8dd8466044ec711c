"""Copies of snapshots without the values that the program held, for sharing."""

from __future__ import annotations

import os
import threading

import heapsnap._core.redaction as native
from heapsnap._base.sources import Source
from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.loading import load


class Redactor:
    """Writes redacted copies, in all of which one value has one token.

    Names of classes, functions, properties and variables stay, unless `hide_names` is set. Data
    that the program uses as property keys needs that.
    """

    def __init__(self, *, hide_names: bool = False) -> None:
        self._native = native.Redactor(bool(hide_names))
        self._lock = threading.Lock()

    @property
    def replaced_count(self) -> int:
        """How many distinct texts it has replaced so far."""
        with self._lock:
            return self._native.replaced_count()

    def write(self, source: Snapshot | Source, output: str | os.PathLike[str]) -> None:
        """Write a .heapsnapshot with the same graph; gzipped if `output` ends in .gz."""
        import gzip

        from heapsnap._base.files import atomic_output, refuse_to_overwrite

        if isinstance(source, str | os.PathLike):
            refuse_to_overwrite(output, [source])
        snapshot = source if isinstance(source, Snapshot) else load(source)
        refuse_to_overwrite(output, [snapshot.name, snapshot.name.rpartition("#")[0]])
        with self._lock, atomic_output(output) as temporary, temporary.open("wb") as file:
            if not os.fspath(output).endswith(".gz"):
                self._native.write(snapshot._native, file.write)
                return
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                self._native.write(snapshot._native, packed.write)


def redact(
    source: Snapshot | Source, output: str | os.PathLike[str], *, hide_names: bool = False
) -> None:
    """Write a copy of a snapshot in which tokens stand for the program's values; see `Redactor`."""
    Redactor(hide_names=hide_names).write(source, output)
