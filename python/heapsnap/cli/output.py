"""How commands print. Text from a snapshot reaches the terminal only through here."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from typing import TypeVar

from heapsnap._base.text import format_distance, format_share, format_size, format_source, printable
from heapsnap._results.classes import ClassSummary, Location, Summary
from heapsnap._tables.grid import format_grid
from heapsnap._tables.record import to_plain

Row = TypeVar("Row")

DEFAULT_ROWS = 25


def top_rows(args: argparse.Namespace, rows: Sequence[Row]) -> Sequence[Row]:
    """The rows that --top and --json ask for."""
    if args.top is not None:
        return rows[: args.top]
    return rows if args.json else rows[:DEFAULT_ROWS]


def print_line(text: str = "") -> None:
    print(printable(text))


def print_json(**fields: object) -> None:
    import json

    print(json.dumps(to_plain(fields)))


def print_table(
    args: argparse.Namespace,
    titles: Sequence[str],
    rows: Sequence[Row],
    cells: Callable[[Row], Sequence[object]],
) -> None:
    """Print the top rows. A title that starts with ">" aligns its column to the right."""
    print(format_grid(titles, map(cells, top_rows(args, rows)), total_rows=len(rows)))


def source_text(location: Location | None, script_name: str) -> str:
    if location is None:
        return ""
    return format_source(script_name, location.script_id, location.line, location.column)


def print_classes(args: argparse.Namespace, summary: Summary) -> None:
    has_native = any(row.retained_native_size for row in top_rows(args, summary))

    def cells(row: ClassSummary) -> list[str]:
        native = [row.native_size, row.retained_native_size] if has_native else []
        return [
            printable(row.name, 48),
            f"{row.count:,}",
            format_distance(row.distance),
            format_size(row.shallow_size),
            format_share(row.shallow_size, summary.total_size),
            format_size(row.retained_size),
            format_share(row.retained_size, summary.total_size),
            *map(format_size, native),
            source_text(row.location, row.script_name),
        ]

    titles = ["Class", ">Count", ">Distance", ">Shallow", ">", ">Retained", ">"]
    titles += [">Native", ">Retained native"] if has_native else []
    print_table(args, [*titles, "Defined at"], summary, cells)
