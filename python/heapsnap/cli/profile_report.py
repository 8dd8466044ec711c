"""A profile for people: a section for each kind of thing that the file holds."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from typing import TypeVar

from heapsnap._base.text import format_share, format_size
from heapsnap._operations.profile import Profile
from heapsnap._results.call_tree import TimeTree
from heapsnap._results.profile_results import CounterSummary, FrameSummary, GcSummary
from heapsnap.cli import calls
from heapsnap.cli.output import print_line, print_table

Row = TypeVar("Row")

SHOWN_PAUSES = 5


def _ms(time: float) -> str:
    return f"{time:,.2f} ms"


def _section(
    args: argparse.Namespace,
    titles: Sequence[str],
    rows: Sequence[Row],
    cells: Callable[[Row], Sequence[object]],
) -> None:
    if rows:
        print_line()
        print_table(args, titles, rows, cells)


def _print_frames(args: argparse.Namespace, frames: FrameSummary) -> None:
    if not frames.count:
        return
    variance = "-" if frames.fps_variance is None else f"{frames.fps_variance:,.1f}"
    print_line()
    print_line(
        f"Frames: {frames.count:,}, mean {_ms(frames.mean_ms)}, longest {_ms(frames.max_ms)}, "
        f"{frames.long_frames:,} over 100 ms ({frames.long_frames_per_hour:,.0f} an hour)"
    )
    print_line(
        f"FPS: mean {frames.fps_mean:,.1f}, variance {variance}, "
        f"{frames.fps_drops:,} drops ({frames.fps_drops_per_hour:,.0f} an hour)"
    )
    print_line(
        f"Janks: {frames.janks:,} ({frames.janks_per_10_min:,.1f} per 10 min), "
        f"of which big: {frames.big_janks:,} ({frames.big_janks_per_10_min:,.1f} per 10 min)"
    )
    _section(
        args,
        [">Janky frame", ">Start", ">Time", ">Collecting", ">", ""],
        [frame for frame in frames.times if frame.jank],
        lambda frame: [
            frame.index,
            *map(_ms, (frame.start_ms, frame.duration_ms, frame.gc_ms)),
            format_share(frame.gc_share, 1),
            "big" if frame.big_jank else "",
        ],
    )


def _print_gc(args: argparse.Namespace, gc: GcSummary) -> None:
    if not gc.count:
        return
    rate = "" if gc.allocation_rate is None else f"; allocating {format_size(gc.allocation_rate)}/s"
    print_line()
    freed = format_size(gc.freed_size)
    print_line(f"Collections: {gc.count:,} in {_ms(gc.total_ms)}, freeing {freed}{rate}")
    longest = sorted(gc.pauses, key=lambda pause: -pause.duration_ms)
    _section(
        args,
        ["Longest pauses", ">Start", ">Time", ">Freed", "Thread"],
        longest[:SHOWN_PAUSES] if args.top is None else longest,
        lambda pause: [
            pause.name,
            _ms(pause.start_ms),
            _ms(pause.duration_ms),
            "-" if pause.freed_size is None else format_size(pause.freed_size),
            pause.thread,
        ],
    )


def _counter_cells(row: CounterSummary) -> list[str]:
    def number(value: float) -> str:
        return f"{value:,.2f}".rstrip("0").rstrip(".")

    text: Callable[[float], str] = format_size if row.name == "jsHeapSizeUsed" else number
    trend = f"{'+' if row.trend_per_second > 0 else ''}{text(row.trend_per_second)}/s"
    return [row.name, text(row.min), text(row.mean), text(row.max), trend, row.thread]


def _print_activities(args: argparse.Namespace, profile: Profile) -> None:
    times, thread = (args.from_ms, args.to_ms), args.thread
    categories = profile.categories(*times, thread=thread)
    whole = sum(row.self_ms for row in categories)
    _section(
        args,
        ["Category", ">Self", ">"],
        [row for row in categories if row.self_ms],
        lambda row: [row.category, _ms(row.self_ms), format_share(row.self_ms, whole)],
    )
    if args.sequence:
        _section(
            args,
            ["Sequence", ">Start", ">Self", ">Total", "Thread"],
            profile.sequence(*times, thread=thread, show_small=args.show_small),
            lambda row: [
                calls.indented(row.name, row.depth),
                *map(_ms, (row.start_ms, row.self_ms, row.total_ms)),
                "" if row.depth else row.thread,
            ],
        )
    else:
        _section(
            args,
            ["Activity", ">Count", ">Self", ">Total", "Category"],
            profile.activities(*times, thread=thread),
            lambda r: [r.name, f"{r.count:,}", _ms(r.self_ms), _ms(r.total_ms), r.category],
        )
    _section(
        args,
        ["Not responding", ">Start", ">Time", "Thread"],
        profile.not_responding(*times, thread=thread),
        lambda row: [row.name, _ms(row.start_ms), _ms(row.total_ms), row.thread],
    )
    _section(
        args,
        ["Overlapping", "With", ">Start", ">Shared", "Thread"],
        profile.overlaps(*times, thread=thread),
        lambda row: [row.first, row.second, _ms(row.start_ms), _ms(row.duration_ms), row.thread],
    )


def _print_functions(args: argparse.Namespace, tree: TimeTree) -> None:
    _section(
        args,
        ["Function", ">Self", ">Total", "Defined at"],
        calls.tree_rows(args, tree, None) if args.view else tree.functions(),
        lambda r: [calls.indented(r.name, r.depth), _ms(r.self_ms), _ms(r.total_ms), r.source],
    )


def print_report(args: argparse.Namespace, profile: Profile) -> None:
    times, thread = (args.from_ms, args.to_ms), args.thread
    # This comes first, so that a bad range or thread is refused before anything is printed.
    tree = profile.call_tree(*times, thread=thread)
    title = f"{_ms(profile.duration_ms)} recorded"
    if times != (None, None):
        end = profile.duration_ms if args.to_ms is None else args.to_ms
        title += f"; showing {_ms(args.from_ms or 0)} to {_ms(end)}"
    print_line(title)
    _print_frames(args, profile.frames(*times))
    _print_gc(args, profile.gc(*times, thread=thread))
    titles = ["Counter", ">Min", ">Mean", ">Max", ">Trend", "Thread"]
    _section(args, titles, profile.counters(*times, thread=thread), _counter_cells)
    _print_activities(args, profile)
    _print_functions(args, tree)
