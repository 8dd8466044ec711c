"""The plot of frame times."""

from __future__ import annotations

from typing import TYPE_CHECKING

from heapsnap._results.profile_results import FrameSummary, GcSummary
from heapsnap._tables.frames import require
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PAUSE_COLORS = {"MinorGC": "tab:green", "MajorGC": "tab:purple"}


def plot_frames(frames: FrameSummary, gc: GcSummary, ax: Axes | None) -> Axes:
    """Each frame is as wide as it is high, so a pause lies within the frame that it held up."""
    if not frames.count:
        raise UsageError("there are no frames to plot; a trace needs DrawFrame events")
    if ax is None:
        ax = require("matplotlib.pyplot", "plot").subplots(figsize=(10, 4), layout="constrained")[1]
    times = frames.times
    edges = [*(frame.start_ms for frame in times), times[-1].start_ms + times[-1].duration_ms]
    ax.stairs([frame.duration_ms for frame in times], edges, baseline=None, label="Frame time")
    if janks := [frame for frame in times if frame.jank]:
        middles = [frame.start_ms + frame.duration_ms / 2 for frame in janks]
        heights = [frame.duration_ms for frame in janks]
        ax.plot(middles, heights, "v", color="tab:red", label="Jank")
    for name, color in PAUSE_COLORS.items():
        if spans := [(p.start_ms, p.duration_ms) for p in gc.pauses if p.name == name]:
            full_height = ax.get_xaxis_transform()
            ax.broken_barh(spans, (0, 1), transform=full_height, color=color, alpha=0.3, label=name)
    ax.set(xlabel="Time (ms)", ylabel="Frame time (ms)", ylim=(0, 1.25 * frames.max_ms or 1))
    ax.legend(loc="upper left", ncols=4)
    return ax
