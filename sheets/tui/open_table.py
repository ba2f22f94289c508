"""Opens the table to browsers while the app runs, and shows each player's QR code."""

import asyncio
from threading import Thread

import segno
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import Static

from sheets.core.words import listed
from sheets.engine.questions import Option
from sheets.library.library import Library
from sheets.tui.dialogs import DecisionDialog, Dialog, Picker, plain
from sheets.tui.flows import answered, ask
from sheets.tui.viewer import open_in_viewer
from sheets.web.access.links import USUAL_PORT, Link, Links
from sheets.web.invitations import choosing_address, giving, inviting, revoking
from sheets.web.listener import NOT_SHARING, SHARING, Listener

_SCAN_IT = "Scan this with the phone's camera. If it does not open, go back and choose Change the address."
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


class LinkDialog(Dialog[None]):
    @property
    def _top_margin(self) -> int:
        """The QR code needs every line of a small screen."""
        return 0

    def __init__(self, links: Links, link: Link) -> None:
        super().__init__(f"The link for {link.name}", "It is on the clipboard too · Esc closes", "link")
        self._url = links.url_of(link)
        self._advice = _SCAN_IT if links.is_shared else NOT_SHARING

    def compose_body(self) -> ComposeResult:
        rows = [*map(list, segno.make(self._url, error="l").matrix_iter(border=1))]
        pairs = zip(rows[::2], [*rows[1::2], [0] * len(rows[0])], strict=False)
        code = "\n".join("".join(_HALVES[each] for each in zip(*pair, strict=True)) for pair in pairs)
        with Horizontal():
            yield Static(Content(code), id="code")
            yield Static(plain(f"{self._advice}\n\n{self._url}"), id="address")

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._url)


class OpenTable:
    """It serves from a thread of its own."""

    def __init__(self, library: Library, is_shared: bool) -> None:
        self._library, self._listener = library, Listener(Library(library.folder), USUAL_PORT, is_shared)
        self._links = Links(library)
        self._thread = Thread(target=self._listener.run, daemon=True)
        self._thread.start()

    @property
    def is_open(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self._listener.stop()
        self._thread.join()

    async def manage(self, node: DOMNode) -> None:
        links = self._links
        title = f"The table is open to {'the network' if self._listener.is_shared else 'this computer'}"
        while self.is_open:
            changing_address = [Option("address", "Change the address", links.address)] if links.is_shared else []
            options = [
                Option("invite", "Invite a player"),
                *(Option(each, each.name, self._records_of(each)) for each in links.players),
                Option("browser", "Open the GM's page in my browser"),
                Option(links.gm, "Show the GM's link", "it reaches everything"),
                *changing_address,
                Option("close", "Close the table", "the links work again next time"),
            ]
            match (picked := await ask(node, Picker(title, options))) and picked.value:
                case "invite":
                    if link := await answered(node, inviting(self._library, links)):
                        await ask(node, LinkDialog(links, link))
                case "browser":
                    if not await asyncio.to_thread(open_in_viewer, links.local_url_of(links.gm)):
                        await ask(node, LinkDialog(links, links.gm))
                case "address":
                    await answered(node, choosing_address(links))
                case "close":
                    await asyncio.to_thread(self.close)
                case Link(role="gm") as link:
                    await ask(node, LinkDialog(links, link))
                case Link() as link:
                    await self._manage_player(node, link)
                case _:
                    return

    def _records_of(self, player: Link) -> str:
        names = {each.id: each.name for each in self._library.listing().summaries}
        return listed(names[each] for each in player.record_ids if each in names) or "no records yet"

    async def _manage_player(self, node: DOMNode, link: Link) -> None:
        options = [
            Option("show", "Show the QR code"),
            Option("give", "Give a record"),
            Option("revoke", "Revoke the link"),
        ]
        match (picked := await ask(node, Picker(link.name, options))) and picked.value:
            case "show":
                await ask(node, LinkDialog(self._links, link))
            case "give":
                await answered(node, giving(self._library, self._links, link.name))
            case "revoke":
                await answered(node, revoking(self._links, link.name))


async def opened(node: DOMNode, library: Library) -> OpenTable | None:
    options = [Option(False, "This computer alone"), Option(True, "Share it, so that phones can join")]
    message = f"Players use their sheets in a browser, for as long as this app runs.\n\nIf you share it: {SHARING}"
    answer = await ask(node, DecisionDialog("Open the table", message, options))
    return OpenTable(library, answer.value) if answer else None
