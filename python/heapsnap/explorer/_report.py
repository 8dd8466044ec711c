"""The report: the page, with the answers to the queries that a reader is likeliest to make."""

from __future__ import annotations

import heapq
import itertools
import json
from collections.abc import Iterator

from heapsnap._base.text import SYSTEM_DISTANCE
from heapsnap.errors import UsageError
from heapsnap.explorer._answers import LONGEST_PAGE, Answers
from heapsnap.explorer._page import page
from heapsnap.explorer._rows import Json
from heapsnap.explorer._session import Session

DETAIL_BYTES = 3_000_000
"""The room for all that lies below the tables of classes."""
FARTHEST_OBJECT = 200
"""Rows deeper than this get no details, or a long linked list would be walked for each of them."""
CLASS_ROWS = 5000
"""Shared among the snapshots' tables, once they are many."""
CLASSES_PER_ROW = 20
COSTLY_ANSWERS = 24
"""Of each of these kinds, which walk much of a heap or are large."""
COSTLY_KINDS = ("free", "holders", "treemap")
ALL_PAIRS_UP_TO = 4

Lead = tuple[float, Json]
"""A query, and how far it is from the one that led to it. The nearest are answered first."""


def _key(query: Json) -> str:
    """As `reportKey` in web/sources.js."""
    names = ("kind", "snapshot", "base", "class", "node", "reference")
    return "/".join(str(query.get(name, "")) for name in names)


def _packed(answer: Json) -> Json:
    """A list's rows as arrays, which halves their size."""
    if not answer.get("rows"):
        return answer
    rows = answer["rows"]
    return {**answer, "columns": list(rows[0]), "rows": [list(row.values()) for row in rows]}


def _about(row: Json, kind: str) -> Json:
    return {"kind": kind, "snapshot": row["snapshot"], "node": row["node"]}


def _leads(query: Json, answer: Json) -> Iterator[Lead]:
    kind, rows = query["kind"], answer.get("rows", ())
    if kind in ("classes", "changes"):
        for rank, row in enumerate(rows):
            if not row.get("is_leaf"):
                below = {**query, "class": row["class"]}
                instances = "instances" if kind == "classes" else "changed"
                yield rank / 20, {**below, "kind": instances}
                yield from ((1 + rank / 2, {**below, "kind": name}) for name in ("holders", "free"))
    elif kind in ("instances", "changed", "members", "retainers"):
        step = 1 if kind in ("instances", "changed") else 4
        for rank, row in enumerate(rows):
            yield step + rank, _about(row, "object")
    elif kind == "leaks":
        for rank, leak in enumerate((*answer["leaks"], *answer["ignored"])):
            yield from ((rank / 10, _about(row, "object")) for row in leak["examples"])
    elif kind == "holders":
        yield from ((1, _about({**query, **path}, "object")) for path in answer["paths"])
    elif kind == "treemap":
        for rank, tile in enumerate(answer["tree"]["children"]):
            yield 1 + rank / 4, _about(tile, "object")
            yield 1 + rank, _about(tile, "treemap")
    elif kind == "object":
        yield 0, _about(query, "members")
        yield 0.5, _about(query, "free")
        held = [query["node"], *(holder for holder, _ in answer["chain"])]
        for node, link in itertools.zip_longest(held, answer["chain"]):
            yield 0, {**_about(query, "retainers"), "node": node, "first": link}


def _first_queries(session: Session) -> Iterator[Lead]:
    count = len(session.entries)
    yield 0, {"kind": "overview"}
    yield 0, {"kind": "leaks"}
    for number, entry in enumerate(session.entries):
        age = min(count - 1 - number, 3)
        kinds = ("heap", "classes", "treemap", *["functions"] * entry["has_stacks"])
        yield from ((age, {"kind": kind, "snapshot": number}) for kind in kinds)
        bases = range(count) if count <= ALL_PAIRS_UP_TO else (0, number - 1 if number else 1)
        for base in sorted(set(bases) - {number}):
            distance = age + (0 if base == number - 1 else 3)
            for kind in ("comparison", "changes"):
                yield distance, {"kind": kind, "snapshot": number, "base": base}


def _is_at_hand(session: Session, query: Json) -> bool:
    """Whether it needs neither a snapshot to be read again nor a very long path."""
    if not all(session.is_open(query[name]) for name in ("snapshot", "base") if name in query):
        return False
    if query["kind"] != "object":
        return True
    node = session.open(query["snapshot"]).snapshot.node_at(query["node"])
    return (node.distance or 0) % SYSTEM_DISTANCE <= FARTHEST_OBJECT


def report(session: Session, *, top: int, strings: bool) -> bytes:
    """The page, with `top` rows of each list and CLASSES_PER_ROW times as many of classes."""
    answers = Answers(session, strings=strings)
    classes = min(top * CLASSES_PER_ROW, LONGEST_PAGE, max(top, CLASS_ROWS // len(session.entries)))
    kept: dict[str, Json] = {}
    waiting: list[tuple[float, int, Json]] = []
    arrival = itertools.count()

    def keep(distance: float, query: Json, count: int) -> int:
        try:
            answer = answers.answer({**query, "count": count})
        except UsageError as error:  # One view that does not apply leaves the others.
            kept[_key(query)] = {"error": str(error)}
            return 0
        packed = kept[_key(query)] = _packed(answer)
        for step, lead in _leads(query, answer):
            heapq.heappush(waiting, (distance + step, next(arrival), lead))
        return len(json.dumps(packed, separators=(",", ":")))

    for distance, query in _first_queries(session):
        keep(distance, query, classes)
    room, costly = DETAIL_BYTES, dict.fromkeys(COSTLY_KINDS, COSTLY_ANSWERS)
    while waiting and room > 0:
        distance, _, query = heapq.heappop(waiting)
        kind = query["kind"]
        if _key(query) in kept or costly.get(kind) == 0 or not _is_at_hand(session, query):
            continue
        if kind in costly:
            costly[kind] -= 1
        room -= keep(distance, query, top)
    cut = {"classes": classes, "rows": top, "strings": strings}
    return page(session.entries[-1]["name"], {"cut": cut, "answers": kept})
