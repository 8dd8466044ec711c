"""Reaching Node processes that are already running."""

import _thread
import errno
import functools
import shutil
import signal
import socket
import sys

import pytest

from capture_support import (
    PARCELS,
    eventually,
    file_names,
    listening_ports,
    needs_node,
    object_ids,
    running,
    running_node,
)
from heapsnap import capture
from heapsnap.errors import CaptureError, HeapsnapWarning, UsageError

COUNTING_SERVER = f"""{PARCELS}
globalThis.visits = 0;
require('net').createServer((socket) => {{ visits++; socket.end(); }}).listen(0, '127.0.0.1');
"""


@needs_node
def test_attaching_opens_the_inspector_and_closes_it_again(tmp_path):
    with running_node("--inspect-port=0", script=COUNTING_SERVER) as process:
        own_ports = listening_ports(process.pid)
        for total in (3, 6):
            with capture.attach(process.pid, timeout=30) as node:
                node.evaluate("addParcels(3)")
                assert len(object_ids(node.snapshot(tmp_path / "a"), "Parcel")) == total
                assert node.evaluate("visits") == 0
            assert eventually(lambda: listening_ports(process.pid) == own_ports)
        assert process.poll() is None


@needs_node
def test_an_open_inspector_is_found_by_pid_or_address_and_stays_open():
    with running_node("--inspect=127.0.0.1:0") as process:
        (port,) = listening_ports(process.pid)
        with capture.attach(process.pid) as node:
            url = node.evaluate("require('inspector').url()")
        for address in (port, f"localhost:{port}", f"http://127.0.0.1:{port}/", url):
            with capture.connect(address) as node:
                assert node.pid == process.pid


@needs_node
def test_whoever_else_has_the_inspectors_port_is_not_contacted():
    with socket.create_server(("127.0.0.1", 0)) as other:
        other.setblocking(False)
        with (
            running_node(f"--inspect-port={other.getsockname()[1]}") as process,
            pytest.raises(CaptureError, match="is taken"),
        ):
            capture.attach(process.pid, timeout=0.5)
        with pytest.raises(BlockingIOError):
            other.accept()


@needs_node
def test_an_inspector_is_not_opened_beyond_loopback():
    with running_node("--inspect-port=0.0.0.0:0") as process:
        with pytest.raises(CaptureError, match="beyond loopback"):
            capture.attach(process.pid)
        assert listening_ports(process.pid) == set()


@needs_node
def test_a_client_that_disconnects_is_noticed(tmp_path):
    with running_node("--inspect=127.0.0.1:0") as process, capture.attach(process.pid) as node:
        node.evaluate("addParcels(3)")
        paths = node.series(tmp_path, 2)
        capture.attach(process.pid).close()
        node.wait(0.3)
        with pytest.warns(HeapsnapWarning, match="renumbered"):
            paths.append(node.snapshot(tmp_path / "3.heapsnapshot"))
    assert [capture.read_record(path).renumbered for path in paths] == [False, False, True]


@needs_node
@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "Disk full")])
def test_a_failure_halfway_leaves_no_file_and_the_process_as_found(failure, tmp_path):
    def fail(progress):
        if not progress.finished:
            if isinstance(failure, OSError):
                raise failure
            interrupt_once()

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    interrupt_once = functools.cache(_thread.interrupt_main)
    script = f"{PARCELS} process.on('SIGUSR2', () => console.log('alive'))"
    with running_node("--inspect-port=0", script=script) as process:
        with pytest.raises(type(failure)), capture.attach(process.pid) as node:
            node.snapshot(tmp_path / "a.heapsnapshot", progress=fail)
        assert file_names(tmp_path) == []
        assert eventually(lambda: not listening_ports(process.pid))
        process.send_signal(signal.SIGUSR2)
        assert process.stdout.readline() == b"alive\n"


def test_a_program_that_is_only_named_node_is_not_signalled(tmp_path):
    impostor = shutil.copy(shutil.which("sh"), tmp_path / "node")
    with running(impostor, "-c", "echo ready; kill -STOP $$") as process:
        with pytest.raises(CaptureError, match="is not Node"):
            capture.attach(process.pid)
        assert process.poll() is None


def test_another_program_is_not_signalled():
    script = "import time; print(flush=True); time.sleep(60)"
    with running(sys.executable, "-c", script) as process:
        with pytest.raises(CaptureError, match="is not Node"):
            capture.attach(process.pid)
        assert process.poll() is None


def test_a_pid_that_has_gone():
    with running(sys.executable, "-c", "print()") as process:
        process.wait()
        with pytest.raises(CaptureError, match="no program is running"):
            capture.attach(process.pid)


@pytest.mark.parametrize("pid", [0, -1, 2**40])
def test_numbers_that_are_no_pid(pid):
    with pytest.raises(UsageError, match="pid must be"):
        capture.attach(pid)
