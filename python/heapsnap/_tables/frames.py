"""Tables as the data frames of pandas, Polars and Arrow."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from heapsnap._tables.flat import FlatColumn, Texts
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

    from heapsnap._tables.table import Table


def require(module: str, extra: str) -> Any:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise UsageError(f"this needs {module}, which heapsnap's [{extra}] extra has") from error


def _dtype(
    kind: Any, scalars: Mapping[Any, Any], list_of: Callable[..., Any], struct: Callable[..., Any]
) -> Any:
    if isinstance(kind, list):
        return list_of(_dtype(kind[0], scalars, list_of, struct))
    if isinstance(kind, dict):
        return struct({name: _dtype(own, scalars, list_of, struct) for name, own in kind.items()})
    return scalars[kind]


def _pandas_series(pd: Any, column: FlatColumn) -> Any:
    values = column.values
    if isinstance(values, Texts):
        if values.is_category:
            return pd.Series(pd.Categorical.from_codes(values.codes, values.texts))
        return pd.Series(pd.array(values.texts, "string").take(values.codes, allow_fill=True))
    if column.missing is not None:
        masked, dtype = {
            bool: (pd.arrays.BooleanArray, "bool"),
            int: (pd.arrays.IntegerArray, "int64"),
            float: (pd.arrays.FloatingArray, "float64"),
        }[column.kind]
        return pd.Series(masked(values.astype(dtype), column.missing.copy()))
    if isinstance(column.kind, list):
        return pd.Series(values, dtype=object)
    plain = {bool: "bool", int: "int64", float: "float64", str: "string"}
    nullable = {bool: "boolean", int: "Int64", float: "Float64", str: "string"}
    return pd.Series(values, dtype=(nullable if column.optional else plain)[column.kind], copy=True)


def _polars_series(pl: Any, column: FlatColumn) -> Any:
    values = column.values
    if isinstance(values, Texts):
        dtype = pl.Categorical if values.is_category else pl.String
        texts = pl.Series(column.name, [*values.texts, None], dtype=dtype)
        return texts.gather(values.codes % len(texts))
    scalars = {bool: pl.Boolean, int: pl.Int64, float: pl.Float64, str: pl.String}
    series = pl.Series(column.name, values, dtype=_dtype(column.kind, scalars, pl.List, pl.Struct))
    return series if column.missing is None else series.set(pl.Series(column.missing), None)


def _arrow_array(pa: Any, column: FlatColumn) -> Any:
    values = column.values
    if isinstance(values, Texts):
        codes = pa.array(values.codes, pa.int32(), mask=values.codes < 0)
        texts = pa.array(values.texts, pa.large_string())
        if values.is_category:
            return pa.DictionaryArray.from_arrays(codes, texts)
        return texts.take(codes)
    scalars = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.large_string()}
    dtype = _dtype(column.kind, scalars, pa.large_list, pa.struct)
    return pa.array(values, dtype, mask=column.missing)


def to_pandas(table: Table[Any]) -> pandas.DataFrame:
    pd = require("pandas", "pandas")
    series = {column.name: _pandas_series(pd, column) for column in table._flat_columns()}
    frame: pandas.DataFrame = pd.DataFrame(series, copy=False)
    return frame


def to_polars(table: Table[Any]) -> polars.DataFrame:
    pl = require("polars", "polars")
    frame: polars.DataFrame = pl.DataFrame([_polars_series(pl, c) for c in table._flat_columns()])
    return frame


def to_arrow(table: Table[Any]) -> pyarrow.Table:
    pa = require("pyarrow", "arrow")
    return pa.table({column.name: _arrow_array(pa, column) for column in table._flat_columns()})
