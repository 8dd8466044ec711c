"""Limits on what a program may gain between two snapshots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import heapsnap._core.leaks as native
import heapsnap._core.wording as wording
from heapsnap._base.arguments import natural
from heapsnap._base.text import valid_text, warn
from heapsnap._heap.snapshot import Snapshot
from heapsnap._operations.loading import load
from heapsnap._tables.plain import json_of, record_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table
from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from heapsnap._base.sources import Source


class BudgetResult(Record):
    """One budget, and how it fared.

    `kind` is "new" (instances of `class_`), "growth" (bytes) or "detached" (DOM nodes). For a
    broken budget, `path` shows how most of the excess is held; otherwise it is empty.
    """

    kind: str
    class_: str
    limit: int
    actual: int
    is_broken: bool
    path: str

    @property
    def title(self) -> str:
        """What is limited."""
        return wording.budget_title(json_of(self))

    @property
    def headline(self) -> str:
        """The figure and its limit, in a line."""
        return wording.budget_headline(json_of(self))

    def __str__(self) -> str:
        return wording.budget_text(json_of(self))


class BudgetReport(Record):
    """What `check_budgets()` found: all the `budgets`, and those of them that are broken."""

    budgets: Table[BudgetResult]
    violations: Table[BudgetResult]
    warnings: tuple[str, ...] = ()

    @property
    def headline(self) -> str:
        """The outcome, in a line."""
        return wording.budgets_headline(json_of(self))

    def __str__(self) -> str:
        return wording.budgets_text(json_of(self))


def parse_size(size: int | str) -> int:
    """Bytes, from a number or from text such as "500", "1.5MB" or "64 KiB"."""
    if isinstance(size, str):
        return wording.parse_size(valid_text(size))
    return natural("a size", size, bits=63)


def check_budgets(
    before: Snapshot | Source,
    after: Snapshot | Source,
    *,
    max_new: Mapping[str, int] | None = None,
    max_growth: int | str | None = None,
    max_detached: int | None = None,
) -> BudgetReport:
    """Compare two snapshots with some limits, of which there must be at least one.

    `max_new` limits the new instances of each class, as `diff()` counts them. `max_growth` limits
    the bytes that the heap gains, and can be text such as "2MB". `max_detached` limits the detached
    DOM nodes that it gains. A class that neither snapshot has gives a HeapsnapWarning.
    """
    return check_each_pair({"": (before, after)}, max_new, max_growth, max_detached)[""]


def check_each_pair(
    pairs: Mapping[str, tuple[Snapshot | Source, Snapshot | Source]],
    max_new: Mapping[str, int] | None,
    max_growth: int | str | None,
    max_detached: int | None,
) -> dict[str, BudgetReport]:
    """As `check_budgets()`, and warns of a class only if no pair has it."""
    if not max_new and max_growth is None and max_detached is None:
        raise UsageError("there is no budget: limit new instances, growth or detached DOM nodes")
    limits = (
        [
            (valid_text(name), natural(name, most, bits=63))
            for name, most in (max_new or {}).items()
        ],
        None if max_growth is None else parse_size(max_growth),
        None if max_detached is None else natural("max_detached", max_detached, bits=63),
    )
    reports = {}
    complaints: dict[str, list[str]] = {}
    for name, pair in pairs.items():
        first, second = (each if isinstance(each, Snapshot) else load(each) for each in pair)
        values = native.check_budgets(first._native, second._native, *limits)
        reports[name] = record_of(BudgetReport, values)
        for warning in reports[name].warnings:
            # What follows is a guess at the spelling, which differs from heap to heap.
            complaints.setdefault(warning.partition('";')[0].rstrip('"'), []).append(warning)
    for alike in complaints.values():
        if len(alike) >= len(pairs):
            warn(max(alike, key=len), stacklevel=3)
    return reports
