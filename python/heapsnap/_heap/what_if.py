"""What would be collected if the program let go of something."""

from __future__ import annotations

from typing import Any

from heapsnap._heap.node_lists import NodeList
from heapsnap._tables.plain import table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table


class FreedClass(Record):
    """What one class would lose."""

    name: str
    count: int
    size: int


class FreeStep(Record):
    """What falls at one release, after those before it."""

    freed_size: int
    freed_count: int
    classes: Table[FreedClass]
    nodes: NodeList

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain data, without the nodes, which may be millions."""
        classes = self.classes.to_dicts()
        return {"freed_size": self.freed_size, "freed_count": self.freed_count, "classes": classes}


class FreeResult(Record):
    """The answer of `Snapshot.free`: the totals, and a step for each release."""

    freed_size: int
    freed_count: int
    classes: Table[FreedClass]
    steps: Table[FreeStep]


def free_result(
    total: dict[str, Any], steps: list[dict[str, Any]], nodes: list[NodeList]
) -> FreeResult:
    def with_table(values: dict[str, Any]) -> dict[str, Any]:
        return {**values, "classes": table_of(FreedClass, values["classes"])}

    rows = [FreeStep(**with_table(step), nodes=own) for step, own in zip(steps, nodes, strict=True)]
    return FreeResult(**with_table(total), steps=Table(FreeStep, rows))
