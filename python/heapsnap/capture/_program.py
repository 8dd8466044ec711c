"""The threads of one program: which there are now, and which of them are captured."""

from __future__ import annotations

import contextlib
import functools
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from heapsnap.capture._limits import poll
from heapsnap.capture._output import thread_name
from heapsnap.capture._process import is_alive
from heapsnap.capture._process_tree import ProcessTree
from heapsnap.capture._record import LeftOut
from heapsnap.capture._thread import Thread, warn
from heapsnap.capture._workers import Worker
from heapsnap.errors import CaptureError

_NAMED_IN_WARNING = 5


class _Running(NamedTuple):
    kind: str
    name: str
    connect: Callable[[], Thread]


class Program:
    """Starts from the thread `first`, or else from whichever Node processes `tree` has."""

    def __init__(
        self,
        first: Thread | None,
        tree: ProcessTree | None,
        *,
        workers: bool,
        children: bool,
        after_close: Callable[[], object] | None = None,
    ) -> None:
        self.has_many = workers or children
        """Whether more than the first thread was asked for."""
        self.follows_processes = children and tree is not None
        self._tree = tree
        self.wanted = {"worker": workers, "child": children, "frame": children}
        self._threads = {first.name: first} if first else {}
        self._main = first
        self._failures: dict[str, str] = {}
        self._warned_of: set[str] = set()
        self._cleanup = contextlib.ExitStack()
        if after_close:
            self._cleanup.callback(after_close)
        if tree:
            self._cleanup.callback(tree.close)
        if first:
            self._cleanup.callback(first.close)

    def close(self) -> None:
        self._cleanup.close()

    @property
    def main(self) -> Thread:
        """The thread that stands for the program. Among processes, another follows if it ends."""
        if self.follows_processes and not (self._main and self._main.channel.is_open):
            self._main = next(iter(self.threads()), self._main)
        if self._main is None:
            raise CaptureError("; ".join(self._failures.values()) or self._nothing_found())
        return self._main

    def only(self, thread: Thread) -> Program:
        """One of the threads as a program of its own, which closes with this one."""
        return _OneThread(thread) if self.has_many else self

    def failure_of(self, thread: Thread) -> str | None:
        return self._failures.get(thread.name)

    def choose_main(self, thread: Thread) -> None:
        """Let the process or page of `thread` stand for the program."""
        while thread.parent:
            thread = thread.parent
        self._main = thread

    def await_first(self, seconds: float) -> None:
        """Wait for a Node process to appear. Raises, and closes, if none can be captured."""
        try:
            poll(lambda: self.threads() or not self._root_is_alive(), seconds)
            self.choose_main(self.main)
        except BaseException:
            self.close()
            raise

    def threads(self) -> list[Thread]:
        """Those that are captured and alive, after connecting to any that are new."""
        if not self.has_many:
            return [self.main]
        for kind, name, connect in self._running():
            if self.wanted[kind] and name not in self._threads and name not in self._failures:
                try:
                    self._threads[name] = thread = connect()
                    self._cleanup.callback(thread.close)
                except CaptureError as error:
                    self._failures[name] = str(error)
        return [thread for thread in self._threads.values() if thread.channel.is_open]

    def left_out(self, captured: Iterable[Thread], why_not: str) -> tuple[LeftOut, ...]:
        """The threads that run now, other than those being captured. Warns of each, once.

        `why_not` is the reason for one that was asked for, and has not failed.
        """
        names = {thread.name for thread in captured} - set(self._failures)
        found = []
        for kind, name, _ in self._running():
            if name not in names:
                flag = "--workers" if kind == "worker" else "--children"
                reason = why_not if self.wanted[kind] else f"needs {flag}"
                found.append(LeftOut(kind, name, self._failures.get(name, reason)))
        if new := [each for each in found if each.name not in self._warned_of]:
            self._warned_of.update(each.name for each in new)
            more = f" and {len(new) - _NAMED_IN_WARNING} more" if new[_NAMED_IN_WARNING:] else ""
            warn(f"not captured: {', '.join(map(str, new[:_NAMED_IN_WARNING]))}{more}")
        return tuple(found)

    @contextlib.contextmanager
    def surviving(self, thread: Thread) -> Iterator[None]:
        """Among many threads, one that dies or hangs in the block is dropped."""
        try:
            yield
        except CaptureError as error:
            if not self.has_many:
                raise
            self._failures.setdefault(thread.name, str(error))
            thread.close()

    def wait(self, seconds: float) -> None:
        """Let the program run. Raises as soon as it has ended."""
        end = time.monotonic() + seconds
        while self.follows_processes:
            if not (self.main.channel.is_open or self._root_is_alive()):
                raise CaptureError("the program ended before the capture was done")
            if poll(lambda: time.monotonic() >= end, min(end - time.monotonic(), 0.5)):
                return
        self.main.resume()
        self.main.channel.wait(seconds)

    def _root_is_alive(self) -> bool:
        return self._tree is not None and is_alive(self._tree.root)

    def _nothing_found(self) -> str:
        root = self._tree.root.pid if self._tree else "?"
        return f"no Node process was found at or under process {root}"

    def _running(self) -> Iterator[_Running]:
        """Lazy, so that it goes on into the threads that the caller connects to meanwhile."""
        if tree := self._tree:
            for name, process in tree.node_processes().items():
                connect = functools.partial(tree.connect, process, among_others=True)
                yield _Running("child", name, connect)
        visited: set[str] = set()
        while parents := [each for name, each in self._threads.items() if name not in visited]:
            for parent in parents:
                visited.add(parent.name)
                yield from _workers_of(parent)


class _OneThread(Program):
    def __init__(self, thread: Thread) -> None:
        super().__init__(thread, None, workers=False, children=False)

    def close(self) -> None:
        pass

    def left_out(self, captured: Iterable[Thread], why_not: str) -> tuple[LeftOut, ...]:
        return ()


def _workers_of(parent: Thread) -> Iterator[_Running]:
    if not (parent.workers and parent.channel.is_open):
        return
    if not (parent.is_node or parent.parent):
        parent.workers.find_shared()
    # A worker's number continues its parent's: worker-4250.1 belongs to child-4250.
    prefix = "".join(f"{number}." for number in parent.name.split("-")[1:2])
    for worker in parent.workers.running():
        name = thread_name(worker.kind, f"{prefix}{worker.number}", worker.script)
        yield _Running(worker.kind, name, functools.partial(_connect, parent, worker, name))


def _connect(parent: Thread, worker: Worker, name: str) -> Thread:
    worker.channel.timeout = parent.channel.timeout
    find_pid = parent.find_pid if worker.in_same_process else lambda: None
    return Thread(worker.channel, name, find_pid, parent=parent)
