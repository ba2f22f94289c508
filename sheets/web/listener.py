"""Opens the table on a port, for the command or for the app."""

import gc
import os
import socket

import uvicorn

from sheets.core.errors import Refusal
from sheets.library.library import Library
from sheets.web.access.links import Links
from sheets.web.addresses import LOOPBACK, origin_for
from sheets.web.host import Host
from sheets.web.server import Server

SHARING = (
    "The table is open to your local network. Nobody gets in without a link, but the traffic is not encrypted, "
    "so share it only on a network that you trust."
)
NOT_SHARING = "The table is open to this computer alone, so phones cannot reach it."


class Listener:
    """It listens from the moment that it is made, so its links can be given out at once."""

    def __init__(self, library: Library, port: int, is_shared: bool, address: str | None = None) -> None:
        if address is not None:
            origin_for(address, port)  # A bad one is refused before anything has changed.
        self.links, self.is_shared = Links(library), is_shared
        try:
            self._socket = socket.create_server(("" if is_shared else LOOPBACK, port), backlog=512)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else "it is not free"
            raise Refusal(f"Port {port} cannot be used: {reason}. Is the table open already?") from None
        # Without this, a small response waits some 40 ms for the last one to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.links.note_serving(self._socket.getsockname()[1], is_shared)
        if address is not None:
            self.links.choose_address(address)
        app = Server(Host(library, self.links)).app
        # An access log would hold the secrets.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_config=None,
            log_level="critical",
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        # A command puts off full collections to be quick, but a server would keep every old battle until the next.
        young, middle, old = gc.get_threshold()
        gc.set_threshold(young, middle, 1)
        try:
            with self._socket:
                self._server.run([self._socket])
        finally:
            gc.set_threshold(young, middle, old)

    def stop(self) -> None:
        self._server.should_exit = True
