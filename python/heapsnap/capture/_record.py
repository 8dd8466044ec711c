"""The record beside a snapshot: when it was taken, and how large the whole process was."""

from __future__ import annotations

import dataclasses
import json
import os
from datetime import datetime
from pathlib import Path
from typing import Any

import psutil

from heapsnap._base.files import atomic_file
from heapsnap.capture._output import is_stream
from heapsnap.errors import InputError

_FORMAT = "heapsnap-record"
_VERSION = 1
_MAX_RECORD_BYTES = 1 << 20


@dataclasses.dataclass(frozen=True)
class ProcessMemory:
    """In bytes. A figure that the system does not give is None; Linux gives all."""

    vss: int | None
    rss: int | None
    pss: int | None
    uss: int | None
    swap: int | None


@dataclasses.dataclass(frozen=True)
class LeftOut:
    """A thread of the same program that was not captured."""

    kind: str
    """One of "worker", "child" and "frame"."""
    name: str
    reason: str

    def __str__(self) -> str:
        return f"{self.name} ({self.reason})"


@dataclasses.dataclass(frozen=True)
class Record:
    """Measured after collecting garbage and before the snapshot, which itself takes memory."""

    time: datetime
    pid: int | None
    """None if the process is not on the machine that captured it."""
    memory: ProcessMemory | None
    js_heap_used: int | None
    """Bytes, by V8's own count."""
    left_out: tuple[LeftOut, ...] = ()
    shares_process: bool = False
    """Other JavaScript threads live in the process, so `memory` is not this heap's alone."""
    busy: bool = False
    """The thread did not reach its event loop, so `js_heap_used` includes garbage."""
    renumbered: bool = False
    """The object ids are unrelated to those of the previous snapshot."""


def record_path(snapshot: str | os.PathLike[str]) -> Path:
    return Path(f"{os.fspath(snapshot)}.json")


def measure_memory(pid: int) -> ProcessMemory | None:
    try:
        process = psutil.Process(pid)
        try:
            info: Any = process.memory_full_info()
        except psutil.AccessDenied:
            info = process.memory_info()
    except psutil.Error:
        return None
    return ProcessMemory(
        *(getattr(info, name, None) for name in ("vms", "rss", "pss", "uss", "swap"))
    )


def write_record(snapshot: Path, record: Record) -> None:
    if is_stream(snapshot):
        return
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        **dataclasses.asdict(record),
        "time": record.time.isoformat(),
    }
    with atomic_file(record_path(snapshot)) as file:
        file.write(json.dumps(content, indent=2).encode() + b"\n")


def read_record(snapshot: str | os.PathLike[str]) -> Record | None:
    """The record beside `snapshot`, or None if it has none. Raises InputError if it is damaged."""
    path = record_path(snapshot)
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return _parse(json.loads(file.read(_MAX_RECORD_BYTES)))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}", "unreadable", str(path)) from error
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: not a valid capture record: {error}", file=str(path)) from error


def _parse(content: Any) -> Record:
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise ValueError(f'its format is not "{_FORMAT}"')
    if content.get("version") != _VERSION:
        raise ValueError(f"it has version {content.get('version')}, and only {_VERSION} is known")
    memory = content.get("memory")
    if memory is not None:
        fields = dataclasses.fields(ProcessMemory)
        memory = ProcessMemory(*(_whole_number(memory, field.name) for field in fields))
    return Record(
        time=datetime.fromisoformat(content["time"]),
        pid=_whole_number(content, "pid"),
        memory=memory,
        js_heap_used=_whole_number(content, "js_heap_used"),
        left_out=tuple(
            LeftOut(str(each["kind"]), str(each["name"]), str(each["reason"]))
            for each in content.get("left_out", ())
        ),
        shares_process=content.get("shares_process") is True,
        busy=content.get("busy") is True,
        renumbered=content.get("renumbered") is True,
    )


def _whole_number(content: dict[str, Any], key: str) -> int | None:
    value = content.get(key)
    if value is None or (type(value) is int and value >= 0):
        return value
    raise ValueError(f"{key} is not a whole number")
