"""Finding the process that renders a Chromium page."""

from __future__ import annotations

import contextlib

import psutil

from heapsnap.capture._channel import Channel, Json, RefusedError

_TRACE_DATA = "Tracing.dataCollected"
_TRACE_COMPLETE = "Tracing.tracingComplete"


class RendererFinder:
    """Gives the pid of the page's renderer, or None if it is not on this machine."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._isolate: str | None = None
        self._pid: int | None = None

    def __call__(self) -> int | None:
        try:
            # Navigation can move a page to another process.
            isolate = self._channel.call("Runtime.getIsolateId").get("id")
            if isolate != self._isolate:
                self._pid = _local_renderer(self._traced_pid())
                self._isolate = isolate
        except RefusedError:
            return None  # Someone else is tracing, or this is not Chromium.
        return self._pid

    def _traced_pid(self) -> int | None:
        # No call maps a page to its process, but the first event of a trace does.
        channel = self._channel
        events: list[Json] = []
        complete: list[Json] = []
        with (
            channel.listening(_TRACE_DATA, lambda data: events.extend(data.get("value", ()))),
            channel.listening(_TRACE_COMPLETE, complete.append),
        ):
            channel.call(
                "Tracing.start",
                traceConfig={
                    "includedCategories": ["disabled-by-default-devtools.timeline"],
                    "excludedCategories": ["*"],
                    "traceBufferSizeInKb": 4096,
                },
            )
            channel.call("Tracing.end")
            channel.wait(channel.timeout, until=lambda: bool(complete))
        for event in events:
            if event.get("name") == "TracingStartedInBrowser":
                for frame in event.get("args", {}).get("data", {}).get("frames", ()):
                    if "parent" not in frame and isinstance(frame.get("processId"), int):
                        return int(frame["processId"])
        return None


def _local_renderer(pid: int | None) -> int | None:
    with contextlib.suppress(psutil.Error):
        if pid and "--type=renderer" in " ".join(psutil.Process(pid).cmdline()):
            return pid
    return None
