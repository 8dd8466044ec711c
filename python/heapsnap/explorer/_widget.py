"""The explorer in a notebook. Queries and answers travel as the widget's messages."""

from __future__ import annotations

import json
from typing import Any

import anywidget
import traitlets

import heapsnap._core.explorer as native
from heapsnap._operations.series import Series
from heapsnap._results.sites import Sources, source_options


class ExplorerWidget(anywidget.AnyWidget):
    """What `explore()` returns. No part of a snapshot is in the state that a notebook saves."""

    _esm = native.widget_script()
    _page = traitlets.Unicode(native.page()).tag(sync=True)
    height = traitlets.Int().tag(sync=True)

    def __init__(self, series: Series, sources: Sources, height: int) -> None:
        self._session = native.Session(series._native, source_options(sources))
        super().__init__(height=height)
        self.on_msg(self._reply)

    def _reply(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        answer = json.loads(self._session.reply(json.dumps(message["query"])))
        self.send({"ticket": message["ticket"], "answer": answer})
