"""The lists behind the page's tables. Only the rows of the page that is asked for are made."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import Any

from heapsnap._base.paged import Paged
from heapsnap._heap.node_lists import NodeList, ReferenceList
from heapsnap._results.classes import Summary
from heapsnap.errors import NotFoundError
from heapsnap.explorer._rows import Json, Presenter
from heapsnap.explorer._session import Opened, Session

RISING = ("label", "distance")
"""These columns sort from the least, and the others from the greatest."""
NODE_ORDERS = ("distance", "shallow_size", "retained_size")
PARALLEL_REFERENCES = 100


def _lazy(make: Callable[[int], Json], count: int, query: Json) -> Sequence[Json]:
    positions = range(count)
    return Paged(make, positions[::-1] if query.get("reverse") else positions)


def _arranged(rows: list[Json], query: Json) -> Sequence[Json]:
    """A short list's rows that pass the filter, in the order of the chosen column."""
    wanted, column = query.get("filter", "").casefold(), query.get("sort")
    rows = [row for row in rows if wanted in row["label"].casefold()]
    if rows and column in rows[0]:
        rows.sort(key=lambda row: (row[column] is None, row[column]), reverse=column not in RISING)
    return rows[::-1] if query.get("reverse") else rows


def _node_filter(opened: Opened, query: Json) -> dict[str, Any]:
    """The arguments of `summary` and `find` for the page's filter and time range."""
    kind, _, argument = query.get("only", "").partition(":")
    chosen: dict[str, Any] = {}
    if kind == "context":
        chosen["native_context"] = int(argument)
    elif kind == "ids":
        chosen["min_id"], chosen["max_id"] = map(int, argument.split("-"))
    elif kind:
        chosen["only"] = kind
    if query.get("range"):
        ids = opened.snapshot.timeline().id_range(*query["range"])
        bounds = [bound for bound in (ids.max_id, chosen.get("max_id")) if bound is not None]
        chosen["min_id"] = max(ids.min_id, chosen.get("min_id", 0))
        chosen["max_id"] = min(bounds, default=None)
    return chosen


def _position_of(references: ReferenceList, holder: int, edge: str) -> int | None:
    sources = array("I", references.nodes()._native.index_bytes())
    try:
        first = sources.index(holder)
    except ValueError:
        return None
    nearby = range(first, min(first + PARALLEL_REFERENCES, len(sources)))
    return next(
        (at for at in nearby if sources[at] == holder and references[at].edge == edge), first
    )


class Lists:
    """Each method in `by_kind` answers one kind of query with all its rows."""

    def __init__(self, session: Session, presenter: Presenter) -> None:
        self._session = session
        self._show = presenter
        self.by_kind: dict[str, Callable[[Opened, Json], Sequence[Json]]] = {
            "classes": self._classes,
            "instances": self._instances,
            "changes": self._changes,
            "changed": self._changed,
            "members": self._members,
            "retainers": self._retainers,
            "functions": self._functions,
            "lookup": self._lookup,
        }

    def nodes_of_class(self, opened: Opened, query: Json) -> NodeList:
        """The instances in a row of the summary, or the new ones in a row of a comparison."""
        if "base" in query:
            changes = self._session.diff(query["base"], opened.number)
            return changes.new_instances(changes[int(query["class"])])
        chosen = _node_filter(opened, query)
        row = self._summary(opened, chosen)[int(query["class"])]
        key = ("find", row.name, row.location, *chosen.items())
        return opened.remember(key, lambda: opened.snapshot.find(row, **chosen))

    def _summary(self, opened: Opened, chosen: dict[str, Any]) -> Summary:
        key = ("summary", *chosen.items())
        return opened.remember(key, lambda: opened.snapshot.summary(**chosen))

    def _classes(self, opened: Opened, query: Json) -> Sequence[Json]:
        chosen = _node_filter(opened, query)

        def rows() -> list[Json]:
            return [self._show.class_row(*row) for row in enumerate(self._summary(opened, chosen))]

        return _arranged(opened.remember(("classes", *chosen.items()), rows), query)

    def _instances(self, opened: Opened, query: Json) -> Sequence[Json]:
        largest_first = nodes = self.nodes_of_class(opened, query)
        # As in DevTools, the first column puts instances in the order of their ids.
        order = "id" if query.get("sort") == "label" else query.get("sort")
        if order in ("id", "distance", "shallow_size"):
            key = ("instances", query["class"], order, *_node_filter(opened, query).items())
            nodes = opened.remember(key, lambda: largest_first.sorted(order))
        return _lazy(lambda at: self._show.member(opened.number, nodes[at]), len(nodes), query)

    def _changes(self, opened: Opened, query: Json) -> Sequence[Json]:
        def rows() -> list[Json]:
            changes = self._session.diff(query["base"], opened.number)
            is_leaf = changes.matched_by != "id"
            return [
                {**self._show.class_row(*row), "is_leaf": is_leaf} for row in enumerate(changes)
            ]

        return _arranged(opened.remember(("changes", query["base"]), rows), query)

    def _changed(self, opened: Opened, query: Json) -> Sequence[Json]:
        changes = self._session.diff(query["base"], opened.number)
        row = changes[int(query["class"])]
        order = "id" if query.get("sort") == "label" else "shallow_size"

        def listed() -> tuple[NodeList, NodeList]:
            new, deleted = changes.new_instances(row), changes.deleted_instances(row)
            return new.sorted(order), deleted.sorted(order)

        new, deleted = opened.remember(("changed", query["base"], query["class"], order), listed)
        parts = [("new", opened.number, new), ("deleted", query["base"], deleted)]
        if query.get("sort") in ("deleted", "freed_size"):
            parts.reverse()
        first_count = len(parts[0][2])

        def make(at: int) -> Json:
            change, snapshot, nodes = parts[at >= first_count]
            node = nodes[at if at < first_count else at - first_count]
            return {**self._show.member(snapshot, node), "change": change}

        return _lazy(make, len(new) + len(deleted), query)

    def _references(self, opened: Opened, query: Json) -> ReferenceList:
        kind, index, column = query["kind"], query["node"], query.get("sort")
        order = "name" if column == "label" else column if column in NODE_ORDERS else None

        def listed() -> ReferenceList:
            node = opened.snapshot.node_at(index)
            if kind == "members":
                return node.members.sorted(order or "retained_size")
            return node.retainers if order in (None, "distance") else node.retainers.sorted(order)

        return opened.remember((kind, index, order), listed)

    def _members(self, opened: Opened, query: Json) -> Sequence[Json]:
        members = self._references(opened, query)

        def make(at: int) -> Json:
            member = members[at]
            return {**self._show.member(opened.number, member.node), **self._show.edge(member)}

        return _lazy(make, len(members), query)

    def _retainers(self, opened: Opened, query: Json) -> Sequence[Json]:
        """The reference that `first` names, which is on the path from the root, leads the list."""
        retainers = self._references(opened, query)
        count = len(retainers)
        pinned = _position_of(retainers, *query["first"]) if query.get("first") else None
        order = range(count)[:: -1 if query.get("reverse") else 1]
        gap = -1 if pinned is None else order.index(pinned)

        def make(at: int) -> Json:
            position = order[at if at > gap else at - 1 if at else gap]
            retainer = retainers[position]
            holder = self._show.node(opened.number, retainer.node)
            return {**holder, **self._show.edge(retainer), "on_path": position == pinned}

        return Paged(make, range(count))

    def _functions(self, opened: Opened, query: Json) -> Sequence[Json]:
        span = query.get("range") or ()

        def rows() -> list[Json]:
            figures = ("count", "size", "live_count", "live_size", "total_live_size")
            return [
                {**self._show.frame(call), **{name: getattr(call, name) for name in figures}}
                for call in opened.snapshot.timeline().call_tree(*span).functions(by="size")
            ]

        return _arranged(opened.remember(("functions", *span), rows), query)

    def _lookup(self, opened: Opened, query: Json) -> Sequence[Json]:
        """`@ID`, or `#N` for a position, as on the command line."""
        sign, number = query["name"][0], int(query["name"][1:])
        find = opened.snapshot.node if sign == "@" else opened.snapshot.node_at
        try:
            return [self._show.member(opened.number, find(number))]
        except NotFoundError:
            return []
