"""Tables: the rows of a result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, overload

from heapsnap._base.text import encoded
from heapsnap._core.wording import format_grid
from heapsnap._released import give_lasting_path
from heapsnap._tables.cells import SHOWN_ROWS, format_cell
from heapsnap._tables.record import to_plain

if TYPE_CHECKING:
    import os

    import pandas
    import polars
    import pyarrow
    from typing_extensions import Self

    from heapsnap._tables.flat import FlatColumn

Row = TypeVar("Row")


@give_lasting_path
class Table(Sequence[Row]):
    """An immutable sequence of rows that converts to a data frame.

    `row_type._fields` names the columns, and its annotations give their types. `rows` can be any
    sequence, so a table of a million rows need not make them until they are read.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        give_lasting_path(cls)

    def __init__(self, row_type: type, rows: Sequence[Row]) -> None:
        self.row_type = row_type
        self._rows = rows

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of a row's fields."""
        return tuple(getattr(self.row_type, "_fields", ()))

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    @overload
    def __getitem__(self, key: int) -> Row: ...
    @overload
    def __getitem__(self, key: slice) -> Self: ...
    def __getitem__(self, key: int | slice) -> Row | Self:
        return self._slice(key) if isinstance(key, slice) else self._rows[key]

    def _slice(self, key: slice) -> Self:
        part = object.__new__(type(self))
        part.__dict__.update(self.__dict__, _rows=self._rows[key])
        return part

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and list(self) == list(other)

    def __hash__(self) -> int:
        # Rows may be millions, and are made as they are read. Equal tables start alike.
        return hash((len(self), *self[:SHOWN_ROWS]))

    def __repr__(self) -> str:
        shown = list(self[:SHOWN_ROWS])
        titles = [
            name
            if any(isinstance(getattr(row, name), str | tuple) for row in shown)
            else f">{name}"
            for name in self.columns
        ]
        cells = [
            [encoded(format_cell(name, getattr(row, name))) for name in self.columns]
            for row in shown
        ]
        return format_grid(titles, cells, len(self) - len(shown))

    def _repr_html_(self) -> str:
        from heapsnap._tables import html

        return html.page(html.table_html(self))

    def _caption(self) -> str:
        """What a notebook shows above the rows."""
        return ""

    def _flat_columns(self) -> Iterator[FlatColumn]:
        from heapsnap._tables.flat import flat_columns

        return flat_columns(self.row_type, list(self))

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows as plain data, under the keys that `--json` uses."""
        return [to_plain(row) for row in self]

    def to_pandas(self) -> pandas.DataFrame:
        """The table as a pandas data frame. Needs pandas."""
        from heapsnap._tables import frames

        return frames.to_pandas(self)

    def to_polars(self) -> polars.DataFrame:
        """The table as a Polars data frame. Needs Polars."""
        from heapsnap._tables import frames

        return frames.to_polars(self)

    def to_arrow(self) -> pyarrow.Table:
        """The table as an Arrow table. Needs PyArrow."""
        from heapsnap._tables import frames

        return frames.to_arrow(self)

    def to_parquet(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the table as Parquet. Needs PyArrow. Only `force` replaces a recording."""
        from heapsnap._tables.export import write_tables

        write_tables({path: self}, "parquet", force=force)

    def to_csv(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the table as CSV, with an apostrophe before text that looks like a formula.

        Only `force` replaces a recording.
        """
        from heapsnap._tables.export import write_tables

        write_tables({path: self}, "csv", force=force)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)
