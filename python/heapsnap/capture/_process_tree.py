"""The Node processes at and under one process."""

from __future__ import annotations

import contextlib
from pathlib import Path

import psutil

from heapsnap.capture._endpoint import Endpoint, parse_address
from heapsnap.capture._inspector import Inspectors, process_errors
from heapsnap.capture._limits import poll
from heapsnap.capture._node_command import NodeCommand
from heapsnap.capture._output import thread_name
from heapsnap.capture._process import is_alive, is_node
from heapsnap.capture._thread import Thread
from heapsnap.capture._websocket import WebSocketChannel
from heapsnap.errors import CaptureError

PRELOAD = Path(__file__).resolve().with_name("preload.cjs")
ADDRESSES_VARIABLE = "HEAPSNAP_ADDRESSES"
"""Names the folder in which preload.cjs leaves each process's address, under its pid."""

# One process that is blocked, as in spawnSync, must not keep the others waiting for long.
_GREETING_SECONDS = 10.0


def read_address(path: Path) -> tuple[int, Endpoint] | None:
    """The pid and the inspector in a file of preload.cjs, once that is written."""
    line = path.read_text() if path.exists() else ""
    if not line.endswith("\n"):
        return None
    pid, address = line.split()
    return int(pid), parse_address(address)


class ProcessTree:
    """`addresses` is the folder of preload.cjs, if heapsnap started the root with it."""

    def __init__(self, root: psutil.Process, timeout: float, addresses: Path | None = None) -> None:
        self.root = root
        self._timeout = timeout
        self._addresses = addresses
        self._inspectors = Inspectors(timeout)
        # Kept from the first sight, since a process can change its title or lose its parent.
        self._names: dict[psutil.Process, str] = {}

    def name(self, process: psutil.Process, *, is_main: bool = False) -> str:
        if process not in self._names:
            kind = "main" if is_main or process == self.root else "child"
            with process_errors(process.pid):
                self._names[process] = thread_name(
                    kind, process.pid, NodeCommand.of(process).script
                )
        return self._names[process]

    def family(self) -> list[psutil.Process]:
        """The root and all that it started, parents first, with those that have lost theirs."""
        family = [self.root]
        with contextlib.suppress(psutil.Error):
            family += self.root.children(recursive=True)
        for path in self._addresses.glob("[0-9]*") if self._addresses else ():
            with contextlib.suppress(psutil.Error):
                # The number alone could be another process's by now.
                if self._has_preload(process := psutil.Process(int(path.name))):
                    family.append(process)
        return [process for process in dict.fromkeys([*family, *self._names]) if is_alive(process)]

    def node_processes(self) -> dict[str, psutil.Process]:
        """Those of the family that run a Node program, by name."""
        found = {}
        for process in self.family():
            with contextlib.suppress(psutil.Error, OSError, CaptureError):
                # Between fork and exec, any child of Node looks like Node with one thread.
                if (
                    is_node(process)
                    and process.num_threads() > 1
                    and not NodeCommand.of(process).only_supervises
                ):
                    found[self.name(process)] = process
        return found

    def connect(self, process: psutil.Process, *, among_others: bool) -> Thread:
        endpoint = self._reported_address(process) or self._inspectors.open(
            process, among_others=among_others
        )
        name = self.name(process)
        channel = WebSocketChannel(endpoint, f"Node process {process.pid}", self._timeout)
        if among_others:
            channel.hang_up_at_exit()
            channel.timeout = min(self._timeout, _GREETING_SECONDS)
        thread = Thread(channel, name, lambda: process.pid)
        channel.timeout = self._timeout
        return thread

    def close(self) -> None:
        """Close the inspectors that `connect` had to open."""
        self._inspectors.close()

    def _has_preload(self, process: psutil.Process) -> bool:
        environment = process.environ()
        is_ours = environment.get(ADDRESSES_VARIABLE) == str(self._addresses)
        return is_ours and PRELOAD.name in environment.get("NODE_OPTIONS", "")

    def _reported_address(self, process: psutil.Process) -> Endpoint | None:
        """None for a process that was not given the preload, or could not report."""
        if self._addresses is None:
            return None
        path = self._addresses / str(process.pid)
        with process_errors(process.pid):
            if self._has_preload(process):
                seconds = min(self._timeout, _GREETING_SECONDS)
                poll(lambda: read_address(path) or not is_alive(process), seconds)
        address = read_address(path)
        return address[1] if address else None
