"""Show one node: its figures, members, retainers and dominators."""

from __future__ import annotations

import argparse
from collections.abc import Iterator, Sequence
from typing import Any

from heapsnap._base.text import format_distance, format_size, printable
from heapsnap._heap.nodes import Node, Reference
from heapsnap._tables.grid import format_grid
from heapsnap.cli.inputs import add_file_argument
from heapsnap.cli.node_output import (
    FIGURE_TITLES,
    edge_label,
    figure_cells,
    print_nodes,
    print_references,
)
from heapsnap.cli.options import add_output_options, count
from heapsnap.cli.output import print_json, print_line, top_rows
from heapsnap.cli.selection import add_source_maps_option, open_mapped, pick_node


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("node", metavar="@ID", help="a node's id, or #N for its position")
    parser.add_argument(
        "members",
        nargs="*",
        metavar="MEMBER",
        help="follow these members, and show where they lead",
    )
    parser.add_argument(
        "--depth", type=count, default=1, metavar="N", help="levels of members (default: 1)"
    )
    add_source_maps_option(parser)
    add_output_options(parser)


def _members(node: Node, args: argparse.Namespace) -> Sequence[Reference]:
    return node.members if args.json else node.members.sorted("retained_size")


def _member_tree(node: Node, args: argparse.Namespace) -> Iterator[tuple[int, Reference]]:
    """Each member with its level. A node is opened once, and the engine's own objects never."""
    opened = {node}
    levels = [iter(top_rows(args, _members(node, args)))]
    while levels:
        member = next(levels[-1], None)
        if member is None:
            levels.pop()
            continue
        yield len(levels), member
        if len(levels) >= args.depth or member.node in opened or member.edge == "__proto__":
            continue
        if member.type not in ("code", "object shape") and member.edge_type != "weak":
            opened.add(member.node)
            levels.append(iter(top_rows(args, _members(member.node, args))))


def _print_as_json(node: Node, args: argparse.Namespace) -> None:
    members: list[dict[str, Any]] = [
        {**member.to_dict(), "level": level} for level, member in _member_tree(node, args)
    ]
    print_json(
        **node.to_dict(),
        location=node.location,
        script_name=node.script_name,
        detachedness=node.detachedness,
        native_size=node.native_size,
        retained_native_size=node.retained_native_size,
        members=members,
        retainers=top_rows(args, node.retainers),
        dominators=top_rows(args, node.dominator_chain),
        dominated=top_rows(args, node.dominated),
        allocation_stack=node.allocation_stack(),
    )


def _print_facts(node: Node) -> None:
    at, path = node.location, node.path_from_root()
    facts = {
        "Class": f"{node.class_name} ({node.type})",
        "Value": node.value,
        "Defined at": at
        and f"{node.script_name or f'script {at.script_id}'}:{at.line + 1}:{at.column + 1}",
        "DOM state": None if node.detachedness == "unknown" else node.detachedness,
        "Distance": format_distance(node.distance),
        "Shallow": format_size(node.shallow_size),
        "Retained": format_size(node.retained_size),
        "Native": node.retained_native_size
        and f"{format_size(node.native_size)}, retaining {format_size(node.retained_native_size)}",
        "Held by": path.text if path else "nothing: it is unreachable",
        "Allocated": " <- ".join(frame.name or "(anonymous)" for frame in node.allocation_stack()),
    }
    print_line(str(node))
    for label, fact in facts.items():
        if fact:
            print_line(f"  {label:<10}  {printable(str(fact), 2000)}")


def run(args: argparse.Namespace) -> int:
    node = pick_node(open_mapped(args), args.node)
    for name in args.members:
        node = node[name]
    if args.json:
        _print_as_json(node, args)
        return 0
    _print_facts(node)
    tree = list(_member_tree(node, args))
    rows = (["  " * (n - 1) + edge_label(m), m.node, *figure_cells(m.node)] for n, m in tree)
    hidden = len(node.members) - sum(level == 1 for level, _ in tree)
    print_line()
    print(format_grid(["Members", "", *FIGURE_TITLES], rows, total_rows=len(tree) + hidden))
    print_line()
    print_references(args, "Retainers", node.retainers)
    for title, nodes in (("Dominators", node.dominator_chain[:-1]), ("Dominates", node.dominated)):
        if nodes:
            print_line()
            print_nodes(args, title, nodes)
    return 0
