"""The play screen of a party or a fleet, which has keys of its own and keeps its members in sight."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from sheets.core.blocks import Tiles
from sheets.core.sheet import Sheet
from sheets.library.library import Library
from sheets.play.battles import OwnTable, PlayTable
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.group import Group
from sheets.tui.battle.play_screen import PlayScreen, RollingSheet
from sheets.tui.battle.results_pane import ResultsPane

_LEAST_LOG = 5
_OTHER_LINES = 3
_FOR_ONE_UNIT = ("attack", "unit", "use", "reload", "roll", "condition", "correct", "end_round")
# For each action of this screen, the group's action that it runs.
_FOR_A_GROUP = {
    "roll_for_all": "roll",
    "rest": "rest",
    "write": "write",
    "give": "give",
    "repair": "heal",
    "rearm": "resupply",
}


class GroupScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "roll_for_all", "Roll", tooltip="Roll one skill, save or check for everyone"),
        Binding("z", "rest", "Rest", tooltip="Rest for some days"),
        Binding("j", "write", "Journal", tooltip="Write in the journal"),
        Binding("g", "give", "Give", tooltip="Give something from the stash or the purse"),
        Binding("H,plus", "repair", "Repair", tooltip="Repair a craft"),
        Binding("R", "rearm", "Rearm", tooltip="Rearm one craft, or all"),
        Binding("w", "working", show=False),
    ]
    GUIDE = (("Arrows", "Move"), ("Enter", "Do it"), ("Tab", "Go to the sheet or the log, to scroll it"))
    FIRST_HINT = "Enter does what is under the cursor. Tab goes to the sheet, to scroll it."

    def __init__(self, library: Library, table: PlayTable, unit_id: str) -> None:
        super().__init__(library, table, unit_id)
        self._offered: set[str] = set()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return _FOR_A_GROUP[action] in self._offered if action in _FOR_A_GROUP else action not in _FOR_ONE_UNIT

    def draw(self) -> None:
        self._offered = {each.name for each in self.fight.actions(self.unit)} if self.unit else set()
        super().draw()
        self.refresh_bindings()

    def sheet_of(self, unit: Combatant) -> Sheet:
        """Its main figures are in the title instead, which leaves room for the members."""
        sheet = super().sheet_of(unit)
        bands = [
            band
            for band in sheet.bands
            if not all(isinstance(each, Tiles) for column in band.columns for each in column)
        ]
        return replace(sheet, bands=bands)

    def caption_of(self, unit: Combatant) -> str:
        return " · ".join(f"{stat.label} {stat.text}" for stat in unit.sheet.headline)

    def share_out_the_room(self) -> None:
        """The sheet is under the controls at any width, unless a long list of craft leaves it no room."""
        sheet, controls = self.query_one(RollingSheet), len(self._controls.lines)
        room = self.app.size.height - _OTHER_LINES
        log = max(_LEAST_LOG, min(room // 3, room - controls))
        self._controls.styles.height = min(controls, room - log)
        sheet.display = controls < room - log
        self.query_one(ResultsPane).styles.height = log

    def action_roll_for_all(self) -> None:
        self.action_unit("roll")

    def action_rest(self) -> None:
        self.action_unit("rest")

    def action_write(self) -> None:
        self.action_unit("write")

    def action_give(self) -> None:
        self.action_unit("give")

    def action_repair(self) -> None:
        self.action_unit("heal")

    def action_rearm(self) -> None:
        self.action_unit("resupply")


def own_play_screen(library: Library, record_id: str) -> PlayScreen:
    """The screen for playing a record outside any battle."""
    table = OwnTable(library, record_id, "app")
    is_a_group = isinstance(table.fight().units.get(record_id), Group)
    return (GroupScreen if is_a_group else PlayScreen)(library, table, record_id)
