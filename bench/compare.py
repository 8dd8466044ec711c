"""Times `heapsnap summary`, as a whole process, against the other analysers in the same run."""

from __future__ import annotations

import argparse
import contextlib
import json
import platform
import statistics
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from processes import HEAPSNAP, Run, run_once
from workloads import PROGRAMS, ROOT, workload

PEERS = ["devtools", "rust", "vscode", "memlab"]
PROGRAM = ROOT / "build" / "release" / "bin" / "heapsnap"
PEER_FOLDER = ROOT / "bench" / "peers"


def run_peer(peer: str, path: Path, sysroot: Path | None) -> Run:
    if peer != "rust":
        run = run_once(["node", "--max-old-space-size=16384", PEER_FOLDER / "time.mjs", peer, path])
        return run._replace(seconds=float(run.output.split()[-1]))
    (binary,) = (PEER_FOLDER / "node_modules" / "@heap-snapshot").glob("*-*/heap-snapshot")
    loader: list[str | Path] = []
    if sysroot:
        libraries = f"{sysroot / 'lib64'}:/usr/lib/{platform.machine()}-linux-gnu"
        loader = [next((sysroot / "lib64").glob("ld-linux*")), "--library-path", libraries]
    return run_once([*loader, binary, "summary", path])


def spread(values: list[float], digits: int) -> str:
    low, middle, high = (f"{pick(values):.{digits}f}" for pick in (min, statistics.median, max))
    return f"{middle} ({low} to {high})"


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def compare(path: Path, peers: list[str], rounds: int, sysroot: Path | None) -> None:
    size = path.stat().st_size
    counts = json.loads(run_once([HEAPSNAP, "summary", path, "--json", "--top", "0"]).output)
    nodes, edges = counts["node_count"], counts["edge_count"]
    print(f"\n{path.name}: {size / 1e6:.0f} MB, {nodes:,} nodes, {edges:,} edges", flush=True)

    tools: dict[str, Callable[[], Run]] = {
        "heapsnap": partial(run_once, [HEAPSNAP, "summary", path]),
        "1 thread": partial(run_once, [HEAPSNAP, "summary", path, "--threads", "1"]),
        "native": partial(run_once, [PROGRAM, "summary", path]),
        **{peer: partial(run_peer, peer, path, sysroot) for peer in peers},
    }
    runs: dict[str, list[Run]] = {name: [] for name in tools}
    # A machine's speed wanders, so the tools take turns. Short runs are noisier, and repeated.
    for _ in range(rounds):
        for name, tool in tools.items():
            with contextlib.suppress(subprocess.CalledProcessError, ValueError):
                runs[name] += [tool() for _ in range(1 if name in peers else 3)]

    for name, times in runs.items():
        if not times:
            print(f"  {name:<9} failed")
            continue
        peak = max(run.peak_bytes for run in times)
        print(
            f"  {name:<9} {spread([run.seconds for run in times], 2)} s,"
            f" {median_seconds(times) / median_seconds(runs['heapsnap']):.2f} times as long,"
            f" {peak / 1e6:.0f} MB, {peak / size:.2f} of the file"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=list(PROGRAMS), help="names or files")
    parser.add_argument("--peers", default=",".join(PEERS), help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--recent-node", default="node", help="for the compiler workload")
    parser.add_argument("--sysroot", type=Path, help="has the glibc 2.39 that the Rust tool needs")
    args = parser.parse_args()
    for name in args.workloads:
        path = workload(name, args.recent_node if name == "compiler" else "node")
        compare(path, [peer for peer in args.peers.split(",") if peer], args.rounds, args.sysroot)


if __name__ == "__main__":
    main()
