"""Writing a file whole or not at all, and not over a recording."""

from __future__ import annotations

import contextlib
import io
import os
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import heapsnap._core.outputs as native


class _Sink(io.RawIOBase):
    def __init__(self, file: native.AtomicFile) -> None:
        self._file = file
        self._size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        piece = bytes(data)
        self._file.write(piece)
        self._size += len(piece)
        return len(piece)

    def tell(self) -> int:
        return self._size


@contextlib.contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that appears at `path` if the block ends normally. It goes through links and pipes."""
    file = native.AtomicFile(os.fsencode(path))
    try:
        with io.BufferedWriter(_Sink(file), 1 << 18) as stream:
            yield stream
        file.commit()
    finally:
        file.discard()


def check_output(
    output: str | os.PathLike[str],
    inputs: Iterable[str | os.PathLike[str]] = (),
    *,
    force: bool = False,
    kind: str = "other",
) -> None:
    """Raise UsageError if `output` is an input or, unless forced, a recording of another `kind`."""
    paths = [os.fsencode(path) for path in inputs]
    paths += [path.rpartition(b"#")[0] for path in paths]  # A trace's snapshot is named FILE#N.
    native.check_output(os.fsencode(output), paths, bool(force), getattr(native.OutputKind, kind))
