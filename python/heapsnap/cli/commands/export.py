"""Write a snapshot's nodes, edges and summary as Parquet or CSV.

OUT is a folder, which gets a file for each table. If it ends in .parquet or .csv, it is a file for
one table. In CSV, text that a spreadsheet would take for a formula gets an apostrophe in front.
"""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import Any

from heapsnap._base.files import refuse_to_overwrite
from heapsnap._tables.export import WRITERS, write_tables
from heapsnap._tables.frames import require
from heapsnap._tables.table import Table
from heapsnap.cli.inputs import add_file_argument, split_pick
from heapsnap.cli.output import print_json, print_line
from heapsnap.cli.selection import add_source_maps_option, open_mapped
from heapsnap.errors import OutputError, UsageError

TABLES = ("nodes", "edges", "summary")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("output", metavar="OUT", help="a folder, or a .parquet or .csv file")
    parser.add_argument("--format", choices=WRITERS, help="default: OUT's suffix, or parquet")
    parser.add_argument(
        "--table",
        action="append",
        choices=TABLES,
        help="may be repeated (default: all for a folder, and nodes for a file)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_source_maps_option(parser)


def _plan(args: argparse.Namespace) -> tuple[str, dict[str, Path]]:
    """The format, and each table's file."""
    output = Path(args.output)
    suffix = output.suffix[1:].lower()
    if suffix not in WRITERS or output.is_dir():
        format = args.format or "parquet"
        return format, {name: output / f"{name}.{format}" for name in args.table or TABLES}
    if args.format not in (None, suffix):
        raise UsageError(f"--format {args.format} does not fit the name {output}")
    name, *others = set(args.table or ["nodes"])
    if others:
        raise UsageError(f"{output} can hold one table; name a folder for several")
    return suffix, {name: output}


def run(args: argparse.Namespace) -> int:
    format, paths = _plan(args)
    if format == "parquet":
        require("pyarrow.parquet", "arrow")
    source = split_pick(args.file)[0]
    for path in paths.values():
        refuse_to_overwrite(path, ["/dev/stdin" if source == "-" else source])
    snapshot = open_mapped(args)
    tables: dict[str | os.PathLike[str], Table[Any]] = {
        path: snapshot.summary() if name == "summary" else getattr(snapshot, name)
        for name, path in paths.items()
    }
    if Path(args.output) not in tables:
        try:
            Path(args.output).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{args.output}: cannot make the folder: {error.strerror}") from error
    write_tables(tables, format)
    files = [
        {"table": name, "file": str(path), "rows": len(tables[path])}
        for name, path in paths.items()
    ]
    if args.json:
        print_json(files=files)
    else:
        for file in files:
            print_line(f"{file['file']}: {file['rows']:,} rows")
    return 0
