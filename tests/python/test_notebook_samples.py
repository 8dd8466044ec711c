"""Runs the sample notebooks, and the fleet sample on a local cluster."""

import re
import shutil
import subprocess
import sys

import duckdb
import nbformat
import pytest
from nbclient import NotebookClient

from support.places import ROOT, SAMPLES

FOLDER = ROOT / "samples"


def outputs_of(name):
    notebook = nbformat.read(FOLDER / name, as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": FOLDER}}).execute()
    return [out for cell in notebook.cells for out in cell.get("outputs", ())]


def test_the_notebook_finds_the_leak_and_sees_it_fixed(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    shown = [out.get("data", {}) for out in outputs_of("leak-hunt.ipynb")]
    pages = [data["text/html"] for data in shown if "text/html" in data]
    assert sum("image/png" in data for data in shown) == 5
    assert any("1 leak in 3 snapshots" in page and "Room.sessions" in page for page in pages)
    assert "No leak in 3 snapshots" in pages[-1]


def test_the_notebook_goes_from_the_owner_to_the_keys_and_the_saving():
    *shown, last = outputs_of("shrink-a-heap.ipynb")
    pages = [out["data"]["text/html"] for out in shown if "text/html" in out.get("data", {})]
    assert "products.js" in pages[0]
    assert "/kitchen/1" in pages[2]
    predicted, saved = map(float, re.findall(r"([\d.]+) MB", last["text"]))
    assert predicted == pytest.approx(saved, rel=0.25)


def test_a_fleet_becomes_one_data_set_despite_a_bad_file(tmp_path):
    for sample in SAMPLES:
        shutil.copy(sample, tmp_path)
    (tmp_path / "cut.heapsnapshot").write_text('{"snapshot":')
    command = [sys.executable, FOLDER / "fleet.py", tmp_path, tmp_path / "out"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert "3 of 4 snapshots" in result.stdout, result.stderr
    assert "cut.heapsnapshot" in result.stderr
    classes = duckdb.read_parquet(str(tmp_path / "out" / "*.parquet"))
    sessions = classes.filter("name = 'Session' and script_name like '%chat-server.js'")
    assert sessions.select("snapshot, count").order("snapshot").fetchall() == [
        (sample.name, 500 * number) for number, sample in enumerate(SAMPLES, 1)
    ]
