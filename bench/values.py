"""Times `select` on a loaded snapshot, and `heapsnap waste` against `heapsnap summary`."""

from __future__ import annotations

import argparse
import statistics
import sys
import time
from pathlib import Path

from processes import run_heapsnap
from workloads import workload

import heapsnap

MOST_SECONDS_FOR_A_MILLION = 1
MOST_SUMMARIES = 3
MOST_MEMORY_RATIO = 2


def check_select(path: Path, class_name: str, fields: list[str]) -> bool:
    snapshot = heapsnap.load(path)
    started = time.perf_counter()
    nodes = snapshot.instances(class_name)
    print(f"finding {len(nodes):,} instances: {time.perf_counter() - started:.2f} s")
    runs = []
    for _ in range(5):
        started = time.perf_counter()
        nodes.select(*fields)
        runs.append(time.perf_counter() - started)
    seconds = statistics.median(runs)
    print(f"select {', '.join(fields)}: {seconds:.2f} s (at first {runs[0]:.2f} s)")
    return seconds * 1e6 / len(nodes) < MOST_SECONDS_FOR_A_MILLION


def check_waste(path: Path) -> bool:
    summary, waste = run_heapsnap("summary", path), run_heapsnap("waste", path)
    time_ratio = waste.seconds / summary.seconds
    memory_ratio = waste.peak_bytes / summary.peak_bytes
    print(
        f"waste: {waste.seconds:.2f} s, {time_ratio:.2f} of a summary; "
        f"{waste.peak_bytes / 1e6:.0f} MB, {memory_ratio:.2f} of a summary"
    )
    return time_ratio <= MOST_SUMMARIES and memory_ratio <= MOST_MEMORY_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--select", default="large", help="a workload's name, or a file")
    parser.add_argument("--class", dest="class_name", default="Customer")
    parser.add_argument("--fields", nargs="+", default=["email", "settings.currency"])
    parser.add_argument("--waste", default="compiler", help="a workload's name, or a file")
    args = parser.parse_args()
    # First, as a child's peak memory is never less than its parent's was.
    passed = [check_waste(workload(args.waste))]
    passed.append(check_select(workload(args.select), args.class_name, args.fields))
    print("within the limits" if all(passed) else "BEYOND THE LIMITS")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
