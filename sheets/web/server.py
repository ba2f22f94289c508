"""The HTTP side: it admits requests, hands them to the host's one thread, and tells screens when to look again."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from sheets.core.errors import Refusal
from sheets.core.files import parse_json
from sheets.web.access.links import Link
from sheets.web.gate import HEADERS, MOST_SCREENS, NO_SUCH_LINK, Gate, body_of, headers_allowing
from sheets.web.host import Host, HostResponse
from sheets.web.page_html import turned_away_html
from sheets.web.replies import Download
from sheets.web.routes import PAGES
from sheets.web.static_files import static_address, static_files, styles_without_files

_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_BETWEEN_PINGS = 5
_SECONDS_OF_A_LULL = 0.04
_MOST_SECONDS_GIVING_WAY = 2
_KEPT_FOR_A_YEAR = {"Cache-Control": "private, max-age=31536000, immutable"}
Result = TypeVar("Result")


class Server:
    def __init__(self, host: Host) -> None:
        self._host, self._gate = host, Gate(host.links)
        self._worker = ThreadPoolExecutor(1)
        self._screens: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._requests_in_hand, self._last_answered = 0, 0.0
        routes = [
            WebSocketRoute("/t/{secret}/events", self._events),
            *(Route(f"/t/{{secret}}/{static_address(name)}", partial(self._static, name)) for name in static_files()),
            Route("/t/{secret}/{name:path}", self._page),
            Route("/t/{secret}/{name}", self._tap, methods=["POST"]),
        ]
        self.app = Starlette(
            routes=routes,
            middleware=[Middleware(GZipMiddleware, compresslevel=1)],
            exception_handlers={HTTPException: _refused},
            lifespan=self._running,
        )

    @asynccontextmanager
    async def _running(self, _: Starlette) -> AsyncIterator[None]:
        looking = asyncio.create_task(self._keep_looking())
        yield
        looking.cancel()
        self._worker.shutdown()

    async def _keep_looking(self) -> None:
        """Polls for changes made by the app or a script, while any screen is open."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if any(self._screens.values()):
                with suppress(Refusal, OSError):
                    await self._work(self._host.poll)

    async def _work(self, job: Callable[[], Result]) -> Result:
        result, out_of_date = await asyncio.wrap_future(
            self._worker.submit(lambda: (job(), self._host.take_out_of_date()))
        )
        self._wake(out_of_date)
        return result

    async def _answer(self, job: Callable[[], HostResponse]) -> Response:
        self._requests_in_hand += 1
        try:
            return _response(await self._work(job))
        finally:
            self._requests_in_hand -= 1
            self._last_answered = time.monotonic()

    async def _lull(self) -> None:
        """Waits until the last tap has reached every screen. A table that is never quiet holds it up only briefly."""
        deadline = time.monotonic() + _MOST_SECONDS_GIVING_WAY
        while (now := time.monotonic()) < deadline:
            if not self._requests_in_hand and now - self._last_answered >= _SECONDS_OF_A_LULL:
                return
            await asyncio.sleep(_SECONDS_OF_A_LULL / 4)

    def _wake(self, secrets: Iterable[str]) -> None:
        for screen in (each for secret in secrets for each in self._screens.get(secret, ())):
            screen.set()

    async def _static(self, name: str, request: Request) -> Response:
        self._gate.link_of(request)
        file, headers = static_files()[name], HEADERS | _KEPT_FOR_A_YEAR | {"Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(file.compressed, 200, headers | {"Content-Encoding": "gzip"}, file.media_type)
        return Response(file.data, 200, headers, file.media_type)

    async def _page(self, request: Request) -> Response:
        link, name = self._gate.admit(request), request.path_params["name"]
        given, is_refresh = dict(request.query_params), "x-refresh" in request.headers
        if is_refresh and name in PAGES and PAGES[name].gives_way:
            await self._lull()
        return await self._answer(partial(self._host.show, link, name, given, is_refresh))

    async def _tap(self, request: Request) -> Response:
        link, name = self._gate.admit(request), request.path_params["name"]
        if not 0 < len(tap_id := request.headers.get("x-tap", "")) <= 80:  # Another site's form cannot set a header.
            raise HTTPException(403, "Another site may not use this table.")
        is_upload = name == "upload" and link.role == "gm"
        body, given = await body_of(request, is_upload), dict[str, Any](request.query_params)
        try:
            given |= {} if is_upload else parse_json(body or b"{}", "The request")
            json.dumps(given, ensure_ascii=False).encode()  # Half of a surrogate pair could never be sent back.
        except (Refusal, TypeError, ValueError):
            raise HTTPException(400, "The request is not a JSON object of valid text.") from None
        return await self._answer(partial(self._host.tap, link, name, tap_id, given, body if is_upload else b""))

    async def _events(self, socket: WebSocket) -> None:
        """An event says only that something has changed, and never what.

        A page whose socket is refused fetches itself once a second instead, and so learns of a dead link.
        """
        try:
            link = self._gate.admit(socket)
        except HTTPException:
            return await socket.close()
        if len(screens := self._screens[link.secret]) >= MOST_SCREENS:
            return await socket.close()
        screens.add(screen := asyncio.Event())
        try:
            await socket.accept()
            telling = asyncio.create_task(self._tell_of_changes(socket, link, screen))
            await socket.receive()  # A page sends nothing, so this is the end of the socket.
            telling.cancel()
        finally:
            screens.discard(screen)

    async def _tell_of_changes(self, socket: WebSocket, link: Link, screen: asyncio.Event) -> None:
        # The work is shielded because it finds changes for every screen, and this one may close meanwhile.
        for job in (partial(self._host.session, link), self._host.poll):
            await asyncio.shield(self._work(job))
        screen.set()
        with suppress(WebSocketDisconnect):
            while self._host.links.find(link.secret):
                has_changed = screen.is_set()
                screen.clear()
                await socket.send_text("changed" if has_changed else "still here")
                with suppress(TimeoutError):
                    await asyncio.wait_for(screen.wait(), _SECONDS_BETWEEN_PINGS)
            await socket.send_text("changed")
            await socket.close()


def _response(answer: HostResponse) -> Response:
    if isinstance(answer.content, Download):
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(answer.content.name)}"}
        return Response(answer.content.data, 200, HEADERS | saved_as, "application/pdf")
    return (HTMLResponse if isinstance(answer.content, str) else JSONResponse)(answer.content, answer.status, HEADERS)


def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    status, message = (403, NO_SUCH_LINK) if error.status_code in (404, 405) else (error.status_code, error.detail)
    if request.method != "GET":
        return PlainTextResponse(message, status, HEADERS | dict(error.headers or {}))
    html = turned_away_html("Too much at once" if status == 429 else "You need a new link", message)
    return HTMLResponse(html, status, headers_allowing(styles_without_files()) | dict(error.headers or {}))
