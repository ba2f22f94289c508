"""Ctrl+T: the commands of the screen in view."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from textual.command import DiscoveryHit, Hit, Hits, Provider

from sheets.tui.base_screen import BaseScreen
from sheets.tui.dialogs import plain

_MOST_HITS = 60


class Commands(Provider):
    def _commands(self) -> Iterator[tuple[str, str, Callable[[], Any]]]:
        screen = self.screen
        if isinstance(screen, BaseScreen):
            for each in screen.commands:
                yield each.tooltip, screen.key_name(each), partial(self.app.run_action, each.action, screen)
            yield "Show the keys", "?", screen.show_help
        yield "Choose a theme", "", self.app.search_themes
        yield "Quit", "Ctrl+Q", self.app.exit

    async def discover(self) -> Hits:
        for title, note, command in self._commands():
            yield DiscoveryHit(plain(title) + plain(f"  {note}", "dim"), command, text=title)

    async def search(self, query: str) -> Hits:
        words = query.casefold().split()
        places = self.screen.places() if isinstance(self.screen, BaseScreen) else ()
        entries = (*self._commands(), *((title, "", command) for title, command in places))
        found = [entry for entry in entries if all(word in entry[0].casefold() for word in words)]
        found.sort(
            key=lambda entry: (entry[0].casefold() != query.casefold(), query.casefold() not in entry[0].casefold())
        )
        for at, (title, note, command) in enumerate(found[:_MOST_HITS]):
            yield Hit(1 - at / _MOST_HITS, plain(title) + plain(f"  {note}", "dim"), command, text=title)
