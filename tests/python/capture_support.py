"""Programs to capture from, and a plain-JSON reading of what was captured."""

import contextlib
import gzip
import http.server
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
import time

import psutil
import pytest

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not on PATH")

PARCELS = """
class Parcel { constructor(weight) { this.weight = weight; } }
globalThis.parcels = [];
globalThis.addParcels = function addParcels(count) {
  for (let at = 0; at < count; at++) parcels.push(new Parcel(at + 987654));
  return parcels.length;
};
setInterval(() => {}, 1000);
"""


def read_json(path):
    data = path.read_bytes()
    return json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)


def object_ids(path, name):
    heap = read_json(path)
    meta, nodes = heap["snapshot"]["meta"], heap["nodes"]
    fields = meta["node_fields"]
    columns = (nodes[fields.index(field) :: len(fields)] for field in ("type", "name", "id"))
    return {
        node_id
        for type_index, name_index, node_id in zip(*columns, strict=True)
        if meta["node_types"][0][type_index] == "object" and heap["strings"][name_index] == name
    }


def file_names(directory):
    return sorted(path.name for path in directory.iterdir())


def parcels_by_thread(directory):
    """For each thread's folder, without the numbers in its name, the parcels in each snapshot."""
    return sorted(
        (
            re.sub(r"-[\d.]+(?=-|$)", "", folder.name, count=1),
            [len(object_ids(path, "Parcel")) for path in sorted(folder.glob("*.heapsnapshot"))],
        )
        for folder in directory.iterdir()
    )


def listening_ports(pid):
    connections = psutil.Process(pid).net_connections("tcp")
    return {each.laddr.port for each in connections if each.status == psutil.CONN_LISTEN}


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def running(*command):
    """A process that has printed its first line. It ends with all that it started."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
    ) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def running_node(*options, script=PARCELS):
    return running("node", *options, "-e", f"{script}; setImmediate(console.log, 'ready')")


@contextlib.contextmanager
def serving(body, files=None):
    """The port of a loopback server that answers with `files` by path, or else with `body`."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header(
                "Content-Type", "text/javascript" if ".js" in self.path else "text/html"
            )
            self.end_headers()
            self.wfile.write((files or {}).get(self.path, body).encode())

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
