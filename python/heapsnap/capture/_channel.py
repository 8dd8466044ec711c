"""The DevTools protocol's calls and events, whatever carries them."""

from __future__ import annotations

import abc
import contextlib
import itertools
import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from heapsnap.errors import CaptureError

Json = dict[str, Any]

_POLL_SECONDS = 0.05


class RefusedError(CaptureError):
    """The target answered a call with an error. The channel is still good."""


class Channel(abc.ABC):
    """One conversation with one JavaScript thread, a call at a time.

    Handlers of events may run on another thread than the caller's, and must make no calls.
    """

    def __init__(self, name: str, timeout: float) -> None:
        self.name = name
        self.timeout = timeout
        self.program_ended = False
        """Node has finished its program, and stays only until the channel closes."""
        self.exit_expected = False
        self._failure: Exception | None = None
        self._closed = False
        self._deadline = 0.0
        self._handlers: dict[str, Callable[[Json], object]] = {}

    @abc.abstractmethod
    def _exchange(self, method: str, params: Json) -> Json:
        """Send a call and wait for its result, until the deadline."""

    @abc.abstractmethod
    def idle(self, seconds: float) -> None:
        """Let events be dispatched, for at most `seconds`."""

    @abc.abstractmethod
    def _disconnect(self) -> None: ...

    @property
    def is_open(self) -> bool:
        return not (
            self._closed or self._failure or (self.program_ended and not self.exit_expected)
        )

    def call(self, method: str, **params: object) -> Json:
        with self._closing_on_failure():
            self.extend_deadline()
            return self._exchange(method, params)

    def try_call(self, method: str, **params: object) -> Json | None:
        """Make a call that only some runtimes know. None if this one does not."""
        try:
            return self.call(method, **params)
        except RefusedError:
            return None

    def run_task(self, method: str, patience: float) -> bool:
        """Make a call that is answered from the event loop.

        False if the thread is found not to reach that loop within `patience` seconds.
        """
        self.call(method)
        return True

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        """Let the target run. Raises as soon as it dies."""
        end = time.monotonic() + seconds
        with self._closing_on_failure():
            while not until() and (left := end - time.monotonic()) > 0:
                self.idle(min(left, _POLL_SECONDS))
                self.raise_failure()

    def listen(self, event: str, handler: Callable[[Json], object]) -> None:
        self._handlers[event] = handler

    @contextlib.contextmanager
    def listening(self, event: str, handler: Callable[[Json], object]) -> Iterator[None]:
        self.listen(event, handler)
        try:
            yield
        finally:
            del self._handlers[event]

    def extend_deadline(self) -> None:
        """Note that the call in hand is advancing."""
        self._deadline = time.monotonic() + self.timeout

    def fail(self, error: Exception) -> None:
        """End the conversation, from any thread. The caller gets the first such error."""
        self._failure = self._failure or error

    def raise_failure(self) -> None:
        if self.program_ended and not self.exit_expected:
            raise CaptureError(f"{self.name} exited before the capture was done")
        if self._failure is not None:
            raise self._failure

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._disconnect()

    @contextlib.contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        if self._closed:
            raise CaptureError(f"the connection to {self.name} is closed")
        try:
            self.raise_failure()
            yield
        except RefusedError:
            raise
        except BaseException:
            # The rest of an abandoned snapshot would otherwise run into the next one.
            self.close()
            raise

    def _dispatch(self, event: str, params: Json) -> None:
        if self._failure is not None:
            return
        if event == "Inspector.targetCrashed":
            self.fail(CaptureError(f"{self.name} crashed"))
        elif event == "NodeRuntime.waitingForDisconnect":
            self.program_ended = True
        try:
            if handler := self._handlers.get(event):
                handler(params)
        except Exception as error:
            self.fail(error)

    def _check_deadline(self, method: str) -> None:
        if time.monotonic() > self._deadline:
            raise CaptureError(
                f"{self.name} did not answer {method} for {self.timeout:g} s: "
                "it hangs, is stopped, or needs a longer timeout"
            )


class MessageChannel(Channel):
    """A channel that sends and receives the protocol's JSON text."""

    def __init__(self, name: str, timeout: float) -> None:
        super().__init__(name, timeout)
        self._ids = itertools.count(1)
        self._awaited: dict[int, Json] = {}

    @abc.abstractmethod
    def _send(self, text: str) -> None: ...

    def receive(self, text: str) -> None:
        message = _parse(text)
        if message is None:
            self.fail(CaptureError(f"{self.name} does not speak the DevTools protocol"))
        elif "method" in message:
            self._dispatch(str(message["method"]), message.get("params", {}))
        elif isinstance(message.get("id"), int) and self._failure is None:
            self._awaited.pop(message["id"], {}).update(message)

    def run_task(self, method: str, patience: float) -> bool:
        with self._closing_on_failure():
            reply = self._post(method, {})
        # Any other call interrupts JavaScript, but waits for a task that has begun. So a task
        # that such calls overtake is not merely slow. One could overtake it by chance.
        for _ in range(2):
            self.wait(patience / 2, until=lambda: reply)
            if not reply:
                self.try_call("Runtime.getIsolateId")
        return bool(reply)

    def _post(self, method: str, params: Json) -> Json:
        """Send a call. What is returned is empty until the reply comes."""
        call_id = next(self._ids)
        reply = self._awaited[call_id] = {}
        self._send(json.dumps({"id": call_id, "method": method, "params": params}))
        return reply

    def _exchange(self, method: str, params: Json) -> Json:
        reply = self._post(method, params)
        while not reply:
            self.raise_failure()
            self._check_deadline(method)
            self.idle(_POLL_SECONDS)
        if "error" in reply:
            raise RefusedError(f"{self.name} refused {method}: {reply['error'].get('message')}")
        result: Json = reply.get("result", {})
        return result


def _parse(text: str) -> Json | None:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(message, dict):
        return None
    parts = (message.get(key, {}) for key in ("params", "result", "error"))
    return message if all(isinstance(part, dict) for part in parts) else None
