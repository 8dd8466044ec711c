"""A channel over an inspector's WebSocket."""

from __future__ import annotations

import contextlib
import logging
import socket
import threading

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from heapsnap._base.text import valid_text
from heapsnap.capture._channel import MessageChannel
from heapsnap.capture._endpoint import Endpoint
from heapsnap.errors import CaptureError

# Failures are raised, so the library need not print them as well.
_LOGGER = logging.getLogger(__name__)
_LOGGER.addHandler(logging.NullHandler())


class WebSocketChannel(MessageChannel):
    """Reads on a thread of its own, so that events are heard while the caller is elsewhere."""

    def __init__(self, endpoint: Endpoint, name: str, timeout: float) -> None:
        super().__init__(name, timeout)
        self._arrival = threading.Event()
        try:
            with contextlib.ExitStack() as stack:
                # With a socket of our own, no proxy or redirect can lead anywhere else.
                self._socket = stack.enter_context(
                    socket.create_connection((endpoint.host, endpoint.port), timeout)
                )
                self._socket.settimeout(None)
                self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._websocket = stack.enter_context(
                    connect(
                        f"ws://{endpoint}{endpoint.path}",
                        sock=self._socket,
                        proxy=None,
                        compression=None,
                        max_size=None,
                        ping_interval=None,  # Node's inspector does not answer pings.
                        open_timeout=timeout,
                        close_timeout=0.5,
                        logger=_LOGGER,
                    )
                )
                self._resources = stack.pop_all()
        except (OSError, ValueError, WebSocketException) as error:
            raise CaptureError(f"cannot connect to {name}: {error}") from error
        self._reader = threading.Thread(target=self._read, name="heapsnap capture", daemon=True)
        self._reader.start()

    def idle(self, seconds: float) -> None:
        self._arrival.wait(seconds)
        self._arrival.clear()

    def hang_up_at_exit(self) -> None:
        """Do not hold up Node's exit, for which its parent may be waiting."""
        self.listen("NodeRuntime.waitingForDisconnect", lambda _: self._hang_up())

    def _send(self, text: str) -> None:
        try:
            self._websocket.send(text)
        except (OSError, WebSocketException) as error:
            raise self._lost() from error

    def _read(self) -> None:
        with contextlib.suppress(OSError, WebSocketException):
            while True:
                self.receive(valid_text(self._websocket.recv(decode=False)))
                self._arrival.set()
        self.fail(self._lost())
        self._arrival.set()

    def _lost(self) -> CaptureError:
        return CaptureError(f"lost the connection to {self.name}: it died or was closed")

    def _hang_up(self) -> None:
        # A closing handshake would wait behind unread chunks, or for a target that hangs.
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _disconnect(self) -> None:
        self.fail(self._lost())
        self._hang_up()
        self._resources.close()
        self._reader.join()
