"""Defaults and checks for the numbers that callers pass, and waiting within them."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeVar

from heapsnap.errors import UsageError

T = TypeVar("T")

DEFAULT_TIMEOUT = 120.0
"""Seconds of silence after which a target counts as hung. A large heap has long quiet phases."""

DEFAULT_SAMPLE_BYTES = 32768

# Much more would overflow the system's timers.
_MAX_SECONDS = 1e8
_POLL_SECONDS = 0.02


def check_seconds(name: str, seconds: float, *, allow_zero: bool = False) -> None:
    if not (0 < seconds <= _MAX_SECONDS or (allow_zero and seconds == 0)):
        least = "0 or more" if allow_zero else "more than 0"
        raise UsageError(
            f"{name} must be {least} seconds and at most {_MAX_SECONDS:.0f}, not {seconds:g}"
        )


def check_count(name: str, count: int) -> None:
    if not 1 <= count < 2**31:
        raise UsageError(f"{name} must be from 1 to {2**31 - 1}, not {count}")


def poll(look: Callable[[], T], seconds: float) -> T:
    """What `look` gives, as soon as that is truthy or `seconds` have passed."""
    deadline = time.monotonic() + seconds
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return found
