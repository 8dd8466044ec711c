"""Finding leaks in a series of snapshots. docs/leaks.md gives the method."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import heapsnap._core.leaks as native
from heapsnap._base.arguments import text
from heapsnap._base.text import format_size, format_source, printable
from heapsnap._operations.series import Series
from heapsnap._results.call_tree import CallFrame
from heapsnap._results.classes import Location, with_location
from heapsnap._results.paths import PathStep, path_from_native
from heapsnap._results.progress import ProgressOption
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import HeapsnapWarning, InputError

if TYPE_CHECKING:
    from heapsnap._base.sources import Source
    from heapsnap._heap.snapshot import Snapshot

SHOWN_FRAMES = 5
SHOWN_FINDINGS = 10


def _counted(count: float, noun: str) -> str:
    number = f"{count:,.1f}".removesuffix(".0")
    return f"{number} {noun}{'' if count == 1 else 's'}"


class LeakCut(Record):
    """A field or variable through which a leak is held, such as "Room.sessions".

    There are `count` such references. One is the edge named `edge` of the node `id`.
    """

    reference: str
    count: int
    id: int
    edge: str

    def __str__(self) -> str:
        return self.reference + (f" ({self.count:,} references)" if self.count > 1 else "")


class Leak(Record):
    """One bug. Sizes are in bytes, and ids and paths are those of the last snapshot.

    `evidence` is "strong" or "moderate", or with too few snapshots for a verdict, "growth" (two)
    or "suspect" (one). `reason` says why it was reported, or why it is ignored.

    `growth_count` is the instances of `class_` that were gained from the first snapshot to the
    last, and `growth_size` includes all that they hold. `counts` and `sizes` are these two as they
    stood at each snapshot. A suspect's growth is all that it holds.

    All the `cuts` must go for it to be freed. `freed_count` and `freed_size` say what that would
    free, and are None for an ignored finding and after the worst dozen or so.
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

    @property
    def source(self) -> str:
        """Where the class is defined, such as "app.js:12:5"; empty if that is not known."""
        at = self.location
        return format_source(self.script_name, at.script_id, at.line, at.column) if at else ""

    @property
    def headline(self) -> str:
        """What grows and how fast, in a line."""
        if self.evidence == "suspect":
            amount = f"{_counted(self.growth_count, 'object')}, {format_size(self.growth_size)}"
        else:
            amount = format_size(self.size_per_round, signed=True)
            if self.growth_count > 0:
                amount = f"+{_counted(self.count_per_round, 'object')}, {amount}"
            if self.evidence != "growth":
                amount += " a round"
        return f"{printable(self.class_, 80)}: {amount}"

    def _details(self) -> Iterator[tuple[str, str]]:
        yield "evidence", f"{self.evidence}: {self.reason}"
        if len(self.sizes) > 2:
            yield "growth", ", ".join(format_size(size, signed=True) for size in self.sizes[1:])
        yield "path", self.path
        for path in self.other_paths:
            yield "also", path
        cuts = " and ".join(map(str, self.cuts))
        if self.freed_size is not None and self.freed_count is not None:
            freed = f"{format_size(self.freed_size)} in {_counted(self.freed_count, 'node')}"
            cuts += f", which frees {freed}"
        yield "cut", cuts
        yield "defined at", self.source
        yield "allocated", " < ".join(map(str, self.allocation_stack[:SHOWN_FRAMES]))
        yield "examples", " ".join(f"@{id}" for id in self.example_ids[:3])
        yield "fingerprint", self.fingerprint

    def __str__(self) -> str:
        lines = (f"  {name:<12}{printable(value)}" for name, value in self._details() if value)
        return "\n".join((self.headline, *lines))


class LeakReport(Record):
    """What `find_leaks()` found. `str()` gives what the command prints.

    `verdict` is "leak", "no leak", or with fewer than three snapshots "undecided". `leaks` and
    `ignored` are worst first. `matched_by` is "id", or "structure" if the ids were unrelated.
    `names` and `total_sizes` are the snapshots'. `outside_size_per_round` is the bytes by which
    the process steadily outgrew its snapshots, or 0; only captured series say.
    """

    verdict: str
    leaks: Table[Leak]
    ignored: Table[Leak]
    matched_by: str
    names: tuple[str, ...]
    total_sizes: tuple[int, ...]
    outside_size_per_round: float

    @property
    def headline(self) -> str:
        """The verdict, in a line."""
        found, snapshots = len(self.leaks), len(self.names)
        if snapshots == 1:
            return f"{_counted(found, 'suspect')} in 1 snapshot. A verdict needs three or more."
        if snapshots == 2:
            grew = f"{_counted(found, 'holder')} grew between 2 snapshots"
            return f"{grew}. A verdict needs three or more."
        return f"{_counted(found, 'leak') if found else 'No leak'} in {snapshots} snapshots."

    @property
    def notes(self) -> tuple[str, ...]:
        """What else the series shows, in sentences."""
        first, last = map(format_size, (self.total_sizes[0], self.total_sizes[-1]))
        notes = [f"The heap went from {first} to {last}."] if len(self.names) > 1 else []
        if self.matched_by != "id":
            notes.append("The snapshots' ids are unrelated, so holders were matched by structure.")
        if self.outside_size_per_round:
            notes.append(
                f"The process grew by {format_size(self.outside_size_per_round)} a round outside "
                "the JavaScript heap: look at native add-ons and the allocator."
            )
        return tuple(notes)

    def text(self, top: int = SHOWN_FINDINGS) -> str:
        """The report for people, with at most `top` findings of each sort."""
        parts = ["\n".join((self.headline, *self.notes))]
        parts += (f"{number}. {leak}" for number, leak in enumerate(self.leaks[:top], 1))
        if len(self.leaks) > top:
            parts.append(f"... and {len(self.leaks) - top:,} more")
        if self.ignored:
            lines = [f"  {leak.headline}: {printable(leak.reason)}" for leak in self.ignored[:top]]
            if len(self.ignored) > top:
                lines.append(f"  ... and {len(self.ignored) - top:,} more")
            parts.append("\n".join(("Ignored:", *lines)))
        return "\n\n".join(parts)

    def __str__(self) -> str:
        return self.text()


def find_leaks(
    snapshots: Series | Source | Snapshot | Iterable[Source | Snapshot],
    *,
    ignore: Iterable[str] = (),
    threads: int | None = None,
    progress: ProgressOption = None,
) -> LeakReport:
    """Look for leaks in snapshots of one program, oldest first, with like work between each two.

    Three or more give a verdict, two give growth by holder, and one gives suspects. They can be
    paths, of which two are in memory at a time, or loaded snapshots, or a Series.

    Each rule in `ignore` is a fingerprint, or whole words to find in a finding's class or path, in
    which `*` stands for any text. `threads` and `progress` are as for `load()`.
    """
    series = (
        snapshots
        if isinstance(snapshots, Series)
        else Series(snapshots, threads=threads, progress=progress)
    )
    rules = [text(rule) for rule in ([ignore] if isinstance(ignore, str) else ignore)]
    values = native.find_leaks(
        len(series), lambda position: series[position]._native, rules, _process_sizes(series)
    )
    for key in ("leaks", "ignored"):
        values[key] = Table(Leak, [_leak(leak) for leak in values[key]])
    return LeakReport(**_with_tuples(values))


def read_ignore_file(path: str | os.PathLike[str]) -> list[str]:
    """The rules in a file: one a line, with comments from a `#` that stands alone."""
    name = os.fspath(path)
    try:
        with open(path, encoding="utf-8-sig") as file:  # noqa: PTH123
            lines = [f" {' '.join(line.split())} " for line in file]
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}", "unreadable", name) from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: the ignore rules are not UTF-8", file=name) from error
    return [rule for line in lines if (rule := line.partition(" # ")[0].strip())]


def _with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(item) if isinstance(item, list) else item for key, item in values.items()}


def _leak(values: dict[str, Any]) -> Leak:
    path = path_from_native(values["path"])
    values.update(
        path=path.text,
        steps=tuple(path.steps),
        cuts=[LeakCut(**cut) for cut in values["cuts"]],
        allocation_stack=[CallFrame(**frame) for frame in values["allocation_stack"]],
    )
    return Leak(**_with_tuples(with_location(values)))


def _process_sizes(series: Series) -> list[int]:
    """The process's own memory at each snapshot, if all were captured from one process."""
    names = [entry.name for entry in series.entries]
    # Most series have no records, and then need not wait for the imports.
    if not all(os.path.isfile(f"{name}.json") for name in names):  # noqa: PTH113
        return []
    from heapsnap.capture import read_record

    try:
        records = [record for name in names if (record := read_record(name))]
    except InputError as error:
        warnings.warn(printable(str(error)), HeapsnapWarning, stacklevel=3)
        return []
    memories = [record.memory for record in records if record.memory]
    sizes = [size + (each.swap or 0) for each in memories if (size := each.uss or each.rss)]
    is_whole = len(sizes) == len(names) and len({record.pid for record in records}) == 1
    return sizes if is_whole and max(sizes) < 1 << 62 else []
