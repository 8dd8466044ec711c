"""What memory costs in time: activities, sampled stacks, frames, collections and counters."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

import heapsnap._core.profile as native
import heapsnap._core.sources as native_sources
from heapsnap._base.arguments import natural
from heapsnap._base.text import valid_text, warn
from heapsnap._results.call_tree import TimeTree
from heapsnap._results.profile_results import (
    Activity,
    ActivityOverlap,
    ActivitySummary,
    CategoryTime,
    CounterSummary,
    FrameSummary,
    GcSummary,
)
from heapsnap._results.profile_results import FrameTime as FrameTime
from heapsnap._results.profile_results import GcPause as GcPause
from heapsnap._results.progress import ProgressOption, native_options
from heapsnap._tables.plain import record_of, table_of
from heapsnap._tables.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Time = float | None


def _range(from_ms: Time, to_ms: Time, thread: str = "") -> native.ProfileRange:
    return native.ProfileRange(from_ms, to_ms, valid_text(thread))


class Profile:
    """An immutable trace or CPU profile; see `load_profile()`.

    `from_ms` and `to_ms` count from the first event, and spans and samples are cut to them.
    `thread` keeps the threads that have it in their label, in any letter case.
    """

    def __init__(self, handle: native.Profile) -> None:
        self._native = handle

    @classmethod
    def from_frame_times(cls, times_ms: Iterable[float]) -> Profile:
        """A profile of frames alone."""
        return cls(native.from_frame_times([float(time) for time in times_ms]))

    @property
    def duration_ms(self) -> float:
        """From the first event to the last."""
        return self._native.duration_ms()

    @property
    def threads(self) -> list[str]:
        """The labels, such as "Compositor 71:75", of the threads that recorded something."""
        return self._native.threads()

    @property
    def warnings(self) -> list[str]:
        """What a reader of the figures should know about the file."""
        return self._native.warnings()

    def __repr__(self) -> str:
        return f"<Profile: {self.duration_ms:,.0f} ms>"

    def with_source_maps(self, folder: str | os.PathLike[str]) -> Profile:
        """A copy with the names and places that the author wrote, by the maps in `folder`."""
        mapped = Profile(native_sources.map_profile(self._native, os.fsencode(folder)))
        for warning in mapped.warnings[len(self.warnings) :]:
            warn(warning)
        return mapped

    def activities(
        self, from_ms: Time = None, to_ms: Time = None, *, thread: str = ""
    ) -> Table[ActivitySummary]:
        """Spans of work by name, by falling self time."""
        return table_of(ActivitySummary, self._native.activities(_range(from_ms, to_ms, thread)))

    def sequence(
        self,
        from_ms: Time = None,
        to_ms: Time = None,
        *,
        thread: str = "",
        show_small: bool = False,
    ) -> Table[Activity]:
        """Each span, then those nested in it, thread by thread. Up to 0.5 ms is small."""
        return table_of(Activity, self._native.sequence(_range(from_ms, to_ms, thread), show_small))

    def categories(
        self, from_ms: Time = None, to_ms: Time = None, *, thread: str = ""
    ) -> Table[CategoryTime]:
        """Self time by category: of the spans, or in a file without any, of the sampled stacks."""
        return table_of(CategoryTime, self._native.categories(_range(from_ms, to_ms, thread)))

    def call_tree(self, from_ms: Time = None, to_ms: Time = None, *, thread: str = "") -> TimeTree:
        """The sampled stacks."""
        return TimeTree(self._native.call_tree(_range(from_ms, to_ms, thread)))

    def overlaps(
        self, from_ms: Time = None, to_ms: Time = None, *, thread: str = ""
    ) -> Table[ActivityOverlap]:
        """The spans that overlap without nesting."""
        return table_of(ActivityOverlap, self._native.overlaps(_range(from_ms, to_ms, thread)))

    def not_responding(
        self, from_ms: Time = None, to_ms: Time = None, *, thread: str = ""
    ) -> Table[Activity]:
        """The outermost spans of over 5 s that touch the range, uncut."""
        return table_of(Activity, self._native.not_responding(_range(from_ms, to_ms, thread)))

    def frames(self, from_ms: Time = None, to_ms: Time = None) -> FrameSummary:
        """The frames that start in the range."""
        return record_of(FrameSummary, self._native.frames(_range(from_ms, to_ms)))

    def frame_range(self, index: int) -> tuple[float, float]:
        """A frame's start and end, as in `profile.sequence(*profile.frame_range(8))`."""
        return self._native.frame_range(natural("index", index))

    def gc(self, from_ms: Time = None, to_ms: Time = None, *, thread: str = "") -> GcSummary:
        """The collection pauses that start in the range."""
        return record_of(GcSummary, self._native.gc(_range(from_ms, to_ms, thread)))

    def counters(
        self, from_ms: Time = None, to_ms: Time = None, *, thread: str = ""
    ) -> Table[CounterSummary]:
        """Each counter's least, mean and highest reading, and its trend."""
        return table_of(CounterSummary, self._native.counters(_range(from_ms, to_ms, thread)))

    def plot(
        self, from_ms: Time = None, to_ms: Time = None, *, thread: str = "", ax: Axes | None = None
    ) -> Axes:
        """Plot the frame times, with janks and collections marked. Needs Matplotlib."""
        from heapsnap.plots._frames import plot_frames

        return plot_frames(self.frames(from_ms, to_ms), self.gc(from_ms, to_ms, thread=thread), ax)


def load_profile(path: str | os.PathLike[str], *, progress: ProgressOption = None) -> Profile:
    """Read a trace, a .cpuprofile, the CPU profile in an .htrace, or a list of frame times in ms.

    The file may be compressed. Raises InputError if it cannot be read, and gives each of the
    profile's `warnings` as a HeapsnapWarning.
    """
    profile = Profile(native.load_profile(os.fsencode(path), native_options(None, progress)))
    for warning in profile.warnings:
        warn(f"{os.fspath(path)}: {warning}")
    return profile
