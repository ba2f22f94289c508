"""What every request must pass before it reaches the library, and the headers that every response carries."""

import hashlib
import time
from base64 import b64encode

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request

from sheets.core.files import LARGEST_FILE_MB
from sheets.web.access.links import Link, Links

LARGEST_REQUEST_KB = 256
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 30, 150
MOST_SCREENS = 12
NO_SUCH_LINK = "This link does not work, or no longer does. Ask the GM for a new one."
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def headers_allowing(styles: str) -> dict[str, str]:
    """The headers for a page that carries these styles, and loads nothing."""
    digest = b64encode(hashlib.sha256(styles.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; frame-ancestors 'none'"
    return HEADERS | {"Content-Security-Policy": policy}


class Gate:
    """The secret is in the address and never in a cookie, so a browser lends it to no other site or port."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self._allowances: dict[str, tuple[float, float]] = {}

    def link_of(self, request: HTTPConnection) -> Link:
        if not (link := self._links.find(request.path_params["secret"])):
            raise HTTPException(403, NO_SUCH_LINK)
        origin = request.headers.get("origin")
        own_hosts = request.headers.get("host"), request.headers.get("x-forwarded-host")
        if origin and origin.partition("://")[2] not in own_hosts:
            raise HTTPException(403, "Another site may not use this table.")
        return link

    def admit(self, request: HTTPConnection) -> Link:
        """Gives the link of a request that makes work, and counts the request against that link's allowance."""
        link, now = self.link_of(request), time.monotonic()
        left, then = self._allowances.get(link.secret, (REQUESTS_AT_ONCE, now))
        left = min(left + (now - then) * REQUESTS_A_SECOND, REQUESTS_AT_ONCE)
        if left < 1:
            raise HTTPException(429, f"A link may make {REQUESTS_A_SECOND} requests a second.", {"Retry-After": "1"})
        self._allowances[link.secret] = left - 1, now
        return link


async def body_of(request: Request, is_upload: bool) -> bytes:
    most = LARGEST_FILE_MB * 2**20 if is_upload else LARGEST_REQUEST_KB * 2**10
    limit = f"{LARGEST_FILE_MB} MB" if is_upload else f"{LARGEST_REQUEST_KB} KB"
    too_large = HTTPException(413, f"That is over the limit of {limit}.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)
