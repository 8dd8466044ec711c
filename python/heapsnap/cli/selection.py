"""How commands name nodes, references and subsets of a heap."""

from __future__ import annotations

import argparse
import re
import warnings
from typing import Any

from heapsnap._heap.node_lists import NodeList
from heapsnap._heap.nodes import Node, Reference
from heapsnap._heap.snapshot import Snapshot
from heapsnap.cli.inputs import open_snapshot
from heapsnap.errors import HeapsnapWarning, UsageError

SUBSETS = {
    "detached-dom": "objectsRetainedByDetachedDomNodes",
    "console": "objectsRetainedByConsole",
    "event-handlers": "objectsRetainedByEventHandlers",
    "contexts": "objectsRetainedByContexts",
    "duplicated-strings": "duplicatedStrings",
    "shared-native-context": "sharedNativeContext",
    "no-native-context": "noNativeContext",
}
"""Our names, and DevTools' own, which are accepted too."""

_NODE = "([@#])([0-9]+)"


def pick_node(snapshot: Snapshot, text: str) -> Node:
    """`@ID`, a bare id, or `#N` for a position."""
    match = re.fullmatch(_NODE, f"@{text}" if text.isdecimal() else text)
    if not match:
        raise UsageError(f"expected a node as @ID or #N, not {text!r}")
    sign, number = match.groups()
    return snapshot.node(int(number)) if sign == "@" else snapshot.node_at(int(number))


def pick_reference(snapshot: Snapshot, text: str) -> Reference:
    """`@ID:EDGE`."""
    node, colon, edge = text.partition(":")
    if not colon:
        raise UsageError(f"expected a reference as @ID:EDGE, not {text!r}")
    return pick_node(snapshot, node).reference(edge)


def pick_nodes(snapshot: Snapshot, text: str) -> Node | NodeList:
    """A node, or else the instances of a class."""
    if re.fullmatch(f"{_NODE}|[0-9]+", text):
        return pick_node(snapshot, text)
    return snapshot.instances(text, sort="id")


def pick(snapshot: Snapshot, text: str) -> Node | NodeList | Reference:
    """A reference, a node, or the instances of a class."""
    is_reference = re.match(f"{_NODE}:", text)
    return pick_reference(snapshot, text) if is_reference else pick_nodes(snapshot, text)


def add_source_maps_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source-maps", metavar="DIR", help="undo minification by the source maps in this folder"
    )


def open_mapped(args: argparse.Namespace, file: str | None = None) -> Snapshot:
    """As open_snapshot, for a command that has --source-maps."""
    return mapped(args, open_snapshot(args, file))


def mapped(args: argparse.Namespace, snapshot: Snapshot) -> Snapshot:
    if args.source_maps is None:
        return snapshot
    result = snapshot.with_source_maps(args.source_maps)
    _warn(result._native.reader_warnings(), known=snapshot._native.reader_warnings())
    return result


def warn_of_misleading_figures(snapshot: Snapshot) -> None:
    """Issue the warnings that need analysis. Loading has issued the reader's."""
    _warn(snapshot.warnings, known=snapshot._native.reader_warnings())


def _warn(messages: list[str], known: list[str]) -> None:
    for message in messages:
        if message not in known:
            warnings.warn(message, HeapsnapWarning, stacklevel=3)


def add_filter_options(parser: argparse.ArgumentParser) -> None:
    ours = {theirs: name for name, theirs in SUBSETS.items()}
    group = parser.add_argument_group("DevTools' filters")
    group.add_argument(
        "--only",
        type=lambda name: ours.get(name, name.replace("_", "-")),
        choices=SUBSETS,
        metavar="KIND",
        help="what is retained by detached-dom, console, event-handlers or contexts alone; or "
        "duplicated-strings, shared-native-context or no-native-context",
    )
    group.add_argument(
        "--native-context",
        metavar="@ID",
        help="what belongs to one frame (see `heapsnap contexts`)",
    )
    group.add_argument(
        "--after", metavar="FILE|@ID", help="what was allocated after that snapshot, or that id"
    )
    group.add_argument(
        "--until", metavar="FILE|@ID", help="what was allocated up to that snapshot, or that id"
    )


def node_filter(args: argparse.Namespace, snapshot: Snapshot) -> dict[str, Any]:
    """The filter options, as arguments of `summary` and `find`."""

    def bound(text: str | None) -> int | None:
        if text is None:
            return None
        return int(text[1:]) if re.fullmatch("@[0-9]+", text) else open_snapshot(args, text).last_id

    return {
        "only": args.only or "all",
        "native_context": args.native_context and pick_node(snapshot, args.native_context),
        "min_id": bound(args.after),
        "max_id": bound(args.until),
    }
