"""What the operating system says about a process."""

from __future__ import annotations

import contextlib
import signal
import sys
from pathlib import Path

import psutil

from heapsnap.capture._endpoint import Endpoint

# The symbol node::Start(int, char**), which Node's executable defines or takes from libnode.
_NODE_ENTRY_POINT = b"_ZN4node5StartEiPPc"
# Each executable is read once: a browser among the children has hundreds of megabytes.
_IS_NODE: dict[tuple[int, int, int], bool] = {}
_WILDCARD_TO_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def is_node(process: psutil.Process) -> bool:
    """Judged by the executable's content, since any program can be named `node`."""
    if sys.platform == "win32":
        return process.name().lower() == "node.exe"
    # The link in /proc still opens after an upgrade has replaced the file.
    path = Path(f"/proc/{process.pid}/exe" if sys.platform == "linux" else process.exe())
    file = path.stat()
    identity = (file.st_dev, file.st_ino, file.st_mtime_ns)
    if identity not in _IS_NODE:
        _IS_NODE[identity] = _has_entry_point(path)
    return _IS_NODE[identity]


def _has_entry_point(path: Path) -> bool:
    with path.open("rb") as executable:
        overlap = b""
        while block := executable.read(1 << 20):
            if _NODE_ENTRY_POINT in overlap + block:
                return True
            overlap = block[-len(_NODE_ENTRY_POINT) :]
    return False


def handles_sigusr1(process: psutil.Process) -> bool:
    """Whether the signal is safe to send. Only Linux tells; elsewhere Node's default is assumed."""
    if sys.platform != "linux":
        return hasattr(signal, "SIGUSR1")
    status = Path(f"/proc/{process.pid}/status").read_bytes()
    caught = int(status.rpartition(b"\nSigCgt:")[2].split()[0], 16)
    return bool(caught >> (signal.SIGUSR1 - 1) & 1)


def shares_our_network(process: psutil.Process) -> bool:
    if sys.platform != "linux":
        return True
    return Path(f"/proc/{process.pid}/ns/net").readlink() == Path("/proc/self/ns/net").readlink()


def listening_endpoints(process: psutil.Process) -> set[Endpoint]:
    return {
        Endpoint(_WILDCARD_TO_LOOPBACK.get(each.laddr.ip, each.laddr.ip), each.laddr.port)
        for each in process.net_connections("tcp")
        if each.status == psutil.CONN_LISTEN
    }


def free_memory(pid: int) -> int:
    """The bytes that the process can still get: the machine's, or less under a cgroup's limit."""
    free: int = psutil.virtual_memory().available
    with contextlib.suppress(OSError):
        group = Path(Path(f"/proc/{pid}/cgroup").read_text().partition("0::/")[2].strip())
        for each in (group, *group.parents):
            with contextlib.suppress(OSError, ValueError, KeyError):
                free = min(free, _free_in_cgroup("/sys/fs/cgroup" / each))
    return free


def _free_in_cgroup(folder: Path) -> int:
    """Raises ValueError if it has no limit. Cached files give way, so they count as free."""
    limit, used = (int((folder / name).read_text()) for name in ("memory.max", "memory.current"))
    figures = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
    return max(0, limit - used + int(figures["file"]))
