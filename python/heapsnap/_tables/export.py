"""Writing tables to files, some rows at a time."""

from __future__ import annotations

import contextlib
import csv
import io
import json
import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, BinaryIO

from heapsnap._base.files import atomic_file, check_output
from heapsnap._base.text import encoded
from heapsnap._core.wording import spreadsheet_text
from heapsnap._tables.flat import FlatColumn, Texts
from heapsnap._tables.frames import require

if TYPE_CHECKING:
    from heapsnap._tables.table import Table

BATCH_ROWS = 1 << 19


def _batches(table: Table[Any]) -> Iterator[Table[Any]]:
    return (table[start : start + BATCH_ROWS] for start in range(0, len(table), BATCH_ROWS))


def _as_text(text: str) -> str:
    return spreadsheet_text(encoded(text))


def _csv_cells(column: FlatColumn) -> list[Any]:
    if isinstance(column.values, Texts):
        texts = column.values._replace(texts=list(map(_as_text, column.values.texts)))
        return column._replace(values=texts).to_list()
    if isinstance(column.kind, list):
        return [None if items is None else json.dumps(items) for items in column.values]
    if column.kind is str:
        return [text and _as_text(text) for text in column.values]
    return column.to_list()


def _write_csv(table: Table[Any], file: BinaryIO) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    # With all text quoted, no other separator that a spreadsheet knows can start a cell.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(column.name for column in table[:0]._flat_columns())
    for batch in _batches(table):
        writer.writerows(zip(*map(_csv_cells, batch._flat_columns()), strict=True))
    text.detach()


def _write_parquet(table: Table[Any], file: BinaryIO) -> None:
    parquet = require("pyarrow.parquet", "arrow")
    with parquet.ParquetWriter(file, table[:0].to_arrow().schema, compression="zstd") as writer:
        for batch in _batches(table):
            writer.write_table(batch.to_arrow())


WRITERS = {"parquet": _write_parquet, "csv": _write_csv}


def write_tables(
    tables: Mapping[str | os.PathLike[str], Table[Any]], format: str, *, force: bool = False
) -> None:
    """Write each table to its path. No file is replaced until all are written."""
    for path in tables:
        check_output(path, force=force)
    with contextlib.ExitStack() as outputs:
        for path, table in tables.items():
            file = outputs.enter_context(atomic_file(path))
            WRITERS[format](table, file)
            file.flush()
