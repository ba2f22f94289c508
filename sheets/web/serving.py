"""Opens the table on a port, for the command or for the app."""

import gc
import os
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import uvicorn

from sheets.core.errors import Refusal
from sheets.library.library import Library
from sheets.web.access.links import Links
from sheets.web.host import Host
from sheets.web.server import Server

SHARING = (
    "The table is open to your local network. Nobody gets in without a link, but the traffic is not encrypted, "
    "so share it only on a network that you trust."
)
NOT_SHARING = "The table is open to this computer alone, so phones cannot reach it."
_LOOPBACK = "127.0.0.1"


class Serving:
    """It listens from the moment that it is made, so its links can be given out at once."""

    def __init__(self, library: Library, port: int, is_shared: bool) -> None:
        self.links, self.is_shared = Links(library), is_shared
        try:
            self._socket = socket.create_server(("" if is_shared else _LOOPBACK, port), backlog=512)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else "it is not free"
            raise Refusal(f"Port {port} cannot be used: {reason}. Is the table open already?") from None
        # Without this, a small response waits some 40 ms for the last one to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.links.note_address(f"http://{_own_address() if is_shared else _LOOPBACK}:{self._socket.getsockname()[1]}")
        app = Server(Host(library, self.links), lambda: self._server.should_exit).app
        # An access log would hold the secrets.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_config=None,
            log_level="critical",
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._server: uvicorn.Server = uvicorn.Server(config)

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


def _own_address() -> str:
    """That of the adapter which other machines are reached through. Aiming a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    # A hotspot with no internet has no such route.
    found = (ip_address(str(each.ip)) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    return next((str(each) for each in found if not (each.is_loopback or each.is_link_local)), socket.gethostname())
