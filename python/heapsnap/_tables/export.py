"""Writing tables to files, some rows at a time."""

from __future__ import annotations

import contextlib
import csv
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from heapsnap._base.files import atomic_output
from heapsnap._tables.flat import FlatColumn, Texts
from heapsnap._tables.frames import require
from heapsnap._tables.table import Table

BATCH_ROWS = 1 << 19

# Some spreadsheets take the full-width forms for the plain ones.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def _batches(table: Table[Any]) -> Iterator[Table[Any]]:
    return (table[start : start + BATCH_ROWS] for start in range(0, len(table), BATCH_ROWS))


def _as_text(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet might run it. Few readers can take a NUL."""
    is_formula = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return ("'" + text if is_formula else text).replace("\0", "\ufffd")


def _csv_cells(column: FlatColumn) -> list[Any]:
    if isinstance(column.values, Texts):
        texts = column.values._replace(texts=list(map(_as_text, column.values.texts)))
        return column._replace(values=texts).to_list()
    if isinstance(column.kind, list):
        return [None if items is None else json.dumps(items) for items in column.values]
    if column.kind is str:
        return [text and _as_text(text) for text in column.values]
    return column.to_list()


def _write_csv(table: Table[Any], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        # With all text quoted, no other separator that a spreadsheet knows can start a cell.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(column.name for column in table[:0]._flat_columns())
        for batch in _batches(table):
            writer.writerows(zip(*map(_csv_cells, batch._flat_columns()), strict=True))


def _write_parquet(table: Table[Any], path: Path) -> None:
    parquet = require("pyarrow.parquet", "arrow")
    schema = table[:0].to_arrow().schema
    with path.open("wb") as file, parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in _batches(table):
            writer.write_table(batch.to_arrow())


WRITERS = {"parquet": _write_parquet, "csv": _write_csv}


def write_tables(tables: Mapping[str | os.PathLike[str], Table[Any]], format: str) -> None:
    """Write each table to its path. No file is replaced until all are written."""
    with contextlib.ExitStack() as outputs:
        for path, table in tables.items():
            WRITERS[format](table, outputs.enter_context(atomic_output(path)))
