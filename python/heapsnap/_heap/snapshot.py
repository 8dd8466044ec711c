"""A loaded heap, and the questions that it answers."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NoReturn

import heapsnap._core.columns as native_columns
import heapsnap._core.holders as native_holders
import heapsnap._core.nodes as native_nodes
import heapsnap._core.snapshot as native
import heapsnap._core.values as native_values
from heapsnap._base.arguments import choose, natural
from heapsnap._base.text import valid_text
from heapsnap._heap.node_lists import NodeList, ReferenceList
from heapsnap._heap.nodes import Node, Reference
from heapsnap._results.classes import ClassRowLike, Statistics, Summary, name_and_row
from heapsnap._results.progress import ProgressOption, native_options
from heapsnap._tables.plain import record_of, table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from heapsnap._heap.bulk import Array
    from heapsnap._heap.graph_tables import EdgeTable, NodeTable
    from heapsnap._heap.timeline import Timeline
    from heapsnap._heap.what_if import FreeResult
    from heapsnap._results.owners import Owner
    from heapsnap._results.paths import Paths
    from heapsnap._results.string_waste import StringWaste
    from heapsnap._results.waste import Waste
    from heapsnap.explorer._widget import ExplorerWidget

Nodes = Node | NodeList | int | str
"""A node, a list of them, a node's id, or a class's name."""
Release = Nodes | Reference | ReferenceList
"""What can be let go of, or avoided."""


class NativeContext(Record):
    """A frame's or realm's share of the heap: `size` is of the nodes that belong to it alone."""

    id: int
    name: str
    size: int


class Snapshot:
    """An immutable heap; see `load()`. Each analysis runs at first use, once, from any thread."""

    def __init__(self, handle: native.Snapshot) -> None:
        self._native = handle
        self._timeline: Timeline | None = None
        self._edge_sources: Array | None = None

    @property
    def name(self) -> str:
        """The file's name."""
        return self._native.name()

    @property
    def node_count(self) -> int:
        """How many nodes it has."""
        return self._native.node_count()

    @property
    def edge_count(self) -> int:
        """How many edges it has."""
        return self._native.edge_count()

    @property
    def is_partial(self) -> bool:
        """Whether this is what could be salvaged from a damaged file."""
        return self._native.is_partial()

    @property
    def warnings(self) -> list[str]:
        """What may make the figures mislead, such as repeated ids or a largely unreachable heap."""
        return self._native.warnings()

    @property
    def last_id(self) -> int:
        """The highest id of a JavaScript object. Objects with higher ids were allocated later."""
        return self._native.last_id()

    @property
    def root(self) -> Node:
        """The node from which all that is alive hangs."""
        return Node(self, native_nodes.root(self._native))

    @property
    def nodes(self) -> NodeTable:
        """Every node: a table for data frames and SQL, with its columns as NumPy views."""
        from heapsnap._heap.graph_tables import NodeTable

        return NodeTable(self)

    @property
    def edges(self) -> EdgeTable:
        """Every edge: a table for data frames and SQL, with its columns as NumPy views."""
        from heapsnap._heap.graph_tables import EdgeTable

        return EdgeTable(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a snapshot and its nodes do not pickle: send its path, or a table")

    def _repr_html_(self) -> str:
        from heapsnap._heap.html import snapshot_html

        return snapshot_html(self)

    def __repr__(self) -> str:
        return f"<Snapshot {self.name!r}: {self.node_count:,} nodes, {self.edge_count:,} edges>"

    def summary(
        self,
        filter: str = "",
        *,
        sort: str = "retained_size",
        only: str = "all",
        native_context: Node | int | None = None,
        min_id: int | None = None,
        max_id: int | None = None,
    ) -> Summary:
        """Memory by class, as in DevTools' Summary view.

        `filter` keeps the classes whose name contains it, in any letter case. `sort` is
        "retained_size", "shallow_size" or "count" (falling), or "distance" or "name" (rising).

        The rest are DevTools' filters of nodes. `only` is "detached_dom", "console",
        "event_handlers" or "contexts" for what those alone retain; or "duplicated_strings",
        "shared_native_context" or "no_native_context". `native_context` is one of
        `native_contexts()`. `min_id < id <= max_id` picks by age: see `last_id`.
        """
        key = choose("sort", sort, native.SortKey.__members__)
        nodes = self._node_filter(only, native_context, min_id, max_id)
        return Summary(self._native.summary(valid_text(filter), key, nodes))

    def statistics(self) -> Statistics:
        """Memory by kind, as in DevTools' Statistics view."""
        return record_of(Statistics, self._native.statistics())

    def native_contexts(self) -> Table[NativeContext]:
        """The frames and realms, largest first."""
        return table_of(NativeContext, native_nodes.native_contexts(self._native))

    def owners(self, by: str = "file") -> Table[Owner]:
        """Memory by the "file" or "package" whose variables keep it. It adds up to the heap."""
        from heapsnap._results.owners import owners

        return owners(self._native, by)

    def strings(self) -> StringWaste:
        """Duplicate strings, and big strings that only slices of them keep alive."""
        from heapsnap._results.string_waste import string_waste

        return string_waste(self._native.strings())

    def waste(self, *, min_size: int = 1000, limit: int | None = 100) -> Waste:
        """What could be saved without changing behaviour, in rows of at least `min_size` bytes."""
        from heapsnap._results.waste import Waste

        most = self.node_count if limit is None else natural("limit", limit, bits=32)
        return Waste(native_values.waste(self._native, natural("min_size", min_size), most))

    def timeline(self) -> Timeline:
        """When, and by which code, the objects of an allocation timeline were allocated."""
        from heapsnap._heap.timeline import Timeline

        self._timeline = self._timeline or Timeline(self)
        return self._timeline

    def node(self, id: int) -> Node:
        """The node with this id. Raises NotFoundError, or UsageError if several have it."""
        return Node(self, native_nodes.node(self._native, natural("id", id)))

    def node_at(self, index: int) -> Node:
        """The node at this position in the file. Raises NotFoundError."""
        return Node(self, native_nodes.node_at(self._native, natural("index", index, bits=32)))

    def nodes_at(self, indexes: Iterable[int]) -> NodeList:
        """The nodes at these positions, or where a mask over `nodes` is true."""
        from heapsnap._heap.bulk import index_buffer

        buffer = index_buffer(indexes, self.node_count)
        return NodeList(self, native_columns.nodes_at(self._native, buffer))

    def references_at(self, indexes: Iterable[int]) -> ReferenceList:
        """The references at these positions, or where a mask over `edges` is true."""
        from heapsnap._heap.bulk import index_buffer

        buffer = index_buffer(indexes, self.edge_count)
        return ReferenceList(self, native_columns.references_at(self._native, buffer))

    def instances(self, of: str | ClassRowLike, *, sort: str = "retained_size") -> NodeList:
        """The nodes that the summary counts under a class name, or in one of its rows."""
        return self.find(of, sort=sort)

    def find(
        self,
        class_name: str | ClassRowLike | None = None,
        *,
        name: str | None = None,
        property: str | None = None,
        min_shallow_size: int = 0,
        min_retained_size: int = 0,
        max_retained_size: int | None = None,
        sort: str = "retained_size",
        only: str = "all",
        native_context: Node | int | None = None,
        min_id: int | None = None,
        max_id: int | None = None,
    ) -> NodeList:
        """The nodes that match everything given.

        `name` is a whole name in any letter case, with `*` for any text and `?` for any character.
        `property` is the name of a property or variable. The last four are as in `summary()`.
        """
        wanted, row = (None, None) if class_name is None else name_and_row(class_name)
        query = {
            "class_name": wanted,
            "row": row,
            "name": name and valid_text(name),
            "property": property and valid_text(property),
            "min_shallow_size": natural("min_shallow_size", min_shallow_size),
            "min_retained_size": natural("min_retained_size", min_retained_size),
            "max_retained_size": max_retained_size
            and natural("max_retained_size", max_retained_size),
            "nodes": self._node_filter(only, native_context, min_id, max_id),
            "sort": choose("sort", sort, native.SortKey.__members__),
        }
        return NodeList(self, native_nodes.find(self._native, query))

    def why(
        self,
        target: Nodes,
        *,
        limit: int | None = None,
        avoid: Iterable[Release] = (),
        steps: int | None = None,
    ) -> Paths:
        """What holds a node, or the nodes of a class or list.

        For a node: the shortest strong path, and up to `limit` in all that really differ. For
        several: their paths merged into at most `limit` (100), with counts and sizes. The
        program's own references come before handles, the stack, the engine's and the console's.
        Paths keep clear of the nodes and references in `avoid`. One of more than `steps` steps
        keeps only its ends: by default 100 for several nodes, while a node's are all given.
        """
        from heapsnap._results.paths import Paths

        if 0 in (limit, steps):
            raise UsageError(f"{'limit' if limit == 0 else 'steps'} must be 1 or more")
        several = [avoid] if isinstance(avoid, Release) else avoid
        avoided = [self._release(item) for item in several]
        count = natural("limit", limit or 0)
        nodes = self._nodes(target)._native
        most_steps = natural("steps", steps or 0)
        return Paths(native_holders.why(self._native, nodes, count, avoided, most_steps))

    def free(self, *releases: Release) -> FreeResult:
        """What would be collected if the program let go of each of these in turn.

        Letting go of a node drops every reference to it; `node.reference(name)` is a single one.
        """
        from heapsnap._heap.what_if import free_result

        total, steps, nodes = native_holders.free(self._native, list(map(self._release, releases)))
        return free_result(total, steps, [NodeList(self, handle) for handle in nodes])

    def minimum_cut(self, node: Node | int) -> ReferenceList | None:
        """The fewest references that the program must drop to free a node, as near it as can be.

        Empty if the node is garbage already, and None if the engine or the embedder holds it.
        """
        cut = native_holders.minimum_cut(self._native, self._node(node)._native)
        return None if cut is None else ReferenceList(self, cut, incoming=True)

    def explore(self) -> ExplorerWidget:
        """The interactive explorer, as a notebook widget. Needs the [notebook] extra."""
        from heapsnap.explorer import explore

        return explore(self)

    def with_options(
        self, *, threads: int | None = None, progress: ProgressOption = None
    ) -> Snapshot:
        """The same heap and results, for calls with other `threads` and `progress`.

        This costs nothing. The nodes of either snapshot belong to that one.
        """
        return Snapshot(self._native.with_options(native_options(threads, progress)))

    def with_source_maps(self, folder: str | os.PathLike[str]) -> Snapshot:
        """A copy with the names and locations that the author wrote, by the maps in `folder`."""
        return Snapshot(self._native.with_source_maps(os.fsencode(folder)))

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write an index, which `load()` and every command read back many times faster.

        It replaces a recording, other than an index, only with `force`.
        """
        from heapsnap._base.files import check_output

        check_output(path, [self.name], force=force, kind="index")
        self._native.save(os.fsencode(path))

    def write_nodes(self, write: Callable[[str], object]) -> None:
        """Pass every node's figures to `write`, as tab-separated text, some lines at a time."""
        self._native.write_nodes(write)

    def _node_of(self, handle: native_nodes.Node) -> Node:
        return Node(self, handle)

    def _reference_of(self, handle: native_nodes.Reference, incoming: bool) -> Reference:
        return Reference(self, handle, incoming)

    def _require_own(self, item: Node | NodeList | Reference | ReferenceList) -> None:
        if not native_nodes.same_snapshot(self._native, item.snapshot._native):
            raise UsageError(f"that belongs to {item.snapshot.name}, not to this snapshot")

    def _node(self, node: Node | int) -> Node:
        if not isinstance(node, Node):
            return self.node(node)
        self._require_own(node)
        return node

    def _nodes(self, nodes: Nodes) -> Node | NodeList:
        if isinstance(nodes, str):
            return self.instances(nodes, sort="id")
        if not isinstance(nodes, NodeList):
            return self._node(nodes)
        self._require_own(nodes)
        return nodes

    def _release(self, release: Release) -> native_holders.Release:
        if not isinstance(release, Reference | ReferenceList):
            return native_holders.Release(self._nodes(release)._native)
        self._require_own(release)
        return native_holders.Release(release._native)

    def _node_filter(
        self, only: str, context: Node | int | None, min_id: int | None, max_id: int | None
    ) -> native.NodeFilter:
        return native.NodeFilter(
            choose("only", only.replace("-", "_"), native.Subset.__members__),
            None if context is None else self._node(context)._native,
            min_id and natural("min_id", min_id),
            max_id and natural("max_id", max_id),
        )
