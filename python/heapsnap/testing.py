"""Assertions that a live program does not leak, for any test framework.

A *program* is a `heapsnap.capture.Target`, a Chromium page of Playwright's sync API, or a running
Node process as a `subprocess.Popen` or a pid. It is left running.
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
from heapsnap._operations.budgets import BudgetReport, check_budgets
from heapsnap._operations.leaks import LeakReport, find_leaks
from heapsnap.errors import UsageError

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

    def __init__(self, report: LeakReport | BudgetReport, folder: Path | None = None) -> None:
        super().__init__(f"{report}\n\nThe snapshots are in {folder}" if folder else str(report))
        self.report = report
        self.folder = folder


def assert_no_leaks(
    program: Any,
    action: Callable[[], object] | str,
    *,
    repeat: int = 10,
    rounds: int = 3,
    warm_up: int = 2,
    ignore: Iterable[str] = (),
    keep_in: Folder = None,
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
    with _target_of(program) as target, _evidence_folder(keep_in) as folder:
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
) -> Iterator[None]:
    """As `assert_budgets()`, on snapshots from before and after a `with` block."""
    __tracebackhide__ = True
    with _target_of(program) as target, _evidence_folder(keep_in) as folder:
        target.evaluate(_SETTLE)
        before = target.snapshot(folder / "1.heapsnapshot")
        yield
        target.evaluate(_SETTLE)
        after = target.snapshot(folder / "2.heapsnapshot")
        report = check_budgets(
            before, after, max_new=max_new, max_growth=max_growth, max_detached=max_detached
        )
        if report.violations:
            raise HeapAssertionError(report, folder)


def _run(target: capture.Target, code: str) -> None:
    # The value is dropped, since it may not have a JSON form.
    target.evaluate(f"(async () => {{ await (0, eval)({json.dumps(code)}); }})()")


def _target_of(program: Any) -> contextlib.AbstractContextManager[capture.Target]:
    if isinstance(program, capture.Target):
        return contextlib.nullcontext(program)
    if isinstance(program, subprocess.Popen):
        return capture.attach(program.pid)
    if isinstance(program, int):
        return capture.attach(program)
    if hasattr(program, "main_frame"):
        return capture.from_playwright(program)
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
