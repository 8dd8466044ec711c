"""Times other commands, as whole processes, against `heapsnap summary` on the same file."""

from __future__ import annotations

import argparse
import tempfile
import time
from pathlib import Path

from processes import run_heapsnap
from workloads import workload

import heapsnap


def path_query_seconds(path: Path, class_name: str) -> float:
    nodes = heapsnap.load(path).instances(class_name)[:1000]
    nodes[0].path_from_root()
    started = time.perf_counter()
    for node in nodes:
        node.path_from_root()
    return (time.perf_counter() - started) / len(nodes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", nargs="?", default="medium", help="a name or a file")
    parser.add_argument("--second", help="a second file for diff (default: the same again)")
    parser.add_argument("--class", dest="class_name", default="Customer")
    args = parser.parse_args()
    path = workload(args.workload)
    summary = run_heapsnap("summary", path, repeats=3).seconds
    print(f"{'summary':<22}{summary:6.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder) / "index"
        run_heapsnap("index", path, index, repeats=1)
        commands: dict[str, list[str | Path]] = {
            "why CLASS": ["why", path, args.class_name],
            "owners": ["owners", path],
            "diff": ["diff", path, args.second or path],
            "summary of the index": ["summary", index],
        }
        for label, command in commands.items():
            seconds = run_heapsnap(*command, repeats=3).seconds
            print(f"{label:<22}{seconds:6.2f} s   {seconds / summary:.2f} of a summary", flush=True)
    print(f"{'a path, once loaded':<22}{1000 * path_query_seconds(path, args.class_name):6.2f} ms")


if __name__ == "__main__":
    main()
