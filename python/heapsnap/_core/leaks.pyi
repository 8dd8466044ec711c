from typing import Any

from heapsnap._core.loading import Options, Series
from heapsnap._core.snapshot import Snapshot
from heapsnap._core.sources import SourceOptions

def find_leaks(
    series: Series, ignore: list[str], sources: SourceOptions, values: bool, /
) -> dict[str, Any]: ...
def find_leaks_in(
    paths: list[bytes], ignore: list[str], sources: SourceOptions, values: bool, loading: Options, /
) -> dict[str, Any]: ...
def read_ignore_file(path: bytes, /) -> list[str]: ...
def check_budgets(
    before: Snapshot,
    after: Snapshot,
    max_new: list[tuple[str, int]],
    max_growth: int | None,
    max_detached: int | None,
    /,
) -> dict[str, Any]: ...
