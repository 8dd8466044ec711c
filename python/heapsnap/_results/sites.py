"""Lines of source that a finding points at."""

from __future__ import annotations

import os

import heapsnap._core.sources as native
from heapsnap._tables.plain import json_of
from heapsnap._tables.record import Record

Sources = str | os.PathLike[str] | bool | None
"""A folder in which to look for scripts too, or False to read none."""


class Site(Record):
    """A line that adds the reference which piles up. `str()` gives it with its neighbours.

    `file` is a path or URL, and `short_name` the same for people. `line` and `column` count from
    1. `before` and `after` are the lines around `text`. `package` is empty for the program's own.
    """

    file: str
    short_name: str
    line: int
    column: int
    text: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    reason: str
    package: str
    package_version: str

    def __str__(self) -> str:
        return "\n".join(native.site_lines(json_of(self)))


def source_options(sources: Sources) -> native.SourceOptions:
    folder = b"" if sources is None or isinstance(sources, bool) else os.fsencode(sources)
    return native.SourceOptions(sources is not False, folder)
