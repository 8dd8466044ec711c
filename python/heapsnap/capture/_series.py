"""A series of snapshots of each captured thread."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable
from pathlib import Path

from heapsnap.capture._output import prepare_series, series_member
from heapsnap.capture._program import Program
from heapsnap.capture._record import LeftOut
from heapsnap.capture._thread import Thread, warn
from heapsnap.errors import CaptureError


def take_series(
    program: Program,
    directory: Path,
    count: int,
    *,
    compress: bool,
    between: Callable[[], object],
    save: Callable[[Thread, Path, tuple[LeftOut, ...]], object],
) -> list[Path]:
    """Call `save` `count` times for each thread, in rounds, and `between` between two rounds.

    A thread that starts during the first `count` rounds gets its whole series, in further rounds.
    """
    prepare_series(directory, of_threads=program.has_many)
    taken: dict[Thread, list[Path]] = {}

    def unfinished() -> list[Thread]:
        return [thread for thread, paths in taken.items() if len(paths) < count]

    def admit_new() -> None:
        for thread in program.threads():
            taken.setdefault(thread, [])

    def take_next(thread: Thread, left_out: tuple[LeftOut, ...]) -> None:
        folder = directory / thread.name if program.has_many else directory
        if not taken[thread]:
            prepare_series(folder)
        path = series_member(folder, len(taken[thread]) + 1, count, compress)
        try:
            save(thread, path, left_out)
        finally:
            if path.exists():
                taken[thread].append(path)
            elif program.has_many:
                with contextlib.suppress(OSError):
                    folder.rmdir()

    try:
        for round_number in itertools.count(1):
            if round_number <= count:
                admit_new()
            left_out = program.left_out(taken, "it started too late")
            for thread in unfinished():
                with program.surviving(thread):
                    take_next(thread, left_out)
            if round_number == count:
                admit_new()
            if round_number >= count and not any(each.channel.is_open for each in unfinished()):
                break
            between()
        if len(unfinished()) == len(taken):
            raise CaptureError("no thread lasted for the whole series")
    except CaptureError as error:
        most = max(map(len, taken.values()), default=0)
        if not most:
            raise
        raise CaptureError(f"{error}; kept {most} of {count} snapshots in {directory}") from error
    finally:
        for thread in unfinished() if program.has_many else ():
            if failure := program.failure_of(thread):
                warn(f"{thread.name} gave {len(taken[thread])} of {count} snapshots: {failure}")
    return [path for paths in taken.values() for path in paths]
