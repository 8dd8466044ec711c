"""A result's fields as short text, for a terminal's grid or a notebook's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeGuard

from heapsnap._base.text import format_distance, format_size

if TYPE_CHECKING:
    from heapsnap._tables.table import Table

SHOWN_ROWS = 20


def is_table(value: object) -> TypeGuard[Table[Any]]:
    return hasattr(value, "to_dicts") and hasattr(value, "__len__")


def _format_field(name: str, value: object) -> str:
    """A result's field, in the unit that its name implies."""
    if name == "distance" and (value is None or isinstance(value, int)):
        return format_distance(value)
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if name == "size" or name.endswith("_size") or name.startswith("size_"):
        return format_size(value)
    if isinstance(value, float):
        return f"{value:,.2f}"
    return str(value) if name == "id" or name.endswith("_id") else f"{value:,}"


def format_cell(name: str, value: object, shown_items: int = 5) -> str:
    """A field for people, however large it is. The text still has to be made printable."""
    if is_table(value):
        return f"<{len(value):,} rows>"
    if isinstance(value, tuple):
        items = [format_cell(name.removesuffix("s"), item) for item in value[:shown_items]]
        return ", ".join(items) + (", …" if len(value) > shown_items else "")
    return str(value) if name.endswith("index") else _format_field(name, value)


def short_repr(value: object, limit: int = 200) -> str:
    if is_table(value):
        return f"<{len(value):,} rows>"
    text = repr(value[:limit] if isinstance(value, str | tuple) else value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
