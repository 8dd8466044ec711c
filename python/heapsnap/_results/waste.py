"""Memory that a program could save without behaving differently."""

from __future__ import annotations

from typing import Any

from heapsnap._core.wording import waste_headline
from heapsnap._tables.plain import rows_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table


class WasteRow(Record):
    """Things of one kind that are held in one way, and the bytes that `advice` would save.

    `name` is their class, or the variable, package or script. `id` and `index` are the largest
    one's. `certain` is False if the saving rests on something that the file does not record.
    """

    kind: str
    size: int
    count: int
    name: str
    path: str
    owner: str
    advice: str
    certain: bool
    id: int
    index: int


class Waste(Table[WasteRow]):
    """The answer of `Snapshot.waste`, largest first. No byte is in two rows.

    `wasted_size` includes what is too small for a row. `notes` says what the file cannot show.
    """

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(WasteRow, rows_of(WasteRow, values["waste"]))
        self.total_size: int = values["total_size"]
        self.wasted_size: int = values["wasted_size"]
        self.notes: tuple[str, ...] = tuple(values["notes"])

    def _caption(self) -> str:
        return " ".join([waste_headline(self.wasted_size, self.total_size), *self.notes])
