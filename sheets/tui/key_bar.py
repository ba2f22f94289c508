"""The line of keys at the foot of a screen."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Footer


class KeyBar(Footer):
    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._drawn: list[tuple[Binding, bool]] = []

    def compose(self) -> ComposeResult:
        """Help comes first, because a narrow terminal cuts the last keys off."""
        keys = sorted(super().compose(), key=lambda key: getattr(key, "action", "") != "help")
        self._drawn = self._offered() if keys else []
        # A key that got this class only after it was mounted would be styled twice.
        return [key.add_class("-compact", update=False) for key in keys]

    async def recompose(self) -> None:
        """Textual asks for this whenever the focus moves, and making the same keys again redraws the whole screen."""
        if self.is_attached and self._offered() != self._drawn:
            await super().recompose()

    def _offered(self) -> list[tuple[Binding, bool]]:
        """The keys to show now, and whether each is enabled."""
        return [(each.binding, each.enabled) for each in self.screen.active_bindings.values() if each.binding.show]
