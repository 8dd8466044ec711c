"""Snapshots, nodes and timelines as HTML for notebooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from heapsnap._tables.cells import SHOWN_ROWS
from heapsnap._tables.html import NESTED_ROWS, field_list, grid, note, page, title

if TYPE_CHECKING:
    from heapsnap._heap.nodes import Node
    from heapsnap._heap.snapshot import Snapshot
    from heapsnap._heap.timeline import Timeline


def node_html(node: Node) -> str:
    figures = ("class_name", "type", "distance", "shallow_size", "retained_size", "detachedness")
    members = node.members
    columns = ("edge", "edge_type", "name", "id", "shallow_size", "retained_size")
    parts = [title(str(node)), grid([node], figures, 1), note(f"members: {len(members):,}")]
    return page("".join(parts) + (grid(members, columns, SHOWN_ROWS) if members else ""))


def timeline_html(timeline: Timeline) -> str:
    if not timeline.has_samples and not timeline.has_stacks:
        return page(note("This snapshot has no allocation timeline."))
    parts = [title("Allocation timeline")]
    if timeline.has_samples:
        parts.append(note(timeline._native.headline()))
    if timeline.has_stacks:
        functions = timeline.call_tree().functions(by="live_size")
        columns = ("name", "count", "size", "live_count", "live_size", "source")
        parts.append(grid(functions, columns, NESTED_ROWS))
    return page(*parts)


def snapshot_html(snapshot: Snapshot) -> str:
    """Only what loading found, so that showing a snapshot starts no analysis."""
    figures: dict[str, object] = {
        "nodes": snapshot.node_count,
        "edges": snapshot.edge_count,
        "total_size": int(snapshot.nodes.self_size.sum(dtype="uint64")),
    }
    name = snapshot.name + (" (partial)" if snapshot.is_partial else "")
    warnings = snapshot._native.reader_warnings()[:NESTED_ROWS]
    return page(title(name) + field_list(figures) + "".join(map(note, warnings)))
