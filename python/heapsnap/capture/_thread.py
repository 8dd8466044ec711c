"""One JavaScript thread, and so one heap."""

from __future__ import annotations

import contextlib
import dataclasses
import warnings
from collections.abc import Callable, Iterator
from datetime import datetime, timezone
from pathlib import Path

from heapsnap._base.text import format_size, printable
from heapsnap._results.progress import ProgressOption
from heapsnap.capture._channel import Channel
from heapsnap.capture._debugger import has_slow_locations, index_lines
from heapsnap.capture._evaluate import global_object_id
from heapsnap.capture._heap_stream import stream_heap
from heapsnap.capture._output import check_writable, open_output
from heapsnap.capture._process import free_memory
from heapsnap.capture._record import LeftOut, Record, measure_memory, write_record
from heapsnap.capture._workers import Workers
from heapsnap.errors import CaptureError, HeapsnapWarning, UsageError

# How long a thread may take to reach its event loop, and how long if it did not the last time.
_PATIENCE_SECONDS = 2.0
_SHORT_PATIENCE_SECONDS = 0.2
# What a snapshot takes in the process, for each byte of the heap.
_SNAPSHOT_COST = 6


def warn(message: str) -> None:
    warnings.warn(printable(message), HeapsnapWarning, stacklevel=2)


class Thread:
    """Takes over `channel`: closing the thread, or failing to make it, closes that."""

    def __init__(
        self,
        channel: Channel,
        name: str,
        find_pid: Callable[[], int | None],
        *,
        parent: Thread | None = None,
        paused: bool = False,
    ) -> None:
        self.channel = channel
        self.name = name
        self.find_pid = find_pid
        self.parent = parent
        self.recording: str | None = None
        self.saved_scripts: set[object] = set()
        self._paused = paused
        self._is_busy = False
        self._global_id: str | None = None
        self._memory_warned = False
        try:
            # Runtime.enable is left out on purpose: it makes the console keep what is logged.
            channel.call("HeapProfiler.enable")
            notify = "NodeRuntime.notifyWhenWaitingForDisconnect"
            self.is_node: bool = (
                parent.is_node if parent else channel.try_call(notify, enabled=True) is not None
            )
            if not self.is_node:
                channel.try_call("Inspector.enable")  # To hear of a crash.
            self._has_slow_locations = self.is_node and has_slow_locations(channel)
            # Node reports the workers of workers to the main thread.
            reports_workers = not (parent and self.is_node)
            self.workers = Workers(channel, is_node=self.is_node) if reports_workers else None
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.channel.close()

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self.channel.call("Runtime.runIfWaitingForDebugger")

    def collect_garbage(self) -> None:
        """Does nothing in a thread that is busy, paused or ended, and so runs no tasks."""
        self.resume()
        if not self.channel.program_ended:
            patience = _SHORT_PATIENCE_SECONDS if self._is_busy else _PATIENCE_SECONDS
            self._is_busy = not self.channel.run_task("HeapProfiler.collectGarbage", patience)

    def heap_used(self) -> int | None:
        used = (self.channel.try_call("Runtime.getHeapUsage") or {}).get("usedSize")
        return int(used) if isinstance(used, int | float) else None

    def measure(self, left_out: tuple[LeftOut, ...]) -> Record:
        pid = self.find_pid()
        self.collect_garbage()
        workers = self.workers.running() if self.workers else []
        return Record(
            js_heap_used=self.heap_used(),
            time=datetime.now(timezone.utc),
            pid=pid,
            memory=measure_memory(pid) if pid else None,
            left_out=left_out,
            shares_process=bool(self.parent) or any(each.in_same_process for each in workers),
            busy=self._is_busy,
        )

    def save_heap(
        self,
        path: Path,
        left_out: tuple[LeftOut, ...],
        *,
        numeric_values: bool,
        progress: ProgressOption,
        ends_timeline: bool = False,
    ) -> None:
        """Write a snapshot and its record."""
        with open_output(path) as write:
            record = self.measure(left_out)
            self._warn_of_memory(record)
            record = dataclasses.replace(record, renumbered=self._was_renumbered())
            if self._has_slow_locations:
                index_lines(self.channel)
            # Newer V8 queues takeHeapSnapshot as a task. The end of a timeline takes the same
            # snapshot at once, even if none was started.
            runs_no_tasks = self._is_busy or self.channel.program_ended
            at_once = ends_timeline or (runs_no_tasks and self.recording != "timeline")
            method = f"HeapProfiler.{'stopTrackingHeapObjects' if at_once else 'takeHeapSnapshot'}"
            stream_heap(
                self.channel, method, write, numeric_values=numeric_values, progress=progress
            )
        write_record(path, record)
        # The snapshot is whole, even if the thread has not outlived it.
        with contextlib.suppress(CaptureError):
            self._global_id = global_object_id(self.channel)

    @contextlib.contextmanager
    def recording_to(self, path: Path, kind: str) -> Iterator[None]:
        if self.recording:
            raise UsageError(f"a {self.recording} is already being recorded")
        check_writable(path)
        self.recording = kind
        try:
            yield
        except BaseException:
            # Tracking slows the target, so it must not outlive a block that failed.
            with contextlib.suppress(CaptureError):
                self.channel.call("HeapProfiler.disable")
                self.channel.call("HeapProfiler.enable")
            raise
        finally:
            self.recording = None

    def _was_renumbered(self) -> bool:
        if self._global_id is None or global_object_id(self.channel) == self._global_id:
            return False
        warn(
            f"V8 renumbered the heap of {self.channel.name}, as it does when another inspector "
            "client disconnects: ids do not match those of the earlier snapshots"
        )
        return True

    def _warn_of_memory(self, record: Record) -> None:
        if self._memory_warned or not (record.pid and record.js_heap_used):
            return
        needed, free = record.js_heap_used * _SNAPSHOT_COST, free_memory(record.pid)
        if needed > free:
            self._memory_warned = True
            warn(
                f"a snapshot of {self.channel.name} may need {format_size(needed)} of memory, "
                f"and only {format_size(free)} is free: the system may kill the process"
            )
