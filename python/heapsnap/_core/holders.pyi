from typing import Any

from heapsnap._core.nodes import Node, NodeList, Reference, ReferenceList
from heapsnap._core.snapshot import Snapshot

class Release:
    def __init__(self, of: Node | NodeList | Reference | ReferenceList, /) -> None: ...

def why(
    snapshot: Snapshot, target: Node | NodeList, limit: int, avoid: list[Release], steps: int, /
) -> dict[str, Any]: ...
def free(
    snapshot: Snapshot, releases: list[Release], /
) -> tuple[dict[str, Any], list[dict[str, Any]], list[NodeList]]: ...
def minimum_cut(snapshot: Snapshot, node: Node, /) -> ReferenceList | None: ...
