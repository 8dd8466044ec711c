"""The `heapsnap` command: the C++ command line, on this process's streams."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

import heapsnap._core.command_line as native
from heapsnap.cli._host import Host

BAD_INPUT = native.FAILED
INTERRUPTED = native.INTERRUPTED
BROKEN_PIPE = native.BROKEN_PIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    try:
        return native.run([os.fsencode(word) for word in words], Host())
    except KeyboardInterrupt:
        return INTERRUPTED
