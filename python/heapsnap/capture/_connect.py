"""Connecting to an inspector that is already listening."""

from __future__ import annotations

import contextlib

import psutil

from heapsnap.capture._channel import Channel
from heapsnap.capture._endpoint import Endpoint, choose_target, list_targets, parse_address
from heapsnap.capture._limits import DEFAULT_TIMEOUT, check_seconds
from heapsnap.capture._process import listening_endpoints
from heapsnap.capture._process_tree import ProcessTree
from heapsnap.capture._program import Program
from heapsnap.capture._renderer import RendererFinder
from heapsnap.capture._target import Target
from heapsnap.capture._thread import Thread
from heapsnap.capture._websocket import WebSocketChannel
from heapsnap.errors import UsageError


def connect(
    address: str | int,
    *,
    page: str | None = None,
    workers: bool = False,
    children: bool = False,
    timeout: float = DEFAULT_TIMEOUT,
) -> Target:
    """Connect to Node's `--inspect` or Chromium's `--remote-debugging-port`.

    `address` is PORT, HOST:PORT or a ws:// URL. Where there are several pages, `page` is the id of
    one, or a part of its URL or title. `workers` adds its worker threads. `children` adds the Node
    processes under one on this machine, or a page's frames in other processes.
    """
    check_seconds("timeout", timeout)
    endpoint = parse_address(str(address))
    if not endpoint.path:
        endpoint = choose_target(list_targets(endpoint, timeout), page).endpoint
    elif page is not None:
        raise UsageError(f"{address} already names one target; give only its port to choose a page")

    channel = WebSocketChannel(endpoint, f"the target at {endpoint}", timeout)
    try:
        thread, tree = _first_thread(channel, endpoint, children=children)
    except BaseException:
        channel.close()
        raise
    return Target._of(Program(thread, tree, workers=workers, children=children))


def _first_thread(
    channel: WebSocketChannel, endpoint: Endpoint, *, children: bool
) -> tuple[Thread, ProcessTree | None]:
    is_page = endpoint.path.startswith("/devtools/")
    if is_page and endpoint.is_loopback:
        return Thread(channel, "main", RendererFinder(channel)), None
    if endpoint.is_loopback and (process := _local_node(channel, endpoint)):
        tree = ProcessTree(process, channel.timeout)
        if children:
            channel.hang_up_at_exit()
        return Thread(channel, tree.name(process), lambda: process.pid), tree
    if children and not is_page:
        raise UsageError(f"{channel.name} is not a process here, so its children cannot be found")
    return Thread(channel, "main", lambda: None), None


def _local_node(channel: Channel, endpoint: Endpoint) -> psutil.Process | None:
    reply = channel.try_call("Runtime.evaluate", expression="globalThis.process?.pid") or {}
    pid = reply.get("result", {}).get("value")
    # Through a tunnel or into a container, the same number here is some other process.
    with contextlib.suppress(psutil.Error):
        if isinstance(pid, int) and pid > 0:
            process = psutil.Process(pid)
            if endpoint.port in {listener.port for listener in listening_endpoints(process)}:
                return process
    return None
