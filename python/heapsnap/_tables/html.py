"""Results as HTML for notebooks. Each shows a bounded part, and all text goes through `_text`."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from heapsnap._base.text import printable
from heapsnap._core.wording import and_more
from heapsnap._tables.cells import SHOWN_ROWS, format_cell, is_table

if TYPE_CHECKING:
    from heapsnap._tables.record import Record
    from heapsnap._tables.table import Table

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


def title(text: str) -> str:
    return f"<p><strong>{_text(text)}</strong></p>"


def note(text: str) -> str:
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
    return "".join(kept), note(and_more(left)) if left else ""


def grid(rows: Sequence[Any], fields: Sequence[str], limit: int) -> str:
    lines = (
        f"<tr>{''.join(_cell(name, getattr(row, name)) for name in fields)}</tr>"
        for row in rows[:limit]
    )
    body, rest = _bounded(lines, len(rows))
    head = "".join(f"<th>{_text(name.rstrip('_'))}</th>" for name in fields)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{rest}"


def field_list(values: dict[str, object]) -> str:
    lines = (
        f'<tr><th style="text-align:left">{_text(name.rstrip("_"))}</th>{_cell(name, value)}</tr>'
        for name, value in values.items()
    )
    return f"<table>{''.join(lines)}</table>" if values else ""


def _finding(finding: Any) -> str:
    """A record with a `headline` describes itself: its text is that line, and then the details."""
    details = str(finding).split("\n")[1 : 1 + FINDING_LINES]
    lines = "\n".join(_text(line.strip()) for line in details)
    return title(finding.headline) + (lines and f'<pre style="white-space:pre-wrap">{lines}</pre>')


def table_html(table: Table[Any], limit: int = SHOWN_ROWS) -> str:
    if hasattr(table.row_type, "headline"):
        return "".join(_bounded(map(_finding, table[:limit]), len(table)))
    caption = table._caption()
    return (caption and note(caption)) + grid(table, table.columns, limit)


def record_html(record: Record) -> str:
    values = {name: getattr(record, name) for name in record._fields}
    tables = {name: value for name, value in values.items() if is_table(value)}
    headline = getattr(record, "headline", None)
    if headline is None:
        others = {name: value for name, value in values.items() if name not in tables}
        parts = [title(type(record).__name__), field_list(others)]
    elif tables:
        parts = [title(headline), *map(note, getattr(record, "notes", ()))]
    else:
        return _finding(record)
    for name, table in tables.items():
        parts += [note(f"{name}: {len(table):,}"), table_html(table, NESTED_ROWS) if table else ""]
    return "".join(parts)
