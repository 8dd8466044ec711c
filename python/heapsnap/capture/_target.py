"""A live JavaScript program, and what can be recorded from it."""

from __future__ import annotations

import contextlib
import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from heapsnap._operations.budgets import parse_size
from heapsnap._results.progress import ProgressOption
from heapsnap.capture._channel import Channel
from heapsnap.capture._evaluate import evaluate, is_true
from heapsnap.capture._limits import DEFAULT_SAMPLE_BYTES, check_count, check_seconds
from heapsnap.capture._output import open_output
from heapsnap.capture._program import Program
from heapsnap.capture._record import LeftOut, write_record
from heapsnap.capture._series import take_series
from heapsnap.capture._sources import keep_sources
from heapsnap.capture._thread import Thread
from heapsnap.errors import CaptureError, UsageError

_POLL_SECONDS = 0.05
_HEAP_POLL_SECONDS = 0.25
# While garbage alone keeps passing the size, collections take at most this share of the time.
_MOST_COLLECTING = 0.1


class Target:
    """A Node program or a page, made by `launch`, `attach`, `connect` or `from_playwright`.

    With `workers` or `children`, `series` and the waits cover every thread. The other methods
    act on the main one, and `threads` gives a Target for each.

    Object ids agree only among the snapshots of one Target. Use it from one thread, in a `with`
    block. Once it has died or hung, every method raises CaptureError.
    """

    def __init__(
        self,
        channel: Channel,
        find_pid: Callable[[], int | None],
        *,
        paused: bool = False,
        after_close: Callable[[], None] | None = None,
        workers: bool = False,
        children: bool = False,
    ) -> None:
        thread = Thread(channel, "main", find_pid, paused=paused)
        self._program = Program(
            thread, None, workers=workers, children=children, after_close=after_close
        )

    @classmethod
    def _of(cls, program: Program) -> Target:
        target = cls.__new__(cls)
        target._program = program
        return target

    def __enter__(self) -> Target:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Target: {self._program.main.channel.name}>"

    @property
    def pid(self) -> int | None:
        """The Node process or the page's renderer, if it is on this machine."""
        return self._program.main.find_pid()

    @property
    def takes_workers(self) -> bool:
        return self._program.wanted["worker"]

    @property
    def takes_children(self) -> bool:
        return self._program.wanted["child"]

    def threads(self) -> dict[str, Target]:
        """The captured threads that are alive, by the names of their folders in a series."""
        program = self._program
        return {each.name: Target._of(program.only(each)) for each in program.threads()}

    def close(self) -> None:
        """Disconnect, and end the program if `launch` started it."""
        self._program.close()

    def resume(self) -> None:
        """Start a program that was launched paused. Every method that needs it to run does this."""
        self._program.main.resume()

    def evaluate(self, expression: str) -> Any:
        """Run JavaScript in the global scope, await a promise, and return the JSON value."""
        self.resume()
        return evaluate(self._program.main.channel, expression)

    def wait(self, seconds: float) -> None:
        """Let the target run. Unlike a sleep, this raises as soon as it dies."""
        check_seconds("the wait", seconds, allow_zero=True)
        self._program.wait(seconds)

    def wait_for(self, expression: str) -> None:
        """Wait until `expression` is truthy in some thread, for at most the timeout.

        Among `children`, the process in which it came true is the main one from then on.
        """
        program = self._program
        self.resume()
        timeout = program.main.channel.timeout
        deadline = time.monotonic() + timeout
        problem = ""
        while time.monotonic() < deadline:
            for thread in program.threads():
                try:
                    if is_true(thread.channel, expression):
                        program.choose_main(thread)
                        return
                except CaptureError as error:
                    # It need only make sense in one of many threads.
                    if not program.has_many:
                        raise
                    problem = f"; {error}"
            self.wait(_POLL_SECONDS)
        raise CaptureError(f"{expression} was still false after {timeout:g} s{problem}")

    def wait_for_heap(self, size: int | str) -> None:
        """Wait, without limit, until some thread's heap holds `size` bytes, such as "500MB"."""
        least = parse_size(size)
        self.resume()
        while True:
            collecting = 0.0
            for thread in self._program.threads():
                with self._program.surviving(thread):
                    if _heap_used(thread) >= least:
                        started = time.monotonic()
                        thread.collect_garbage()
                        collecting += time.monotonic() - started
                        if _heap_used(thread) >= least:
                            return
            self.wait(max(_HEAP_POLL_SECONDS, collecting / _MOST_COLLECTING))

    def wait_for_exit(self) -> None:
        """Wait, without limit, until Node's program has ended. Its heap can still be recorded."""
        thread = self._program.main
        if not thread.is_node or thread.parent or self._program.follows_processes:
            raise UsageError("only a single Node process can be followed until it exits")
        if thread.recording == "timeline":
            raise UsageError("a program does not end while a timeline's timer runs in it")
        thread.channel.exit_expected = True
        self.resume()
        thread.channel.wait(float("inf"), until=lambda: thread.channel.program_ended)

    def collect_garbage(self) -> None:
        self._program.main.collect_garbage()

    def snapshot(
        self,
        path: str | os.PathLike[str],
        *,
        numeric_values: bool = False,
        save_sources: bool = False,
        progress: ProgressOption = None,
    ) -> Path:
        """Collect garbage, then write a snapshot and its record. A .gz name is gzipped.

        `save_sources` keeps a page's scripts and their maps beside it, in the folder `sources`.
        """
        if save_sources:
            keep_sources(self._program.main, Path(path))
        self._program.main.save_heap(
            Path(path), self._beside_main(), numeric_values=numeric_values, progress=progress
        )
        return Path(path)

    def series(
        self,
        directory: str | os.PathLike[str],
        count: int,
        *,
        interval: float = 0,
        action: Callable[[], object] | None = None,
        numeric_values: bool = False,
        compress: bool = False,
        on_snapshot: Callable[[Path], object] | None = None,
        save_sources: bool = False,
        progress: ProgressOption = None,
    ) -> list[Path]:
        """Write `1.heapsnapshot`, `2.heapsnapshot` and so on. After a failure the finished stay.

        Between two snapshots, `action` is called and the target then runs for `interval` seconds.
        With `workers` or `children`, each thread's series is in a folder named for it.
        """
        check_count("count", count)
        check_seconds("interval", interval, allow_zero=True)

        def between() -> None:
            if action:
                action()
            self.wait(interval)

        def save(thread: Thread, path: Path, left_out: tuple[LeftOut, ...]) -> None:
            if save_sources:
                keep_sources(thread, path)
            thread.save_heap(path, left_out, numeric_values=numeric_values, progress=progress)
            if on_snapshot:
                on_snapshot(path)

        return take_series(
            self._program, Path(directory), count, compress=compress, between=between, save=save
        )

    @contextlib.contextmanager
    def timeline(
        self, path: str | os.PathLike[str], *, stacks: bool = False, numeric_values: bool = False
    ) -> Iterator[Path]:
        """Record an allocation timeline of the `with` block, with allocating `stacks` if asked."""
        thread = self._program.main
        with thread.recording_to(Path(path), "timeline"):
            thread.channel.call("HeapProfiler.startTrackingHeapObjects", trackAllocations=stacks)
            thread.resume()
            yield Path(path)
            thread.save_heap(
                Path(path),
                self._beside_main(),
                numeric_values=numeric_values,
                progress=None,
                ends_timeline=True,
            )

    @contextlib.contextmanager
    def sampling_profile(
        self, path: str | os.PathLike[str], *, sample_bytes: int = DEFAULT_SAMPLE_BYTES
    ) -> Iterator[Path]:
        """Sample what the `with` block allocates and keeps, once per `sample_bytes` on average."""
        check_count("the sampling interval", sample_bytes)
        thread = self._program.main
        with thread.recording_to(Path(path), "profile"):
            thread.channel.call("HeapProfiler.startSampling", samplingInterval=sample_bytes)
            thread.resume()
            yield Path(path)
            record = thread.measure(self._beside_main())
            profile = thread.channel.call("HeapProfiler.stopSampling").get("profile")
            if not profile:
                raise CaptureError(f"{thread.channel.name} sent no profile")
            with open_output(Path(path)) as write:
                write(json.dumps(profile, separators=(",", ":")).encode())
            write_record(Path(path), record)

    def _beside_main(self) -> tuple[LeftOut, ...]:
        return self._program.left_out([self._program.main], "only a series takes every thread")


def _heap_used(thread: Thread) -> int:
    used = thread.heap_used()
    if used is None:
        raise CaptureError(f"{thread.channel.name} does not tell the size of its heap")
    return used
