"""How commands name and open their input files.

A file is a path, or "-" for standard input. "#N" after either picks a snapshot from a trace.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.loading import load
from heapsnap.cli.options import count
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from heapsnap._base.sources import Source
    from heapsnap._operations.series import Series


def add_load_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--salvage", action="store_true", help="read what is left of a damaged file"
    )
    parser.add_argument(
        "--snapshot",
        type=count,
        metavar="N",
        help="pick one snapshot from a trace or log, from 0; FILE#N does the same",
    )
    parser.add_argument(
        "--threads", type=count, metavar="N", help="threads to use (default: one per core)"
    )


def add_file_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a heap snapshot, allocation timeline, trace or index; - for standard input",
    )
    add_load_options(parser)


def split_pick(file: str) -> tuple[str, int | None]:
    """The path in an argument, and the snapshot that it picks. A file's own name comes first."""
    path, _, number = file.rpartition("#")
    if path and number.isdecimal() and len(number) < 10 and not os.path.lexists(file):
        return path, int(number)
    return file, None


def _source(args: argparse.Namespace, file: str) -> tuple[Source, int | None]:
    path, number = split_pick(file)
    number = args.snapshot if number is None else number
    if path != "-":
        return path, number
    if sys.stdin is None or getattr(args, "has_read_stdin", False):
        raise UsageError("standard input is closed, or has been read already")
    args.has_read_stdin = True
    return sys.stdin.buffer, number


def open_snapshot(args: argparse.Namespace, file: str | None = None) -> Snapshot:
    """Load `file`, or else the command's FILE, as the options ask."""
    source, number = _source(args, args.file if file is None else file)
    return load(source, salvage=args.salvage, snapshot=number, threads=args.threads)


def open_series(args: argparse.Namespace, files: Iterable[str]) -> Series:
    """List the snapshots in `files`, as the options ask. A trace stands for all that it has."""
    from heapsnap._operations.series import Series

    series = Series(salvage=args.salvage, threads=args.threads)
    for file in files:
        source, number = _source(args, file)
        series.add(source, snapshot=number)
    return series
