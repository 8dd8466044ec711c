"""Inspectors that misbehave, played by servers on loopback."""

import contextlib
import json
import socket
import threading
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from capture_support import file_names, serving
from heapsnap import capture
from heapsnap.capture._endpoint import list_targets, parse_address
from heapsnap.errors import CaptureError, UsageError


@contextlib.contextmanager
def inspector(take_snapshot, paths=None):
    """The port of an inspector that agrees to every call, and snapshots as it is told."""

    def handle(websocket):
        if paths is not None:
            paths.append(websocket.request.path)
        with contextlib.suppress(ConnectionClosed):
            for call in map(json.loads, websocket):
                if call["method"] == "HeapProfiler.takeHeapSnapshot":
                    take_snapshot(websocket)
                websocket.send(json.dumps({"id": call["id"], "result": {}}))

    with serve(handle, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server.socket.getsockname()[1]


def send_chunk(websocket, chunk):
    event = {"method": "HeapProfiler.addHeapSnapshotChunk", "params": {"chunk": chunk}}
    websocket.send(json.dumps(event))


def dies_halfway(websocket):
    send_chunk(websocket, '{"nodes":[')
    websocket.close()


def hangs_halfway(websocket):
    send_chunk(websocket, '{"nodes":[')
    websocket.recv()


def crawls(websocket):
    for done in range(1000):
        progress = {"done": done, "total": 10**6}
        event = {"method": "HeapProfiler.reportHeapSnapshotProgress", "params": progress}
        websocket.send(json.dumps(event))
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("take_snapshot", "message"),
    [
        (dies_halfway, "lost the connection"),
        (hangs_halfway, "did not answer"),
        (crawls, "did not answer"),
        (lambda websocket: send_chunk(websocket, '{"nodes":['), "incomplete snapshot"),
        (lambda websocket: websocket.send("hello"), "does not speak"),
    ],
)
def test_a_failed_snapshot_leaves_the_old_file_alone(take_snapshot, message, tmp_path):
    path = tmp_path / "a.heapsnapshot"
    path.write_text("old")
    with (
        inspector(take_snapshot) as port,
        capture.connect(f"ws://127.0.0.1:{port}/id", timeout=1) as target,
        pytest.raises(CaptureError, match=message),
    ):
        target.snapshot(path)
    assert file_names(tmp_path) == [path.name]
    assert path.read_text() == "old"


def test_a_slow_snapshot_that_advances_is_not_a_hang(tmp_path):
    def slowly(websocket):
        for chunk in '{"a":1}':
            time.sleep(0.2)
            send_chunk(websocket, chunk)

    with (
        inspector(slowly) as port,
        capture.connect(f"ws://127.0.0.1:{port}/id", timeout=1) as target,
    ):
        path = target.snapshot(tmp_path / "a")
    assert path.read_text() == '{"a":1}'
    assert capture.read_record(path).memory is None


def test_the_query_of_a_url_is_kept():
    path, paths = "/inspector/debug?device=1&page=1", []
    with inspector(None, paths) as port:
        capture.connect(f"ws://127.0.0.1:{port}{path}").close()
    assert paths == [path]

    listing = json.dumps([{"type": "node", "webSocketDebuggerUrl": f"ws://localhost:1{path}"}])
    with serving(listing) as port:
        assert list_targets(parse_address(str(port)), 5)[0].endpoint.path == path


def test_neither_a_target_list_nor_a_proxy_setting_leads_elsewhere(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        elsewhere.setblocking(False)
        address = f"127.0.0.1:{elsewhere.getsockname()[1]}"
        for variable in ("http_proxy", "https_proxy", "ws_proxy"):
            monkeypatch.setenv(variable, f"http://{address}")
        monkeypatch.setenv("no_proxy", "")
        listing = json.dumps([{"type": "node", "webSocketDebuggerUrl": f"ws://{address}/id"}])
        with serving(listing) as port, pytest.raises(CaptureError, match="cannot connect"):
            capture.connect(port, timeout=2)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


@pytest.mark.parametrize("body", ["<html>", "7", '["text"]'])
def test_a_server_that_is_no_inspector(body):
    with serving(body) as port, pytest.raises(CaptureError, match="not a Node or Chromium"):
        capture.connect(port)


def test_a_port_that_refuses_or_says_nothing():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        with pytest.raises(CaptureError, match="refused"):
            capture.connect(listener.getsockname()[1])
        listener.listen()
        with pytest.raises(CaptureError, match="timed out"):
            capture.connect(listener.getsockname()[1], timeout=0.2)


@pytest.mark.parametrize("address", ["", "localhost", "70000", "ftp://localhost:1", "[::1"])
def test_text_that_is_no_address(address):
    with pytest.raises(UsageError, match="not an inspector address"):
        capture.connect(address)
