"""The line of keys at the foot of a screen."""

from textual.app import ComposeResult
from textual.widgets import Footer


class KeyBar(Footer):
    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)

    def compose(self) -> ComposeResult:
        """Help comes first, because a narrow terminal cuts the last keys off."""
        return sorted(super().compose(), key=lambda key: getattr(key, "action", "") != "help")
