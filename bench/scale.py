"""Checks scale, on heaps that are deep, long, wide or irregular.

By default: a summary takes near-linear time and gives exact totals. With --commands: no command
takes far longer than a summary of as many files, or prints without bound. The exit status is 1 if
one does.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import shapes
from processes import HEAPSNAP, run_heapsnap, run_once
from shapes import Shape, write

SHAPES: dict[Callable[[int], Shape], int] = {
    shapes.long_list: 1_000_000,
    shapes.irregular_chain: 1_000_000,
    shapes.fields_at_the_end_of_a_list: 1_000_000,
    shapes.appended_string: 500_000,
    shapes.list_held_at_both_ends: 1_000_000,
    shapes.chain_with_a_shared_fan: 1_000_000,
    shapes.one_wide_node: 10_000_000,
    shapes.distinct_class_names: 1_000_000,
    shapes.unreachable_clique: 10_000_000,
}

# A, B and C are a growing series. @FIRST and @LAST are the first object of C and its last node.
COMMANDS = (
    "summary C",
    "instances C Item",
    "find C --min-retained 1kB",
    "show C @FIRST",
    "show C @LAST",
    "print C @FIRST",
    "select C Item next",
    "why C Item",
    "why C @LAST",
    "why C @LAST --paths 5",
    "free C Item",
    "free C --min-cut @LAST",
    "owners C",
    "waste C",
    "strings C",
    "contexts C",
    "diff B C",
    "diff B C --class Item",
    "check B C --max-new Item=0",
    "leaks A B C",
    "report C -o OUT.html",
    "index C OUT.heapindex",
    "redact C OUT.heapsnapshot",
)
MOST_TIMES_A_SUMMARY = 5
MOST_TEXT_BYTES = 100_000
MOST_JSON_BYTES = 3_000_000


def check(path: Path, shape: Shape, repeats: int) -> float:
    write(path, shape)
    run = run_heapsnap("summary", path, "--json", "--top", "1", repeats=repeats)
    result = json.loads(run.output)
    nodes = len(shape.edge_counts)
    expected = {
        "node_count": nodes,
        "edge_count": len(shape.targets),
        "total_size": 16 * (nodes - 1),
    }
    if np.isscalar(shape.names):
        result.update(result["classes"][0])
        expected.update(count=nodes - 1, retained_size=16 * (nodes - 1))
    if any(result[key] != value for key, value in expected.items()):
        raise SystemExit(f"wrong totals: expected {expected}, got {result}")
    print(
        f"  {nodes:>11,} nodes {len(shape.targets):>12,} edges {path.stat().st_size / 1e6:6.0f} MB "
        f"{run.seconds:6.2f} s, totals exact",
        flush=True,
    )
    return run.seconds


def check_commands(folder: Path, make: Callable[[int], Shape], size: int, only: str) -> bool:
    """Each command runs once for its text, and once for 100 rows of JSON."""
    names = {
        f"OUT.{kind}": f"{folder}/out.{kind}" for kind in ("html", "heapindex", "heapsnapshot")
    }
    for name, tenths in (("A", 8), ("B", 9), ("C", 10)):
        names[name] = f"{folder}/{name}.heapsnapshot"
        write(Path(names[name]), shape := make(size * tenths // 10))
    names |= {"@FIRST": "@3", "@LAST": f"@{2 * len(shape.edge_counts) - 1}"}
    summary = run_heapsnap("summary", names["C"], repeats=3).seconds
    all_are_fine = True
    for command in (each for each in COMMANDS if each.startswith(only)):
        words = [names.get(word, word) for word in command.split()]
        forms = [[]] if "OUT" in command else [[], ["--json", "--top", "100"]]
        runs = [run_once([HEAPSNAP, *words, *form], statuses=(0, 1)) for form in forms]
        seconds = max(run.seconds for run in runs)
        times = seconds / summary / sum(word in ("A", "B", "C") for word in command.split())
        sizes = [len(run.output) for run in runs]
        is_fine = times <= MOST_TIMES_A_SUMMARY and all(
            map(int.__le__, sizes, (MOST_TEXT_BYTES, MOST_JSON_BYTES))
        )
        all_are_fine &= is_fine
        print(
            f"  {command:28} {seconds:6.2f} s {times:5.1f}x "
            f"{max(run.peak_bytes for run in runs) / 1e6:6.0f} MB, "
            f"prints {max(sizes) / 1e3:7.1f} kB{'' if is_fine else '  TOO MUCH'}",
            flush=True,
        )
    return all_are_fine


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help="the 5 GB file instead of the shapes")
    parser.add_argument("--commands", nargs="?", const="", metavar="NAME", help="all, or this one")
    parser.add_argument(
        "--shape", default="", metavar="TEXT", help="only those with this in the name"
    )
    parser.add_argument("--size", type=int, metavar="N", help="in place of each shape's own")
    args = parser.parse_args()
    all_are_fine = True
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "generated.heapsnapshot"
        if args.huge:
            check(path, shapes.huge(), repeats=1)
            return 0
        for make in (each for each in SHAPES if args.shape in each.__name__):
            print(make.__name__.replace("_", " "))
            size = args.size or SHAPES[make]
            if args.commands is None:
                quarter, whole = (check(path, make(n), repeats=3) for n in (size // 4, size))
                print(f"  four times the size takes {whole / quarter:.1f} times as long")
            else:
                all_are_fine &= check_commands(Path(folder), make, size, args.commands)
    return 0 if all_are_fine else 1


if __name__ == "__main__":
    sys.exit(main())
