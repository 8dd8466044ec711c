"""Writes small programs, and runs them. HEAPSNAP_NODE names another Node to use."""

import os
import shutil
import subprocess

import pytest

from support.places import ROOT

NODE = os.environ.get("HEAPSNAP_NODE") or shutil.which("node")
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")

needs_node = pytest.mark.skipif(not NODE, reason="node is not on PATH")
needs_chromium = pytest.mark.skipif(not (NODE and CHROMIUM), reason="chromium is not on PATH")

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
    subprocess.run([NODE, "--no-warnings", *arguments], cwd=folder, env={}, check=True)


def snapshot_of_node(program, path, *arguments):
    """Runs a program that writes a snapshot to its first argument."""
    run_node(path.parent, program, path, *arguments)
    return path


def snapshot_of_page(script, path):
    command = [NODE, ROOT / "tests" / "programs" / "in-chromium.mjs", path]
    subprocess.run(command, input=script.encode(), check=True, timeout=120)
    return path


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
