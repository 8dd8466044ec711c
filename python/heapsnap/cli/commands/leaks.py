"""Name what leaks, who holds it and how fast it grows.

Give snapshots of one program, oldest first, with a round of like work between each two. Three or
more give a verdict, and exit status 1 for a leak. Two give growth by holder, and one gives
suspects. A folder stands for the snapshots in it, in the order of their numbers.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path

from heapsnap._base.text import printable
from heapsnap._operations.leaks import Leak, LeakReport, find_leaks, read_ignore_file
from heapsnap.cli.inputs import add_load_options, open_series
from heapsnap.cli.options import add_output_options
from heapsnap.cli.outcomes import Outcome, add_report_options, check_report_options, write_reports
from heapsnap.cli.output import DEFAULT_ROWS, print_json, top_rows
from heapsnap.errors import UsageError

_SNAPSHOT_NAME = re.compile(r"[^.].*\.heapsnapshot(\.gz|\.zst)?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a snapshot, trace or folder")
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="RULE",
        help="a fingerprint, or words in a class or path, where * is any text; can be repeated",
    )
    parser.add_argument(
        "--ignore-file",
        action="append",
        default=[],
        metavar="FILE",
        help="a file of such rules, one a line",
    )
    add_load_options(parser)
    add_output_options(parser)
    add_report_options(parser)


def _by_numbers(name: str) -> list[str]:
    return [part.zfill(30) for part in re.split(r"(\d+)", name)]


def _files_in(argument: str) -> list[str]:
    folder = Path(argument)
    if not argument or not folder.is_dir():
        return [argument]
    names = [path.name for path in folder.iterdir() if _SNAPSHOT_NAME.fullmatch(path.name)]
    if not names:
        raise UsageError(f"{argument}: there are no snapshots in this folder")
    return [str(folder / name) for name in sorted(names, key=_by_numbers)]


def _outcomes(report: LeakReport) -> list[Outcome]:
    def name(leak: Leak) -> str:
        return f"{printable(leak.class_, 80)} {leak.fingerprint}"

    is_leak = report.verdict == "leak"
    outcomes = [
        Outcome(name(leak), "failed" if is_leak else "skipped", leak.headline, str(leak))
        for leak in report.leaks
    ]
    if not is_leak:
        is_clean = report.verdict == "no leak"
        outcomes.insert(0, Outcome("no leak", "passed" if is_clean else "skipped", report.headline))
    return outcomes + [
        Outcome(name(leak), "skipped", f"{leak.headline}: {printable(leak.reason)}")
        for leak in report.ignored
    ]


def run(args: argparse.Namespace) -> int:
    files = [file for argument in args.files for file in _files_in(argument)]
    check_report_options(args, [*files, *args.ignore_file])
    rules = [*args.ignore, *(rule for file in args.ignore_file for rule in read_ignore_file(file))]
    report = find_leaks(open_series(args, files), ignore=rules)
    write_reports(args, "leaks", " ".join((report.headline, *report.notes)), _outcomes(report))
    if args.json:
        findings = {
            "leaks": top_rows(args, report.leaks),
            "ignored": top_rows(args, report.ignored),
        }
        print_json(**{**report.to_dict(), **findings})
    else:
        print(report.text(DEFAULT_ROWS if args.top is None else args.top))
    return 1 if report.verdict == "leak" else 0
