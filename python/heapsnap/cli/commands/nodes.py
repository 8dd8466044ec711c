"""Print every node's figures as tab-separated text.

The columns are id, distance (-5 if unreachable), shallow size, retained size, the dominator's id,
detachedness, and the class as a JSON string. Rows are in file order.
"""

from __future__ import annotations

import argparse
import sys

from heapsnap._base.text import printable
from heapsnap.cli.inputs import add_file_argument, open_snapshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_argument(parser)


def _print_safely(text: str) -> None:
    # JSON escapes the first 32 control characters, but a terminal obeys some later ones too.
    for line in text.split("\n")[:-1]:
        print(*map(printable, line.split("\t")), sep="\t")


def run(args: argparse.Namespace) -> int:
    open_snapshot(args).write_nodes(_print_safely if sys.stdout.isatty() else sys.stdout.write)
    return 0
