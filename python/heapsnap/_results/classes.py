"""Results with a row per class."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, overload

from heapsnap._base.text import format_size, valid_text
from heapsnap._core.snapshot import sum_rows, unknown_class_message
from heapsnap._tables.plain import json_of, record_of, rows_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import NotFoundError

if TYPE_CHECKING:
    from typing_extensions import Self


class _Named(Protocol):
    @property
    def name(self) -> str: ...


ClassRow = TypeVar("ClassRow", bound=_Named)
Default = TypeVar("Default")


class Location(Record):
    """A place in a script, in the file's own numbers. V8 counts lines and columns from 0."""

    script_id: int
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.script_id}:{self.line}:{self.column}"


class ClassRowLike(Protocol):
    """A row of a summary or a diff, which stands for the instances of exactly that row."""

    @property
    def name(self) -> str: ...
    @property
    def location(self) -> Location | None: ...


def name_and_row(of: str | ClassRowLike) -> tuple[str, tuple[int, ...] | None]:
    """The extension's form of a class name, which means all its rows, or of one row."""
    if isinstance(of, str):
        return valid_text(of), None
    at = of.location
    return of.name, () if at is None else (at.script_id, at.line, at.column)


class ClassTable(Table[ClassRow]):
    """A table that can also be indexed by class name, which sums the rows of that name."""

    def _sum(self, name: str, rows: Sequence[ClassRow]) -> ClassRow:
        raise NotImplementedError

    def _known_names(self) -> Iterable[str]:
        return (row.name for row in self)

    @overload
    def __getitem__(self, key: int | str) -> ClassRow: ...
    @overload
    def __getitem__(self, key: slice) -> Self: ...
    def __getitem__(self, key: int | str | slice) -> ClassRow | Self:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in self._known_names():
            raise NotFoundError(unknown_class_message(valid_text(key), list(self._known_names())))
        rows = [row for row in self if row.name == key]
        return rows[0] if len(rows) == 1 else self._sum(key, rows)

    def _ipython_key_completions_(self) -> list[str]:
        return [name for name in dict.fromkeys(self._known_names()) if name.isprintable()]

    def __contains__(self, item: object) -> bool:
        return item in self._known_names() if isinstance(item, str) else super().__contains__(item)

    @overload
    def get(self, name: str) -> ClassRow | None: ...
    @overload
    def get(self, name: str, default: Default) -> ClassRow | Default: ...
    def get(self, name: str, default: object = None) -> object:
        """As `table[name]`, but gives `default` for a class that is unknown."""
        return self[name] if name in self._known_names() else default


class ClassSummary(Record):
    """One row of DevTools' Summary view. Sizes are in bytes.

    Constructors that share a name but not a `location` have a row each. `distance` is the least of
    the instances', or None if one is unreachable; from 100000000 up, only the system holds them.
    The native sizes are memory outside the heap, which only Ark reports.
    """

    name: str
    location: Location | None
    script_name: str
    count: int
    distance: int | None
    shallow_size: int
    retained_size: int
    native_size: int
    retained_native_size: int


class Summary(ClassTable[ClassSummary]):
    """Memory by class. Retained sizes overlap, so they add up to more than `total_size`."""

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(ClassSummary, rows_of(ClassSummary, values["classes"]))
        self.total_size: int = values["total_size"]
        """The bytes of all nodes, whatever the filter."""

    def _caption(self) -> str:
        return f"The whole heap takes {format_size(self.total_size)}."

    def _sum(self, name: str, rows: Sequence[ClassSummary]) -> ClassSummary:
        return record_of(ClassSummary, sum_rows(name, list(map(json_of, rows))))


class Statistics(Record):
    """DevTools' Statistics view, in bytes. `v8_heap` and `native` add up to `total`."""

    total: int
    v8_heap: int
    native: int
    code: int
    strings: int
    js_arrays: int
    typed_arrays: int
    system: int
    other_js: int
    other_native: int
