"""List duplicate strings, and big strings that only slices of them keep alive."""

from __future__ import annotations

import argparse
from collections.abc import Iterable

from heapsnap._base.text import format_size, printable
from heapsnap._results.string_waste import DuplicateString, SlicedString, StringHolder
from heapsnap.cli.inputs import add_file_argument, open_snapshot
from heapsnap.cli.options import add_output_options
from heapsnap.cli.output import print_json, print_line, print_table, top_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    add_output_options(parser)


def _cells(text: str, id: int, count: int, size: str, holders: Iterable[StringHolder]) -> list[str]:
    return [f'"{printable(text, 40)}"', f"@{id}", f"{count:,}", size, ", ".join(map(str, holders))]


def _duplicate_cells(row: DuplicateString) -> list[str]:
    wasted = ("" if row.certain else "? ") + format_size(row.wasted_size)
    return _cells(row.text, row.id, row.count, wasted, row.holders)


def _sliced_cells(row: SlicedString) -> list[str]:
    return _cells(row.text, row.id, row.slice_count, format_size(row.size), row.holders)


def run(args: argparse.Namespace) -> int:
    waste = open_snapshot(args).strings()
    if args.json:
        print_json(duplicates=top_rows(args, waste.duplicates), sliced=top_rows(args, waste.sliced))
        return 0
    titles = ["Duplicate", "One copy", ">Copies", ">Wasted", "Held by"]
    print_table(args, titles, waste.duplicates, _duplicate_cells)
    if not all(row.certain for row in top_rows(args, waste.duplicates)):
        print_line("? The file has only the start of these, so they may differ further on.")
    print_line()
    if waste.sliced:
        titles = ["Kept only by slices", "Id", ">Slices", ">Size", "Slices held by"]
        print_table(args, titles, waste.sliced, _sliced_cells)
    else:
        print_line("No big string is kept only by slices.")
    return 0
