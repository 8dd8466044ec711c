"""Heaps of awkward shapes, written as snapshots."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.signedinteger[Any]]
FIELDS = 5
BATCH = 1_000_000
META = {
    "node_fields": ["type", "name", "id", "self_size", "edge_count"],
    "node_types": [["object", "synthetic", "concatenated string", "string"]],
    "edge_fields": ["type", "name_or_index", "to_node"],
    "edge_types": [["property", "internal"]],
}


class Shape(NamedTuple):
    """Node 0 is the root, and each other node has 16 bytes. Name 0 is "next", then `strings`."""

    edge_counts: Numbers
    targets: Numbers
    names: ArrayLike = 1
    strings: Iterable[bytes] = (b'"Item"',)
    types: ArrayLike = 0
    edge_names: ArrayLike = 0
    edge_types: ArrayLike = 0


def _decimal(*fields: ArrayLike) -> bytes:
    """Records of numbers, each after a comma. Formatting them one by one would take minutes."""
    numbers = np.stack(np.broadcast_arrays(*fields), axis=1).ravel().astype(np.uint32)
    digits = np.empty((len(numbers), 11), np.uint8)
    digits[:, 0] = ord(",")
    for place in range(10, 0, -1):
        tens = numbers // 10
        digits[:, place] = (numbers - 10 * tens + ord("0")) * ((numbers != 0) | (place == 10))
        numbers = tens
    return digits.tobytes().replace(b"\0", b"")


def write(path: Path, shape: Shape) -> None:
    count = len(shape.edge_counts)
    names, types = (np.broadcast_to(each, count) for each in (shape.names, shape.types))
    edges = np.broadcast_arrays(shape.edge_types, shape.edge_names, shape.targets)
    with path.open("wb") as file:
        file.write(b'{"snapshot":%s,"nodes":[' % json.dumps({"meta": META}).encode())
        for start in range(0, count, BATCH):
            at = np.arange(start, min(start + BATCH, count))
            kinds = np.where(at == 0, 1, types[at])
            text = _decimal(kinds, names[at], 2 * at + 1, 16 * (at != 0), shape.edge_counts[at])
            file.write(text[start == 0 :])
        file.write(b'],"edges":[')
        for start in range(0, len(shape.targets), BATCH):
            kinds, labels, targets = (each[start : start + BATCH] for each in edges)
            file.write(_decimal(kinds, labels, FIELDS * targets)[start == 0 :])
        file.write(b'],"strings":["next"')
        file.writelines(b"," + string for string in shape.strings)
        file.write(b"]}")


def list_held_at_both_ends(size: int) -> Shape:
    at = np.arange(1, size + 1)
    links = np.stack([np.maximum(at - 1, 1), np.minimum(at + 1, size)], axis=1).ravel()
    return Shape(np.full(size + 1, 2), np.concatenate([[1, size], links]))


def chain_with_a_shared_fan(size: int) -> Shape:
    """The worst case of plain Semi-NCA: each leaf hangs from the chain's end and from the root."""
    half = size // 2
    leaves = np.arange(half + 1, 2 * half + 1)
    counts = np.concatenate([[half + 1], np.ones(half - 1, int), [half], np.zeros(half, int)])
    return Shape(counts, np.concatenate([[1], leaves, np.arange(2, half + 1), leaves]))


def one_wide_node(size: int) -> Shape:
    return Shape(np.concatenate([[1, size], np.zeros(size, int)]), np.arange(1, size + 2))


def distinct_class_names(size: int) -> Shape:
    strings = [b'"Item"', *(b'"Class%d"' % number for number in range(size))]
    return one_wide_node(size)._replace(names=np.append(1, np.arange(1, size + 2)), strings=strings)


def unreachable_clique(size: int) -> Shape:
    side = round(size**0.5)
    return Shape(np.concatenate([[0], np.full(side, side)]), np.tile(np.arange(1, side + 1), side))


def long_list(size: int) -> Shape:
    return Shape(np.append(np.ones(size, int), 0), np.arange(1, size + 1))


def irregular_chain(size: int) -> Shape:
    """Links of three classes, held by three names, both in random order."""
    classes, fields = np.random.default_rng(1).integers(3, size=(size + 1, 2)).T
    strings = (b'"Item"', b'"Branch"', b'"Leaf"', b'"left"', b'"right"', b'"rest"')
    return long_list(size)._replace(names=1 + classes, strings=strings, edge_names=4 + fields[1:])


def fields_at_the_end_of_a_list(size: int) -> Shape:
    """Each of a thousand kinds of path is as long as the list."""
    fields = 1000
    counts = np.concatenate([np.ones(size, int), [fields], np.zeros(fields, int)])
    return Shape(
        counts,
        np.arange(1, size + fields + 1),
        # Their classes differ, or else the last link would count as a dictionary.
        names=np.concatenate([np.full(size + 1, 2), 1 + np.arange(fields) % 2]),
        strings=[b'"Item"', b'"Link"', *(b'"field%d"' % number for number in range(fields))],
        edge_names=np.concatenate([np.zeros(size, int), 3 + np.arange(fields)]),
    )


def growth_at_the_end_of_a_list(size: int) -> Shape:
    """The list is the same at any size, so a series has a leak at its end."""
    links = 200_000
    return Shape(
        np.concatenate([np.ones(links, int), [size], np.zeros(size, int)]),
        np.arange(1, links + size + 1),
        names=np.repeat([2, 1], [links + 1, size]),
        strings=(b'"Item"', b'"Link"'),
    )


def appended_string(size: int) -> Shape:
    """An Item with the string that `size` times `+=` make: node 2 is the last of its joints."""
    joints = np.arange(2, size + 2)
    pieces = size + 2 + np.arange(size + 1)
    halves = np.stack([np.append(joints[1:], pieces[-1]), pieces[:-1]], axis=1).ravel()
    parts = [1, 1, size, size + 1]
    return Shape(
        np.repeat([1, 1, 2, 0], parts),
        np.concatenate([[1, 2], halves]),
        names=np.concatenate([[1, 1], np.full(size, 2), 5 + np.arange(size + 1)]),
        strings=[
            *(b'"Item"', b'"(concatenated string)"', b'"first"', b'"second"'),
            *(b'"line %d;"' % number for number in range(size + 1)),
        ],
        types=np.repeat([0, 0, 2, 3], parts),
        edge_names=np.concatenate([[0, 0], np.tile([3, 4], size)]),
        edge_types=np.repeat([0, 1], [2, 2 * size]),
    )


def prepended_string(size: int) -> Shape:
    """As `text = line + text` makes, so that each joint starts with other words."""
    shape = appended_string(size)
    return shape._replace(edge_names=np.concatenate([[0, 0], np.tile([4, 3], size)]))


def huge() -> Shape:
    """A binary tree whose nodes also refer to their parents and neighbours, with 1.1 GB of text."""
    count = 52_000_000
    at = np.arange(count, dtype=np.int64)
    ends = [2 * at + 1, 2 * at + 2, (at - 1) // 2, at + 1, at // 1000 + 1]
    targets = np.stack(
        [np.clip(end, 1, count - 1).astype(np.int32) for end in ends], axis=1
    ).ravel()

    def strings() -> Iterator[bytes]:
        yield b'"Item"'
        yield from (b'"%01000d"' % number for number in range(1_100_000))

    return Shape(np.full(count, len(ends)), targets, strings=strings())
