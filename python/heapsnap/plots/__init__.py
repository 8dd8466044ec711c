"""Pictures of results. Each function draws on `ax`, or on a new figure, and needs Matplotlib."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from heapsnap._base.arguments import choose, natural
from heapsnap._base.text import format_size, printable
from heapsnap._heap.nodes import Node
from heapsnap._heap.snapshot import Snapshot
from heapsnap._heap.timeline import Timeline
from heapsnap._operations.comparison import Diff
from heapsnap._operations.leaks import LeakReport
from heapsnap._operations.series import Series
from heapsnap._results.classes import Summary
from heapsnap._results.owners import Owner, OwnerChange
from heapsnap._tables.frames import require
from heapsnap.errors import UsageError
from heapsnap.plots._treemap import Box, nested_boxes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

    from heapsnap._base.sources import Source

LONGEST_LABEL = 40
TREEMAP_FONT_POINTS = 8
OWNER_COLORS = {"application": "C0", "package": "C1"}


def _axes(ax: Axes | None, height: float = 4) -> Axes:
    if ax is None:
        pyplot = require("matplotlib.pyplot", "plot")
        ax = pyplot.subplots(figsize=(10, height), layout="constrained")[1]
    return ax


def _label(text: str, limit: int = LONGEST_LABEL) -> str:
    # Matplotlib would read what stands between dollar signs as a formula.
    return printable(text, limit).replace("$", r"\$")


def _in_bytes(axis: Axis, title: str) -> None:
    axis.set_major_formatter(lambda size, _: format_size(size))
    axis.set_label_text(title)


def _rows(ax: Axes | None, names: Sequence[str]) -> Axes:
    ax = _axes(ax, 1.2 + 0.28 * len(names))
    ax.set_yticks(range(len(names)), map(_label, names))
    ax.set_ylim(max(len(names), 1) - 0.4, -0.6)
    return ax


def plot_classes(
    summary: Summary | Snapshot,
    *,
    by: str = "retained_size",
    top: int = 15,
    ax: Axes | None = None,
) -> Axes:
    """Bars of the `top` classes by "retained_size" or "shallow_size", showing both."""
    choose("by", by, {"retained_size": None, "shallow_size": None})
    classes = summary.summary() if isinstance(summary, Snapshot) else summary
    rows = sorted(classes, key=lambda row: -getattr(row, by))[: natural("top", top)]
    ax = _rows(ax, [row.name for row in rows])
    ax.barh(range(len(rows)), [row.retained_size for row in rows], alpha=0.45, label="Retained")
    ax.barh(range(len(rows)), [row.shallow_size for row in rows], color="C0", label="Shallow")
    _in_bytes(ax.xaxis, "Size")
    ax.legend(loc="lower right")
    return ax


def plot_diff(diff: Diff, *, top: int = 15, ax: Axes | None = None) -> Axes:
    """Bars of what was allocated and freed, for the `top` classes whose size changed most."""
    rows = sorted(diff, key=lambda row: -abs(row.size_delta))[: natural("top", top)]
    rows.sort(key=lambda row: -row.size_delta)
    ax = _rows(ax, [row.name for row in rows])
    positions = range(len(rows))
    ax.barh(positions, [row.alloc_size for row in rows], color="tab:orange", label="Allocated")
    ax.barh(positions, [-row.freed_size for row in rows], color="tab:blue", label="Freed")
    ax.plot([row.size_delta for row in rows], positions, "kD", markersize=4, label="Net")
    ax.axvline(0, color="black", linewidth=0.8)
    _in_bytes(ax.xaxis, "Shallow size")
    ax.legend(loc="lower right")
    return ax


def plot_owners(
    owners: Snapshot | Diff | Sequence[Owner], *, top: int = 15, ax: Axes | None = None
) -> Axes:
    """Bars of the `top` owners by size or, for a comparison, by how much they changed."""
    rows: Sequence[Owner] = owners.owners() if isinstance(owners, Snapshot | Diff) else owners
    sized = [(row.size_delta if isinstance(row, OwnerChange) else row.size, row) for row in rows]
    shown = sorted(sized, key=lambda pair: -abs(pair[0]))[: natural("top", top)]
    shown = sorted((pair for pair in shown if pair[0]), key=lambda pair: -pair[0])
    ax = _rows(ax, [row.name.removeprefix("node_modules/") for _, row in shown])
    colors = [OWNER_COLORS.get(row.kind, "gray") for _, row in shown]
    ax.barh(range(len(shown)), [size for size, _ in shown], color=colors)
    _in_bytes(ax.xaxis, "Growth" if rows and isinstance(rows[0], OwnerChange) else "Size")
    return ax


def plot_treemap(top: Snapshot | Node, *, depth: int = 6, ax: Axes | None = None) -> Axes:
    """What a node, or the root, dominates, `depth` levels down. Area stands for retained size.

    Small siblings of one class share a box. What is left bare is a node's own size, and the rest.
    """
    node = top.root if isinstance(top, Snapshot) else top
    if not node.retained_size:
        raise UsageError(f"there is nothing to plot: {node} retains no bytes")
    ax = _axes(ax, 6)
    rectangle = require("matplotlib.patches", "plot").Rectangle
    colors = require("matplotlib", "plot").colormaps["Pastel1"]
    # In points, so that it is known which labels fit.
    width, height = (pixels * 72 / ax.figure.dpi for pixels in ax.get_window_extent().size)
    header = 1.7 * TREEMAP_FONT_POINTS
    whole = Box(0, 0, width, height)
    for part, box, level in nested_boxes(node, whole, natural("depth", depth), header):
        color = colors((level + 1) % colors.N)
        ax.add_patch(rectangle(box[:2], *box[2:], facecolor=color, edgecolor="gray", lw=0.5))
        room = int(box.width / (0.6 * TREEMAP_FONT_POINTS))
        if room >= 6 and box.height >= header:
            label = _label(f"{part.name} {format_size(part.size)}", room)
            ax.text(box.x + 2, box.y + 3, label, size=TREEMAP_FONT_POINTS, va="top", color="black")
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    return ax


def _class_growth(series: Series, length: int) -> list[tuple[str, Sequence[int]]]:
    sizes: list[Counter[str]] = [Counter() for _ in range(length)]
    for position, by_name in enumerate(sizes):
        for row in series[position].summary():
            by_name[row.name] += row.shallow_size
    grown = (sizes[-1] - sizes[0]).most_common()
    return [(name, [own[name] - sizes[0][name] for own in sizes]) for name, _ in grown]


def plot_growth(
    series: LeakReport | Series | Iterable[Source | Snapshot],
    *,
    top: int = 6,
    ax: Axes | None = None,
) -> Axes:
    """Lines of growth since the first snapshot: of a report's `top` leaks beside the whole heap,
    or of the `top` classes whose shallow size grew most over some snapshots."""
    count = natural("top", top)
    if not isinstance(series, LeakReport | Series):
        series = Series(series)
    length = len(series.names if isinstance(series, LeakReport) else series)
    if length < 2:
        raise UsageError("growth needs two snapshots or more")
    lines: list[tuple[str, Sequence[int]]]
    if isinstance(series, LeakReport):
        lines = [(leak.class_, leak.sizes) for leak in series.leaks[:count]]
        lines.append(("Whole heap", series.total_sizes))
    else:
        lines = _class_growth(series, length)[:count]
    ax = _axes(ax)
    numbers = range(1, length + 1)
    drawn: list[Any] = []
    for _, sizes in lines:
        drawn += ax.plot(numbers, [size - sizes[0] for size in sizes], marker="o")
    if isinstance(series, LeakReport):
        # A lone leak's line lies right under the heap's.
        drawn[-1].set(color="gray", linestyle="--", marker="")
    ax.locator_params(axis="x", integer=True)
    ax.set_xlabel("Snapshot")
    _in_bytes(ax.yaxis, "Growth")
    ax.legend(drawn, [_label(name) for name, _ in lines], loc="upper left")
    return ax


def plot_timeline(timeline: Timeline | Snapshot, *, ax: Axes | None = None) -> Axes:
    """The bytes that were allocated in each interval of a recording, and survived to its end."""
    samples = (timeline.timeline() if isinstance(timeline, Snapshot) else timeline).samples()
    if len(samples) < 2:
        raise UsageError("there are no samples to plot; record an allocation timeline")
    ax = _axes(ax)
    # The first sample has all that is older than the recording, which would dwarf the rest.
    sizes = [sample.size for sample in samples[1:]]
    ax.stairs(sizes, [sample.timestamp_ms for sample in samples], fill=True)
    ax.set_xlabel("Time (ms)")
    _in_bytes(ax.yaxis, "Allocated and still live")
    return ax
