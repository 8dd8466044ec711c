"""The dominator tree as nested rectangles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

import heapsnap._core.columns as native
from heapsnap._base.text import printable
from heapsnap._heap.bulk import as_array
from heapsnap._heap.nodes import Node

# Of the whole picture. This bounds the boxes of a level, however wide the tree is.
SMALLEST_SHARE = 0.002
LONGEST_NAME = 40


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def _worst_aspect(areas: Sequence[float], side: float) -> float:
    thickness = sum(areas) / side
    return max(thickness**2 / areas[-1], areas[0] / thickness**2)


def squarify(areas: Sequence[float], box: Box) -> Iterator[Box]:
    """A box for each of the falling `areas`, by Bruls, Huizing and van Wijk's strips."""
    x, y, width, height = box
    start = 0
    while start < len(areas) and (side := min(width, height)) > 0:
        end = start + 1
        while end < len(areas) and (
            _worst_aspect(areas[start : end + 1], side) <= _worst_aspect(areas[start:end], side)
        ):
            end += 1
        thickness = sum(areas[start:end]) / side
        offset = 0.0
        for area in areas[start:end]:
            length = area / thickness
            if width >= height:
                yield Box(x, y + offset, thickness, length)
            else:
                yield Box(x + offset, y, length, thickness)
            offset += length
        if width >= height:
            x, width = x + thickness, width - thickness
        else:
            y, height = y + thickness, height - thickness
        start = end


class Part(NamedTuple):
    """One node, or small siblings of one class."""

    name: str
    size: int
    node: Node | None


def _single(node: Node) -> Part:
    return Part(printable(node.name or node.class_name, LONGEST_NAME), node.retained_size, node)


def _parts(holder: Node, least_size: float) -> list[Part]:
    """What `holder` dominates, largest first. A leak is often many nodes too small to draw."""
    children, nodes = holder.dominated, holder.snapshot.nodes
    indexes = as_array(native.node_indexes(children._native))
    sizes = nodes.retained_size[indexes]
    large_count = int(np.count_nonzero(sizes >= least_size))
    parts = [_single(child) for child in children[:large_count]]
    codes = nodes.class_code[indexes[large_count:]]
    counts, totals = np.bincount(codes), np.bincount(codes, sizes[large_count:])
    for code in np.flatnonzero(totals >= least_size):
        example = children[large_count + int(np.argmax(codes == code))]
        name = f"{counts[code]:,} x {printable(example.class_name, LONGEST_NAME)}"
        parts.append(Part(name, int(totals[code]), None))
    return sorted(parts, key=lambda part: -part.size)


def nested_boxes(
    top: Node, whole: Box, depth: int, header: float
) -> Iterator[tuple[Part, Box, int]]:
    """Each part with its box and level, holders first. A box keeps `header` free for its label."""
    smallest = SMALLEST_SHARE * whole.width * whole.height
    margin = header / 6
    pending = [(_single(top), whole, 0)]
    for part, box, level in pending:
        yield part, box, level
        inner = Box(
            box.x + margin, box.y + header, box.width - 2 * margin, box.height - header - margin
        )
        if part.node is None or level == depth or min(inner.width, inner.height) < header:
            continue
        scale = inner.width * inner.height / part.size
        parts = _parts(part.node, smallest / scale)
        boxes = squarify([own.size * scale for own in parts], inner)
        pending += ((own, place, level + 1) for own, place in zip(parts, boxes, strict=False))
