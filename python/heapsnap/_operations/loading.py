"""Opening snapshots."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

import heapsnap._core.loading as native
from heapsnap._base.arguments import natural
from heapsnap._base.sources import Bytes, Source, byte_view, pieces, stream_name
from heapsnap._base.text import warn
from heapsnap._heap.snapshot import Snapshot
from heapsnap._results.progress import ProgressOption, native_options
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from heapsnap._core.snapshot import Snapshot as NativeSnapshot


def load(
    source: Source,
    *,
    salvage: bool = False,
    snapshot: int | None = None,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> Snapshot:
    """Read a heap snapshot or allocation timeline from a path, bytes or a file object.

    The format and any compression are recognised by content. With `salvage`, a damaged file gives
    what its whole sections allow, marked as partial. `snapshot` picks one from a trace or protocol
    log, counting from 0; without it the last is read. `threads` (default: one per core) and
    `progress` also hold for the snapshot's later analyses.

    Raises InputError for a file that cannot be read, and issues a HeapsnapWarning for anything
    about the file that may make its figures mislead.
    """
    options = _options(salvage, snapshot, threads, progress)
    if isinstance(source, str | os.PathLike):
        return announced(native.load(os.fsencode(source), options))
    if isinstance(source, bytes | bytearray | memoryview):
        return announced(native.load_bytes(byte_view(source), options))
    parser = native.Parser(options, os.fsencode(stream_name(source)))
    for piece in pieces(source, salvage=salvage):
        parser.feed(piece)
    return announced(parser.finish())


class Parser:
    """Loads a snapshot from pieces that you push, such as a protocol session's chunks.

    Errors call the input `name`; the other arguments are those of `load()`. A call that comes
    while another is at work raises UsageError, since the pieces would have no order.
    """

    def __init__(
        self,
        name: str = "<stream>",
        *,
        salvage: bool = False,
        snapshot: int | None = None,
        threads: int | None = None,
        progress: ProgressOption = None,
    ) -> None:
        options = _options(salvage, snapshot, threads, progress)
        self._native = native.Parser(options, os.fsencode(name))
        self._in_use = threading.Lock()

    @contextlib.contextmanager
    def _alone(self) -> Iterator[native.Parser]:
        if not self._in_use.acquire(blocking=False):
            raise UsageError("the parser is in use; feed it from one thread at a time")
        try:
            yield self._native
        finally:
            self._in_use.release()

    def feed(self, piece: Bytes | str) -> None:
        """Take the next piece, which may end anywhere. An InputError may be about earlier ones."""
        with self._alone() as parser:
            parser.feed(byte_view(piece))

    def finish(self) -> Snapshot:
        """End the input, and return its snapshot."""
        with self._alone() as parser:
            return announced(parser.finish())


def snapshot_number(snapshot: int | None) -> int | None:
    return None if snapshot is None else natural("snapshot", snapshot, bits=32)


def _options(
    salvage: bool, snapshot: int | None, threads: int | None, progress: ProgressOption
) -> native.Options:
    return native_options(threads, progress).for_loading(bool(salvage), snapshot_number(snapshot))


def announced(handle: NativeSnapshot) -> Snapshot:
    """The snapshot, once its reader's warnings have gone to the caller of this one's caller."""
    for warning in handle.reader_warnings():
        warn(f"{handle.name()}: {warning}", stacklevel=3)
    return Snapshot(handle)
