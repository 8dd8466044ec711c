"""Checks scale, on heaps that are deep, long, wide or irregular.

By default: a summary takes near-linear time and gives exact totals. With --commands: no command
costs far more processor time than a summary of as many files, or prints without bound. The exit
status is 1 if one does.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import shapes
from processes import run_heapsnap, run_once
from shapes import Shape, write
from workloads import ROOT

SHAPES: dict[Callable[[int], Shape], int] = {
    shapes.long_list: 1_000_000,
    shapes.irregular_chain: 1_000_000,
    shapes.fields_at_the_end_of_a_list: 1_000_000,
    shapes.growth_at_the_end_of_a_list: 1_000_000,
    shapes.appended_string: 500_000,
    shapes.prepended_string: 500_000,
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
    "select C Item --by-holder",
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
    "nodes C",
    "export C OUT.csv",
)
# Their output is as long as the heap by design, so they are measured and not judged.
WRITE_EVERY_NODE = {"nodes", "export", "redact"}
# These need other recordings or a live process, or serve what `report` and the rest compute.
NOT_ON_A_HEAP = {"timeline", "profile", "capture", "commands", "explore", "mcp", "rpc"}
MOST_TIMES_A_SUMMARY = 5
# A report holds dozens of answers that each walk much of a heap: on the medium workload it costs
# about 25 summaries. An awkward shape may cost twice that.
MOST_TIMES_FOR_A_REPORT = 50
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


def paged_commands(program: Path) -> set[str]:
    """Those that take --top. Exits if the program has a command that is not measured here."""
    table = json.loads(run_once([program, "commands", "--json"]).output)
    listed = {command.split()[0] for command in COMMANDS} | NOT_ON_A_HEAP
    if missing := {command["name"] for command in table["commands"]} - listed:
        raise SystemExit(f"add to COMMANDS: {', '.join(sorted(missing))}")
    return {
        command["name"]
        for command in table["commands"]
        if any(parameter["name"] == "top" for parameter in command["parameters"])
    }


def write_series(folder: Path, make: Callable[[int], Shape], size: int) -> dict[str, str]:
    """Gives the meaning of each placeholder in COMMANDS."""
    kinds = ("html", "heapindex", "heapsnapshot", "csv")
    names = {f"OUT.{kind}": f"{folder}/out.{kind}" for kind in kinds}
    for name, tenths in (("A", 8), ("B", 9), ("C", 10)):
        names[name] = f"{folder}/{name}.heapsnapshot"
        write(Path(names[name]), shape := make(size * tenths // 10))
    return names | {"@FIRST": "@3", "@LAST": f"@{2 * len(shape.edge_counts) - 1}"}


def check_commands(program: Path, names: dict[str, str], only: list[str]) -> bool:
    """Each command runs once for its text and once for 100 rows of JSON, and the dearer counts."""
    paged = paged_commands(program)
    summary = statistics.median(
        run_once([program, "summary", names["C"]]).cpu_seconds for _ in range(3)
    )
    all_are_fine = True
    for command in COMMANDS:
        words = command.split()
        if only and words[0] not in only:
            continue
        is_bulk = words[0] in WRITE_EVERY_NODE
        as_json = ["--json", "--top", "100"] if words[0] in paged else ["--json"]
        forms = [[]] if is_bulk or "OUT" in command else [[], as_json]
        line: list[str | Path] = [program, *(names.get(word, word) for word in words)]
        try:
            runs = [run_once([*line, *form], (0, 1), reads_output=not is_bulk) for form in forms]
        except subprocess.CalledProcessError as error:
            print(f"  {command:30} FAILED with status {error.returncode}", flush=True)
            all_are_fine = False
            continue
        seconds = max(run.cpu_seconds for run in runs)
        times = seconds / summary / sum(word in ("A", "B", "C") for word in words)
        sizes = [len(run.output) for run in runs]
        is_bounded = all(map(int.__le__, sizes, (MOST_TEXT_BYTES, MOST_JSON_BYTES)))
        most = MOST_TIMES_FOR_A_REPORT if words[0] == "report" else MOST_TIMES_A_SUMMARY
        is_fine = is_bulk or (times <= most and is_bounded)
        all_are_fine &= is_fine
        print(
            f"  {command:30} {seconds:6.2f} CPU s {times:5.1f}x "
            f"{max(run.peak_bytes for run in runs) / 1e6:6.0f} MB, "
            f"prints {max(sizes) / 1e3:8.1f} kB{'' if is_fine else '  TOO MUCH'}",
            flush=True,
        )
    return all_are_fine


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help="the 5 GB file instead of the shapes")
    parser.add_argument("--commands", nargs="*", metavar="NAME", help="all, or these")
    parser.add_argument(
        "--program", type=Path, default=ROOT / "build/release/bin/heapsnap", help="for --commands"
    )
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
                # In another process, as a command's peak memory starts from its parent's.
                with ProcessPoolExecutor(1) as pool:
                    names = pool.submit(write_series, Path(folder), make, size).result()
                all_are_fine &= check_commands(args.program, names, args.commands)
    return 0 if all_are_fine else 1


if __name__ == "__main__":
    sys.exit(main())
