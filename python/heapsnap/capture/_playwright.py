"""Capturing from a Playwright page through its CDP session. Playwright is never imported."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
import time
from collections.abc import Callable, Iterator
from typing import Any

from heapsnap.capture._channel import Channel, Json, RefusedError
from heapsnap.capture._limits import DEFAULT_TIMEOUT, check_seconds
from heapsnap.capture._renderer import RendererFinder
from heapsnap.capture._target import Target
from heapsnap.errors import CaptureError, HeapsnapError, UsageError

_POLL_SECONDS = 0.05
_DETACH_SECONDS = 0.5


def from_playwright(
    page: Any, *, workers: bool = False, children: bool = False, timeout: float = DEFAULT_TIMEOUT
) -> Target:
    """A Chromium page of Playwright's sync API. Closing the target leaves the page open.

    A series also takes its `workers`, and as `children` its frames in other processes, if asked.
    """
    check_seconds("timeout", timeout)
    if not hasattr(page, "main_frame") or inspect.iscoroutinefunction(page.title):
        raise UsageError("expected a Page of Playwright's sync API")
    channel = _PlaywrightChannel(page, timeout)
    return Target(channel, RendererFinder(channel), workers=workers, children=children)


class _PlaywrightChannel(Channel):
    def __init__(self, page: Any, timeout: float) -> None:
        super().__init__(f"the page {page.url}", timeout)
        self._page = page
        self._subscribed: set[str] = set()
        try:
            self._session = page.context.new_cdp_session(page)
        except Exception as error:
            raise CaptureError(f"cannot connect to {self.name}: {error}") from error
        self._subscribe("Inspector.targetCrashed")

    def listen(self, event: str, handler: Callable[[Json], object]) -> None:
        super().listen(event, handler)
        self._subscribe(event)

    def _subscribe(self, event: str) -> None:
        if event not in self._subscribed:
            self._subscribed.add(event)
            self._session.on(event, lambda params=None: self._dispatch(event, params or {}))

    def _exchange(self, method: str, params: Json) -> Json:
        def check() -> None:
            self.raise_failure()
            self._check_deadline(method)

        try:
            with _cancelling_unless(check):
                result: Json = self._session.send(method, params)
        except HeapsnapError:
            raise
        except Exception as error:
            self.raise_failure()
            raise RefusedError(f"{self.name} refused {method}: {error}") from error
        self.raise_failure()
        return result

    def idle(self, seconds: float) -> None:
        try:
            # Playwright delivers events only during its own calls.
            self._page.wait_for_timeout(seconds * 1000)
        except Exception as error:
            self.raise_failure()
            raise CaptureError(f"lost {self.name}: {error}") from error

    def raise_failure(self) -> None:
        super().raise_failure()
        if self._page.is_closed():
            raise CaptureError(f"{self.name} was closed")

    def _disconnect(self) -> None:
        self._deadline = time.monotonic() + _DETACH_SECONDS
        # It fails if the page or Playwright has gone, which detaches the session too.
        with (
            contextlib.suppress(Exception),
            _cancelling_unless(lambda: self._check_deadline("detach")),
        ):
            self._session.detach()


@contextlib.contextmanager
def _cancelling_unless(check: Callable[[], object]) -> Iterator[None]:
    """Break off the block's CDP call as soon as `check` raises, and raise that error.

    Playwright has no timeout for silence. But its sync API runs each call as a task on this
    thread's event loop, where a timer can cancel it.
    """
    loop = asyncio.get_running_loop()
    earlier = asyncio.all_tasks(loop)
    failures: list[Exception] = []
    timer: asyncio.TimerHandle

    def poll() -> None:
        nonlocal timer
        try:
            check()
        except Exception as error:
            failures.append(error)
            for task in asyncio.all_tasks(loop) - earlier:
                if getattr(task.get_coro(), "__qualname__", "").startswith("CDPSession."):
                    task.cancel()
        else:
            timer = loop.call_later(_POLL_SECONDS, poll)

    timer = loop.call_later(_POLL_SECONDS, poll)
    try:
        yield
    except asyncio.CancelledError:
        if failures:
            raise failures[0] from None
        raise
    finally:
        timer.cancel()
