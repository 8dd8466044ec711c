"""Answers the page's queries, whichever way they come. A query is an object with a `kind`."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Callable

import heapsnap._core.nodes as native_nodes
from heapsnap._heap.node_lists import ReferenceList
from heapsnap._heap.snapshot import Release
from heapsnap._operations.leaks import Leak
from heapsnap.errors import HeapsnapError, NotFoundError, UsageError
from heapsnap.explorer._lists import Lists
from heapsnap.explorer._rows import STRING_TYPES, Json, Presenter
from heapsnap.explorer._session import Opened, Session

LONGEST_PAGE = 1000
OPEN_CHAIN_STEPS = 40
SHOWN_ITEMS = 12
SHOWN_FINDINGS = 50
TREEMAP_TILES = 700
TREEMAP_CHILDREN = 80
TREEMAP_LEVELS = 8
TREEMAP_LEAST_SHARE = 0.0005


class Answers:
    def __init__(self, session: Session, *, strings: bool = True) -> None:
        self._session = session
        self._show = Presenter(strings=strings)
        self._lists = Lists(session, self._show)
        self._by_kind: dict[str, Callable[[Opened, Json], Json]] = {
            "heap": self._heap,
            "comparison": self._comparison,
            "object": self._object,
            "holders": self._holders,
            "free": self._free,
            "treemap": self._treemap,
        }

    def reply(self, query: Json) -> Json:
        """The answer, or an `error` for the page to show."""
        try:
            return self.answer(query)
        except HeapsnapError as error:
            return {"error": str(error)}
        except MemoryError:
            return {"error": "out of memory"}
        except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
            return {"error": f"this request makes no sense for these files ({error!r})"}

    def answer(self, query: Json) -> Json:
        kind = query["kind"]
        if kind == "overview":
            return self._overview()
        if kind == "leaks":
            return self._leaks()
        opened = self._session.open(query["snapshot"])
        if kind in self._by_kind:
            return self._by_kind[kind](opened, query)
        rows = self._lists.by_kind[kind](opened, query)
        start, count = query.get("start", 0), min(query.get("count", 100), LONGEST_PAGE)
        return {"total": len(rows), "rows": list(rows[start : start + count])}

    def _overview(self) -> Json:
        entries = self._session.entries
        times = [entry["start_ns"] for entry in entries]
        is_timed = None not in times and len(set(times)) == len(times)
        snapshots = [
            {
                **entry,
                "name": self._show.text(entry["name"]),
                "last_id": str(entry["last_id"]),
                "time_ms": (entry["start_ns"] - min(times)) / 1e6 if is_timed else None,
            }
            for entry in entries
        ]
        return {"snapshots": snapshots, "warnings": list(self._session.warnings)}

    def _heap(self, opened: Opened, _: Json) -> Json:
        self._session.warm_up(opened.number)
        snapshot = opened.snapshot

        def describe() -> Json:
            contexts = [
                {
                    "id": str(context.id),
                    "label": self._show.text(context.name),
                    "size": context.size,
                }
                for context in snapshot.native_contexts()[:SHOWN_FINDINGS]
            ]
            statistics = snapshot.statistics().to_dict()
            return {"statistics": statistics, "contexts": contexts, "warnings": snapshot.warnings}

        return opened.remember("heap", describe)

    def _comparison(self, opened: Opened, query: Json) -> Json:
        changes = self._session.diff(query["base"], opened.number)
        return {"reason": changes.reason, "total_size_delta": changes.total_size_delta}

    def _object(self, opened: Opened, query: Json) -> Json:
        node = opened.snapshot.node_at(query["node"])
        path = node.path_from_root()
        # Each link is a holder and its edge, from the object towards the root.
        steps = list(path.steps[-OPEN_CHAIN_STEPS - 1 :])[::-1] if path else []
        chain = [
            (holder.index, held.edge if self._show.strings else self._show.text(held.edge))
            for held, holder in zip(steps, steps[1:], strict=False)  # noqa: RUF007
        ]
        has_text = self._show.strings and node.type in STRING_TYPES
        return {
            "row": self._show.member(opened.number, node),
            "source": self._show.source(node.location, node.script_name),
            "text": node.value if has_text else None,
            "path": path and self._show.path(path.text),
            "chain": chain,
            "stack": [self._show.frame(frame) for frame in node.allocation_stack()],
        }

    def _holders(self, opened: Opened, query: Json) -> Json:
        paths = opened.snapshot.why(self._lists.nodes_of_class(opened, query), limit=SHOWN_ITEMS)
        rows = [
            {
                "text": self._show.path(path.text),
                "count": path.count,
                "retained_size": path.retained_size,
                "node": path.steps[-1].index if path.steps else opened.snapshot.root.index,
            }
            for path in paths
        ]
        others, unreachable = paths.other_count, paths.unreachable_count
        return {"paths": rows, "other_count": others, "unreachable_count": unreachable}

    def _free(self, opened: Opened, query: Json) -> Json:
        snapshot = opened.snapshot
        release: Release
        if "reference" in query:
            handle = native_nodes.references_at(snapshot._native, [query["reference"]])
            release = ReferenceList(snapshot, handle)
        elif "node" in query:
            release = snapshot.node_at(query["node"])
        else:
            release = self._lists.nodes_of_class(opened, query)
        freed = snapshot.free(release)
        classes = [
            {"label": self._show.name(row.name), "count": row.count, "size": row.size}
            for row in freed.classes[:SHOWN_ITEMS]
        ]
        return {
            "size": freed.freed_size,
            "count": freed.freed_count,
            "classes": classes,
            "class_count": len(freed.classes),
        }

    def _treemap(self, opened: Opened, query: Json) -> Json:
        snapshot = opened.snapshot
        top = snapshot.node_at(query["node"]) if "node" in query else snapshot.root
        least_size = max(top.retained_size * TREEMAP_LEAST_SHARE, 1)
        tree = self._show.node(opened.number, top)
        waiting, room = deque([(top, tree, 0)]), TREEMAP_TILES
        while waiting:
            node, tile, level = waiting.popleft()
            dominated = node.dominated
            tile.update(child_count=len(dominated), children=[])
            for child in dominated[: min(room, TREEMAP_CHILDREN) if level < TREEMAP_LEVELS else 0]:
                if child.retained_size < (least_size if level else 1):
                    break
                tile["children"].append(self._show.node(opened.number, child))
                waiting.append((child, tile["children"][-1], level + 1))
                room -= 1
        above = [] if top == snapshot.root else top.dominator_chain
        shown = [*above[:4], above[-1]] if len(above) > 5 else list(above)
        return {
            "tree": tree,
            "above": [self._show.node(opened.number, node) for node in reversed(shown)],
            "skipped": len(above) - len(shown),
        }

    def _leaks(self) -> Json:
        report = self._session.leaks()
        last = self._session.open(len(self._session.entries) - 1)
        return {
            "verdict": report.verdict,
            "headline": report.headline,
            "notes": report.notes,
            "leaks": [self._leak(last, leak) for leak in report.leaks[:SHOWN_FINDINGS]],
            "leak_count": len(report.leaks),
            "ignored": [self._leak(last, leak) for leak in report.ignored[:SHOWN_FINDINGS]],
            "ignored_count": len(report.ignored),
        }

    def _leak(self, last: Opened, leak: Leak) -> Json:
        nodes = []
        for id in leak.example_ids[:3]:
            with contextlib.suppress(NotFoundError, UsageError):  # Some producers repeat ids.
                nodes.append(last.snapshot.node(id))
        if not nodes and leak.steps:
            nodes.append(last.snapshot.node_at(leak.steps[-1].index))
        return {
            "headline": self._show.name(leak.headline),
            "evidence": leak.evidence,
            "reason": self._show.text(leak.reason, None),
            "fingerprint": leak.fingerprint,
            "paths": [self._show.path(path) for path in (leak.path, *leak.other_paths)],
            "cuts": [self._show.name(str(cut)) for cut in leak.cuts],
            "freed_size": leak.freed_size,
            "source": self._show.source(leak.location, leak.script_name),
            "stack": [self._show.frame(frame) for frame in leak.allocation_stack[:5]],
            "counts": leak.counts,
            "sizes": leak.sizes,
            "examples": [self._show.node(last.number, node) for node in nodes],
        }
