"""Show when, and by which functions, memory was allocated.

FILE is an allocation timeline (.heaptimeline) or a sampling heap profile (.heapprofile). Times
count from the start of the recording. "Live" objects are those that survived until its end.
"""

from __future__ import annotations

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path

from heapsnap._base.text import format_size
from heapsnap._heap.timeline import AllocationSample, Timeline
from heapsnap._results.call_tree import AllocationCall, AllocationTree, load_heap_profile
from heapsnap.cli import calls
from heapsnap.cli.inputs import add_file_argument, open_snapshot
from heapsnap.cli.options import add_output_options, add_sort_option
from heapsnap.cli.output import print_classes, print_json, print_line, print_table, top_rows
from heapsnap.errors import HeapsnapWarning, InputError, UsageError

HOW_TO_RECORD = (
    "record them with `heapsnap capture --timeline --stacks`, or with DevTools' "
    '"Allocations on timeline" and its "Allocation stack traces"'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    calls.add_range_options(parser)
    parser.add_argument(
        "--filter", default="", metavar="TEXT", help="only classes with TEXT in their name"
    )
    add_sort_option(parser)
    parser.add_argument(
        "--by",
        choices=AllocationTree.measures,
        help="what ranks functions and weighs stacks (default: size, or live_size in a range)",
    )
    calls.add_tree_options(parser)
    parser.add_argument(
        "--sampled", action="store_true", help="FILE is a .heapprofile; only a pipe needs this"
    )
    add_output_options(parser)


def _open(args: argparse.Namespace) -> Timeline | AllocationTree:
    if args.sampled:
        return load_heap_profile(calls.profile_path(args))
    try:
        return Timeline(open_snapshot(args))
    except InputError as error:
        # A pipe cannot be read a second time.
        if error.kind != "unrecognized" or not Path(args.file).is_file():
            raise
        try:
            return load_heap_profile(args.file)
        except InputError as second:
            raise (error if second.kind == "unrecognized" else second) from None


def _has_range(args: argparse.Namespace) -> bool:
    return args.from_ms is not None or args.to_ms is not None


def _allocators(tree: AllocationTree, by: str) -> list[AllocationCall]:
    """As in DevTools, the functions that allocated something themselves."""
    return [row for row in tree.functions(by=by) if row.count or row.size]


def _range_allocators(tree: AllocationTree, by: str) -> list[AllocationCall]:
    return [row for row in tree.functions(by=by) if row.live_count]


def _print_chart(samples: Sequence[AllocationSample]) -> None:
    before, *later = samples
    end_ms = samples[-1].timestamp_ms
    print_line(
        f"{len(samples):,} samples over {end_ms:,.0f} ms: "
        f"{format_size(sum(sample.size for sample in later))} allocated and still live, "
        f"beside {format_size(before.size)} from before"
    )
    if not later or not end_ms:
        return
    columns = [0] * calls.CHART_WIDTH
    for sample in later:
        column = int(sample.timestamp_ms / end_ms * len(columns))
        columns[min(column, len(columns) - 1)] += sample.size
    print_line()
    print_line(f"|{calls.bar_chart(columns)}| up to {format_size(max(columns))}")
    print_line("0" + f"{end_ms:,.0f} ms".rjust(len(columns) + 1))


def _print_functions(args: argparse.Namespace, tree: AllocationTree, by: str) -> None:
    def cells(row: AllocationCall) -> list[str]:
        return [
            calls.indented(row.name, row.depth),
            f"{row.count:,}",
            format_size(row.size),
            format_size(row.total_size),
            f"{row.live_count:,}",
            format_size(row.live_size),
            format_size(row.total_live_size),
            row.source,
        ]

    flat_rows = _range_allocators if _has_range(args) else _allocators
    rows = calls.tree_rows(args, tree, by) if args.view else flat_rows(tree, by)
    titles = [">Count", ">Self", ">Total", ">Live count", ">Live self", ">Live total"]
    print_table(args, ["Function", *titles, "Defined at"], rows, cells)


def _report_profile(args: argparse.Namespace, tree: AllocationTree, by: str) -> None:
    if args.json:
        view = {args.view: top_rows(args, calls.tree_rows(args, tree, by))} if args.view else {}
        print_json(samples=[], functions=top_rows(args, _allocators(tree, by)), classes=[], **view)
        return
    size = format_size(sum(row.size for row in tree.functions()))
    print_line(f"About {size}, estimated by sampling; the counts are of samples")
    print_line()
    _print_functions(args, tree, by)


def _report_timeline(
    args: argparse.Namespace, timeline: Timeline, tree: AllocationTree, by: str
) -> None:
    summary = timeline.summary(args.from_ms, args.to_ms, filter=args.filter, sort=args.sort)
    if args.json:
        extras = {args.view: calls.tree_rows(args, tree, by)} if args.view else {}
        if _has_range(args):
            extras["range_functions"] = _range_allocators(tree, by)
        print_json(
            samples=timeline.samples(),
            functions=top_rows(args, _allocators(timeline.call_tree(), args.by or "size")),
            id_range=timeline.id_range(args.from_ms, args.to_ms),
            total_size=summary.total_size,
            classes=top_rows(args, summary),
            **{key: top_rows(args, rows) for key, rows in extras.items()},
        )
        return
    if timeline.has_samples:
        _print_chart(timeline.samples())
        print_line()
    if _has_range(args):
        end = "the end" if args.to_ms is None else f"{args.to_ms:,.10g} ms"
        print_line(f"Live objects from {args.from_ms or 0:,.10g} ms to {end}:")
        print_line()
    if timeline.has_stacks:
        _print_functions(args, tree, by)
        print_line()
    print_classes(args, summary)


def run(args: argparse.Namespace) -> int:
    recording = _open(args)
    if isinstance(recording, Timeline):
        tree = recording.call_tree(args.from_ms, args.to_ms)
        parts = {"samples": recording.has_samples, "allocation stacks": recording.has_stacks}
        missing = " and no ".join(name for name, is_there in parts.items() if not is_there)
        message = f"{args.file} has no {missing}; {HOW_TO_RECORD}"
        if args.collapsed and not recording.has_stacks:
            raise UsageError(message)
        if missing:
            warnings.warn(message, HeapsnapWarning, stacklevel=1)
    elif _has_range(args):
        raise UsageError(f"{args.file} is a sampling profile, which has no times; {HOW_TO_RECORD}")
    else:
        tree = recording
    by = args.by or ("live_size" if _has_range(args) else "size")
    if args.collapsed:
        calls.write_collapsed(args, tree, by)
    if args.collapsed == "-":
        return 0
    if isinstance(recording, Timeline):
        _report_timeline(args, recording, tree, by)
    else:
        _report_profile(args, tree, by)
    return 0
