"""Times the npm package's command as WebAssembly against its native program.

Run scripts/pack-npm first.
"""

from __future__ import annotations

import argparse
import statistics

from processes import Run, run_once
from workloads import ROOT, workload

COMMAND = ROOT / "build" / "npm" / "package" / "lib" / "cli.js"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["medium"], help="names or files")
    parser.add_argument("--rounds", type=int, default=5, help="default: %(default)s")
    args = parser.parse_args()
    for name in args.workloads:
        path = workload(name, "node")
        print(f"{path.name}: {path.stat().st_size / 1e6:.0f} MB")
        runs: dict[str, list[Run]] = {"native": [], "WebAssembly": []}
        for _ in range(args.rounds):
            for build, times in runs.items():
                choice = "HEAPSNAP_WASM=" + ("" if build == "native" else "1")
                times.append(run_once(["env", choice, "node", COMMAND, "summary", path]))
        native = statistics.median(run.seconds for run in runs["native"])
        for build, times in runs.items():
            seconds = statistics.median(run.seconds for run in times)
            cpu_seconds = statistics.median(run.cpu_seconds for run in times)
            print(
                f"  {build:<11} {seconds:.2f} s, {seconds / native:.1f} times as long,"
                f" {cpu_seconds:.2f} s of CPU, {max(run.peak_bytes for run in times) / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    main()
