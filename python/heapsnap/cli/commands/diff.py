"""Show what changed from one snapshot to another, by class.

The figures are those of the Comparison view in Chrome DevTools, followed by the survivors that
grew. Where the ids are unrelated, as between two processes, classes are compared by name instead.
"""

from __future__ import annotations

import argparse

from heapsnap._base.text import format_size, printable
from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.comparison import ClassDiff, Diff, GrownNode, diff
from heapsnap.cli.inputs import add_load_options, open_series
from heapsnap.cli.node_output import print_merged_paths, print_nodes
from heapsnap.cli.options import add_output_options
from heapsnap.cli.output import print_json, print_line, print_table, source_text, top_rows
from heapsnap.cli.selection import add_source_maps_option, mapped, open_mapped
from heapsnap.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", metavar="A", help="the earlier snapshot")
    parser.add_argument(
        "after", nargs="?", metavar="B", help="the later one (default: A's last, if A is a trace)"
    )
    parser.add_argument(
        "--class",
        dest="class_name",
        metavar="CLASS",
        help="list this class's new and deleted instances, and what holds the new ones",
    )
    parser.add_argument(
        "--match-by",
        choices=["auto", "id", "class"],
        default="auto",
        help="override the guess whether the ids are related",
    )
    parser.add_argument(
        "--retained",
        action="store_true",
        help="measure the survivors by retained size, not shallow",
    )
    add_load_options(parser)
    add_source_maps_option(parser)
    add_output_options(parser)


def _print_rows(args: argparse.Namespace, rows: Diff | list[ClassDiff]) -> None:
    def cells(row: ClassDiff) -> list[str]:
        counts = [f"{row.new:,}", f"{row.deleted:,}", f"{row.delta:+,}" if row.delta else "0"]
        sizes = [
            *map(format_size, (row.alloc_size, row.freed_size)),
            format_size(row.size_delta, signed=True),
        ]
        return [
            printable(row.name, 48),
            *counts,
            *sizes,
            source_text(row.location, row.script_name),
        ]

    titles = ["Class", ">New", ">Deleted", ">Delta", ">Alloc Size", ">Freed Size", ">Size Delta"]
    print_table(args, [*titles, "Defined at"], rows, cells)


def _show_class(args: argparse.Namespace, changes: Diff) -> None:
    row = changes[args.class_name]
    new, deleted = changes.new_instances(row.name), changes.deleted_instances(row.name)
    paths = changes.after.why(new)
    if args.json:
        print_json(
            matched_by=changes.matched_by,
            classes=[row],
            new_instances=top_rows(args, new),
            deleted_instances=top_rows(args, deleted),
            paths=top_rows(args, paths),
        )
        return
    _print_rows(args, [row])
    if new:
        print_line()
        print_merged_paths(args, paths)
    for title, nodes in (("New", new), ("Deleted", deleted)):
        if nodes:
            print_line()
            print_nodes(args, title, nodes)


def _grown_cells(row: GrownNode) -> list[str]:
    sizes = map(format_size, (row.size_before, row.size_after))
    return [
        f"{printable(row.name, 48)} @{row.id}",
        *sizes,
        format_size(row.size_delta, signed=True),
    ]


def _open_pair(args: argparse.Namespace) -> tuple[Snapshot, Snapshot]:
    if args.after is not None:
        return open_mapped(args, args.before), open_mapped(args, args.after)
    series = open_series(args, [args.before])
    if len(series) < 2:
        raise UsageError(f"{args.before} has only one snapshot; name another to compare it with")
    return mapped(args, series[0]), mapped(args, series[-1])


def run(args: argparse.Namespace) -> int:
    changes = diff(*_open_pair(args), match_by=args.match_by)
    if args.class_name is not None:
        _show_class(args, changes)
        return 0
    measure = "retained_size" if args.retained else "shallow_size"
    grown = changes.grown(measure) if changes.matched_by == "id" else []
    if args.json:
        print_json(
            matched_by=changes.matched_by,
            reason=changes.reason,
            total_size_delta=changes.total_size_delta,
            classes=top_rows(args, changes),
            grown=top_rows(args, grown),
        )
        return 0
    total = format_size(changes.total_size_delta, signed=True)
    print_line(f"{total} in all, matched by {changes.matched_by}")
    print_line()
    _print_rows(args, changes)
    if grown:
        print_line()
        print_table(
            args, ["Survivors that grew", ">Before", ">After", ">Growth"], grown, _grown_cells
        )
    return 0
