"""Show what would be collected if the program let go of something.

Releases apply in the order given, and each is credited with what falls at that step. With
--min-cut, the releases are the fewest references that free one node.
"""

from __future__ import annotations

import argparse
import shlex

from heapsnap._base.text import format_size
from heapsnap._heap.node_lists import NodeList
from heapsnap._heap.nodes import Node, Reference
from heapsnap._heap.snapshot import Snapshot
from heapsnap.cli.inputs import add_file_argument
from heapsnap.cli.options import add_output_options
from heapsnap.cli.output import print_json, print_line, print_table, top_rows
from heapsnap.cli.selection import (
    add_source_maps_option,
    open_mapped,
    pick,
    pick_node,
    pick_reference,
)
from heapsnap.errors import UsageError

Releases = list[tuple[str, Node | NodeList | Reference]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument(
        "targets", nargs="*", metavar="@ID|CLASS", help="drop every reference to these"
    )
    parser.add_argument(
        "--cut",
        action="append",
        default=[],
        metavar="@ID:EDGE",
        help="drop one reference; may be repeated",
    )
    parser.add_argument(
        "--min-cut", metavar="@ID", help="find the fewest references that free this"
    )
    add_source_maps_option(parser)
    add_output_options(parser)


def _given_releases(snapshot: Snapshot, args: argparse.Namespace) -> Releases:
    releases: Releases = [(text, pick(snapshot, text)) for text in args.targets]
    releases += [(text, pick_reference(snapshot, text)) for text in args.cut]
    # argparse does not keep the order between options and the other arguments.
    words = [word.removeprefix("--cut=") for word in args.argv[1:]]
    positions = {word: position for position, word in reversed(list(enumerate(words)))}
    return sorted(releases, key=lambda release: positions.get(release[0], len(words)))


def _describe(text: str, release: Node | NodeList | Reference) -> str:
    if isinstance(release, Reference):
        return f"{shlex.quote(text)} in {release.source}"
    return str(release) if isinstance(release, Node) else f"every {text}"


def run(args: argparse.Namespace) -> int:
    if bool(args.targets or args.cut) == bool(args.min_cut):
        raise UsageError("give either nodes, classes and --cut references to release, or --min-cut")
    snapshot = open_mapped(args)
    extra: dict[str, object] = {}
    if args.min_cut:
        node = pick_node(snapshot, args.min_cut)
        cut = extra["cut"] = snapshot.minimum_cut(node)
        releases: Releases = [(f"@{edge.source.id}:{edge.edge}", edge) for edge in cut or ()]
        if not cut and not args.json:
            held = "is held by references that a program cannot drop; see `heapsnap why`"
            print_line(f"{node} {held if cut is None else 'is garbage already'}.")
            return 0
    else:
        releases = _given_releases(snapshot, args)
    result = snapshot.free(*(release for _, release in releases))
    steps = list(zip(releases, result.steps, strict=True))
    if args.json:
        print_json(
            freed_size=result.freed_size,
            freed_count=result.freed_count,
            classes=top_rows(args, result.classes),
            steps=[{"release": text, **step.to_dict()} for (text, _), step in steps],
            **extra,
        )
        return 0
    print_line(f"That frees {format_size(result.freed_size)} in {result.freed_count:,} nodes.")
    print_line()
    print_table(
        args,
        ["Release", ">Nodes", ">Frees"],
        steps,
        lambda row: [_describe(*row[0]), f"{row[1].freed_count:,}", format_size(row[1].freed_size)],
    )
    if result.classes:
        print_line()
        print_table(
            args,
            ["Class", ">Nodes", ">Size"],
            result.classes,
            lambda row: [row.name, f"{row.count:,}", format_size(row.size)],
        )
    return 0
