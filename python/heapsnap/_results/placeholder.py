"""What `Node.to_python` gives where it has no value to give."""

from __future__ import annotations

from heapsnap._released import give_lasting_path


@give_lasting_path
class Placeholder(str):
    """Text that stands in for a value, such as `<unknown number>` or `[Function: onTick]`.

    `kind` is "unknown" for what the file lacks, "cut" for the start of a string, "circular" for an
    object that this one is inside of, and "opaque" for a function, a symbol or what lies beyond
    the limits. `id` is the node's, if there is one.
    """

    kind: str
    id: int | None

    def __new__(cls, text: str, kind: str = "unknown", id: int | None = None) -> Placeholder:
        self = super().__new__(cls, text)
        self.kind = kind
        self.id = id
        return self

    def __repr__(self) -> str:
        return f"Placeholder({super().__repr__()})"
