"""Nodes and the references between them. Each keeps its snapshot alive."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, overload

import heapsnap._core.nodes as native
import heapsnap._core.values as native_values
from heapsnap._base.arguments import natural
from heapsnap._base.text import DETACHEDNESS, format_size, printable, valid_text
from heapsnap._heap.node_lists import NodeList, NodeRow, ReferenceList, ReferenceRow
from heapsnap._results.classes import Location
from heapsnap._results.placeholder import Placeholder
from heapsnap.errors import NotFoundError

if TYPE_CHECKING:
    from heapsnap._heap.snapshot import Snapshot
    from heapsnap._results.call_tree import CallFrame
    from heapsnap._results.paths import RetainerPath
    from heapsnap._results.value_table import ValueTable
    from heapsnap._tables.table import Table

MOST_COMPLETIONS = 2000

Default = TypeVar("Default")


def _limits(depth: int, items: int | None, characters: int) -> tuple[int, int, int]:
    most = (1 << 32) - 1 if items is None else natural("items", items, bits=32)
    return natural("depth", depth, bits=32), most, natural("characters", characters, bits=32)


class Node:
    """One object of a heap. `node["cache"][0]` follows references by name or index."""

    _fields = NodeRow._fields

    def __init__(self, snapshot: Snapshot, handle: native.Node) -> None:
        self.snapshot = snapshot
        self._native = handle

    @property
    def id(self) -> int:
        """The file's id, as in DevTools' `@id`. Some producers repeat ids."""
        return self._native.id()

    @property
    def index(self) -> int:
        """The position in the file, and in the snapshot's columns."""
        return self._native.index()

    @property
    def name(self) -> str:
        """As DevTools shows it: a plain object by its properties, a string by its text."""
        return self._native.name()

    @property
    def class_name(self) -> str:
        """The name of its row in the summary."""
        return self._native.class_name()

    @property
    def type(self) -> str:
        """The engine's kind of node: "object", "closure", "string" and so on."""
        return self._native.type()

    @property
    def value(self) -> str | None:
        """A string's text (V8 cuts it at 1024 characters), or a number's where the file has it."""
        return self._native.value()

    @property
    def location(self) -> Location | None:
        """Where a function, or an object's constructor, was defined."""
        location = self._native.location()
        return None if location is None else Location(**location)

    @property
    def script_name(self) -> str:
        """The location's script, where known."""
        return self._native.script_name()

    @property
    def detachedness(self) -> str:
        """For a DOM node "attached" or "detached", and otherwise "unknown"."""
        return DETACHEDNESS[self._native.detachedness()]

    @property
    def distance(self) -> int | None:
        """Steps from the program's roots; None if unreachable, 100000000 up if the system's."""
        return self._native.distance()

    @property
    def shallow_size(self) -> int:
        """Its own bytes, with the backing stores that it alone owns."""
        return self._native.shallow_size()

    @property
    def retained_size(self) -> int:
        """The bytes that would go with it."""
        return self._native.retained_size()

    @property
    def native_size(self) -> int:
        """Memory outside the heap, which only Ark reports."""
        return self._native.native_size()

    @property
    def retained_native_size(self) -> int:
        """The memory outside the heap that would go with it."""
        return self._native.retained_native_size()

    @property
    def members(self) -> ReferenceList:
        """The references that leave it, in file order."""
        return ReferenceList(self.snapshot, self._native.members())

    @property
    def retainers(self) -> ReferenceList:
        """The references that hold it, nearest holder first. Weak ones are left out."""
        return ReferenceList(self.snapshot, self._native.retainers(), incoming=True)

    @property
    def dominator(self) -> Node:
        """The nearest node without which this one would be collected. The root is its own."""
        return Node(self.snapshot, self._native.dominator())

    @property
    def dominator_index(self) -> int:
        """The dominator's `index`."""
        return self._native.dominator().index()

    @property
    def dominator_chain(self) -> NodeList:
        """Its dominator, that one's and so on, ending with the root."""
        return NodeList(self.snapshot, self._native.dominator_chain())

    @property
    def dominated(self) -> NodeList:
        """The nodes whose dominator it is, largest first."""
        return NodeList(self.snapshot, self._native.dominated())

    def reference(self, name: str | int) -> Reference:
        """The reference of this name or index, to cut or to avoid. Raises NotFoundError."""
        return Reference(self.snapshot, self._native.reference(valid_text(str(name))))

    def __getitem__(self, name: str | int) -> Node:
        return self.reference(name).target

    def __contains__(self, name: str | int) -> bool:
        return self.get(name) is not None

    @overload
    def get(self, name: str | int) -> Node | None: ...
    @overload
    def get(self, name: str | int, default: Default) -> Node | Default: ...
    def get(self, name: str | int, default: object = None) -> object:
        """As `node[name]`, but `default` if the file has no such reference."""
        try:
            return self[name]
        except NotFoundError:
            return default

    def to_python(
        self, depth: int = 2, *, items: int | None = None, characters: int = 1_000_000
    ) -> Any:
        """Its value as dicts, lists, strings, numbers, booleans and None.

        A `Placeholder` stands for what the file lacks, and for what lies more than `depth` levels
        down, after the first `items` of a collection, or after a string's first `characters`.
        """
        return native_values.to_python(self._native, _limits(depth, items, characters), Placeholder)

    def to_text(self, depth: int = 2, *, items: int | None = 100, characters: int = 10_000) -> str:
        """Its value as `console.log` would show it. The limits are as in `to_python`."""
        return native_values.to_text(self._native, _limits(depth, items, characters))

    def select_entries(self, *fields: str) -> ValueTable:
        """A row for each entry of a Map, Set, array or object, with its `key` and `value`.

        The other columns are the value's, as in `NodeList.select`, and `key_retained_size`.
        """
        from heapsnap._results.value_table import value_table

        return value_table(
            native_values.select_entries(self._native, list(map(valid_text, fields)))
        )

    def _ipython_key_completions_(self) -> list[str]:
        members = self.members
        # An array's named members may come before or after its many elements.
        some = [*members[:MOST_COMPLETIONS], *members[MOST_COMPLETIONS:][-MOST_COMPLETIONS:]]
        names = (member.edge for member in some if member.edge_type not in ("element", "hidden"))
        return [name for name in dict.fromkeys(names) if name.isprintable()]

    # Otherwise Python would iterate by __getitem__, and stop at the first small integer.
    __iter__ = None

    def items(self) -> NodeList:
        """An array's items, in order. Small integers are usually missing from the file."""
        return ReferenceList(self.snapshot, self._native.items()).nodes()

    def variables(self) -> dict[str, Node]:
        """The variables that a function can see, innermost scope first."""
        references = ReferenceList(self.snapshot, self._native.variables())
        return {reference.edge: reference.target for reference in references}

    def entries(self) -> list[tuple[Node | None, Node | None]]:
        """The keys and values of a V8 Map, WeakMap or Set (which has only keys).

        A small integer that the file does not list is None.
        """

        def wrap(handle: native.Node | None) -> Node | None:
            return None if handle is None else Node(self.snapshot, handle)

        return [(wrap(key), wrap(value)) for key, value in self._native.entries()]

    def path_from_root(self) -> RetainerPath | None:
        """The best path that holds it, or None if it is unreachable. See `Snapshot.why`."""
        return next(iter(self.snapshot.why(self)), None)

    def allocation_stack(self) -> Table[CallFrame]:
        """In a timeline with stacks, the calls that allocated it, innermost first."""
        return self.snapshot.timeline().allocation_stack(self.index)

    def to_dict(self) -> dict[str, Any]:
        """Its figures as plain data, under the keys that `--json` uses."""
        return {name: getattr(self, name) for name in self._fields}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._native.equals(other._native)

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return self._native.label()

    def __repr__(self) -> str:
        return f"<Node {self}: retains {format_size(self.retained_size)}>"

    def _repr_html_(self) -> str:
        from heapsnap._heap.html import node_html

        return node_html(self)


class Reference:
    """An edge of the graph. As a table's row, it has the figures of the node at its far end."""

    _fields = ReferenceRow._fields

    def __init__(
        self, snapshot: Snapshot, handle: native.Reference, incoming: bool = False
    ) -> None:
        self.snapshot = snapshot
        self._native = handle
        self.node = self.source if incoming else self.target
        """The far end: a retainer's source, and otherwise the target."""

    @property
    def edge(self) -> str:
        """The property's or variable's name, or the index."""
        return self._native.name()

    @property
    def edge_type(self) -> str:
        """Such as "property", "element", "context" (a variable), "internal" or "weak"."""
        return self._native.type()

    @property
    def source(self) -> Node:
        """The node that holds."""
        return Node(self.snapshot, self._native.source())

    @property
    def target(self) -> Node:
        """The node that is held."""
        return Node(self.snapshot, self._native.target())

    @property
    def source_index(self) -> int:
        """The source's `index`."""
        return self._native.source().index()

    @property
    def target_index(self) -> int:
        """The target's `index`."""
        return self._native.target().index()

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Node._fields]

    def __getattr__(self, name: str) -> Any:
        if name not in Node._fields:
            raise AttributeError(f"a Reference has no attribute {name!r}; its .node may")
        return getattr(self.node, name)

    def to_dict(self) -> dict[str, Any]:
        """The edge and the far node's figures, under the keys that `--json` uses."""
        return {name: getattr(self, name) for name in self._fields}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reference) and (hash(self), self.source) == (
            hash(other),
            other.source,
        )

    def __hash__(self) -> int:
        return self._native.index()

    def __repr__(self) -> str:
        return f"<Reference {self.source} --{printable(self.edge, 60)}-> {self.target}>"
