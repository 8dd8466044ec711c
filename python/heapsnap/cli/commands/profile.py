"""Show where time went: frames, garbage collection, activities and sampled stacks.

FILE is Chrome trace-event JSON, a .cpuprofile, an .htrace with a CPU profile, or a list of frame
times in milliseconds. Times count from its first event.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from heapsnap._base.files import atomic_output, refuse_to_overwrite
from heapsnap._operations.profile import Profile, load_profile
from heapsnap._tables.frames import require
from heapsnap.cli import calls, profile_report
from heapsnap.cli.options import add_output_options, count
from heapsnap.cli.output import print_json, top_rows
from heapsnap.errors import UsageError

PLOT_FORMATS = ("png", "svg", "pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a trace, CPU profile or frame times; - for standard input"
    )
    calls.add_range_options(parser)
    parser.add_argument(
        "--frame", type=count, metavar="N", help="take frame N as the range, and show its sequence"
    )
    parser.add_argument(
        "--thread", default="", metavar="TEXT", help="only threads with TEXT in their name or ids"
    )
    parser.add_argument("--sequence", action="store_true", help="show the spans as they nest")
    parser.add_argument(
        "--show-small", action="store_true", help="include those of 0.5 ms or less in the sequence"
    )
    calls.add_tree_options(parser)
    parser.add_argument(
        "--plot", metavar="OUT", help="draw frame times and collections as .png, .svg or .pdf"
    )
    add_output_options(parser)


def _write_plot(args: argparse.Namespace, profile: Profile) -> None:
    file_format = Path(args.plot).suffix[1:].lower()
    if file_format not in PLOT_FORMATS:
        raise UsageError(f"{args.plot} must end in one of .{', .'.join(PLOT_FORMATS)}")
    refuse_to_overwrite(args.plot, [calls.profile_path(args)])
    # Unlike pyplot, a bare figure needs no display.
    figure = require("matplotlib.figure", "plot").Figure(figsize=(10, 4), layout="constrained")
    profile.plot(args.from_ms, args.to_ms, thread=args.thread, ax=figure.subplots())
    with atomic_output(args.plot) as path:
        figure.savefig(path, format=file_format)


def _print_json(args: argparse.Namespace, profile: Profile) -> None:
    times, thread = (args.from_ms, args.to_ms), args.thread
    tree = profile.call_tree(*times, thread=thread)
    extras: dict[str, object] = {}
    if args.view:
        extras[args.view] = top_rows(args, calls.tree_rows(args, tree, None))
    if args.sequence:
        sequence = profile.sequence(*times, thread=thread, show_small=args.show_small)
        extras["sequence"] = top_rows(args, sequence)
    print_json(
        duration_ms=profile.duration_ms,
        threads=profile.threads,
        activities=top_rows(args, profile.activities(*times, thread=thread)),
        categories=profile.categories(*times, thread=thread),
        functions=top_rows(args, tree.functions()),
        frames=profile.frames(*times),
        gc=profile.gc(*times, thread=thread),
        counters=profile.counters(*times, thread=thread),
        overlaps=profile.overlaps(*times, thread=thread),
        not_responding=profile.not_responding(*times, thread=thread),
        warnings=profile.warnings,
        **extras,
    )


def run(args: argparse.Namespace) -> int:
    if args.frame is not None and (args.from_ms is not None or args.to_ms is not None):
        raise UsageError("--frame is a range of its own, so it cannot go with --from or --to")
    profile = load_profile(calls.profile_path(args))
    if args.frame is not None:
        args.from_ms, args.to_ms = profile.frame_range(args.frame)
    args.sequence |= args.show_small or args.frame is not None
    if args.plot:
        _write_plot(args, profile)
    if args.collapsed:
        tree = profile.call_tree(args.from_ms, args.to_ms, thread=args.thread)
        if not tree:
            raise UsageError(f"{args.file} has no sampled stacks here; `node --cpu-prof` has them")
        calls.write_collapsed(args, tree, None)
    if args.collapsed == "-":
        return 0
    if args.json:
        _print_json(args, profile)
    else:
        profile_report.print_report(args, profile)
    return 0
