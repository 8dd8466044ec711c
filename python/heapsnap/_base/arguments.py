"""Checks that turn a caller's mistake into a UsageError before it reaches the extension."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from heapsnap.errors import UsageError

T = TypeVar("T")


def choose(parameter: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise UsageError(f"{parameter} must be one of {', '.join(choices)}, not {name!r}")
    return choices[name]


def natural(parameter: str, value: int, *, bits: int = 64) -> int:
    """`value`, if it is a whole number that an unsigned C++ integer can hold."""
    if not hasattr(value, "__index__") or not 0 <= value < 1 << bits:
        raise UsageError(f"{parameter} must be a whole number from 0 up, not {value!r}")
    return int(value)
