"""Show what uses the memory, by class.

The figures are those of the Summary view in Chrome DevTools.
"""

from __future__ import annotations

import argparse

from heapsnap._base.text import format_size
from heapsnap._results.classes import Statistics
from heapsnap.cli.inputs import add_file_argument
from heapsnap.cli.options import add_output_options, add_sort_option
from heapsnap.cli.output import print_classes, print_json, print_line, top_rows
from heapsnap.cli.selection import (
    add_filter_options,
    add_source_maps_option,
    node_filter,
    open_mapped,
    warn_of_misleading_figures,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument(
        "--filter", default="", metavar="TEXT", help="only classes with TEXT in their name"
    )
    add_filter_options(parser)
    add_source_maps_option(parser)
    add_sort_option(parser)
    add_output_options(parser)


def _breakdown(statistics: Statistics) -> str:
    parts = {
        "code": statistics.code,
        "strings": statistics.strings,
        "arrays": statistics.js_arrays,
        "typed arrays": statistics.typed_arrays,
        "system": statistics.system,
        "other JS": statistics.other_js,
        "other native": statistics.other_native,
    }
    return ", ".join(f"{name} {format_size(size)}" for name, size in parts.items() if size)


def run(args: argparse.Namespace) -> int:
    snapshot = open_mapped(args)
    summary = snapshot.summary(args.filter, sort=args.sort, **node_filter(args, snapshot))
    statistics = snapshot.statistics()
    warn_of_misleading_figures(snapshot)
    if args.json:
        print_json(
            total_size=summary.total_size,
            node_count=snapshot.node_count,
            edge_count=snapshot.edge_count,
            partial=snapshot.is_partial,
            warnings=snapshot.warnings,
            statistics=statistics,
            classes=top_rows(args, summary),
        )
        return 0
    total = ("PARTIAL: " if snapshot.is_partial else "") + format_size(statistics.total)
    print_line(f"{total} in {snapshot.node_count:,} nodes: {_breakdown(statistics)}")
    print_line()
    print_classes(args, summary)
    return 0
