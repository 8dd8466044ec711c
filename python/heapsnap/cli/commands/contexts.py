"""List the frames and realms (V8's native contexts), with the memory that is theirs alone."""

from __future__ import annotations

import argparse

from heapsnap._base.text import format_size
from heapsnap.cli.inputs import add_file_argument, open_snapshot
from heapsnap.cli.options import add_output_options
from heapsnap.cli.output import print_json, print_table, top_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    contexts = open_snapshot(args).native_contexts()
    if args.json:
        print_json(contexts=top_rows(args, contexts))
    else:
        titles = ["Native context", "Id", ">Size"]
        print_table(args, titles, contexts, lambda c: [c.name, f"@{c.id}", format_size(c.size)])
    return 0
