"""What the commands that show a call tree share."""

from __future__ import annotations

import argparse
import math
import sys
from collections.abc import Sequence
from typing import Any

from heapsnap._base.files import atomic_output, refuse_to_overwrite
from heapsnap._base.text import printable
from heapsnap._results.call_tree import MAX_LEVELS, CallTree, Row
from heapsnap.cli.inputs import split_pick
from heapsnap.cli.options import count

DEEPEST_INDENT = 20
LEAST_SHOWN_SHARE = 0.01
BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 72


def milliseconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise argparse.ArgumentTypeError(f"expected a number of milliseconds, not {text!r}")
    return value


def profile_path(args: argparse.Namespace) -> str:
    """The command's FILE, for the readers that take only paths."""
    return "/dev/stdin" if args.file == "-" else str(args.file)


def add_range_options(parser: argparse.ArgumentParser) -> None:
    for flag, end in (("from", "start"), ("to", "end")):
        parser.add_argument(
            f"--{flag}",
            dest=f"{flag}_ms",
            type=milliseconds,
            metavar="MS",
            help=f"the {end} of a time range (default: the recording's)",
        )


def add_tree_options(parser: argparse.ArgumentParser) -> None:
    views = parser.add_mutually_exclusive_group()
    for view, what in (("top_down", "those that it called"), ("bottom_up", "its callers")):
        views.add_argument(
            "--" + view.replace("_", "-"),
            dest="view",
            action="store_const",
            const=view,
            help=f"show each function with {what}",
        )
    parser.add_argument(
        "--depth", type=count, default=MAX_LEVELS, metavar="N", help="levels of that tree to show"
    )
    parser.add_argument(
        "--collapsed",
        metavar="OUT",
        help="write collapsed stacks for flame graph tools; - prints them, and nothing else",
    )


def tree_rows(args: argparse.Namespace, tree: CallTree[Row], by: str | None) -> Sequence[Row]:
    """The view that was asked for. People are spared the small branches, unless they give --top."""
    share = 0 if args.json or args.top is not None else LEAST_SHOWN_SHARE
    view = tree.top_down if args.view == "top_down" else tree.bottom_up
    return view(by=by, max_levels=args.depth, min_share=share)


def indented(name: str, depth: int) -> str:
    indent = "  " * depth if depth <= DEEPEST_INDENT else f"{depth:>{2 * DEEPEST_INDENT - 1}} "
    return indent + printable(name or "(anonymous)", 40)


def write_collapsed(args: argparse.Namespace, tree: CallTree[Any], by: str | None) -> None:
    if args.collapsed == "-":
        tree.write_collapsed(lambda line: print(printable(line[:-1])), by=by)
        return
    refuse_to_overwrite(args.collapsed, [split_pick(profile_path(args))[0]])
    with atomic_output(args.collapsed) as path, path.open("w", encoding="utf-8") as output:
        tree.write_collapsed(output.write, by=by)


def bar_chart(heights: Sequence[float]) -> str:
    """One line with a bar for each height. Anything above 0 is visible."""
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    bars = " " + (BARS if is_unicode else ".:-=+*%#")
    highest = max(heights, default=0) or 1
    return "".join(bars[math.ceil(height / highest * len(BARS))] for height in heights)
