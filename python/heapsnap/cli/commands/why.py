"""Show what holds a node, or the instances of a class.

For a node, this is the shortest strong path from a root. For a class, the paths of all its
instances are merged into a few. The program's own references come before handles, the stack, the
engine's and the console's.
"""

from __future__ import annotations

import argparse

from heapsnap._base.files import atomic_output, refuse_to_overwrite
from heapsnap._heap.nodes import Node
from heapsnap._results.paths import PathStep, RetainerPath
from heapsnap._tables.grid import format_grid
from heapsnap.cli.inputs import add_file_argument
from heapsnap.cli.node_output import print_merged_paths
from heapsnap.cli.options import add_output_options, count
from heapsnap.cli.output import print_json, print_line, top_rows
from heapsnap.cli.selection import (
    add_source_maps_option,
    open_mapped,
    pick,
    pick_nodes,
    warn_of_misleading_figures,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("target", metavar="@ID|CLASS", help="a node, or a class's name")
    parser.add_argument(
        "-k",
        "--paths",
        type=count,
        metavar="K",
        help="find up to K paths that really differ (default: 1 for a node, 100 for a class)",
    )
    parser.add_argument(
        "--avoid",
        action="append",
        default=[],
        metavar="@ID|@ID:EDGE|CLASS",
        help="pass over this node, reference or class; may be repeated",
    )
    parser.add_argument(
        "--dot",
        nargs="?",
        const="-",
        metavar="OUT",
        help="write a Graphviz graph (default: print it)",
    )
    add_source_maps_option(parser)
    add_output_options(parser)


def _step_cells(step: PathStep) -> list[str]:
    entry = step.weak_map
    edge = f"WeakMap: key @{entry.key_id}, table @{entry.table_id}" if entry else step.edge
    return [f"  {edge}", step.edge_type, f"@{step.id}", step.name]


def _print_steps(args: argparse.Namespace, path: RetainerPath) -> None:
    print_line(path.text)
    rows = map(_step_cells, top_rows(args, path.steps))
    print(format_grid(["  Edge", "Type", ">To", ""], rows, total_rows=len(path.steps)))


def run(args: argparse.Namespace) -> int:
    snapshot = open_mapped(args)
    target = pick_nodes(snapshot, args.target)
    paths = snapshot.why(target, limit=args.paths, avoid=[pick(snapshot, a) for a in args.avoid])
    if paths.unreachable_count:
        warn_of_misleading_figures(snapshot)
    if args.dot not in (None, "-"):
        refuse_to_overwrite(args.dot, [args.file])
        with atomic_output(args.dot) as output:
            output.write_text(paths.to_dot(), encoding="utf-8")
    if args.json:
        counts = {"unreachable_count": paths.unreachable_count, "other_count": paths.other_count}
        print_json(paths=top_rows(args, paths), **counts)
    elif args.dot == "-":
        for line in paths.to_dot().split("\n")[:-1]:
            print_line(line)
    elif not isinstance(target, Node):
        print_merged_paths(args, paths)
    elif not paths:
        print_line(f"No path holds {target}{' without what is avoided' if args.avoid else ''}.")
    else:
        for number, path in enumerate(paths):
            if number:
                print_line()
            _print_steps(args, path)
    return 0
