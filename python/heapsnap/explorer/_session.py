"""The snapshots that one explorer shows, and what has been worked out about them."""

from __future__ import annotations

import contextlib
import os
import threading
import warnings
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.comparison import Diff, diff
from heapsnap._operations.leaks import LeakReport, find_leaks
from heapsnap._operations.series import Series
from heapsnap.errors import HeapsnapWarning, NotFoundError, UsageError

Value = TypeVar("Value")

EDGES_IN_MEMORY = 120_000_000
"""A series with more, which is a few gigabytes, has its snapshots read again as they are needed."""
SNAPSHOTS_IN_MEMORY = 3
"""How many stay even so."""
DIFFS_IN_MEMORY = 12
RESULTS_PER_SNAPSHOT = 128


class Recent:
    """The results that were used last. Threads that want the same one wait for a single call."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._results: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        mine: Future[Value] = Future()
        with self._lock:
            result: Future[Value] = self._results.setdefault(key, mine)
            self._results.move_to_end(key)
            while len(self._results) > self.capacity:
                self._results.popitem(last=False)
        if result is mine:
            try:
                mine.set_result(make())
            except BaseException as error:
                with self._lock:
                    self._results.pop(key, None)
                mine.set_exception(error)
        return result.result()


class Opened:
    """A snapshot, with its recent results."""

    def __init__(self, number: int, snapshot: Snapshot) -> None:
        self.number = number
        self.snapshot = snapshot
        self.remember = Recent(RESULTS_PER_SNAPSHOT).get
        self.is_warm = False


class Session:
    """Reads every snapshot once, so that a bad file fails here. Safe to use from any thread."""

    def __init__(self, series: Series, source_maps: str | None = None) -> None:
        if not len(series):
            raise UsageError("there is no snapshot to explore")
        self._series = series
        self._source_maps = source_maps
        self._opened = Recent(len(series))
        self._diffs = Recent(DIFFS_IN_MEMORY)
        self._leaks = Recent(1)
        self._background = ThreadPoolExecutor(1, "heapsnap-warm-up")
        self.warnings = series.warnings
        self.entries: list[dict[str, Any]] = []
        edges = 0
        for number, entry in enumerate(series.entries):
            opened = self.open(number)
            self.entries.append({**_describe(opened.snapshot), "start_ns": entry.start_ns})
            edges += opened.snapshot.edge_count
            # The leak finder would read a series again without its source maps.
            if edges > EDGES_IN_MEMORY and source_maps is None:
                self._opened.capacity = SNAPSHOTS_IN_MEMORY
                self._diffs.capacity = 1  # A diff keeps both its snapshots.

    def open(self, number: int) -> Opened:
        if not 0 <= number < len(self._series):
            raise NotFoundError(f"there is no snapshot {number + 1}")
        return self._opened.get(number, lambda: Opened(number, self._load(number)))

    def is_open(self, number: int) -> bool:
        return number in self._opened

    def _load(self, number: int) -> Snapshot:
        snapshot = self._series[number]
        folder = self._source_maps
        return snapshot if folder is None else snapshot.with_source_maps(folder)

    def diff(self, before: int, after: int) -> Diff:
        def compare() -> Diff:
            # The page shows the reason itself.
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", HeapsnapWarning)
                return diff(self.open(before).snapshot, self.open(after).snapshot)

        return self._diffs.get((before, after), compare)

    def leaks(self) -> LeakReport:
        def search() -> LeakReport:
            count = len(self._series)
            if self._opened.capacity < count:
                return find_leaks(self._series)
            return find_leaks([self.open(number).snapshot for number in range(count)])

        return self._leaks.get(None, search)

    def warm_up(self, number: int) -> None:
        """Build in the background the indexes that a first click would have to wait for."""
        opened = self.open(number)
        if opened.is_warm:
            return
        opened.is_warm = True
        snapshot = opened.snapshot
        node = snapshot.node_at(snapshot.node_count - 1)
        steps = (
            lambda: snapshot.root.retainers,
            lambda: node.name,
            node.path_from_root,
            lambda: node.dominated,
            lambda: snapshot.node(node.id),
        )
        # A step that fails will fail again, and be shown, when the page asks for its result.
        with contextlib.suppress(RuntimeError):
            for step in steps:
                self._background.submit(step)

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)


def _describe(snapshot: Snapshot) -> dict[str, Any]:
    summary = snapshot.summary()
    timeline = snapshot.timeline()
    return {
        "name": os.path.basename(snapshot.name),  # noqa: PTH119
        "total_size": summary.total_size,
        "node_count": snapshot.node_count,
        "last_id": snapshot.last_id,
        "has_native_sizes": any(row.native_size for row in summary),
        "has_stacks": timeline.has_stacks,
        "samples": [(sample.timestamp_ms, sample.size) for sample in timeline.samples()],
    }
