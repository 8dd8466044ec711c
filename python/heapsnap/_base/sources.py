"""What a snapshot can be read from: a path, the bytes themselves, or a file object."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from typing import Protocol

from heapsnap._base.text import encoded
from heapsnap.errors import InputError, UsageError

PIECE_BYTES = 1 << 18


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str | None: ...


Bytes = bytes | bytearray | memoryview
Source = str | os.PathLike[str] | Bytes | Readable


def byte_view(piece: Bytes | str) -> memoryview:
    """The bytes in one block, without a copy where they already are. Text becomes UTF-8."""
    view = memoryview(encoded(piece) if isinstance(piece, str) else piece)
    return view if view.c_contiguous else memoryview(view.tobytes())


def stream_name(stream: Readable) -> str:
    """Raises UsageError if `stream` is not one."""
    if not hasattr(stream, "read"):
        kind = type(stream).__name__
        raise UsageError(f"expected a path, bytes or a file object, not {kind}")
    name = getattr(stream, "name", None)
    return name if isinstance(name, str) and name else "<stream>"


def pieces(stream: Readable, *, salvage: bool = False) -> Iterator[memoryview]:
    """What is left in `stream`. With `salvage`, a compressed stream that is cut off just ends."""
    import zlib

    while True:
        try:
            piece = stream.read(PIECE_BYTES)
        except (OSError, EOFError, ValueError, zlib.error) as error:
            kind = "truncated" if isinstance(error, EOFError) else "unreadable"
            if salvage and kind == "truncated":
                return
            name, cause = stream_name(stream), f"cannot read: {error}"
            raise InputError(f"{name}: {cause}", kind, name, cause=cause) from error
        if piece is None:  # It does not block, and has nothing yet.
            time.sleep(0.01)
        elif piece:
            yield byte_view(piece)
        else:
            return
