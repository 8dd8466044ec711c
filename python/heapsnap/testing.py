"""Assertions that a live program does not leak, for any test framework.

A *program* is a `heapsnap.capture.Target`, a Chromium page of Playwright's sync API, or a running
Node process as a `subprocess.Popen` or a pid. It is left running. `workers` and `children` are as
for `heapsnap.capture.attach()`. A Target takes the threads that it was opened with.
"""

from __future__ import annotations

import contextlib
import functools
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from heapsnap import capture
from heapsnap._base.arguments import natural
from heapsnap._base.text import warn
from heapsnap._operations.budgets import BudgetReport, check_budgets, check_each_pair
from heapsnap._operations.leaks import LeakReport, find_leaks
from heapsnap.errors import CaptureError, UsageError

if TYPE_CHECKING:
    from heapsnap._base.sources import Source
    from heapsnap._heap.snapshot import Snapshot

Folder = str | os.PathLike[str] | None

# Lets pending callbacks run. A page's layout holds removed nodes until its next frame, which a
# hidden page never draws.
_SETTLE = """new Promise(done => {
  if (typeof requestAnimationFrame !== 'function') return void setTimeout(done, 10);
  const timer = setTimeout(done, 500);
  requestAnimationFrame(() => requestAnimationFrame(() => done(clearTimeout(timer))));
})"""


class HeapAssertionError(AssertionError):
    """A leak or a broken budget. `folder` has the snapshots, if they were taken for the check."""

    def __init__(
        self, report: LeakReport | BudgetReport, folder: Path | None = None, thread: str = ""
    ) -> None:
        message = f"In {thread}: {report}" if thread else str(report)
        super().__init__(f"{message}\n\nThe snapshots are in {folder}" if folder else message)
        self.report = report
        self.folder = folder
        self.thread = thread
        """Among several threads, the first that broke a budget."""


def assert_no_leaks(
    program: Any,
    action: Callable[[], object] | str,
    *,
    repeat: int = 10,
    rounds: int = 3,
    warm_up: int = 2,
    ignore: Iterable[str] = (),
    keep_in: Folder = None,
    workers: bool = False,
    children: bool = False,
) -> LeakReport:
    """Raise HeapAssertionError if repeating `action` makes the program leak.

    `action` is a function, or JavaScript to run in the program, that leaves it as it found it. A
    round is `repeat` actions. After `warm_up` rounds there is a snapshot, and another after each of
    `rounds` more. `ignore` is as for `find_leaks()`.

    The snapshots go in a new folder within `keep_in`, or the system's temporary folder, and are
    deleted if there is no leak.
    """
    __tracebackhide__ = True
    if natural("rounds", rounds) < 2 or natural("repeat", repeat) < 1:
        raise UsageError("a verdict needs at least two rounds, of at least one action each")
    natural("warm_up", warm_up)
    with _target_of(program, workers, children) as target, _evidence_folder(keep_in) as folder:
        act = functools.partial(_run, target, action) if isinstance(action, str) else action

        def run_round() -> None:
            for _ in range(repeat):
                act()
            target.evaluate(_SETTLE)

        for _ in range(warm_up):
            run_round()
        target.series(folder, rounds + 1, action=run_round)
        report = find_leaks(folder, ignore=ignore, progress=False)
        if report.verdict == "leak":
            raise HeapAssertionError(report, folder)
    return report


def assert_budgets(
    before: Snapshot | Source,
    after: Snapshot | Source,
    *,
    max_new: Mapping[str, int] | None = None,
    max_growth: int | str | None = None,
    max_detached: int | None = None,
) -> BudgetReport:
    """Raise HeapAssertionError if two snapshots break a budget; see `check_budgets()`."""
    __tracebackhide__ = True
    report = check_budgets(
        before, after, max_new=max_new, max_growth=max_growth, max_detached=max_detached
    )
    if report.violations:
        raise HeapAssertionError(report)
    return report


@contextlib.contextmanager
def within_budgets(
    program: Any,
    *,
    max_new: Mapping[str, int] | None = None,
    max_growth: int | str | None = None,
    max_detached: int | None = None,
    keep_in: Folder = None,
    workers: bool = False,
    children: bool = False,
) -> Iterator[None]:
    """As `assert_budgets()`, on snapshots from before and after a `with` block.

    Among several threads, each has the whole budget.
    """
    __tracebackhide__ = True
    with _target_of(program, workers, children) as target, _evidence_folder(keep_in) as folder:
        befores = _snapshot_threads(target, folder, 1)
        yield
        afters = _snapshot_threads(target, folder, 2)
        for thread in sorted(afters.keys() - befores.keys()):
            message = f"{thread} is not checked, as it has no snapshot from before the block"
            warn(message, stacklevel=3)
        threads = [thread for thread in befores if thread in afters]
        if not threads:
            raise CaptureError("no thread lasted for the whole block")
        pairs = {thread: (befores[thread], afters[thread]) for thread in threads}
        for thread, report in check_each_pair(pairs, max_new, max_growth, max_detached).items():
            if report.violations:
                raise HeapAssertionError(report, folder, thread)


def _snapshot_threads(target: capture.Target, folder: Path, number: int) -> dict[str, Path]:
    """By the name of the thread, which is empty if only one was asked for."""
    target.evaluate(_SETTLE)
    if not (target.takes_workers or target.takes_children):
        return {"": target.snapshot(folder / f"{number}.heapsnapshot")}
    return {path.parent.name: path for path in target.series(folder / str(number), 1)}


def _run(target: capture.Target, code: str) -> None:
    # The value is dropped, since it may not have a JSON form.
    target.evaluate(f"(async () => {{ await (0, eval)({json.dumps(code)}); }})()")


def _target_of(
    program: Any, workers: bool, children: bool
) -> contextlib.AbstractContextManager[capture.Target]:
    if isinstance(program, capture.Target):
        if workers > program.takes_workers or children > program.takes_children:
            raise UsageError("give workers and children to the call that opens the Target")
        return contextlib.nullcontext(program)
    if isinstance(program, subprocess.Popen):
        return capture.attach(program.pid, workers=workers, children=children)
    if isinstance(program, int):
        return capture.attach(program, workers=workers, children=children)
    if hasattr(program, "main_frame"):
        return capture.from_playwright(program, workers=workers, children=children)
    raise UsageError(f"expected a Target, a Playwright page, a Popen or a pid, not {program!r}")


@contextlib.contextmanager
def _evidence_folder(parent: Folder) -> Iterator[Path]:
    """A new folder that stays only if something fails once there are snapshots in it."""
    if parent is not None:
        Path(parent).mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="heapsnap-", dir=parent))
    try:
        yield folder
    except BaseException:
        with contextlib.suppress(OSError):
            folder.rmdir()
        raise
    shutil.rmtree(folder)
