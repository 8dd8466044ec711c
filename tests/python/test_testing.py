"""`heapsnap.testing`, the pytest plugin and the samples, on real programs."""

import importlib.metadata
import os
import shutil
import subprocess
import sys

import pytest
from heapsnap.leaks import find_leaks

from capture_support import PARCELS, needs_node, running_node
from heapsnap import capture, testing
from heapsnap.errors import UsageError
from support.places import ROOT, SAMPLES

FOLDER = ROOT / "samples" / "testing"
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
twins = pytest.mark.parametrize("fixed", ["", "1"], ids=["leaky", "fixed"])


@pytest.fixture
def node():
    with capture.launch([shutil.which("node"), "-e", PARCELS], env={}) as target:
        target.wait_for("globalThis.addParcels")
        yield target


@needs_node
def test_a_leak_in_a_running_process_fails_and_keeps_its_files(tmp_path):
    with running_node() as process, pytest.raises(testing.HeapAssertionError) as caught:
        testing.assert_no_leaks(process, "addParcels(2)", repeat=5, rounds=2, keep_in=tmp_path)
    assert "Parcel: +10 objects" in str(caught.value)
    assert len(list(caught.value.folder.glob("*.heapsnapshot"))) == 3


@needs_node
def test_budgets_around_a_block(node, tmp_path):
    with testing.within_budgets(node, max_new={"Parcel": 5}, keep_in=tmp_path):
        node.evaluate("addParcels(5)")
    assert list(tmp_path.iterdir()) == []
    with (
        pytest.raises(testing.HeapAssertionError, match=r"(?s)new Parcel: 6.*parcels"),
        testing.within_budgets(node, max_new={"Parcel": 5}, keep_in=tmp_path),
    ):
        node.evaluate("addParcels(6)")


@needs_node
def test_a_timeline_adds_the_allocating_stack(node, tmp_path):
    with node.timeline(tmp_path / "run.heaptimeline", stacks=True):
        node.evaluate("addParcels(20000)")
    suspect = find_leaks(tmp_path / "run.heaptimeline").leaks[0]
    assert suspect.class_ == "Parcel"
    assert "addParcels" in [frame.name for frame in suspect.allocation_stack]


def test_assertions_on_two_files():
    assert not testing.assert_budgets(*SAMPLES[1:], max_new={"Session": 500}).violations
    with pytest.raises(AssertionError, match="sessions"):
        testing.assert_budgets(*SAMPLES[1:], max_growth="1kB")


def test_something_that_is_no_program():
    with pytest.raises(UsageError, match="expected a Target"):
        testing.assert_no_leaks("node app.js", "work()")


def run_sample(command, fixed, **environment):
    result = subprocess.run(
        command,
        env={**os.environ, "FIXED": fixed, **environment},
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert result.returncode == (0 if fixed else 1), result.stdout + result.stderr
    return result.stdout


def run_pytest(sample, fixed, folder):
    # From a source tree there is no entry point.
    installed = [entry.value for entry in importlib.metadata.entry_points(group="pytest11")]
    plugin = [] if "heapsnap.pytest_plugin" in installed else ["-p", "heapsnap.pytest_plugin"]
    options = [*plugin, "-p", "no:cacheprovider", f"--heapsnap-dir={folder}"]
    output = run_sample([sys.executable, "-B", "-m", "pytest", *options, FOLDER / sample], fixed)
    assert len(list(folder.rglob("*.heapsnapshot"))) == (0 if fixed else 4)
    return output


@needs_node
@twins
def test_the_pytest_and_node_sample(fixed, tmp_path):
    assert ("1 passed" if fixed else "Visit: +10 objects") in run_pytest(
        "test_server.py", fixed, tmp_path
    )


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
@twins
def test_the_playwright_sample(fixed, tmp_path):
    pytest.importorskip("playwright")
    assert ("1 passed" if fixed else "Lightbox: +4 objects") in run_pytest(
        "test_page.py", fixed, tmp_path
    )
