"""Starting a command with Node's inspector open."""

from __future__ import annotations

import contextlib
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import psutil

from heapsnap.capture._inspector import process_errors
from heapsnap.capture._limits import DEFAULT_TIMEOUT, check_seconds, poll
from heapsnap.capture._node_command import NodeCommand
from heapsnap.capture._process import is_alive
from heapsnap.capture._process_tree import ADDRESSES_VARIABLE, PRELOAD, ProcessTree, read_address
from heapsnap.capture._program import Program
from heapsnap.capture._target import Target
from heapsnap.capture._thread import Thread
from heapsnap.capture._websocket import WebSocketChannel
from heapsnap.errors import CaptureError, UsageError

_NODE_NAME = re.compile(r"node(js)?[-_.\dv]*(\.exe)?", re.IGNORECASE)
_GRACE_SECONDS = 2.0


def launch(
    command: Sequence[str | os.PathLike[str]],
    *,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
    stdout: int | IO[Any] | None = None,
    stderr: int | IO[Any] | None = None,
    paused: bool = False,
    workers: bool = False,
    children: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
) -> Target:
    """Start a command such as `["node", "server.js"]`. Closing the target ends it.

    `cwd`, `env`, `stdout` and `stderr` are as for `subprocess.Popen`. If `paused`, the program
    starts with the target's first use, so that a recording sees its first allocation.
    `workers` adds its worker threads. `children` adds the Node processes that it starts, and
    allows any command, such as `["npm", "start"]`.
    """
    check_seconds("timeout", timeout)
    if isinstance(command, str) or not command:
        raise UsageError("the command must be a list of words, such as ['node', 'server.js']")
    if paused and children:
        raise UsageError("only a single Node process can be started paused")
    words = [os.fspath(word) for word in command]
    environment = dict(os.environ if env is None else env)

    with contextlib.ExitStack() as cleanup:
        addresses = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="heapsnap-")))
        words, environment = _with_preload(words, environment, addresses, children=children)
        try:
            child = subprocess.Popen(words, cwd=cwd, env=environment, stdout=stdout, stderr=stderr)
        except (OSError, ValueError) as error:
            raise CaptureError(f"cannot start {words[0]}: {error}") from error
        tree = ProcessTree(psutil.Process(child.pid), timeout, addresses)
        first: Thread | None = None
        cleanup.callback(
            lambda: _end(child, tree.family(), exiting=bool(first and first.channel.program_ended))
        )
        if not children:
            first = _await_first(child, tree, addresses / "first", timeout)
            cleanup.callback(first.close)
            if not paused:
                first.resume()
        program = Program(
            first, tree, workers=workers, children=children, after_close=cleanup.pop_all().close
        )
    program.await_first(timeout if children else 0)
    return Target._of(program)


def _with_preload(
    words: list[str], environment: dict[str, str], addresses: Path, *, children: bool
) -> tuple[list[str], dict[str, str]]:
    executable, *arguments = words
    if _NODE_NAME.fullmatch(Path(executable).name):
        arguments = _inspectable(arguments, environment, addresses)
    elif not children:
        raise UsageError(
            f"the command must start with node, not {executable!r}; "
            "--children follows any command to its Node processes"
        )
    if not children:
        added = {"HEAPSNAP_FIRST_ADDRESS": str(addresses)}
        return [executable, f"--require={PRELOAD}", *arguments], environment | added
    preload = f"--require={json.dumps(str(PRELOAD), ensure_ascii=False)}"
    options = f"{preload} {environment.get('NODE_OPTIONS', '')}".strip()
    added = {"NODE_OPTIONS": options, ADDRESSES_VARIABLE: str(addresses)}
    return [executable, *arguments], environment | added


def _inspectable(arguments: list[str], environment: dict[str, str], addresses: Path) -> list[str]:
    """Node's arguments, changed so that it gets as far as the preload, and that can report."""
    node = NodeCommand.parse(arguments, environment)
    if node.why_no_inspector:
        raise CaptureError(f"node cannot be inspected: {node.why_no_inspector}")
    # heapsnap is the debugger that these would wait for.
    own = arguments.index(node.script) if node.script else len(arguments)
    options = [re.sub(r"^--inspect-(brk|wait)\b", "--inspect", word) for word in arguments[:own]]
    if node.has_permission_model:
        options[:0] = [f"--allow-fs-read={PRELOAD}", f"--allow-fs-write={addresses}"]
    return [*options, *arguments[own:]]


def _await_first(
    child: subprocess.Popen[bytes], tree: ProcessTree, address_file: Path, timeout: float
) -> Thread:
    """It is not the child itself if that is a test runner or a version manager's shim."""
    poll(lambda: read_address(address_file) or child.poll() is not None, timeout)
    if address := read_address(address_file):
        pid, endpoint = address
        with process_errors(pid):
            name = tree.name(psutil.Process(pid), is_main=True)
        channel = WebSocketChannel(endpoint, f"Node process {pid}", timeout)
        return Thread(channel, name, lambda: pid, paused=True)
    if child.returncode is not None:
        raise CaptureError(f"node exited with status {child.returncode} before running anything")
    raise CaptureError(
        f"node did not start its program within {timeout:g} s; "
        "leave --inspect-brk and --inspect-wait out of NODE_OPTIONS"
    )


def _end(
    child: subprocess.Popen[bytes], family: Iterable[psutil.Process], *, exiting: bool
) -> None:
    """End the child and the rest of its family: politely, then by force."""
    others = [process for process in family if process.pid != child.pid]
    for process in others:
        with contextlib.suppress(psutil.Error):
            process.terminate()
    # Node may print an uncaught exception only now that we have disconnected.
    if not exiting:
        child.terminate()
    try:
        poll(lambda: child.poll() is not None and not any(map(is_alive, others)), _GRACE_SECONDS)
    finally:
        for process in others:
            with contextlib.suppress(psutil.Error):
                process.kill()
        child.kill()
        child.wait()
