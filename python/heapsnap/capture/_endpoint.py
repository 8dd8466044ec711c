"""Inspector addresses, and the list of targets that an inspector serves."""

from __future__ import annotations

import dataclasses
import http.client
import ipaddress
import json
from urllib.parse import SplitResult, urlsplit

from heapsnap.errors import CaptureError, UsageError

_MAX_LIST_BYTES = 16 << 20


@dataclasses.dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    path: str = ""
    """The WebSocket path of one target with its query, or empty."""

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


@dataclasses.dataclass(frozen=True)
class ListedTarget:
    id: str
    type: str
    title: str
    url: str
    endpoint: Endpoint


def parse_address(address: str) -> Endpoint:
    """Read PORT, HOST:PORT, http://HOST:PORT or a ws:// URL."""
    text = f"127.0.0.1:{address}" if address.isdigit() else address
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        if parts.scheme in ("http", "ws") and parts.hostname and parts.port:
            # A browser's own socket has no heap; one of its pages is meant.
            names_target = parts.scheme == "ws" and not parts.path.startswith("/devtools/browser")
            return Endpoint(parts.hostname, parts.port, _path(parts) if names_target else "")
    except ValueError:
        pass
    raise UsageError(
        f"{address!r} is not an inspector address: give PORT, HOST:PORT or a ws:// URL"
    )


def _path(url: SplitResult) -> str:
    return f"{url.path or '/'}?{url.query}" if url.query else url.path.rstrip("/")


def list_targets(inspector: Endpoint, timeout: float) -> list[ListedTarget]:
    try:
        # Unlike urllib, http.client uses no proxy and follows no redirect.
        connection = http.client.HTTPConnection(inspector.host, inspector.port, timeout=timeout)
        try:
            connection.request("GET", "/json/list")
            body = connection.getresponse().read(_MAX_LIST_BYTES)
        finally:
            connection.close()
        return [
            ListedTarget(
                id=str(entry.get("id", "")),
                type=str(entry.get("type", "")),
                title=str(entry.get("title", "")),
                url=str(entry.get("url", "")),
                # Only the path is taken: the list may not send us to another host.
                endpoint=dataclasses.replace(inspector, path=_path(urlsplit(socket_url))),
            )
            for entry in json.loads(body)
            if (socket_url := entry.get("webSocketDebuggerUrl"))
        ]
    except OSError as error:
        reason = error.strerror or error
        raise CaptureError(f"cannot reach an inspector at {inspector}: {reason}") from error
    except (http.client.HTTPException, ValueError, TypeError, AttributeError) as error:
        raise CaptureError(f"{inspector} is not a Node or Chromium inspector") from error


def choose_target(targets: list[ListedTarget], page: str | None) -> ListedTarget:
    """The one target that `page` names, or else the only page or Node process."""
    if page is None:
        matches = [target for target in targets if target.type in ("page", "node")]
    else:
        matches = [target for target in targets if page in (target.id, target.url)] or [
            target for target in targets if page in target.url or page in target.title
        ]
    if len(matches) == 1:
        return matches[0]
    if not targets:
        raise CaptureError("the inspector has no page or process to capture")
    choices = ", ".join(f"{target.url} (id {target.id})" for target in matches or targets)
    problem = f"{len(matches)} pages match" if matches else "no page matches"
    raise UsageError(f"{problem}; name one by URL, title or id: {choices}")
