"""Running JavaScript in a target without leaving anything behind in its heap."""

from __future__ import annotations

from typing import Any

from heapsnap.capture._channel import Channel
from heapsnap.errors import CaptureError

_OBJECT_GROUP = "heapsnap"


def evaluate(channel: Channel, expression: str, *, awaiting: bool = True) -> Any:
    """`awaiting` needs the event loop, even for a value that is no promise."""
    reply = channel.call(
        "Runtime.evaluate",
        expression=expression,
        awaitPromise=awaiting,
        returnByValue=True,
        objectGroup=_OBJECT_GROUP,
    )
    if failure := reply.get("exceptionDetails"):
        # The inspector holds what was thrown until it is told to let go.
        channel.call("Runtime.releaseObjectGroup", objectGroup=_OBJECT_GROUP)
        thrown = failure.get("exception", {})
        description = thrown.get("description") or thrown.get("value") or failure.get("text")
        raise CaptureError(f"the script failed in {channel.name}: {description}")
    result = reply.get("result", {})
    if text := result.get("unserializableValue"):
        return int(text[:-1]) if result.get("type") == "bigint" else float(text)
    return result.get("value")


def is_true(channel: Channel, expression: str) -> bool:
    """Whether the value, or what it promises, is truthy. Only a promise needs the event loop."""
    unless_promise = """(value => value && typeof value.then === 'function'
        ? void Promise.resolve(value).catch(() => {}) : Boolean(value))"""
    answer = evaluate(channel, f"{unless_promise}(({expression}\n))", awaiting=False)
    if answer is None:
        answer = evaluate(channel, f"Promise.resolve(({expression}\n)).then(Boolean)")
    return bool(answer)


def global_object_id(channel: Channel) -> str | None:
    """The id that snapshots give the global object, which is "0" until one is taken."""
    reply = channel.try_call("Runtime.evaluate", expression="this", objectGroup=_OBJECT_GROUP)
    handle = (reply or {}).get("result", {}).get("objectId")
    if handle is None:
        return None
    reply = channel.try_call("HeapProfiler.getHeapObjectId", objectId=handle)
    channel.try_call("Runtime.releaseObjectGroup", objectGroup=_OBJECT_GROUP)
    return (reply or {}).get("heapSnapshotObjectId")
