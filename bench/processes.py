"""Times whole processes."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HEAPSNAP = Path(sys.executable).with_name("heapsnap")


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str
    cpu_seconds: float = 0


def run_once(
    command: Sequence[str | Path], statuses: Sequence[int] = (0,), *, reads_output: bool = True
) -> Run:
    """Raises CalledProcessError unless the command ends with one of `statuses`."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in statuses:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        text = output.read() if reads_output else ""
        return Run(seconds, peak_bytes, text, usage.ru_utime + usage.ru_stime)


def run_heapsnap(*arguments: str | Path, repeats: int = 5) -> Run:
    """The median time of several runs, and the highest peak."""
    runs = [run_once([HEAPSNAP, *arguments]) for _ in range(repeats)]
    seconds = statistics.median(run.seconds for run in runs)
    return Run(seconds, max(run.peak_bytes for run in runs), runs[0].output)
