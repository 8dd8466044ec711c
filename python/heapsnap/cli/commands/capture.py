"""Take snapshots, a timeline or a sampling profile from Node or a Chromium page.

examples:
  heapsnap capture -o app.heapsnapshot -- node app.js
  heapsnap capture --pid 4242 --count 4 --interval 30 -o series
  heapsnap capture --children --workers --count 4 -o series -- npm start
  heapsnap capture --pid 4242 --when-heap 1.5GB -o series
  heapsnap capture --connect 9222 --page checkout --timeline --stacks --duration 10
  heapsnap capture --profile --until-exit -- node build.js
"""

from __future__ import annotations

import argparse
import contextlib
import json
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from heapsnap import capture
from heapsnap._base.text import format_size, printable
from heapsnap._operations.budgets import parse_size
from heapsnap.capture._limits import (
    DEFAULT_SAMPLE_BYTES,
    DEFAULT_TIMEOUT,
    check_count,
    check_seconds,
)
from heapsnap.errors import UsageError

_DEFAULT_INTERVAL = 10.0
_SHORT_SERIES = 3
_START_UP_SECONDS = 1.0
_MOST_START_UP_WAITS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the target, one of").add_argument
    add("command", nargs="*", metavar="COMMAND", help="a Node command to start, after --")
    add("--pid", type=int, help="a running Node process")
    add("--connect", metavar="ADDRESS", help="an inspector: PORT, HOST:PORT or a ws:// URL")
    add("--page", metavar="TEXT", help="with --connect: a page's id, or part of its URL or title")

    add = parser.add_argument_group("more threads, each in a folder of its own").add_argument
    add("--workers", action="store_true", help="take each worker thread too")
    add("--children", action="store_true", help="follow any command or pid to its Node processes")

    add = parser.add_argument_group("snapshots (the default)").add_argument
    add("--count", type=int, metavar="N", help="take a series of N, into a directory")
    add(
        "--interval",
        type=float,
        metavar="SECONDS",
        help=f"between two (default {_DEFAULT_INTERVAL:g})",
    )
    add("--numeric-values", action="store_true", help="include the values of numbers")
    add("--save-sources", action="store_true", help="keep a page's scripts and maps beside them")

    add = parser.add_argument_group("recordings").add_argument
    add("--timeline", action="store_true", help="record an allocation timeline")
    add("--stacks", action="store_true", help="add allocating stacks to the timeline")
    add("--profile", action="store_true", help="record a sampling heap profile")
    add(
        "--sample-bytes",
        type=int,
        metavar="N",
        help=f"mean bytes between samples (default {DEFAULT_SAMPLE_BYTES})",
    )
    add("--duration", type=float, metavar="SECONDS", help="how long; alone, it means --timeline")

    add = parser.add_argument_group("timing").add_argument
    add("--wait-for", metavar="JS", help="begin when this expression is true in the target")
    add(
        "--delay",
        type=float,
        metavar="SECONDS",
        help=f"wait first (default {_START_UP_SECONDS:g} before a started command's snapshots)",
    )
    add(
        "--when-heap",
        metavar="SIZE",
        help=f"begin a series (default {_SHORT_SERIES} snapshots) when a heap passes this size",
    )
    add("--until-exit", action="store_true", help="snapshot or end the profile as Node exits")
    add(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="the silence after which the target counts as hung (default %(default)g)",
    )

    # Later flags would make these released abbreviations ambiguous.
    add("--w", dest="wait_for", help=argparse.SUPPRESS)
    add("--sa", dest="sample_bytes", type=int, help=argparse.SUPPRESS)

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="PATH", help="the file, or the series' directory")
    add("--gzip", action="store_true", help="compress, as does a name that ends in .gz")
    add("--json", action="store_true", help="print the files and their records as JSON")


def run(args: argparse.Namespace) -> int:
    if not args.profile and (args.stacks or args.duration is not None):
        args.timeline = True
    _check_combination(args)
    if args.count is None and _is_series(args):
        args.count = 1 if args.when_heap is None else _SHORT_SERIES
    _check_numbers(args)
    files: list[dict[str, object]] = []

    def report(path: Path) -> None:
        if args.json:
            record = json.loads(capture.record_path(path).read_text())
            files.append({"path": str(path), "size": path.stat().st_size, "record": record})
        else:
            print(_describe(path), flush=True)

    with _cleaning_up_on_signals(), _open_target(args) as target:
        _wait_to_begin(target, args)
        _capture(target, args, report)
    if args.json:
        print(json.dumps({"files": files}))
    return 0


def _is_series(args: argparse.Namespace) -> bool:
    return bool(
        args.count is not None or args.when_heap is not None or args.workers or args.children
    )


def _check_combination(args: argparse.Namespace) -> None:
    series = _is_series(args)
    targets = bool(args.command) + (args.pid is not None) + (args.connect is not None)
    mistakes = {
        "name one target: a Node command after --, --pid or --connect": targets != 1,
        "--page needs --connect": args.page is not None and args.connect is None,
        "--save-sources is for snapshots of a page, with --connect": args.save_sources
        and (args.connect is None or args.timeline or args.profile),
        "--workers, --children and --when-heap take a series, not a timeline or a profile": series
        and args.count is None
        and (args.timeline or args.profile),
        "choose one of --count, a timeline and --profile": series + args.timeline + args.profile
        > 1,
        "--interval needs --count": args.interval is not None and not series,
        "--until-exit cannot end a series or a timeline": args.until_exit
        and (series or args.timeline),
        "a timeline needs --duration": args.timeline and args.duration is None,
        "--profile needs either --duration or --until-exit": args.profile
        and (args.duration is not None) == args.until_exit,
        "--sample-bytes needs --profile": args.sample_bytes is not None and not args.profile,
        "--profile takes neither --stacks nor --numeric-values": args.profile
        and (args.stacks or args.numeric_values),
    }
    for message, made in mistakes.items():
        if made:
            raise UsageError(message)


def _check_numbers(args: argparse.Namespace) -> None:
    """The API checks them too, but only after a process has been started or signalled."""
    for option, count in (("--count", args.count), ("--sample-bytes", args.sample_bytes)):
        if count is not None:
            check_count(option, count)
    for name in ("interval", "delay", "duration"):
        if (seconds := getattr(args, name)) is not None:
            check_seconds(f"--{name}", seconds, allow_zero=name != "duration")
    if args.when_heap is not None:
        parse_size(args.when_heap)


@contextlib.contextmanager
def _cleaning_up_on_signals() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl-C, so that neither a child nor a partial file is left."""
    with contextlib.ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in filter(None, (signal.SIGTERM, getattr(signal, "SIGHUP", None))):
                # Under nohup, the capture is meant to outlive its terminal.
                if signal.getsignal(number) != signal.SIG_IGN:
                    previous = signal.signal(number, signal.default_int_handler)
                    restore.callback(signal.signal, number, previous)
        yield


def _open_target(args: argparse.Namespace) -> capture.Target:
    options = {"workers": args.workers, "children": args.children, "timeout": args.timeout}
    if args.pid is not None:
        return capture.attach(args.pid, **options)
    if args.connect is not None:
        return capture.connect(args.connect, page=args.page, **options)
    # Standard output is for our results.
    return capture.launch(args.command, stdout=sys.__stderr__, paused=not args.children, **options)


def _wait_to_begin(target: capture.Target, args: argparse.Namespace) -> None:
    if args.wait_for:
        target.wait_for(args.wait_for)
    if args.delay is not None:
        target.wait(args.delay)
    elif args.command and not (args.wait_for or args.timeline or args.profile or args.until_exit):
        _wait_for_start_up(target)
    if args.when_heap is not None:
        target.wait_for_heap(args.when_heap)


def _wait_for_start_up(target: capture.Target) -> None:
    """Wait until no more threads appear."""
    for _ in range(_MOST_START_UP_WAITS):
        known = target.threads().keys()
        target.wait(_START_UP_SECONDS)
        if target.threads().keys() <= known:
            return


def _capture(
    target: capture.Target, args: argparse.Namespace, report: Callable[[Path], None]
) -> None:
    if args.count is not None:
        target.series(
            args.output or _default_name(),
            args.count,
            interval=_DEFAULT_INTERVAL if args.interval is None else args.interval,
            numeric_values=args.numeric_values,
            compress=args.gzip,
            on_snapshot=report,
            save_sources=args.save_sources,
        )
        return

    def let_it_run() -> None:
        if args.until_exit:
            target.wait_for_exit()
        elif args.duration:
            target.wait(args.duration)

    if args.timeline:
        path = _output_file(args, ".heaptimeline")
        with target.timeline(path, stacks=args.stacks, numeric_values=args.numeric_values):
            let_it_run()
    elif args.profile:
        path = _output_file(args, ".heapprofile")
        with target.sampling_profile(path, sample_bytes=args.sample_bytes or DEFAULT_SAMPLE_BYTES):
            let_it_run()
    else:
        path = _output_file(args, ".heapsnapshot")
        let_it_run()
        target.snapshot(path, numeric_values=args.numeric_values, save_sources=args.save_sources)
    report(path)


def _default_name() -> str:
    return time.strftime("heap-%Y%m%d-%H%M%S")


def _output_file(args: argparse.Namespace, suffix: str) -> Path:
    path: Path = args.output or Path()
    if path.is_dir():
        path /= _default_name() + suffix
    return Path(f"{path}.gz") if args.gzip and path.suffix != ".gz" else path


def _describe(path: Path) -> str:
    figures = [f"file {format_size(path.stat().st_size)}"]
    record = capture.read_record(path)
    if record and record.js_heap_used is not None:
        figures.append(f"JS heap {format_size(record.js_heap_used)}")
    if record and record.memory and record.memory.rss is not None:
        figures.append(f"RSS {format_size(record.memory.rss)}")
    return f"{printable(str(path))}  ({', '.join(figures)})"
