"""Snapshots, timelines and sampling profiles from a live Node process or Chromium page."""

import importlib
from typing import TYPE_CHECKING

from heapsnap.capture._record import LeftOut, ProcessMemory, Record, read_record, record_path

if TYPE_CHECKING:
    from heapsnap.capture._attach import attach
    from heapsnap.capture._connect import connect
    from heapsnap.capture._launch import launch
    from heapsnap.capture._playwright import from_playwright
    from heapsnap.capture._target import Target

__all__ = [
    "LeftOut",
    "ProcessMemory",
    "Record",
    "Target",
    "attach",
    "connect",
    "from_playwright",
    "launch",
    "read_record",
    "record_path",
]

# Imported at first use, so that reading a record does not pay for the networking libraries.
_MODULES = {
    "Target": "_target",
    "attach": "_attach",
    "connect": "_connect",
    "from_playwright": "_playwright",
    "launch": "_launch",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
