"""The workers and frames that a thread's inspector reports, and channels that pass through it."""

from __future__ import annotations

import dataclasses
import itertools
import re
from typing import NamedTuple

from heapsnap.capture._channel import Channel, Json, MessageChannel
from heapsnap.errors import CaptureError


class _Dialect(NamedTuple):
    attached: str
    detached: str
    received: str
    send: str


_NODE = _Dialect(
    "NodeWorker.attachedToWorker",
    "NodeWorker.detachedFromWorker",
    "NodeWorker.receivedMessageFromWorker",
    "NodeWorker.sendMessageToWorker",
)
# Chromium's sessions are nested rather than flat, since Playwright passes on no flat ones.
_CHROMIUM = _Dialect(
    "Target.attachedToTarget",
    "Target.detachedFromTarget",
    "Target.receivedMessageFromTarget",
    "Target.sendMessageToTarget",
)
_NODE_TITLE = re.compile(r"\[worker (\d+)\] ?(?:WorkerThread$)?(.*)", re.DOTALL)
_CHROMIUM_TYPES = ("worker", "shared_worker", "service_worker", "iframe")


@dataclasses.dataclass(frozen=True)
class Worker:
    kind: str
    """Either "worker" or "frame"."""
    number: int
    script: str
    """The name that the program gave it, or else its URL."""
    in_same_process: bool
    channel: MessageChannel


class Workers:
    """Keeps track of those that are running. None is held up as it starts or ends."""

    def __init__(self, parent: Channel, *, is_node: bool) -> None:
        self._parent = parent
        self._dialect = dialect = _NODE if is_node else _CHROMIUM
        self._numbers = itertools.count(1)
        self._running: dict[str, Worker] = {}
        self._shared: set[str] = set()
        parent.listen(dialect.attached, self._on_attached)
        parent.listen(dialect.detached, self._on_detached)
        parent.listen(dialect.received, self._on_received)
        if is_node:
            parent.try_call("NodeWorker.enable", waitForDebuggerOnStart=False)
        else:
            parent.try_call(
                "Target.setAutoAttach",
                autoAttach=True,
                waitForDebuggerOnStart=False,
                flatten=False,
                filter=[{"type": name} for name in _CHROMIUM_TYPES],
            )

    def running(self) -> list[Worker]:
        return list(self._running.values())

    def find_shared(self) -> None:
        """Add the shared workers of a page's origin, which Chromium does not report to it."""
        page = self._parent.try_call("Target.getTargetInfo") or {}
        listing = self._parent.try_call("Target.getTargets", filter=[{"type": "shared_worker"}])
        for each in listing.get("targetInfos", ()) if listing else ():
            if (
                _origin(each) == _origin(page["targetInfo"])
                and each["targetId"] not in self._shared
            ):
                self._shared.add(each["targetId"])
                self._parent.try_call("Target.attachToTarget", targetId=each["targetId"])

    def _on_attached(self, event: Json) -> None:
        info = event.get("workerInfo") or event["targetInfo"]
        number, script = next(self._numbers), info["url"].removeprefix("blob:")
        if title := _NODE_TITLE.fullmatch(info["title"]):
            number, script = int(title[1]), title[2] or script
        kind = "frame" if info["type"] == "iframe" else "worker"
        name = f"{kind} {number} of {self._parent.name}"
        channel = _NestedChannel(self._parent, self._dialect.send, event["sessionId"], name)
        worker = Worker(kind, number, script, info["type"] == "worker", channel)
        self._running[event["sessionId"]] = worker

    def _on_detached(self, event: Json) -> None:
        if worker := self._running.pop(event["sessionId"], None):
            worker.channel.fail(CaptureError(f"{worker.channel.name} ended"))

    def _on_received(self, event: Json) -> None:
        if worker := self._running.get(event["sessionId"]):
            worker.channel.receive(event["message"])


def _origin(info: Json) -> tuple[object, ...]:
    return info.get("browserContextId"), *info["url"].removeprefix("blob:").split("/")[:3]


class _NestedChannel(MessageChannel):
    def __init__(self, parent: Channel, send_method: str, session: str, name: str) -> None:
        super().__init__(name, parent.timeout)
        self._parent = parent
        self._send_method = send_method
        self._session = session

    @property
    def is_open(self) -> bool:
        return super().is_open and self._parent.is_open

    def idle(self, seconds: float) -> None:
        self._parent.idle(seconds)

    def raise_failure(self) -> None:
        super().raise_failure()
        self._parent.raise_failure()

    def _send(self, text: str) -> None:
        self._parent.call(self._send_method, sessionId=self._session, message=text)

    def _disconnect(self) -> None:
        # The session ends with its parent's. Until then, what it still sends is dropped.
        self.fail(CaptureError(f"the connection to {self.name} is closed"))
