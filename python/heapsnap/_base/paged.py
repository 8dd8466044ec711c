"""A sequence whose items are made only when they are read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, overload

Item = TypeVar("Item")


class Paged(Sequence[Item]):
    def __init__(self, make: Callable[[int], Item], positions: range) -> None:
        self._make = make
        self.positions = positions

    def __len__(self) -> int:
        return len(self.positions)

    def __iter__(self) -> Iterator[Item]:
        return map(self._make, self.positions)

    @overload
    def __getitem__(self, key: int) -> Item: ...
    @overload
    def __getitem__(self, key: slice) -> Paged[Item]: ...
    def __getitem__(self, key: int | slice) -> Item | Paged[Item]:
        if isinstance(key, slice):
            return Paged(self._make, self.positions[key])
        return self._make(self.positions[key])

    def as_slice(self) -> slice:
        """The positions, to index an array with."""
        start, stop, step = self.positions.start, self.positions.stop, self.positions.step
        return slice(start, stop if stop >= 0 else None, step) if self.positions else slice(0, 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
