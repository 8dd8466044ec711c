"""Times `heapsnap capture` of a Node process that has loaded large packages.

The peer is a plain client of the protocol, which sends Debugger.enable and Debugger.disable and
then takes a snapshot. Each run gets a new process. The exit status is 1 if heapsnap takes more
than three times as long.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from websockets.sync.client import connect
from workloads import ROOT

MOST_RATIO = 3
PLAIN_CALLS = ("Debugger.enable", "Debugger.disable", "HeapProfiler.takeHeapSnapshot")


@contextlib.contextmanager
def loaded_process(node: str, packages: list[str]) -> Iterator[str]:
    """Yield the address of its inspector."""
    script = f"""globalThis.kept = {json.dumps(packages)}.map(require);
        console.log(require('inspector').url());
        setInterval(() => {{}}, 1000);"""
    command = [node, "--inspect=127.0.0.1:0", "-e", script]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip() or sys.exit(f"cannot load {packages}")
        finally:
            process.kill()


def plain_snapshot(address: str, path: Path) -> None:
    with (
        connect(address, proxy=None, max_size=None, ping_interval=None, close_timeout=0) as socket,
        path.open("w") as file,
    ):
        for number, method in enumerate(PLAIN_CALLS):
            socket.send(json.dumps({"id": number, "method": method}))
            while (message := json.loads(socket.recv())).get("id") != number:
                file.write(message.get("params", {}).get("chunk", ""))


def heapsnap_snapshot(address: str, path: Path) -> None:
    command = [sys.executable, "-m", "heapsnap", "capture", "--connect", address, "-o", str(path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=["typescript"], metavar="PACKAGE")
    parser.add_argument("--node", default="node", help="the executable")
    parser.add_argument("--runs", type=int, default=5, help="to take the median of")
    args = parser.parse_args()

    def seconds(take: Callable[[str, Path], None]) -> float:
        with (
            loaded_process(args.node, args.packages) as address,
            tempfile.TemporaryDirectory() as folder,
        ):
            started = time.perf_counter()
            take(address, Path(folder, "a.heapsnapshot"))
            return time.perf_counter() - started

    runs = [(seconds(plain_snapshot), seconds(heapsnap_snapshot)) for _ in range(max(1, args.runs))]
    plain, ours = map(statistics.median, zip(*runs, strict=True))
    print(f"plain {plain:.2f} s, heapsnap capture {ours:.2f} s: {ours / plain:.2f}x")
    return 0 if ours <= MOST_RATIO * plain else 1


if __name__ == "__main__":
    sys.exit(main())
