"""Carrying out what the `capture` command has planned."""

from __future__ import annotations

import contextlib
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from heapsnap import capture
from heapsnap.capture._limits import check_count, check_seconds

_START_UP_SECONDS = 1.0
_MOST_START_UP_WAITS = 10
# The threads of programs that only start the user's, which on a slow machine takes them long.
_LAUNCHER = re.compile(r"(main|child)-\d+-(npm|npx|pnpm|yarn|corepack|tsx|nodemon)\b")


class Plan(NamedTuple):
    """The command's arguments, which fit together, with their defaults."""

    program: list[str]
    pid: int | None
    connect: str | None
    page: str | None
    workers: bool
    children: bool
    series_length: int | None
    interval: float
    numeric_values: bool
    save_sources: bool
    timeline: bool
    stacks: bool
    profile: bool
    sample_bytes: int
    duration: float | None
    wait_for: str | None
    delay: float | None
    when_heap: int | None
    until_exit: bool
    timeout: float
    output: str
    gzip: bool


def carry_out(plan: Plan, on_file: Callable[[Path], object]) -> None:
    _check_numbers(plan)
    with _cleaning_up_on_signals(), _open_target(plan) as target:
        _wait_to_begin(target, plan)
        if plan.series_length is None:
            on_file(_record_one(target, plan))
        else:
            target.series(
                plan.output,
                plan.series_length,
                interval=plan.interval,
                numeric_values=plan.numeric_values,
                compress=plan.gzip,
                on_snapshot=on_file,
                save_sources=plan.save_sources,
            )


def _check_numbers(plan: Plan) -> None:
    """The API checks them too, but only after a process has been started or signalled."""
    for option, count in (("--count", plan.series_length), ("--sample-bytes", plan.sample_bytes)):
        if count is not None:
            check_count(option, count)
    for name in ("interval", "delay", "duration"):
        if (seconds := getattr(plan, name)) is not None:
            check_seconds(f"--{name}", seconds, allow_zero=name != "duration")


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


def _open_target(plan: Plan) -> capture.Target:
    workers, children, timeout = plan.workers, plan.children, plan.timeout
    if plan.pid is not None:
        return capture.attach(plan.pid, workers=workers, children=children, timeout=timeout)
    if plan.connect is not None:
        return capture.connect(
            plan.connect, page=plan.page, workers=workers, children=children, timeout=timeout
        )
    return capture.launch(
        plan.program,
        stdout=sys.__stderr__,  # Standard output is for our results.
        paused=not children,
        workers=workers,
        children=children,
        timeout=timeout,
    )


def _wait_to_begin(target: capture.Target, plan: Plan) -> None:
    if plan.wait_for:
        target.wait_for(plan.wait_for)
    if plan.delay is not None:
        target.wait(plan.delay)
    elif plan.program and not (plan.wait_for or plan.timeline or plan.profile or plan.until_exit):
        _wait_past_launchers(target, plan.timeout if plan.children else 0)
        _wait_for_start_up(target)
    if plan.when_heap is not None:
        target.wait_for_heap(plan.when_heap)


def _wait_past_launchers(target: capture.Target, seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end and all(
        _LAUNCHER.match(name) or name.startswith("worker-") for name in target.threads()
    ):
        target.wait(_START_UP_SECONDS / 4)


def _wait_for_start_up(target: capture.Target) -> None:
    """Wait until no more threads appear."""
    for _ in range(_MOST_START_UP_WAITS):
        known = target.threads().keys()
        target.wait(_START_UP_SECONDS)
        if target.threads().keys() <= known:
            return


def _record_one(target: capture.Target, plan: Plan) -> Path:
    def let_it_run() -> None:
        if plan.until_exit:
            target.wait_for_exit()
        elif plan.duration:
            target.wait(plan.duration)

    path = Path(plan.output)
    if plan.timeline:
        with target.timeline(path, stacks=plan.stacks, numeric_values=plan.numeric_values):
            let_it_run()
    elif plan.profile:
        with target.sampling_profile(path, sample_bytes=plan.sample_bytes):
            let_it_run()
    else:
        let_it_run()
        target.snapshot(path, numeric_values=plan.numeric_values, save_sources=plan.save_sources)
    return path
