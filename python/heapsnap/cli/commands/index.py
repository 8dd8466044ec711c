"""Save a snapshot with its results, as a file that every command opens many times faster."""

from __future__ import annotations

import argparse

from heapsnap._base.files import refuse_to_overwrite
from heapsnap.cli.inputs import add_file_argument
from heapsnap.cli.selection import add_source_maps_option, open_mapped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("output", metavar="OUT", help="the index to write, such as app.heapindex")
    add_source_maps_option(parser)


def run(args: argparse.Namespace) -> int:
    refuse_to_overwrite(args.output, [args.file])
    open_mapped(args).save(args.output)
    return 0
