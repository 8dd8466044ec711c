"""What the C++ command line asks of Python: its streams, and the work that needs its libraries."""

from __future__ import annotations

import os
import select
import sys
import warnings

from heapsnap._base.text import encoded
from heapsnap.errors import HeapsnapError, HeapsnapWarning

TYPE_CHECKING = False  # See heapsnap/__init__.py.
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TextIO

    import heapsnap._core.profile as native_profile
    import heapsnap._core.snapshot as native_snapshot

_EXTRAS = {"arrow": "pyarrow.parquet", "plot": "matplotlib.figure"}


def _write(stream: TextIO, text: bytes) -> None:
    if stream not in (sys.__stdout__, sys.__stderr__):  # as in a notebook
        stream.write(text.decode())
        stream.flush()
        return
    # Python's own writing drops the rest of a short write when unbuffered, gives up on a stream
    # that its other user has made non-blocking, and repeats a failure at exit.
    stream.flush()
    rest = memoryview(text.decode().encode(stream.encoding, "backslashreplace"))
    while rest:
        try:
            rest = rest[os.write(stream.fileno(), rest) :]
        except BlockingIOError:
            select.select([], [stream], [])


class Host:
    def __init__(self) -> None:
        self.has_input = sys.stdin is not None
        self.err_is_terminal = sys.stderr is not None and sys.stderr.isatty()
        self.shows_unicode = (getattr(sys.stdout, "encoding", "") or "").lower().startswith("utf")

    def read_input(self, size: int) -> bytes:
        select.select([sys.stdin], [], [])  # It may be non-blocking.
        return os.read(sys.stdin.fileno(), size)

    def input_is_ready(self) -> bool:
        return bool(select.select([sys.stdin], [], [], 0)[0])

    def write_out(self, text: bytes) -> None:
        if sys.stdout is None:
            raise HeapsnapError("cannot print: standard output is closed")
        _write(sys.stdout, text)

    def write_err(self, text: bytes) -> None:
        if sys.stderr is not None:
            _write(sys.stderr, text)

    def describe(self, error: BaseException) -> bytes:
        is_expected = isinstance(error, HeapsnapError | OSError)
        return encoded(str(error) if is_expected else f"unexpected {error!r}")

    def require(self, extra: str) -> Any:
        from heapsnap._tables.frames import require

        return require(_EXTRAS[extra], extra)

    def capture(
        self,
        plan: dict[str, Any],
        on_file: Callable[[bytes], None],
        warn: Callable[[bytes], None],
    ) -> None:
        from heapsnap.cli._capture import Plan, carry_out

        with warnings.catch_warnings():
            warnings.simplefilter("always", HeapsnapWarning)
            warnings.showwarning = lambda message, *_: warn(encoded(str(message)))
            carry_out(Plan(**plan), lambda path: on_file(os.fsencode(path)))

    def write_parquet(self, handle: native_snapshot.Snapshot, files: dict[str, str]) -> None:
        from heapsnap._heap.snapshot import Snapshot
        from heapsnap._tables.export import write_tables

        snapshot = Snapshot(handle)
        write_tables(
            {
                path: snapshot.summary() if name == "summary" else getattr(snapshot, name)
                for name, path in files.items()
            },
            "parquet",
            force=True,  # The command has checked them.
        )

    def plot_frames(
        self,
        handle: native_profile.Profile,
        from_ms: float | None,
        to_ms: float | None,
        thread: str,
        path: bytes,
        format: str,
    ) -> None:
        from heapsnap._base.files import atomic_file
        from heapsnap._operations.profile import Profile

        # Unlike pyplot, a bare figure needs no display.
        figure = self.require("plot").Figure(figsize=(10, 4), layout="constrained")
        Profile(handle).plot(from_ms, to_ms, thread=thread, ax=figure.subplots())
        with atomic_file(os.fsdecode(path)) as output:
            figure.savefig(output, format=format)
