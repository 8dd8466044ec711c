"""Figures and snapshot text as people read them. The wording itself is the extension's.

There is one policy for bad text: `encoded` hands it over as it is, and the extension puts U+FFFD
for each character that UTF-8 cannot hold, just as it does for a file's. Paths are not text, and go
through `os.fsencode`.
"""

from __future__ import annotations

import warnings

import heapsnap._core.wording as wording
from heapsnap._core.wording import format_distance as format_distance
from heapsnap._core.wording import format_source as format_source
from heapsnap.errors import HeapsnapWarning

DETACHEDNESS = ("unknown", "attached", "detached")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def valid_text(text: str | bytes) -> str:
    """`text` as a snapshot would show it, so that it has a UTF-8 form."""
    return wording.valid_text(encoded(text) if isinstance(text, str) else text)


def printable(text: str, limit: int | None = None) -> str:
    """`text` on one line with its control characters spelled out, cut to `limit` characters."""
    return wording.printable(encoded(text), limit)


def warn(message: str, stacklevel: int = 2) -> None:
    """Issue a HeapsnapWarning, by default on behalf of the caller's caller."""
    warnings.warn(printable(message), HeapsnapWarning, stacklevel=stacklevel + 1)


def format_size(size: float, *, signed: bool = False) -> str:
    """Bytes in DevTools' decimal units, such as "1.5 MB"."""
    return wording.format_growth(size) if signed else wording.format_size(size)
