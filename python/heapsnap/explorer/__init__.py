"""The explorer in a notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING

from heapsnap.errors import UsageError

if TYPE_CHECKING:
    from heapsnap._base.sources import Source
    from heapsnap._heap.snapshot import Snapshot
    from heapsnap._results.sites import Sources
    from heapsnap.explorer._widget import ExplorerWidget

__all__ = ["explore"]


def explore(
    *snapshots: Snapshot | Source, height: int = 640, sources: Sources = None
) -> ExplorerWidget:
    """The explorer as a notebook widget, `height` pixels high, on snapshots or files, oldest first.

    It talks over the kernel's own connection, so the kernel may be remote. Needs anywidget.
    `sources` is as for `find_leaks()`.
    """
    from heapsnap._operations.series import Series

    try:
        from heapsnap.explorer._widget import ExplorerWidget
    except ModuleNotFoundError as error:
        hint = "pip install 'heapsnap[notebook]'"
        raise UsageError(f"the inline explorer needs {error.name}: {hint}") from error
    return ExplorerWidget(Series(snapshots), sources, height)
