"""Receiving one snapshot from V8."""

from __future__ import annotations

from collections.abc import Callable

from heapsnap._base.text import valid_text
from heapsnap._results.progress import Progress, ProgressOption, progress_callback
from heapsnap.capture._channel import Channel, Json
from heapsnap.errors import CaptureError

# A snapshot counts as hung unless it gains this share within the timeout. One that crawls
# still reports its progress, for hours.
_LEAST_ADVANCE = 0.1


def stream_heap(
    channel: Channel,
    method: str,
    write: Callable[[bytes], object],
    *,
    numeric_values: bool,
    progress: ProgressOption,
) -> None:
    """Call `method`, which makes V8 send a snapshot, and pass that to `write`."""
    report = progress_callback(progress) or (lambda _: None)
    last_character = ""
    last_share = 0.0

    def on_progress(event: Json) -> None:
        nonlocal last_share
        done, total = int(event.get("done", 0)), int(event.get("total", 0))
        report(Progress(phase="taking a snapshot", done=done, total=total, finished=False))
        share = min(1.0, done / max(total, 1))
        if share >= min(last_share + _LEAST_ADVANCE, 1.0) > last_share:
            last_share = share
            channel.extend_deadline()

    def on_chunk(event: Json) -> None:
        nonlocal last_character
        chunk = str(event.get("chunk", ""))
        write(valid_text(chunk).encode())
        last_character = chunk.rstrip()[-1:] or last_character
        channel.extend_deadline()

    try:
        with (
            channel.listening("HeapProfiler.reportHeapSnapshotProgress", on_progress),
            channel.listening("HeapProfiler.addHeapSnapshotChunk", on_chunk),
        ):
            channel.call(method, reportProgress=True, captureNumericValue=numeric_values)
    finally:
        report(Progress(phase="taking a snapshot", done=0, total=0, finished=True))
    if last_character != "}":
        raise CaptureError(f"{channel.name} sent an incomplete snapshot")
