"""What each call stack cost, in memory or in time."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

import heapsnap._core.sources as native_sources
import heapsnap._core.timeline as native
import heapsnap._core.wording as wording
from heapsnap._base.arguments import choose, natural
from heapsnap._base.text import warn
from heapsnap._results.progress import ProgressOption, native_options
from heapsnap._tables.plain import json_of, table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table

MAX_LEVELS = 256
"""V8 records no deeper stacks."""


class CallFrame(Record):
    """A function on a stack. Lines and columns count from 1, and 0 means none.

    An anonymous function's `name` is empty.
    """

    name: str
    script_name: str
    script_id: int
    line: int
    column: int

    @property
    def source(self) -> str:
        """Where the function is, such as "app.js:12:5"; empty for the engine's own."""
        return wording.frame_source(json_of(self))

    def __str__(self) -> str:
        return wording.frame_label(json_of(self))


class AllocationCall(CallFrame):
    """What a function allocated itself, and in total with its callees. Sizes are in bytes.

    `count` and `size` include objects since freed; the live figures are of those that survived.
    In a tree, a row belongs to the nearest one before it of less `depth`.
    """

    depth: int
    count: int
    size: int
    live_count: int
    live_size: int
    total_count: int
    total_size: int
    total_live_count: int
    total_live_size: int


class TimedCall(CallFrame):
    """The time that a function took itself, and in total with its callees.

    In a tree, a row belongs to the nearest one before it of less `depth`.
    """

    depth: int
    self_ms: float
    total_ms: float
    self_samples: int
    total_samples: int


Row = TypeVar("Row", bound=CallFrame)


class CallTree(Generic[Row]):
    """Costs by call stack. In totals, recursion counts once. It is false if nothing was recorded.

    Each method's `by` names one of `measures`, and defaults to the first.
    """

    measures: ClassVar[tuple[str, ...]]
    _row_type: type[Row]

    def __init__(self, handle: native.CallTree) -> None:
        self._native = handle

    def _view(self, view: Callable[..., Any], by: str | None, *limits: float) -> Table[Row]:
        rows = view(self._row_type is TimedCall, self._measure(by), *limits)
        return table_of(self._row_type, rows)

    def _measure(self, by: str | None) -> native.Measure:
        choices = {name: native.Measure.__members__[name] for name in self.measures}
        return choose("by", by or self.measures[0], choices)

    def __bool__(self) -> bool:
        return not self._native.empty()

    def __repr__(self) -> str:
        return repr(self.functions())

    def functions(self, *, by: str | None = None) -> Table[Row]:
        """Every function on a stack that cost something, by falling self cost."""
        return self._view(self._native.functions, by)

    def top_down(
        self, *, by: str | None = None, max_levels: int = MAX_LEVELS, min_share: float = 0
    ) -> Table[Row]:
        """Each function, then those that it called, by falling total cost.

        `min_share`, from 0 to 1, leaves out the rows below that part of the whole.
        """
        levels = natural("max_levels", max_levels, bits=32)
        return self._view(self._native.top_down, by, levels, min_share)

    def bottom_up(
        self, *, by: str | None = None, max_levels: int = MAX_LEVELS, min_share: float = 0
    ) -> Table[Row]:
        """Each function, then those that called it, by falling self cost.

        A caller's row holds the part of the first function's costs that came by way of it.
        """
        levels = natural("max_levels", max_levels, bits=32)
        return self._view(self._native.bottom_up, by, levels, min_share)

    def write_collapsed(self, write: Callable[[str], object], *, by: str | None = None) -> None:
        """Pass `write` a line per stack, in the collapsed form that flame graph tools read."""
        self._native.write_collapsed(write, self._measure(by))


class AllocationTree(CallTree[AllocationCall]):
    """A call tree of memory."""

    measures = ("size", "live_size", "count", "live_count")
    _row_type = AllocationCall

    def with_source_maps(self, folder: str | os.PathLike[str]) -> AllocationTree:
        """A copy with the names and places that the author wrote, by the maps in `folder`."""
        mapped, problems = native_sources.map_call_tree(self._native, os.fsencode(folder))
        for problem in problems:
            warn(problem)
        return AllocationTree(mapped)


class TimeTree(CallTree[TimedCall]):
    """A call tree of sampled time. Its collapsed stacks are in microseconds."""

    measures = ("time", "count")
    _row_type = TimedCall


def load_heap_profile(
    path: str | os.PathLike[str], *, progress: ProgressOption = None
) -> AllocationTree:
    """Read a sampling heap profile (.heapprofile), plain or compressed.

    Its sizes are V8's estimates, its counts are of samples, and all of them are taken as live.
    Raises InputError for a file that cannot be read.
    """
    options = native_options(None, progress)
    tree = AllocationTree(native.load_heap_profile(os.fsencode(path), options))
    if not tree:
        warn(f"{os.fspath(path)}: the profile has no sampled allocations")
    return tree
