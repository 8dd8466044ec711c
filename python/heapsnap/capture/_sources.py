"""Keeping a page's scripts and source maps, in a folder laid out like their URLs."""

from __future__ import annotations

import base64
import contextlib
import itertools
import re
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from heapsnap._base.files import atomic_file
from heapsnap._base.text import encoded, valid_text
from heapsnap.capture._channel import Channel, Json
from heapsnap.capture._debugger import debugger
from heapsnap.capture._output import make_directory
from heapsnap.capture._thread import Thread, warn
from heapsnap.errors import UsageError

_FOLDER = "sources"

_MAX_NAME_BYTES = 200


def keep_sources(thread: Thread, beside: Path) -> None:
    """Add what the thread has loaded to the folder `sources` next to the file `beside`."""
    if thread.is_node:
        raise UsageError("only a page's sources can be saved; Node's are read from its files")
    channel, folder = thread.channel, beside.parent / _FOLDER
    scripts: list[Json] = []
    with channel.listening("Debugger.scriptParsed", scripts.append), debugger(channel):
        for script in list(scripts):
            url = script.get("url", "")
            key = (folder, url, script.get("hash"))
            if "://" in url and not url.startswith("data:") and key not in thread.saved_scripts:
                thread.saved_scripts.add(key)
                # A script can give itself any text as its URL.
                with contextlib.suppress(ValueError):
                    _save_script(thread, script, folder)


def _save_script(thread: Thread, script: Json, folder: Path) -> None:
    _keep(folder, script["url"], _text_of(thread.channel, script))
    map_url = script.get("sourceMapURL")
    if map_url and not map_url.startswith("data:"):
        map_url = urljoin(script["url"], map_url)
        _keep(folder, map_url, _download(thread, map_url))


def _text_of(channel: Channel, script: Json) -> bytes | None:
    """The script, or the document that it is a part of."""
    if (script.get("startLine") or script.get("startColumn")) and not script.get("hasSourceURL"):
        frame = script.get("executionContextAuxData", {}).get("frameId")
        channel.try_call("Page.enable")
        reply = channel.try_call("Page.getResourceContent", frameId=frame, url=script["url"])
        channel.try_call("Page.disable")
        return _content(reply, "content") if reply else None
    reply = channel.try_call("Debugger.getScriptSource", scriptId=script["scriptId"])
    return _content(reply, "scriptSource") if reply else None


def _download(thread: Thread, url: str) -> bytes | None:
    """The browser fetches it, with the page's cookies. heapsnap contacts only the inspector."""
    channel = thread.channel
    if url.startswith("file:") and thread.find_pid():
        with contextlib.suppress(OSError):
            path = Path(unquote(urlsplit(url).path))
            return path.read_bytes() if path.is_file() and path.suffix == ".map" else None
    tree = channel.try_call("Page.getFrameTree")
    frame = {"frameId": tree["frameTree"]["frame"]["id"]} if tree else {}
    options = {"disableCache": False, "includeCredentials": True}
    reply = channel.try_call("Network.loadNetworkResource", url=url, options=options, **frame)
    stream = (reply or {}).get("resource", {}).get("stream")
    if stream is None:
        return None
    pieces = [channel.call("IO.read", handle=stream)]
    while not pieces[-1]["eof"]:
        pieces.append(channel.call("IO.read", handle=stream))
    channel.call("IO.close", handle=stream)
    return b"".join(_content(piece, "data") for piece in pieces)


def _content(reply: Json, key: str) -> bytes:
    text: str = reply.get(key, "")
    return base64.b64decode(text) if reply.get("base64Encoded") else valid_text(text).encode()


def _keep(folder: Path, url: str, content: bytes | None) -> None:
    """Different files with one path, such as those that differ in a query, go in `2/`, `3/`..."""
    if content is None:
        warn(f"could not save {url}")
        return
    relative = _relative_path(url)
    for number in itertools.count(1):
        inner = relative if number == 1 else str(number) / relative
        path = folder / inner
        if path.is_file() and path.read_bytes() == content:
            return
        if not (path.exists() or any((folder / each).is_file() for each in inner.parents[:-1])):
            make_directory(path.parent)
            with atomic_file(path) as file:
                file.write(content)
            return


def _relative_path(url: str) -> Path:
    """HOST_PORT/PATH, which no URL can lead out of."""
    parts = urlsplit(url)
    names = [parts.netloc.rpartition("@")[2], *unquote(parts.path).split("/")]
    if not names[-1].strip("."):
        names.append("index.html")
    return Path(*(name for name in map(_file_name, names) if name.strip(".")))


def _file_name(text: str) -> str:
    name = re.sub(r'[\\:*?"<>|\x00-\x1f]', "_", text)
    return valid_text(encoded(name)[-_MAX_NAME_BYTES:])
