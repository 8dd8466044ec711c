"""Write the explorer's views as one HTML file, to attach to a bug or a CI run.

Give the files oldest first. The page needs no network. It has the top rows of each view and says
what was cut. The contents of strings are left out unless you ask for them.
"""

from __future__ import annotations

import argparse
import contextlib

from heapsnap._base.text import format_size
from heapsnap.cli.inputs import add_load_options, open_series, split_pick
from heapsnap.cli.options import count
from heapsnap.cli.output import print_line
from heapsnap.cli.selection import add_source_maps_option
from heapsnap.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="snapshots, timelines or traces")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help="the page to write")
    parser.add_argument(
        "--top",
        type=count,
        default=10,
        metavar="N",
        help="instances, members and retainers in each list, and 20 times as many classes "
        "(default: 10)",
    )
    parser.add_argument(
        "--strings", action="store_true", help="include the contents of strings, secrets and all"
    )
    add_load_options(parser)
    add_source_maps_option(parser)


def run(args: argparse.Namespace) -> int:
    from heapsnap._base.files import atomic_output, refuse_to_overwrite
    from heapsnap.explorer._answers import LONGEST_PAGE
    from heapsnap.explorer._report import report
    from heapsnap.explorer._session import Session

    if not 1 <= args.top <= LONGEST_PAGE:
        raise UsageError(f"--top must be from 1 to {LONGEST_PAGE}")
    refuse_to_overwrite(args.output, [split_pick(file)[0] for file in args.files])
    with (
        atomic_output(args.output) as temporary,
        contextlib.closing(Session(open_series(args, args.files), args.source_maps)) as session,
    ):
        size = temporary.write_bytes(report(session, top=args.top, strings=args.strings))
    strings = "with" if args.strings else "without"
    print_line(f"Wrote {args.output}: {format_size(size)}, {strings} the contents of strings")
    return 0
