"""Hands keys on one at a time, so that those typed ahead reach the dialog that an earlier key opens."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.events import Event

_QUIET_PASSES = 2
_LONGEST_WAIT = 1.0


class TypeAhead:
    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self.waiting: asyncio.Queue[Event] = asyncio.Queue()

    async def run(self) -> None:
        while True:
            await self._deliver(await self.waiting.get())
            await self._settle()
            self.waiting.task_done()

    async def _settle(self) -> None:
        """Waits until the focused widget and all above it have dealt with their messages, and focus stays put."""
        quiet = 0
        while quiet < _QUIET_PASSES and self._app.screen_stack:
            start = self._app.focused or self._app.screen
            for node in start.ancestors_with_self:
                reached = asyncio.Event()
                if node.call_later(reached.set):
                    with suppress(TimeoutError):
                        await asyncio.wait_for(reached.wait(), _LONGEST_WAIT)
            unmoved = self._app.screen_stack and start is (self._app.focused or self._app.screen)
            quiet = quiet + 1 if unmoved else 0
