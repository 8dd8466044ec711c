"""Capturing from Node processes that heapsnap starts."""

import json
import math
import os
import signal
import subprocess
import sys
import types
from datetime import datetime, timezone

import psutil
import pytest

from capture_support import PARCELS, eventually, file_names, needs_node, object_ids, read_json
from heapsnap import capture
from heapsnap.cli import main
from heapsnap.errors import CaptureError, HeapsnapWarning, OutputError, UsageError

pytestmark = needs_node


@pytest.fixture
def node():
    with capture.launch(["node", "-e", PARCELS], timeout=30) as target:
        target.wait_for("globalThis.addParcels")
        yield target


def test_a_series_shows_growth_under_lasting_ids(node, tmp_path):
    paths = node.series(tmp_path, 3, action=lambda: node.evaluate("addParcels(5)"))

    first, second, third = (object_ids(path, "Parcel") for path in paths)
    assert (len(first), len(second), len(third)) == (0, 5, 10)
    assert second < third
    with pytest.raises(UsageError, match="already holds a series"):
        node.series(tmp_path, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives every figure")
def test_records_show_growth_outside_the_js_heap(node, tmp_path):
    start = datetime.now(timezone.utc)
    grow = "void (globalThis.outside = Buffer.alloc(200e6, 1))"

    paths = node.series(tmp_path, 2, action=lambda: node.evaluate(grow))

    before, after = map(capture.read_record, paths)
    assert start <= before.time < after.time
    assert after.pid == node.evaluate("process.pid")
    assert after.memory.vss > after.memory.rss >= after.memory.pss >= after.memory.uss
    assert after.memory.swap is not None
    assert after.memory.uss - before.memory.uss > 190e6
    assert after.js_heap_used - before.js_heap_used < 5e6


def test_numeric_values_and_gzip(node, tmp_path):
    node.evaluate("addParcels(2)")

    path = node.snapshot(tmp_path / "a.heapsnapshot.gz", numeric_values=True)

    assert "987655" in read_json(path)["strings"]


def test_a_timeline_has_samples_and_the_allocating_function(node, tmp_path):
    with node.timeline(tmp_path / "a.heaptimeline", stacks=True) as path:
        node.evaluate("addParcels(50)")
        node.wait(0.3)

    timeline = read_json(path)
    width = len(timeline["snapshot"]["meta"]["trace_function_info_fields"])
    names = {timeline["strings"][at] for at in timeline["trace_function_infos"][1::width]}
    assert "addParcels" in names
    assert timeline["samples"]


def test_a_failed_block_writes_nothing_and_the_next_recording_works(node, tmp_path):
    with pytest.raises(FileNotFoundError), node.timeline(tmp_path / "a.heaptimeline"):
        (tmp_path / "the caller's own mistake").read_text()
    assert file_names(tmp_path) == []

    with node.sampling_profile(tmp_path / "a.heapprofile", sample_bytes=256) as path:
        node.evaluate("addParcels(5000)")

    assert '"functionName": "addParcels"' in json.dumps(read_json(path)["head"])


def test_evaluate_returns_values_and_reports_exceptions(node):
    assert node.evaluate("new Promise((done) => setTimeout(done, 5, {a: ['é']}))") == {"a": ["é"]}
    assert node.evaluate("2n ** 70n") == 2**70
    assert node.evaluate("-1 / 0") == -math.inf
    with pytest.raises(CaptureError, match="RangeError: too far"):
        node.evaluate("Promise.reject(new RangeError('too far'))")
    assert node.evaluate("undefined") is None


def test_an_unwritable_output_leaves_the_target_usable(node, tmp_path):
    with pytest.raises(OutputError, match="cannot write"):
        node.snapshot(tmp_path / "missing" / "a.heapsnapshot")
    assert node.evaluate("1 + 1") == 2


def test_a_killed_target_keeps_its_finished_snapshots(node, tmp_path):
    with pytest.raises(CaptureError, match=r"died.*kept 1 of 3"):
        node.series(tmp_path, 3, interval=60, action=lambda: os.kill(node.pid, signal.SIGKILL))
    assert file_names(tmp_path) == ["1.heapsnapshot", "1.heapsnapshot.json"]


def test_an_exit_is_noticed_at_once(node):
    node.evaluate("void setTimeout(process.exit, 100)")
    with pytest.raises(CaptureError, match="exited before"):
        node.wait(60)


def test_a_hung_target_times_out_and_is_ended(tmp_path):
    with capture.launch(["node", "-e", PARCELS], timeout=3) as node:
        os.kill(node.pid, signal.SIGSTOP)
        with pytest.raises(CaptureError, match="did not answer"):
            node.snapshot(tmp_path / "a.heapsnapshot")
        with pytest.raises(CaptureError, match="is closed"):
            node.evaluate("1")
    assert file_names(tmp_path) == []
    assert not psutil.pid_exists(node.pid)


def test_a_series_begins_when_the_heap_passes_a_size(tmp_path):
    # The garbage passes the size at once, and the ballast only after a while.
    program = f"""{PARCELS}
    void new Array(3e6).fill(0);
    setTimeout(() => {{ addParcels(9); globalThis.ballast = new Array(3e6).fill(0); }}, 2000);"""
    options = ["--when-heap", "20MB", "--delay", "0", "--interval", "0", "-o", str(tmp_path)]
    assert main(["capture", *options, "--", "node", "-e", program]) == 0
    paths = sorted(tmp_path.glob("*.heapsnapshot"))
    assert [len(object_ids(path, "Parcel")) for path in paths] == [9, 9, 9]


def test_a_snapshot_that_memory_cannot_hold_is_warned_of(node, tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: types.SimpleNamespace(available=10**6))
    with pytest.warns(HeapsnapWarning, match="only 1.0 MB is free"):
        node.snapshot(tmp_path / "a.heapsnapshot")


def test_a_snapshot_reports_its_progress(node, tmp_path):
    reports = []
    node.snapshot(tmp_path / "a.heapsnapshot", progress=reports.append)
    assert any(report.done == report.total > 0 for report in reports)
    assert reports[-1].finished


def test_the_permission_model_is_named_unless_it_allows_the_inspector():
    with pytest.raises(CaptureError, match="permission model"):
        capture.launch(["node", "--permission", "-e", PARCELS])
    allowing = ["node", "--permission", "--allow-inspector", "-e"]
    if subprocess.run([*allowing, "0"], capture_output=True).returncode == 0:
        with capture.launch([*allowing, PARCELS]) as node:
            node.wait_for("globalThis.addParcels")


def test_a_command_that_waits_for_a_debugger_runs():
    with capture.launch(["node", "--inspect-brk=127.0.0.1:0", "-e", PARCELS], timeout=30) as node:
        node.wait_for("globalThis.addParcels")


def test_child_processes_run_undisturbed_and_end_with_the_target(tmp_path):
    (tmp_path / "child.cjs").write_text("process.send(process.execArgv); setInterval(Date, 1000)")
    (tmp_path / "main.mjs").write_text(
        "import { fork } from 'node:child_process';"
        "fork('child.cjs').on('message', (options) => { globalThis.childOptions = options; });"
    )
    with capture.launch(["node", "main.mjs"], cwd=tmp_path, timeout=30) as node:
        node.wait_for("globalThis.childOptions")
        assert node.evaluate("childOptions") == []
        (child,) = psutil.Process(node.pid).children()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert eventually(has_ended)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["node", "--no-such-option"], "exited with status 9"),
        (["/no/such/folder/node"], "cannot start"),
        (["npm", "start"], "must start with node"),
        ("node app.js", "list of words"),
    ],
)
def test_bad_commands(command, message):
    with pytest.raises((CaptureError, UsageError), match=message):
        capture.launch(command)
