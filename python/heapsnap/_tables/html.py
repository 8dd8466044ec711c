"""Results as HTML for notebooks. Each shows a bounded part, and all text goes through `_text`."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from heapsnap._base.text import format_size, printable
from heapsnap._tables.record import Record, format_cell
from heapsnap._tables.table import SHOWN_ROWS, Table

if TYPE_CHECKING:
    from heapsnap._heap.nodes import Node
    from heapsnap._heap.snapshot import Snapshot
    from heapsnap._heap.timeline import Timeline
    from heapsnap._results.paths import RetainerPath

NESTED_ROWS = 10
LONGEST_CELL = 80
LONGEST_LINE = 300
FINDING_LINES = 12
# In characters. Escaping can make one into six, so the counts of rows alone are not enough.
TABLE_BUDGET = 12_000


def _text(text: str, limit: int = LONGEST_LINE) -> str:
    return html.escape(printable(text, limit))


def page(*parts: str) -> str:
    # Without these classes, Jupyter would typeset whatever stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _title(text: str) -> str:
    return f"<p><strong>{_text(text)}</strong></p>"


def _note(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def _cell(name: str, value: object) -> str:
    side = "right" if isinstance(value, int | float | None) else "left"
    limit = LONGEST_LINE if name in ("text", "path") else LONGEST_CELL
    return f'<td style="text-align:{side}">{_text(format_cell(name, value), limit)}</td>'


def _bounded(parts: Iterable[str], total: int) -> tuple[str, str]:
    """As many parts as fit the budget, and a note of how many are left."""
    kept: list[str] = []
    length = 0
    for part in parts:
        length += len(part)
        if kept and length > TABLE_BUDGET:
            break
        kept.append(part)
    left = total - len(kept)
    return "".join(kept), _note(f"... and {left:,} more") if left else ""


def _grid(rows: Sequence[Any], fields: Sequence[str], limit: int) -> str:
    lines = (
        f"<tr>{''.join(_cell(name, getattr(row, name)) for name in fields)}</tr>"
        for row in rows[:limit]
    )
    body, rest = _bounded(lines, len(rows))
    head = "".join(f"<th>{_text(name.rstrip('_'))}</th>" for name in fields)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{rest}"


def _fields(values: dict[str, object]) -> str:
    lines = (
        f'<tr><th style="text-align:left">{_text(name.rstrip("_"))}</th>{_cell(name, value)}</tr>'
        for name, value in values.items()
    )
    return f"<table>{''.join(lines)}</table>" if values else ""


def _finding(finding: Any) -> str:
    """A record with a `headline` describes itself: its text is that line, and then the details."""
    details = str(finding).split("\n")[1 : 1 + FINDING_LINES]
    lines = "\n".join(_text(line.strip()) for line in details)
    return _title(finding.headline) + (lines and f'<pre style="white-space:pre-wrap">{lines}</pre>')


def table_html(table: Table[Any], limit: int = SHOWN_ROWS) -> str:
    if hasattr(table.row_type, "headline"):
        return "".join(_bounded(map(_finding, table[:limit]), len(table)))
    caption = table._caption()
    return (caption and _note(caption)) + _grid(table, table.columns, limit)


def record_html(record: Record) -> str:
    values = {name: getattr(record, name) for name in record._fields}
    tables = {name: value for name, value in values.items() if isinstance(value, Table)}
    headline = getattr(record, "headline", None)
    if headline is None:
        others = {name: value for name, value in values.items() if name not in tables}
        parts = [_title(type(record).__name__), _fields(others)]
    elif tables:
        parts = [_title(headline), *map(_note, getattr(record, "notes", ()))]
    else:
        return _finding(record)
    for name, table in tables.items():
        parts += [_note(f"{name}: {len(table):,}"), table_html(table, NESTED_ROWS) if table else ""]
    return "".join(parts)


def path_html(path: RetainerPath) -> str:
    figures = f"Holds {path.count:,}, retaining {format_size(path.retained_size)}"
    steps = _grid(path.steps, ("edge", "edge_type", "name", "id"), 2 * SHOWN_ROWS)
    return _title(path.text) + _note(figures) + steps


def node_html(node: Node) -> str:
    figures = ("class_name", "type", "distance", "shallow_size", "retained_size", "detachedness")
    members = node.members
    columns = ("edge", "edge_type", "name", "id", "shallow_size", "retained_size")
    parts = [_title(str(node)), _grid([node], figures, 1), _note(f"members: {len(members):,}")]
    return "".join(parts) + (_grid(members, columns, SHOWN_ROWS) if members else "")


def timeline_html(timeline: Timeline) -> str:
    if not timeline.has_samples and not timeline.has_stacks:
        return _note("This snapshot has no allocation timeline.")
    parts = [_title("Allocation timeline")]
    if samples := timeline.samples():
        live = format_size(sum(sample.size for sample in samples[1:]))
        span = f"{len(samples):,} samples over {samples[-1].timestamp_ms:,.0f} ms"
        parts.append(_note(f"{span}: {live} allocated and still live"))
    if timeline.has_stacks:
        functions = timeline.call_tree().functions(by="live_size")
        columns = ("name", "count", "size", "live_count", "live_size", "source")
        parts.append(_grid(functions, columns, NESTED_ROWS))
    return "".join(parts)


def snapshot_html(snapshot: Snapshot) -> str:
    """Only what loading found, so that showing a snapshot starts no analysis."""
    figures: dict[str, object] = {
        "nodes": snapshot.node_count,
        "edges": snapshot.edge_count,
        "total_size": int(snapshot.nodes.self_size.sum(dtype="uint64")),
    }
    title = snapshot.name + (" (partial)" if snapshot.is_partial else "")
    warnings = snapshot._native.reader_warnings()[:NESTED_ROWS]
    return _title(title) + _fields(figures) + "".join(map(_note, warnings))
