"""Memory that strings waste."""

from __future__ import annotations

from typing import Any

from heapsnap._tables.plain import table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table


class StringHolder(Record):
    """Where some strings are kept, such as `User.name` or `Array[]`."""

    holder: str
    count: int

    def __str__(self) -> str:
        return f"{self.holder} ({self.count:,})"


class DuplicateString(Record):
    """Strings with one text. `certain` is False if the texts were cut, and may differ later."""

    text: str
    id: int
    count: int
    wasted_size: int
    certain: bool
    holders: tuple[StringHolder, ...]


class SlicedString(Record):
    """A big string that only slices of it keep alive. `holders` are those of the slices."""

    text: str
    id: int
    size: int
    slice_count: int
    holders: tuple[StringHolder, ...]


class StringWaste(Record):
    """The answer of `Snapshot.strings`. Each table has its largest waste first."""

    duplicates: Table[DuplicateString]
    sliced: Table[SlicedString]


def string_waste(values: dict[str, list[dict[str, Any]]]) -> StringWaste:
    return StringWaste(
        duplicates=table_of(DuplicateString, values["duplicates"]),
        sliced=table_of(SlicedString, values["sliced"]),
    )
