"""Records each program of a leak suite and its twin, and scores `heapsnap leaks` on them.

The exit status is 1 if a twin is flagged, or if fewer than 90% of the leaks are named first.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SUITE = Path(__file__).resolve().parent
PASS_MARK = 0.9
MOST_UNEXPLAINED = 50_000

Json = dict[str, Any]


def record(suite: Path, name: str, twin: str, folder: Path) -> list[Path]:
    """The snapshots in `folder`, which are made unless they are there already."""
    paths = [folder / f"{number}.heapsnapshot" for number in (1, 2, 3, 4)]
    if not all(path.exists() for path in paths):
        (runner,) = suite.glob("run.*js")
        command = [shutil.which("node") or "node", str(runner), name, twin, str(folder)]
        if subprocess.run(command, check=False).returncode != 0:
            sys.exit(f"the {twin} twin of {name} could not be recorded")
    return paths


def with_shuffled_ids(path: Path, folder: Path) -> Path:
    heap = json.loads(path.read_bytes())
    fields = heap["snapshot"]["meta"]["node_fields"]
    column = slice(fields.index("id"), None, len(fields))
    ids = heap["nodes"][column]
    random.Random(path.name).shuffle(ids)
    heap["nodes"][column] = ids
    copy = folder / path.name
    copy.write_text(json.dumps(heap, separators=(",", ":")))
    return copy


def is_accounted_for(account: dict[str, int]) -> bool:
    parts = sum(account[part] for part in ("leaks", "ignored", "engine", "unexplained"))
    allowed = max(abs(account["growth"]) / 10, MOST_UNEXPLAINED)
    return parts == account["growth"] and abs(account["unexplained"]) < allowed


def findings(paths: list[Path], *, shuffle_ids: bool) -> list[Json]:
    with tempfile.TemporaryDirectory() as folder:
        if shuffle_ids:
            paths = [with_shuffled_ids(path, Path(folder)) for path in paths]
        command = [sys.executable, "-m", "heapsnap", "leaks", "--json", *map(str, paths)]
        result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"heapsnap failed on {paths[0].parent}")
    report = json.loads(result.stdout)
    if not is_accounted_for(report["account"]):
        sys.exit(f"the growth is not accounted for on {paths[0].parent}: {report['account']}")
    leaks: list[Json] = report["leaks"]
    if bool(leaks) != (result.returncode == 1):
        sys.exit(f"the exit status contradicts the findings on {paths[0].parent}")
    return leaks


def names(finding: Json, words: list[str]) -> bool:
    """Whether one of `words` is in the class or the path, outside any quoted string."""
    shown = re.sub(r'"(?:[^"\\]|\\.)*"', "", f"{finding['class']} {finding['path']}")
    return not set(words).isdisjoint(re.findall(r"[\w$]+", shown))


def are_named_first(found: list[Json], truth: Json) -> bool:
    planted = truth.get("leaks", [truth])
    first = found[: len(planted)]
    return all(any(names(each, leak["expect_any"]) for each in first) for leak in planted)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: the whole suite")
    parser.add_argument("--suite", type=Path, default=SUITE, help="has truth.json and a runner")
    parser.add_argument("--recordings", type=Path, help="keep them here, and use those that exist")
    parser.add_argument("--shuffle-ids", action="store_true", help="in each snapshot separately")
    args = parser.parse_args()
    truth = json.loads((args.suite / "truth.json").read_text())
    if unknown := set(args.names) - truth.keys():
        parser.error(f"no such program: {', '.join(sorted(unknown))}")

    chosen = args.names or list(truth)
    named = alarms = extras = 0
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (args.recordings or Path(scratch)).resolve() / name
            leaky, fixed = (
                findings(
                    record(args.suite, name, twin, folder / twin), shuffle_ids=args.shuffle_ids
                )
                for twin in ("leaky", "fixed")
            )
        is_named = are_named_first(leaky, truth[name])
        named += is_named
        alarms += bool(fixed)
        extras += max(0, len(leaky) - len(truth[name].get("leaks", [name])))
        twin = f"FALSE ALARM: {fixed[0]['class']}" if fixed else "quiet"
        classes = ", ".join(finding["class"] for finding in leaky)
        print(f"{name:<22}{'named' if is_named else 'MISSED':<8}{twin:<7} {classes}", flush=True)
    print(
        f"named first: {named} of {len(chosen)}; false alarms: {alarms}; extra findings: {extras}"
    )
    return 0 if alarms == 0 and named >= PASS_MARK * len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
