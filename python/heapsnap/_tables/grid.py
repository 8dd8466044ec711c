"""Rows of text in aligned columns.

Rich would do this, but importing it takes a third as long as analysing a 140 MB file.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from heapsnap._base.text import printable

LONGEST_CELL = 80


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    import unicodedata

    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def format_grid(
    titles: Sequence[str], rows: Iterable[Sequence[object]], *, total_rows: int = 0
) -> str:
    """Lay out `rows`, with every cell made printable, and say how many of `total_rows` are left.

    A title that starts with ">" aligns its column to the right.
    """
    lines = [[title.removeprefix(">") for title in titles]]
    lines += ([printable(str(cell), LONGEST_CELL) for cell in row] for row in rows)
    widths = [max(_width(line[column]) for line in lines) for column in range(len(titles))]

    def pad(cell: str, title: str, width: int) -> str:
        padding = " " * (width - _width(cell))
        return padding + cell if title.startswith(">") else cell + padding

    text = ["  ".join(map(pad, line, titles, widths)).rstrip() for line in lines]
    left = total_rows - (len(lines) - 1)
    if left > 0:
        text.append(f"... and {left:,} more")
    return "\n".join(text)
