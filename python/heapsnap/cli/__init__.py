"""The `heapsnap` command: the C++ command line, on this process's streams."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # See heapsnap/__init__.py.
if TYPE_CHECKING:
    from collections.abc import Sequence

BAD_INPUT = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    # Left to Python, an exception would end in status 1, which means a leak.
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return INTERRUPTED  # It came while the extension was being set up.
        try:  # noqa: SIM105 - importing contextlib would slow every start
            os.write(2, f"heapsnap: error: unexpected {error!a}\n".encode())
        except OSError:
            pass
        return BAD_INPUT


def _run(words: Sequence[str]) -> int:
    # Imported only now, so that an early Ctrl-C or a broken installation is handled too.
    import heapsnap._core.command_line as native
    from heapsnap.cli._host import Host

    _fill_closed_streams()
    return native.run([os.fsencode(word) for word in words], Host())


def _fill_closed_streams() -> None:
    """Otherwise a file that is opened would take a closed stream's number."""
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        pass
    os.close(descriptor)
