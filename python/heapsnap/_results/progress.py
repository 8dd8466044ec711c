"""Progress of long calls: a bar for people, or a callback for programs."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from heapsnap._base.arguments import natural
from heapsnap._core.loading import Options
from heapsnap._tables.record import Record

if TYPE_CHECKING:
    from tqdm import tqdm

BAR_DELAY_SECONDS = 0.4


class Progress(Record):
    """How far a call has got. `total` is 0 where unknown; the last report has `finished` set."""

    phase: str
    done: int
    total: int
    finished: bool


ProgressOption = bool | Callable[[Progress], object] | None
"""True or False for a bar, None for a bar only where a person can see it, or a callback."""


class _Bar:
    """Appears once a call has lasted a moment, and is gone when it ends."""

    def __init__(self) -> None:
        self._started: float | None = None
        self._bar: tqdm[NoReturn] | None = None

    def __call__(self, progress: Progress) -> None:
        if progress.finished:
            bar, self._bar, self._started = self._bar, None, None
            if bar is not None:
                bar.close()
        elif self._started is None:
            self._started = time.monotonic()
        elif time.monotonic() - self._started >= BAR_DELAY_SECONDS:
            self._draw(progress)

    def _draw(self, progress: Progress) -> None:
        import shutil

        from tqdm import tqdm

        if self._bar is None:
            # Left to itself, tqdm draws nothing on a terminal that does not know its size.
            columns, rows = shutil.get_terminal_size()
            self._bar = tqdm(
                leave=False, bar_format="{desc}", ncols=(columns or 80) - 1, nrows=rows or 24
            )
        bar = self._bar
        bar.desc, bar.n, bar.total = progress.phase, progress.done, progress.total or None
        bar.bar_format = (
            "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}" if bar.total else "{desc} {elapsed}"
        )
        bar.refresh()


def _person_is_watching() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def progress_callback(progress: ProgressOption) -> Callable[[Progress], object] | None:
    """Whom the `progress` argument asks to be told, if anyone."""
    if progress is False or (progress is None and not _person_is_watching()):
        return None
    return progress if callable(progress) else _Bar()


def native_options(threads: int | None, progress: ProgressOption) -> Options:
    """The extension's form of the `threads` and `progress` arguments."""
    thread_count = natural("threads", threads or 0, bits=16)
    report = progress_callback(progress)
    if report is None:
        return Options(thread_count, None)

    def on_progress(phase: str, done: int, total: int, finished: bool) -> None:
        report(Progress(phase=phase, done=done, total=total, finished=finished))

    return Options(thread_count, on_progress)
