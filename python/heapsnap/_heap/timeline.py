"""When, and by which code, a snapshot's objects were allocated."""

from __future__ import annotations

from typing import TYPE_CHECKING

import heapsnap._core.timeline as native
from heapsnap._base.arguments import choose, natural
from heapsnap._base.text import valid_text
from heapsnap._core.snapshot import SortKey
from heapsnap._results.call_tree import AllocationTree, CallFrame
from heapsnap._results.classes import Summary
from heapsnap._tables.plain import record_of, table_of
from heapsnap._tables.record import Record
from heapsnap._tables.table import Table

if TYPE_CHECKING:
    from heapsnap._heap.snapshot import Snapshot


class AllocationSample(Record):
    """The survivors that were allocated after the sample before, and up to this one.

    The first sample has all that is older than the recording. `last_id` is the highest object id
    given out by then.
    """

    timestamp_ms: float
    last_id: int
    count: int
    size: int


class IdRange(Record):
    """The ids above `min_id`, up to and including `max_id`, which is None for no bound."""

    min_id: int
    max_id: int | None


class Timeline:
    """A snapshot's allocation timeline. A plain snapshot's has neither samples nor stacks.

    Times are in milliseconds from the start of the recording, and None leaves a range open at that
    end. A range raises UsageError if it runs backwards, or if there are no samples to place it.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._native = native.Timeline(snapshot._native)

    @property
    def has_samples(self) -> bool:
        """Whether the file says when objects were allocated."""
        return self._native.has_samples()

    @property
    def has_stacks(self) -> bool:
        """Whether the file says where objects were allocated."""
        return self._native.has_stacks()

    def __repr__(self) -> str:
        stacks = "with" if self.has_stacks else "without"
        return f"<Timeline: {len(self.samples()):,} samples, {stacks} stacks>"

    def _repr_html_(self) -> str:
        from heapsnap._heap.html import timeline_html

        return timeline_html(self)

    def samples(self) -> Table[AllocationSample]:
        """The live objects and bytes of each interval, in order of time."""
        return table_of(AllocationSample, self._native.samples())

    def id_range(self, from_ms: float | None = None, to_ms: float | None = None) -> IdRange:
        """The ids given out in a time range, widened to whole samples as in DevTools."""
        return record_of(IdRange, self._native.id_range(from_ms, to_ms))

    def summary(
        self,
        from_ms: float | None = None,
        to_ms: float | None = None,
        *,
        filter: str = "",
        sort: str = "retained_size",
    ) -> Summary:
        """The survivors of a time range, by class. The options are `Snapshot.summary()`'s."""
        key = choose("sort", sort, SortKey.__members__)
        return Summary(self._native.summary(from_ms, to_ms, valid_text(filter), key))

    def call_tree(self, from_ms: float | None = None, to_ms: float | None = None) -> AllocationTree:
        """What each stack allocated. A range narrows the live figures: the others have no times."""
        return AllocationTree(self._native.call_tree(from_ms, to_ms))

    def allocation_stack(self, node_index: int) -> Table[CallFrame]:
        """The stack that allocated a node, innermost function first; empty if it is not known."""
        frames = self._native.allocation_stack(natural("node_index", node_index, bits=32))
        return table_of(CallFrame, frames)
