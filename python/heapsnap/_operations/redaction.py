"""Copies of snapshots without the values that the program held, for sharing."""

from __future__ import annotations

import os
import threading

import heapsnap._core.redaction as native
from heapsnap._base.files import check_output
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

    def write(
        self, source: Snapshot | Source, output: str | os.PathLike[str], *, force: bool = False
    ) -> None:
        """Write a .heapsnapshot with the same graph; gzipped if `output` ends in .gz.

        It replaces a recording, other than an earlier copy, only with `force`.
        """
        snapshot = source if isinstance(source, Snapshot) else load(source)
        inputs = [snapshot.name]
        if isinstance(source, str | os.PathLike):
            inputs.append(os.fspath(source))  # A name that is not UTF-8 is exact only here.
        check_output(output, inputs, force=force, kind="redacted_copy")
        with self._lock:
            self._native.write(snapshot._native, os.fsencode(output))


def redact(
    source: Snapshot | Source,
    output: str | os.PathLike[str],
    *,
    hide_names: bool = False,
    force: bool = False,
) -> None:
    """Write a copy of a snapshot in which tokens stand for the program's values; see `Redactor`."""
    Redactor(hide_names=hide_names).write(source, output, force=force)
