"""Fail if a program gained more between two snapshots than its budgets allow.

The exit status is 1 if a budget is broken, and the message shows what holds the excess.
"""

from __future__ import annotations

import argparse

from heapsnap._operations.budgets import check_budgets, parse_size
from heapsnap.cli.inputs import add_load_options, open_snapshot
from heapsnap.cli.options import count
from heapsnap.cli.outcomes import Outcome, add_report_options, check_report_options, write_reports
from heapsnap.cli.output import print_json
from heapsnap.errors import UsageError


def _class_limit(text: str) -> tuple[str, int]:
    name, _, limit = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"expected CLASS=N, such as Session=0, not {text!r}")
    return name, count(limit)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", metavar="A", help="the earlier snapshot")
    parser.add_argument("after", metavar="B", help="the later snapshot")
    parser.add_argument(
        "--max-new",
        type=_class_limit,
        action="append",
        default=[],
        metavar="CLASS=N",
        help="the most new instances of a class; can be repeated",
    )
    parser.add_argument(
        "--max-growth",
        metavar="SIZE",
        help="the most that the heap may grow, such as 500kB or 2MiB",
    )
    parser.add_argument(
        "--max-detached", type=count, metavar="N", help="the most detached DOM nodes to gain"
    )
    add_load_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_report_options(parser)


def run(args: argparse.Namespace) -> int:
    if not args.max_new and args.max_growth is None and args.max_detached is None:
        raise UsageError("give a budget: --max-new, --max-growth or --max-detached")
    max_growth = None if args.max_growth is None else parse_size(args.max_growth)
    max_new: dict[str, int] = {}
    for name, limit in args.max_new:
        max_new[name] = min(limit, max_new.get(name, limit))
    check_report_options(args, [args.before, args.after])
    report = check_budgets(
        open_snapshot(args, args.before),
        open_snapshot(args, args.after),
        max_new=max_new,
        max_growth=max_growth,
        max_detached=args.max_detached,
    )
    outcomes = [
        Outcome(result.title, "failed", result.headline, str(result))
        if result.is_broken
        else Outcome(result.title, "passed", result.headline)
        for result in report.budgets
    ]
    write_reports(args, "check", report.headline, outcomes)
    if args.json:
        print_json(**report.to_dict())
    else:
        print(report)
    return 1 if report.violations else 0
