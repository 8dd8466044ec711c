"""Writes small Node programs, and runs them."""

import shutil
import subprocess

from support.places import ROOT

# Calls the global `round` and takes a snapshot, three times.
SERIES = """
for (let n = 1; n <= 3; n++) { round(); require('v8').writeHeapSnapshot(n + '.heapsnapshot'); }
process.exit();
"""


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def run_node(folder, *arguments):
    subprocess.run(
        [shutil.which("node"), "--no-warnings", *arguments], cwd=folder, env={}, check=True
    )


def run_tool(folder, name, *arguments):
    tool = ROOT / "node_modules" / ".bin" / name
    subprocess.run([tool, *arguments], cwd=folder, check=True, capture_output=True)


def series_in(folder):
    return [folder / f"{number}.heapsnapshot" for number in (1, 2, 3)]


def marked_line(files, mark):
    """The file and the number of the one line that ends in the comment `mark`."""
    (place,) = (
        (name, number)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if line.endswith(f"// {mark}")
    )
    return place
