"""Making a snapshot from a graph of your own, so that every analysis runs on it."""

from __future__ import annotations

import os

import heapsnap._core.builder as native
from heapsnap._base.arguments import choose, natural
from heapsnap._base.text import DETACHEDNESS, valid_text
from heapsnap._heap.snapshot import Snapshot
from heapsnap._results.classes import Location
from heapsnap._results.progress import ProgressOption, native_options

_NODE_TYPES = {name: code for code, name in enumerate(native.node_type_names())}
_EDGE_TYPES = {name: code for code, name in enumerate(native.edge_type_names())}
_DETACHEDNESS = {name: code for code, name in enumerate(DETACHEDNESS)}


class GraphBuilder:
    """Takes nodes and edges. A call that would make the graph invalid raises UsageError."""

    def __init__(self) -> None:
        self._native = native.GraphBuilder()

    def add_node(
        self, type: str, name: str, id: int, self_size: int, detachedness: str = "unknown"
    ) -> int:
        """Add a node, and return its index. The first is the root, which is usually "synthetic".

        An "object" is named by its class. Give it the same id in each snapshot, to compare them.
        """
        return self._native.add_node(
            choose("type", type, _NODE_TYPES),
            valid_text(name),
            natural("id", id),
            natural("self_size", self_size),
            choose("detachedness", detachedness, _DETACHEDNESS),
        )

    def add_edge(self, source: int, target: int, type: str, name: str | int) -> None:
        """Join two nodes by their indexes. An "element" or "hidden" edge has a number as `name`."""
        ends = natural("source", source, bits=32), natural("target", target, bits=32)
        code = choose("type", type, _EDGE_TYPES)
        if isinstance(name, str):
            self._native.add_edge(*ends, code, valid_text(name))
        else:
            self._native.add_indexed_edge(*ends, code, natural("name", name, bits=32))

    def set_location(self, node: int, location: Location) -> None:
        """Say where a node's class or function was defined."""
        place = (natural(name, value, bits=32) for name, value in location.to_dict().items())
        self._native.set_location(natural("node", node, bits=32), *place)

    def finish(
        self, name: str = "<graph>", *, threads: int | None = None, progress: ProgressOption = None
    ) -> Snapshot:
        """Return the snapshot, and leave the builder empty. The options are those of `load()`."""
        return Snapshot(self._native.finish(native_options(threads, progress), os.fsencode(name)))
