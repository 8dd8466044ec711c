"""Finding leaks in a series of snapshots. docs/leak-method.md gives the method."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

import heapsnap._core.leaks as native
import heapsnap._core.wording as wording
from heapsnap._base.arguments import natural
from heapsnap._base.text import format_source, valid_text, warn
from heapsnap._operations.series import Series, each_source
from heapsnap._results.call_tree import CallFrame
from heapsnap._results.classes import Location
from heapsnap._results.paths import PathStep
from heapsnap._results.progress import ProgressOption, native_options
from heapsnap._results.sites import Site, Sources, source_options
from heapsnap._tables.plain import json_of, record_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table

if TYPE_CHECKING:
    from heapsnap._base.sources import Source
    from heapsnap._heap.snapshot import Snapshot

SHOWN_FRAMES = 5  # A released name. The extension's wording has its own.
SHOWN_FINDINGS = 10


class LeakCut(Record):
    """A field or variable through which a leak is held, such as "Room.sessions".

    There are `count` such references. One is the edge named `edge` of the node `id`.
    """

    reference: str
    count: int
    id: int
    edge: str

    def __str__(self) -> str:
        return wording.cut_text(json_of(self))


class Leak(Record):
    """One bug. Sizes are in bytes, and ids and paths are those of the last snapshot.

    `evidence` is "strong" or "moderate", or with too few snapshots for a verdict, "growth" (two)
    or "suspect" (one). `reason` says why it was reported, or why it is ignored.

    `growth_count` is the instances of `class_` that were gained from the first snapshot to the
    last, and `growth_size` includes all that they hold. `counts` and `sizes` are these two as they
    stood at each snapshot. A suspect's growth is all that it holds.

    All the `cuts` must go for it to be freed. `freed_count` and `freed_size` say what that would
    free, and are None for an ignored finding and after the worst dozen or so. Where no cut would
    help there is none, and `no_cut_reason` says why. `thread` is its series' name, in a folder of
    several.

    `sites` are up to three lines that add what piles up, best first, and `package` is the best
    one's. `source_note` says why some may be missing. `event` is a listener's, and `owner` is the
    file that keeps a suspect. `samples` shows a few instances with their keys, on request.
    """

    fingerprint: str
    class_: str
    evidence: str
    growth_count: int
    growth_size: int
    count_per_round: float
    size_per_round: float
    path: str
    reason: str
    location: Location | None
    script_name: str
    steps: tuple[PathStep, ...]
    other_paths: tuple[str, ...]
    cuts: tuple[LeakCut, ...]
    freed_count: int | None
    freed_size: int | None
    example_ids: tuple[int, ...]
    allocation_stack: tuple[CallFrame, ...]
    counts: tuple[int, ...]
    sizes: tuple[int, ...]
    no_cut_reason: str = ""
    thread: str = ""
    sites: tuple[Site, ...] = ()
    package: str = ""
    package_version: str = ""
    event: str = ""
    owner: str = ""
    source_note: str = ""
    samples: tuple[str, ...] = ()
    skipped_steps: int = 0

    @property
    def source(self) -> str:
        """Where the class is defined, such as "app.js:12:5"; empty if that is not known."""
        at = self.location
        return format_source(self.script_name, at.script_id, at.line, at.column) if at else ""

    @property
    def headline(self) -> str:
        """What grows and how fast, in a line."""
        return wording.leak_headline(json_of(self))

    def __str__(self) -> str:
        return wording.leak_text(json_of(self))


class LeakAccount(Record):
    """Where the heap's `growth` went, in bytes. The four other fields add up to it.

    `engine` is compiled code and the like, and `unexplained` is changes too small to judge.
    """

    growth: int
    leaks: int
    ignored: int
    engine: int
    unexplained: int


class LeakThread(Record):
    """One series of a folder that has a subfolder for each thread."""

    name: str
    verdict: str
    snapshot_count: int
    account: LeakAccount


class LeftOut(Record):
    """A "worker", "child" or "frame" that ran during a capture, but is not in it."""

    kind: str
    name: str
    reason: str


class LeakReport(Record):
    """What `find_leaks()` found. `str()` gives what the command prints.

    `verdict` is "leak", "no leak", or without three whole snapshots "undecided". `leaks` and
    `ignored` are worst first. `matched_by` is "id", or "structure" if the ids were unrelated.
    `names` and `total_sizes` are the snapshots'. `outside_size_per_round` is the bytes by which
    the process steadily outgrew its snapshots, or 0; only captured series say.

    `account` is None only in a report that was stored without one. For a folder of series,
    `threads` has a verdict for each, and the findings and the account are those of all.
    """

    verdict: str
    leaks: Table[Leak]
    ignored: Table[Leak]
    matched_by: str
    names: tuple[str, ...]
    total_sizes: tuple[int, ...]
    outside_size_per_round: float
    account: LeakAccount | None = None
    threads: tuple[LeakThread, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        """The verdict, in a line."""
        return wording.verdict_headline(json_of(self))

    @property
    def notes(self) -> tuple[str, ...]:
        """What else the series shows, in sentences."""
        return tuple(wording.verdict_notes(json_of(self)))

    def text(self, top: int = SHOWN_FINDINGS) -> str:
        """The report for people, with at most `top` findings of each sort."""
        return wording.verdict_text(json_of(self), natural("top", top))

    def __str__(self) -> str:
        return self.text()


def find_leaks(
    snapshots: Series | Source | Snapshot | Iterable[Source | Snapshot],
    *,
    ignore: Iterable[str] = (),
    sources: Sources = None,
    values: bool = False,
    threads: int | None = None,
    progress: ProgressOption = None,
) -> LeakReport:
    """Look for leaks in snapshots of one program, oldest first, with like work between each two.

    Three or more give a verdict, two give growth by holder, and one gives suspects. They can be
    paths, of which at most three are in memory at a time, or loaded snapshots, or a Series. A
    folder stands for its snapshots; one with a subfolder for each thread gets a verdict for each.

    Each rule in `ignore` is a fingerprint, or whole words to find in a finding's class or path, in
    which `*` stands for any text. `sources` is a folder with the scripts of a snapshot that was
    made elsewhere, or False to read none. With `values`, each leak has `samples` of the program's
    data. `threads` and `progress` are as for `load()`.
    """
    rules = [valid_text(rule) for rule in ([ignore] if isinstance(ignore, str) else ignore)]
    options = rules, source_options(sources), values
    given = snapshots if isinstance(snapshots, Series) else each_source(snapshots)
    if isinstance(given, Series):
        found = native.find_leaks(given._native, *options)
    elif all(isinstance(each, str | os.PathLike) for each in given):
        paths = list(map(os.fsencode, given))
        found = native.find_leaks_in(paths, *options, native_options(threads, progress))
    else:
        series = Series(given, threads=threads, progress=progress)
        found = native.find_leaks(series._native, *options)
    for warning in found["warnings"]:
        warn(warning)
    return record_of(LeakReport, found)


def read_ignore_file(path: str | os.PathLike[str]) -> list[str]:
    """The rules in a file, one a line. A `#` that stands alone or follows a rule is a comment."""
    return native.read_ignore_file(os.fsencode(path))
