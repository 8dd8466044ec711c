"""Using V8's debugger for what it knows of scripts."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from heapsnap.capture._channel import Channel

_FIRST_V8_WITH_FAST_LOCATIONS = 12


@contextlib.contextmanager
def debugger(channel: Channel) -> Iterator[None]:
    """Enable the debugger, which reports every script, without ever pausing the program."""
    channel.try_call("Debugger.setSkipAllPauses", skip=True)
    channel.try_call("Debugger.enable")
    try:
        yield
    finally:
        if channel.is_open:
            channel.try_call("Debugger.disable")


def has_slow_locations(channel: Channel) -> bool:
    """Whether this is an older Node, whose snapshots need `index_lines` first."""
    reply = channel.try_call("Runtime.evaluate", expression="parseInt(process.versions.v8)") or {}
    major = reply.get("result", {}).get("value")
    return isinstance(major, int) and major < _FIRST_V8_WITH_FAST_LOCATIONS


def index_lines(channel: Channel) -> None:
    """Have V8 build each script's table of line ends.

    A snapshot gives the line of every function and of every object's constructor. It may not
    allocate the table, and without one V8 counts lines from the start of the script each time:
    objects times megabytes. Reporting a script to the debugger builds the table.
    """
    with debugger(channel):
        pass
