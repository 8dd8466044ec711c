"""Times `heapsnap leaks` on a series against `heapsnap summary` on each of its snapshots.

Without files, it records four snapshots of a program with a heap of the medium workload's size.
The exit status is 1 if finding leaks costs more than twice the summaries.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from processes import HEAPSNAP, run_once
from workloads import FOLDER, ROOT

MOST_RATIO = 2


def busy_series() -> list[Path]:
    folder = FOLDER / "busy-heap"
    paths = [folder / f"{number}.heapsnapshot" for number in (1, 2, 3, 4)]
    if not all(path.exists() for path in paths):
        print(f"making {folder}", file=sys.stderr)
        runner = ROOT / "bench" / "leaks" / "run.mjs"
        node = shutil.which("node") or "node"
        subprocess.run([node, runner, "busy-heap", "leaky", folder], check=True)
    return paths


def seconds(command: str, *paths: Path) -> float:
    return run_once([HEAPSNAP, command, *paths], (0, 1)).seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--runs", type=int, default=5, help="to take the median of")
    args = parser.parse_args()
    paths = args.files or busy_series()
    runs = [
        (sum(seconds("summary", path) for path in paths), seconds("leaks", *paths))
        for _ in range(max(1, args.runs))
    ]
    summaries, leaks = map(statistics.median, zip(*runs, strict=True))
    print(
        f"{len(paths)} summaries {summaries:.2f} s, leaks {leaks:.2f} s: {leaks / summaries:.2f}x"
    )
    return 0 if leaks <= MOST_RATIO * summaries else 1


if __name__ == "__main__":
    sys.exit(main())
