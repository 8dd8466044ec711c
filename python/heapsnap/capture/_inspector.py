"""Finding or opening the inspectors of running Node processes, and leaving them as they were."""

from __future__ import annotations

import contextlib
import signal
import socket
from collections.abc import Iterable, Iterator

import psutil

from heapsnap.capture._endpoint import Endpoint, list_targets
from heapsnap.capture._limits import poll
from heapsnap.capture._node_command import NodeCommand
from heapsnap.capture._process import (
    handles_sigusr1,
    is_node,
    listening_endpoints,
    shares_our_network,
)
from heapsnap.capture._websocket import WebSocketChannel
from heapsnap.errors import CaptureError

_OPEN_SECONDS = 10.0
_PROBE_SECONDS = 2.0

# Neither waits for the event loop, which a busy process never reaches.
_CLOSE = "require('inspector').close()"
_MOVE = """{
  const inspector = require('inspector'), port = process.debugPort;
  inspector.close();
  inspector.open(0, '127.0.0.1');
  process.debugPort = port;
}"""


@contextlib.contextmanager
def process_errors(pid: int) -> Iterator[None]:
    try:
        yield
    except (psutil.NoSuchProcess, FileNotFoundError, ProcessLookupError) as error:
        raise CaptureError(f"no program is running as process {pid}") from error
    except (psutil.AccessDenied, PermissionError) as error:
        raise CaptureError(f"not permitted to inspect process {pid}; run as its user") from error


class Inspectors:
    """Opens inspectors by SIGUSR1, and closes all that were opened by it."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._signalled: dict[psutil.Process, _Signalled] = {}

    def open(self, process: psutil.Process, *, among_others: bool) -> Endpoint:
        """Every process would open the same port, so one `among_others` moves to a free one."""
        with process_errors(process.pid):
            _check_reachable(process)
            command = NodeCommand.of(process)
            address = Endpoint(*command.inspector_address)
            if process not in self._signalled:
                # The program's own servers get no request, unless the inspector's port is left
                # to chance and nothing else tells it from them.
                could_be_any = address.port == 0 and command.opens_inspector
                ports = listening_endpoints(process)
                found = _first_inspector(
                    each for each in ports if could_be_any or each.port == address.port
                )
                if found:
                    return found
            if obstacle := self._obstacle(process, command, address):
                raise CaptureError(f"process {process.pid} cannot be inspected: {obstacle}")
            if process not in self._signalled:
                self._note_signal(process)
            signalled = self._signalled[process]
            endpoint = self._signal(signalled, address, among_others=among_others)
            return signalled.move(endpoint) if among_others else endpoint

    def close(self) -> None:
        while self._signalled:
            with contextlib.suppress(CaptureError, psutil.Error):
                self._signalled.popitem()[1].close()

    def _obstacle(
        self, process: psutil.Process, command: NodeCommand, address: Endpoint
    ) -> str | None:
        """Why the signal would be useless or harmful."""
        if command.why_no_inspector:
            return command.why_no_inspector
        if command.only_supervises:
            return "it only runs other Node processes, which --children takes"
        if not address.is_loopback:
            return f"its inspector would listen on {address}, beyond loopback; open it yourself"
        # It may be only starting.
        if not poll(lambda: handles_sigusr1(process), min(self._timeout, _PROBE_SECONDS)):
            return "it does not handle SIGUSR1; start it with --inspect"
        return None

    def _note_signal(self, process: psutil.Process) -> None:
        self._signalled[process] = _Signalled(process, self._timeout)
        # A cluster's primary passes the signal on to its workers.
        for child in process.children():
            with contextlib.suppress(psutil.Error):
                if "NODE_UNIQUE_ID" in child.environ() and child not in self._signalled:
                    worker = _Signalled(child, self._timeout)
                    if worker.was_closed:
                        self._signalled[child] = worker

    def _signal(self, signalled: _Signalled, address: Endpoint, *, among_others: bool) -> Endpoint:
        def attempt() -> Endpoint | None:
            if found := signalled.find():
                return found
            if not _is_free(address):
                signalled.is_opening = False
                if among_others:
                    self._move_others(signalled)
            elif not signalled.is_opening:
                signalled.is_opening = True
                signalled.process.send_signal(signal.SIGUSR1)
            return None

        if found := poll(attempt, min(self._timeout, _OPEN_SECONDS)):
            return found
        cause = (
            "it is blocked in a system call, has its own use for SIGUSR1, "
            "or already has one on another port"
            if signalled.is_opening
            else f"port {address.port} is taken; start it with --inspect-port=0"
        )
        raise CaptureError(f"process {signalled.process.pid} did not open its inspector: {cause}")

    def _move_others(self, signalled: _Signalled) -> None:
        for other in self._signalled.values():
            with contextlib.suppress(CaptureError, psutil.Error):
                if other is not signalled and (endpoint := other.find()):
                    other.move(endpoint)


class _Signalled:
    """A process that is about to get SIGUSR1, from heapsnap or from its parent."""

    def __init__(self, process: psutil.Process, timeout: float) -> None:
        self.process = process
        self.is_opening = False
        self._timeout = timeout
        self._own_ports = listening_endpoints(process)
        self._opened: Endpoint | None = None
        command = NodeCommand.of(process)
        self._port = command.inspector_address[1]
        self.was_closed = not command.opens_inspector and all(
            each.port != self._port for each in self._own_ports
        )

    def find(self) -> Endpoint | None:
        """Its inspector, if that has opened."""
        if self._opened is None:
            new = listening_endpoints(self.process) - self._own_ports
            if not self.is_opening and self._port != 0:
                new = {each for each in new if each.port == self._port}
            self._opened = _first_inspector(new)
            if self._opened is None:
                self._own_ports |= new
        return self._opened

    def move(self, endpoint: Endpoint) -> Endpoint:
        """Free the port that other processes will want."""
        if endpoint.port != self._port:
            return endpoint
        self._own_ports.add(Endpoint(endpoint.host, endpoint.port))
        self._run_last(endpoint, _MOVE)
        self._opened, self.is_opening = None, True
        if moved := poll(self.find, min(self._timeout, _OPEN_SECONDS)):
            return moved
        raise CaptureError(f"process {self.process.pid} did not open its inspector again")

    def close(self) -> None:
        opened = poll(self.find, min(self._timeout, _PROBE_SECONDS) if self.is_opening else 0)
        if opened and Endpoint(opened.host, opened.port) in listening_endpoints(self.process):
            self._run_last(opened, _CLOSE)

    def _run_last(self, endpoint: Endpoint, script: str) -> None:
        """Run a script that ends the connection, and so has no reply.

        A process that is still busy with an abandoned snapshot runs it after we have gone.
        """
        channel = WebSocketChannel(endpoint, str(endpoint), min(self._timeout, _PROBE_SECONDS))
        with contextlib.closing(channel), contextlib.suppress(CaptureError):
            channel.call("Runtime.evaluate", expression=script, includeCommandLineAPI=True)


def _check_reachable(process: psutil.Process) -> None:
    if not is_node(process):
        raise CaptureError(
            f"process {process.pid} ({process.name()}) is not Node; it was left alone. "
            "--children follows it to its Node processes"
        )
    if not shares_our_network(process):
        raise CaptureError(
            f"process {process.pid} is in another network namespace; "
            "capture from inside its container"
        )
    if process.status() == psutil.STATUS_STOPPED:
        raise CaptureError(f"process {process.pid} is stopped; continue it first")


def _is_free(address: Endpoint) -> bool:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    with socket.socket(family) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address.host, address.port))
        except (OSError, OverflowError):
            return False
    return True


def _first_inspector(listeners: Iterable[Endpoint]) -> Endpoint | None:
    for listener in listeners:
        with contextlib.suppress(CaptureError):
            for target in list_targets(listener, _PROBE_SECONDS):
                if target.type == "node":
                    return target.endpoint
    return None
