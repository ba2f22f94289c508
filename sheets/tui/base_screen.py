"""What every full screen has: the library, a title bar and help."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from sheets.core.errors import Refusal
from sheets.library.library import Library
from sheets.tui.dialogs import plain, rewrite
from sheets.tui.help import HelpScreen, KeyHelp

_SECONDS_BETWEEN_LOOKS = 1.0


class BaseScreen(Screen[None]):
    """A binding with a tooltip is listed in the help and offered in the command palette."""

    GUIDE: ClassVar[Sequence[tuple[str, str]]] = ()
    """Help for keys that the screen's widgets handle."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library

    def poll_for_changes(self, look: Callable[[], None]) -> None:
        """Looks for changes made outside this window, whenever this screen is in front."""

        def look_if_in_front() -> None:
            with suppress(Refusal, OSError):  # A file that is damaged just now is reported by the next action.
                if self.is_active:
                    look()

        self.set_interval(_SECONDS_BETWEEN_LOOKS, look_if_in_front)

    @property
    def commands(self) -> list[Binding]:
        classes = (cls for cls in type(self).__mro__ if issubclass(cls, BaseScreen))
        bindings = (each for cls in classes for each in vars(cls).get("BINDINGS", ()))
        return [each for each in bindings if isinstance(each, Binding) and each.tooltip]

    def places(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """What the palette can find here, besides the commands."""
        return iter(())

    def key_name(self, binding: Binding) -> str:
        first = binding.key.split(",")[0]
        names = {"slash": "/", "escape": "Esc", "delete": "Del, ⌫", "pageup": "PgUp", "pagedown": "PgDn"}
        return names.get(first, first if len(first) == 1 else first.title())

    def set_title(self, name: str, detail: str = "") -> None:
        rewrite(self.query_one("#title", Static), plain(name, "bold $text-primary") + plain(f"  {detail}"))

    def _applies(self, binding: Binding) -> bool:
        return self.check_action(binding.action.partition("(")[0], ()) is not False

    def show_help(self) -> None:
        async def carry_out(action: str | None) -> None:
            if action:
                await self.app.run_action(action, self)

        keys = [
            *(KeyHelp(*each) for each in self.GUIDE),
            KeyHelp("Ctrl+T", "Find any command, record, field or stat by its name", "app.command_palette"),
            *(KeyHelp(self.key_name(each), each.tooltip, each.action) for each in self.commands if self._applies(each)),
            KeyHelp("Ctrl+Q", "Quit", "app.quit"),
        ]
        self.app.push_screen(HelpScreen(keys), carry_out)
