"""The `heap` fixture: `heapsnap.testing`, with each test's snapshots kept under its own name."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from heapsnap._operations.leaks import LeakReport
    from heapsnap.capture import Target

# pytest loads this module in every project, so the rest of heapsnap is imported at first use.


class HeapFixture:
    """Starts Node programs for one test, and checks them or pages for leaks."""

    def __init__(self, folder: Path, rules: Sequence[str], cleanup: contextlib.ExitStack) -> None:
        self.folder = folder
        """Where a failing check leaves its snapshots."""
        self._rules = rules
        self._cleanup = cleanup

    def launch(self, command: Sequence[str | os.PathLike[str]], **options: Any) -> Target:
        """As `heapsnap.capture.launch()`. The program ends with the test."""
        from heapsnap import capture

        return self._cleanup.enter_context(capture.launch(command, **options))

    def assert_no_leaks(
        self,
        program: Any,
        action: Callable[[], object] | str,
        *,
        ignore: Iterable[str] = (),
        **options: Any,
    ) -> LeakReport:
        """As `heapsnap.testing.assert_no_leaks()`, with the project's ignore rules as well."""
        __tracebackhide__ = True
        from heapsnap import testing

        rules = [*self._rules, *([ignore] if isinstance(ignore, str) else ignore)]
        options.setdefault("keep_in", self.folder)
        return testing.assert_no_leaks(program, action, ignore=rules, **options)

    def within_budgets(
        self, program: Any, **options: Any
    ) -> contextlib.AbstractContextManager[None]:
        """As `heapsnap.testing.within_budgets()`."""
        from heapsnap import testing

        options.setdefault("keep_in", self.folder)
        return testing.within_budgets(program, **options)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("heapsnap").addoption(
        "--heapsnap-dir",
        metavar="DIR",
        help="where failing tests leave their heap snapshots (default: each test's tmp_path)",
    )
    parser.addini("heapsnap_ignore_files", "files of leaks to ignore", type="paths")


@pytest.fixture
def heap(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[HeapFixture]:
    """Checks a Node process or a Playwright page for leaks."""
    from heapsnap._operations.leaks import read_ignore_file

    config = request.config
    folder = tmp_path
    if parent := config.getoption("--heapsnap-dir"):
        name = re.sub(r"[^\w.-]+", "_", request.node.nodeid)[-100:]
        folder = config.invocation_params.dir / parent / name
    files = config.getini("heapsnap_ignore_files")
    with contextlib.ExitStack() as cleanup:
        yield HeapFixture(
            folder, [rule for file in files for rule in read_ignore_file(file)], cleanup
        )
    if parent:
        with contextlib.suppress(OSError):
            folder.rmdir()
