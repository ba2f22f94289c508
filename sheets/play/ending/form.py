"""The dialog that ends a battle, for the app and the browser."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sheets.library.library import Library
from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import DoneElsewhere
from sheets.play.ending.action import Ending
from sheets.play.fight import Fight, Played
from sheets.play.preview import Preview


class EndingForm(ActionInputs):
    def __init__(self, library: Library, fight: Fight) -> None:
        self._library, self._ending = library, Ending(library, fight)
        following_the_party = replace(
            self._ending.action({}),
            usual=lambda chosen: self._ending.action(chosen).usual(chosen),
        )
        super().__init__(self._ending.fight, None, following_the_party, {})

    def preview(self) -> list[str]:
        return self._ending.preview(self.typed)

    def preview_to_draw(self) -> Preview:
        return Preview(self.preview())

    def move(self, fight: Fight, checked: Mapping[str, Any] | None = None) -> Played:
        ending, typed = Ending(self._library, fight), self.typed
        # Once more have fallen, a key that was ticked may stand for something else.
        if typed.get("take") and ending.action(typed).inputs.get("take") != self._inputs["take"]:
            raise DoneElsewhere
        return ending.played(typed)
