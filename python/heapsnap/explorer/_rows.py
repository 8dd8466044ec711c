"""The library's results as the plain rows that the page draws. web/types.js describes them."""

from __future__ import annotations

import re
from typing import Any

from heapsnap._base.text import SYSTEM_DISTANCE, format_source, printable
from heapsnap._heap.nodes import Node, Reference
from heapsnap._operations.comparison import ClassDiff
from heapsnap._results.call_tree import CallFrame
from heapsnap._results.classes import ClassSummary, Location

Json = dict[str, Any]

LONGEST_LABEL = 200
STRING_TYPES = ("string", "concatenated string", "sliced string", "slicedstring")
DATA_TYPES = (*STRING_TYPES, "regexp", "symbol", "bigint", "number", "undefined")
"""Nodes of these types are named by the program's data. Node 4 calls its symbols "undefined"."""

# V8 names the edges of a WeakMap's entry after its key and its value, which may be a string.
_WEAK_MAP_ENTRY = re.compile(r"part of key \(.*(?= pair in WeakMap)", re.S)
_URL_DATA = re.compile(r"(?<=\bdata:)\S.*|(://[^\s?#]*[?#])\S+", re.S)
# The DOM's nodes are named with their attributes, and may quote their text.
_ATTRIBUTE_VALUE = re.compile(r'(?<==")[^"]+')
_QUOTED_TEXT = re.compile(r'^((?:Detached )?#\w+ |[^"<\[{]*").+', re.S)


def _shown_distance(distance: int | None) -> int | None:
    return None if distance is None or distance >= SYSTEM_DISTANCE else distance


class Presenter:
    """Makes rows. Without `strings`, they hold none of the program's values."""

    def __init__(self, *, strings: bool) -> None:
        self.strings = strings

    def text(self, text: str, limit: int | None = LONGEST_LABEL) -> str:
        if not self.strings:
            text = _WEAK_MAP_ENTRY.sub("part of key -> value", text)
            text = _URL_DATA.sub(lambda match: f"{match[1] or ''}…", text)
            text = _ATTRIBUTE_VALUE.sub("…", text)
        return printable(text, limit)

    def name(self, name: str) -> str:
        """As `text`, for the name of a node or class."""
        return self.text(self._unquoted(name))

    def path(self, path: str) -> str:
        return self.text(" -> ".join(map(self._unquoted, path.split(" -> "))), None)

    def _unquoted(self, name: str) -> str:
        return name if self.strings else _QUOTED_TEXT.sub(r"\1…", name)

    def source(self, location: Location | None, script_name: str) -> str:
        if location is None:
            return ""
        script = self.text(script_name, None)
        return printable(format_source(script, location.script_id, location.line, location.column))

    def frame(self, frame: CallFrame) -> Json:
        at = Location(
            script_id=frame.script_id, line=frame.line - 1, column=max(frame.column, 1) - 1
        )
        return {
            "label": self.text(frame.name) or "(anonymous)",
            "source": self.source(at if frame.line else None, frame.script_name),
        }

    def label(self, node: Node) -> str:
        name, kind = node.name, node.type
        if not name and node == node.snapshot.root:
            return "(root)"
        if kind in DATA_TYPES and not self.strings:
            return f"({kind})"
        if kind in STRING_TYPES[:2]:
            return f'"{self.text(name)}"'
        if kind == "closure":
            return f"{self.text(name)}()"
        value = node.value if self.strings else None
        if value not in (None, name):
            name = f"{name} {value}"
        return self.name(name or node.class_name)

    def node(self, snapshot: int, node: Node) -> Json:
        return {
            "label": self.label(node),
            "snapshot": snapshot,
            "node": node.index,
            "id": str(node.id),  # JavaScript's numbers have only 53 bits.
            "type": node.type,
            "detached": node.detachedness == "detached",
            "distance": _shown_distance(node.distance),
            "shallow_size": node.shallow_size,
            "retained_size": node.retained_size,
            "retained_native_size": node.retained_native_size,
        }

    def member(self, snapshot: int, node: Node) -> Json:
        return {**self.node(snapshot, node), "is_leaf": not node.members}

    def edge(self, reference: Reference) -> Json:
        name, kind = self.text(reference.edge), reference.edge_type
        return {
            "edge": f"[{name}]" if kind in ("element", "hidden") else name,
            "edge_type": kind,
            "reference": reference._native.index(),
        }

    def class_row(self, position: int, row: ClassSummary | ClassDiff) -> Json:
        figures = {name: getattr(row, name) for name in row._fields}
        name, location, script = map(figures.pop, ("name", "location", "script_name"))
        if "distance" in figures:
            figures["distance"] = _shown_distance(figures["distance"])
        label, source = self.name(name), self.source(location, script)
        return {"label": label, "source": source, "class": position, **figures}
