"""Figures and snapshot text as people read them, in a terminal or anywhere else."""

from __future__ import annotations

SYSTEM_DISTANCE = 100_000_000
"""Distances from here up belong to nodes that only the system holds."""

# Control characters could drive a terminal, and the bidirectional ones could reorder a line.
_UNPRINTABLE = {
    **{code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0))},
    **{code: f"\\u{code:04x}" for code in (*range(0x2028, 0x202F), *range(0x2066, 0x206A))},
    ord("\n"): "\\n",
    ord("\r"): "\\r",
    ord("\t"): "\\t",
}


def printable(text: str, limit: int | None = None) -> str:
    """`text` on one line with its control characters spelled out, cut to `limit` characters."""
    if limit is None:
        return text.translate(_UNPRINTABLE)
    text = text[: limit + 1].translate(_UNPRINTABLE)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def format_size(size: float, *, signed: bool = False) -> str:
    """Bytes in DevTools' decimal units, such as "1.5 MB"."""
    sign = "-" if size < 0 else "+" if signed and size > 0 else ""
    size = abs(size)
    if size < 1000:
        return f"{sign}{size:.0f} B"
    units = ["kB", "MB", "GB", "TB", "PB"]
    while size >= 999_950 and len(units) > 1:
        size /= 1000
        del units[0]
    return f"{sign}{size / 1000:.1f} {units[0]}"


def format_distance(distance: int | None) -> str:
    """A dash for what is unreachable or held by the system alone, as in DevTools."""
    return "-" if distance is None or distance >= SYSTEM_DISTANCE else str(distance)


def format_share(part: float, whole: float) -> str:
    return f"{100 * part / whole:.0f}%" if whole else "-"


def format_source(script_name: str, script_id: int, line: int, column: int) -> str:
    """A location as an editor counts it, from 1, with only the last part of the script's name."""
    script = script_name.replace("\\", "/").rpartition("/")[2] or f"script {script_id}"
    return f"{script}:{line + 1}:{column + 1}"


def format_field(name: str, value: object) -> str:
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
