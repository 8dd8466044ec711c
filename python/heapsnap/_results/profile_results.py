"""What a `Profile` answers with. Times are in milliseconds from its start, and sizes in bytes."""

from __future__ import annotations

from heapsnap._tables.record import Record
from heapsnap._tables.table import Table


class Activity(Record):
    """One span of work. It is nested in the nearest row before it of less `depth`."""

    name: str
    category: str
    thread: str
    depth: int
    start_ms: float
    self_ms: float
    total_ms: float


class ActivitySummary(Record):
    """All the spans of one name. Time within another of that name counts once in the total."""

    name: str
    category: str
    count: int
    self_ms: float
    total_ms: float


class CategoryTime(Record):
    """The self time of "script", "garbage collection", "rendering" or "other"."""

    category: str
    self_ms: float


class ActivityOverlap(Record):
    """`second` starts within `first` but ends after it. The times are of what they share."""

    first: str
    second: str
    thread: str
    start_ms: float
    duration_ms: float


class FrameTime(Record):
    """One frame. `gc_share`, from 0 to 1, is the part of it spent in collection pauses.

    By PerfDog's definition, a jank takes over twice the mean of the three frames before it, and
    over two film frames (2000/24 ms). One that takes over three (125 ms) is a big jank too.
    """

    index: int
    start_ms: float
    duration_ms: float
    jank: bool
    big_jank: bool
    gc_ms: float
    gc_share: float


class FrameSummary(Record):
    """How smooth the frames were.

    `fps_variance` is over the whole seconds, and None without one. An FPS drop is of more than 8
    from one whole second to the next. A long frame takes over 100 ms.
    """

    count: int
    duration_ms: float
    fps_mean: float
    fps_variance: float | None
    fps_drops: int
    fps_drops_per_hour: float
    mean_ms: float
    max_ms: float
    long_frames: int
    long_frames_per_hour: float
    janks: int
    janks_per_10_min: float
    big_janks: int
    big_janks_per_10_min: float
    times: Table[FrameTime]


class GcPause(Record):
    """A MinorGC or MajorGC. The sizes are of the heap in use, where the trace gives them."""

    name: str
    thread: str
    start_ms: float
    duration_ms: float
    size_before: int | None
    size_after: int | None
    freed_size: int | None


class GcSummary(Record):
    """The collection pauses.

    `allocation_rate` is in bytes a second, from the heap's growth between pauses. It is None
    without two on one thread.
    """

    count: int
    total_ms: float
    max_ms: float
    freed_size: int
    allocation_rate: float | None
    pauses: Table[GcPause]


class CounterSummary(Record):
    """A counter's readings. The trend is the slope of their least-squares line."""

    name: str
    thread: str
    count: int
    min: float
    mean: float
    max: float
    trend_per_second: float
