"""The fields of many objects, as typed columns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

import heapsnap._core.values as native
from heapsnap._base.paged import Paged
from heapsnap._base.text import printable, warn
from heapsnap._released import give_lasting_path
from heapsnap._tables.cells import SHOWN_ROWS
from heapsnap._tables.flat import FlatColumn, Texts, as_dicts
from heapsnap._tables.table import Table
from heapsnap.errors import NotFoundError

_KINDS = {"boolean": bool, "integer": int, "number": float}


@give_lasting_path
class ValueRow:
    """A row of a ValueTable. A cell is `row["res.statusCode"]`, or `row.url` for a plain name."""

    def __init__(self, cells: dict[str, Any]) -> None:
        self.__dict__.update(cells)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this row has no column {name!r}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ValueRow) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        return f"ValueRow({self.__dict__})"

    def to_dict(self) -> dict[str, Any]:
        """The cells, by their columns' names."""
        return dict(self.__dict__)


class ValueTable(Table[ValueRow]):
    """Values from a heap. Each column has the one type that fits all its cells, or else text.

    A cell is None for `null`, `undefined`, a missing field, and a value that the file lacks:
    `is_unknown` tells the last from the others, and `notes` says it in words.
    """

    _rows: Paged[ValueRow]

    def __init__(self, parts: dict[str, Any], positions: range | None = None) -> None:
        self._parts = parts
        self._columns = [_flat_column(column) for column in parts["columns"]]
        self.notes: tuple[str, ...] = tuple(parts["notes"])
        rows = range(parts["count"]) if positions is None else positions
        super().__init__(ValueRow, Paged(self._row, rows))

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns."""
        return tuple(column.name for column in self._columns)

    def is_unknown(self, column: str) -> list[bool]:
        """For each row, whether the object has that field but the file lacks its value."""
        if column not in self.columns:
            raise NotFoundError(f"there is no column {column!r}")
        cells = np.frombuffer(self._parts["columns"][self.columns.index(column)]["cells"], np.uint8)
        unknown: list[bool] = (cells[self._rows.as_slice()] == native.UNKNOWN_CELL).tolist()
        return unknown

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows as plain data."""
        return as_dicts(list(self._flat_columns()))

    def _row(self, row: int) -> ValueRow:
        return ValueRow({c.name: c.take([row]).to_list()[0] for c in self._columns})

    def _flat_columns(self) -> Iterator[FlatColumn]:
        return (column.take(self._rows.as_slice()) for column in self._columns)

    def _for_display(self) -> Table[ValueRow]:
        """The program's fields as text, as their names say nothing of their units."""
        head = self[:SHOWN_ROWS]
        rows = head.to_dicts()
        for column in self._parts["columns"]:
            name = column["name"]
            for row, is_unknown in zip(rows, head.is_unknown(name), strict=True):
                if not column["is_size"] and (is_unknown or row[name] is not None):
                    row[name] = "<unknown>" if is_unknown else str(row[name])
        row_type = type("ShownRow", (), {"_fields": self.columns})
        return Table(row_type, Paged(lambda row: ValueRow(rows[row]), range(len(self))))

    def __repr__(self) -> str:
        return "\n".join([repr(self._for_display()), *map(printable, self.notes)])

    def _repr_html_(self) -> str:
        from heapsnap._tables import html

        return html.page(html.table_html(self._for_display()), *map(html.note, self.notes))

    def __reduce__(self) -> tuple[Any, ...]:
        return ValueTable, (self._parts, self._rows.positions)


def _flat_column(parts: dict[str, Any]) -> FlatColumn:
    cells = np.frombuffer(parts["cells"], np.uint8)
    missing = (cells == native.NULL_CELL) | (cells == native.UNKNOWN_CELL)
    if parts["type"] == "text":
        codes = np.where(missing, np.int32(-1), np.frombuffer(parts["codes"], np.int32))
        return FlatColumn(parts["name"], str, True, Texts(codes, parts["texts"]))
    kind = _KINDS[parts["type"]]
    numbers: Any = np.frombuffer(parts["numbers"]).astype(kind)
    return FlatColumn(parts["name"], kind, True, numbers, missing)


def value_table(parts: dict[str, Any]) -> ValueTable:
    # In a data frame, what the file lacks looks like any other null.
    if parts["notes"]:
        warn(" ".join(parts["notes"]), stacklevel=3)
    return ValueTable(parts)
