"""Attaching to a running Node process by pid."""

from __future__ import annotations

import psutil

from heapsnap.capture._inspector import process_errors
from heapsnap.capture._limits import DEFAULT_TIMEOUT, check_count, check_seconds
from heapsnap.capture._process_tree import ProcessTree
from heapsnap.capture._program import Program
from heapsnap.capture._target import Target


def attach(
    pid: int, *, workers: bool = False, children: bool = False, timeout: float = DEFAULT_TIMEOUT
) -> Target:
    """Attach to a Node process on this machine, which keeps running afterwards.

    If its inspector is closed, SIGUSR1 opens it, and closing the target closes it again.
    `workers` adds its worker threads. `children` adds the Node processes under `pid`, which can
    then be any program.
    """
    check_count("pid", pid)
    check_seconds("timeout", timeout)
    with process_errors(pid):
        tree = ProcessTree(psutil.Process(pid), timeout)
    try:
        first = None if children else tree.connect(tree.root, among_others=False)
    except BaseException:
        tree.close()
        raise
    program = Program(first, tree, workers=workers, children=children)
    program.await_first(0)
    return Target._of(program)
