"""Node processes that do not reach their event loop, or that V8 is slow to snapshot."""

import json
import subprocess

import pytest
from websockets.sync.client import connect

from capture_support import (
    PARCELS,
    eventually,
    listening_ports,
    needs_node,
    object_ids,
    read_json,
    running,
    running_node,
)
from heapsnap import capture

pytestmark = needs_node

# It sleeps a little in each turn, to spare the tests' processor.
LOOP = f"""{PARCELS} addParcels(7);
const cell = new Int32Array(new SharedArrayBuffer(4));
require('fs').writeSync(1, 'ready\\n');
for (globalThis.turns = 1; ; turns++) {{ debugger; Atomics.wait(cell, 0, 0, 5); }}
"""


def test_an_endless_loop_gives_snapshots_and_goes_on(tmp_path):
    with running("node", "--inspect-port=0", "-e", LOOP) as process:
        with capture.attach(process.pid, timeout=30) as node:
            node.wait_for("turns > 1")
            first, second = node.series(tmp_path, 2)
            node.wait_for("turns > (globalThis.seen ??= turns)")
        assert eventually(lambda: not listening_ports(process.pid))
        assert process.poll() is None
    assert len(object_ids(first, "Parcel")) == 7
    assert object_ids(first, "Parcel") == object_ids(second, "Parcel")
    assert capture.read_record(second).busy


def test_a_process_paused_in_a_debugger_stays_paused(tmp_path):
    with running_node("--inspect=127.0.0.1:0") as process, capture.attach(process.pid) as node:
        url = node.evaluate("require('inspector').url()")
        with connect(url, proxy=None, max_size=None, max_queue=None, ping_interval=None) as other:

            def events_until(wanted, method, **params):
                other.send(json.dumps({"id": 1, "method": method, "params": params}))
                messages = iter(lambda: json.loads(other.recv(30)).get("method", "reply"), wanted)
                return list(messages)

            events_until("reply", "Debugger.enable")
            pausing = "setTimeout(() => { addParcels(3); debugger; addParcels(1); })"
            events_until("Debugger.paused", "Runtime.evaluate", expression=pausing)
            path = node.snapshot(tmp_path / "a.heapsnapshot")
            node.close()
            assert "Debugger.resumed" not in events_until("reply", "Runtime.getIsolateId")
    assert len(object_ids(path, "Parcel")) == 3


def test_a_process_that_waits_for_a_debugger_goes_on_waiting(tmp_path):
    command = ["node", "--inspect-brk=127.0.0.1:0", "-e", "globalThis.started = true"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            (port,) = eventually(lambda: listening_ports(process.pid))
            with capture.connect(port, timeout=30) as node:
                assert read_json(node.snapshot(tmp_path / "a.heapsnapshot"))["nodes"]
            with (
                capture.connect(port, timeout=30) as node,
                pytest.raises(subprocess.TimeoutExpired),
            ):
                process.wait(0.3)
        finally:
            process.kill()


def test_objects_made_at_the_end_of_a_large_script(tmp_path):
    # Counting 8 MB of lines for each of these objects would take Node 20 several minutes.
    script = tmp_path / "large.js"
    script.write_text(f"// {'x' * 76}\n" * 100_000 + f"{PARCELS} addParcels(50000);")
    with capture.launch(["node", script], timeout=20) as node:
        node.wait_for("globalThis.parcels?.length == 50000")
        assert len(object_ids(node.snapshot(tmp_path / "a.heapsnapshot"), "Parcel")) == 50000
