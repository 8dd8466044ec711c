"""The files that a capture writes."""

from __future__ import annotations

import contextlib
import gzip
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from heapsnap._base.files import atomic_file
from heapsnap.errors import OutputError, UsageError

_SERIES_MEMBER = re.compile(r"\d+\.heapsnapshot(\.gz)?")


@contextlib.contextmanager
def open_output(path: Path) -> Iterator[Callable[[bytes], int]]:
    """Yield a write function. The file appears only if the block ends normally."""
    with atomic_file(path) as file:
        if path.suffix != ".gz":
            yield file.write
            return
        # The fastest level: while we compress, the rest of the snapshot piles up in the target.
        with gzip.GzipFile(path.name, "wb", compresslevel=1, fileobj=file) as compressed:
            yield compressed.write


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, and so has no place beside it."""
    return (path.exists() and not path.is_file()) or str(path.parent) in ("/dev", "/dev/fd")


def check_writable(path: Path) -> None:
    """Fail before a long recording rather than after it."""
    if path.is_dir():
        raise OutputError(f"{path}: cannot write: it is a folder")
    if is_stream(path):
        return
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise OutputError(f"{path}: cannot write: {error.strerror}") from error


def make_directory(directory: Path) -> None:
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{directory}: cannot use as a directory: {error.strerror}") from error


def prepare_series(directory: Path, *, of_threads: bool = False) -> None:
    """Create the directory, and refuse one where `*.heapsnapshot` would mix two series."""
    make_directory(directory)
    entries = [*directory.glob("*"), *(directory.glob("*/*") if of_threads else ())]
    if any(_SERIES_MEMBER.fullmatch(entry.name) for entry in entries):
        raise UsageError(f"{directory} already holds a series; choose another directory")


def series_member(directory: Path, number: int, count: int, compress: bool) -> Path:
    """Numbers are padded, so that a shell sorts the files in order."""
    return directory / f"{number:0{len(str(count))}}.heapsnapshot{'.gz' if compress else ''}"


def thread_name(kind: str, number: object, script: str) -> str:
    """A name that can be a folder's, such as "child-4250-server.js". `script` is a path or URL."""
    last_part = re.split(r"[/\\]", re.split(r"[?#]", script)[0].rstrip("/"))[-1]
    label = re.sub(r"[^\w.]+", "-", last_part)[:40].strip("-.")
    return f"{kind}-{number}-{label}" if label else f"{kind}-{number}"
