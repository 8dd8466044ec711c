"""How commands print nodes, references and paths."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from heapsnap._base.text import format_distance, format_size, printable
from heapsnap._heap.nodes import Node, Reference
from heapsnap._results.paths import Paths
from heapsnap.cli.output import print_line, print_table, top_rows

FIGURE_TITLES = [">Distance", ">Shallow", ">Retained"]


def figure_cells(node: Node) -> list[str]:
    sizes = map(format_size, (node.shallow_size, node.retained_size))
    return [format_distance(node.distance), *sizes]


def edge_label(reference: Reference) -> str:
    """In DevTools' style: an index in brackets, and the engine's own edges marked as such."""
    name = printable(reference.edge, 40)
    if reference.edge_type == "element":
        return f"[{name}]"
    return (
        name
        if reference.edge_type in ("property", "context")
        else f"{name} ({reference.edge_type})"
    )


def print_nodes(args: argparse.Namespace, title: str, nodes: Sequence[Node]) -> None:
    print_table(args, [title, *FIGURE_TITLES], nodes, lambda node: [node, *figure_cells(node)])


def print_references(args: argparse.Namespace, title: str, references: Sequence[Reference]) -> None:
    def cells(reference: Reference) -> list[object]:
        return [edge_label(reference), reference.node, *figure_cells(reference.node)]

    print_table(args, [title, "", *FIGURE_TITLES], references, cells)


def print_merged_paths(args: argparse.Namespace, paths: Paths) -> None:
    """Not as a table, which would cut the paths short."""
    shown = top_rows(args, paths)
    print_line(f"{'Count':>9}  {'Retained':>9}  Path")
    for path in shown:
        print_line(f"{path.count:>9,}  {format_size(path.retained_size):>9}  {path.text}")
    others = paths.other_count + sum(path.count for path in paths[len(shown) :])
    if others:
        print_line(f"{others:>9,}  {'':>9}  are held in other ways")
    if paths.unreachable_count:
        print_line(f"{paths.unreachable_count:>9,}  {'':>9}  have no path from the root")
