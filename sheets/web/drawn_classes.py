"""The classes that the templates tell apart, and the template for each class of question."""

from typing import NamedTuple

from sheets.core import blocks
from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.editing import form_parts
from sheets.editing.imports.preview import ImportPreview
from sheets.engine.action import Shortcut, When
from sheets.engine.events import Looks
from sheets.engine.questions import Account, Decide, MainOption, Pick, Write, WriteText
from sheets.play.log.results import Verdict
from sheets.web.access.battle_view import Side
from sheets.web.conversations import ActionMenu, NextDie, OpenActionDialog, OpenFormDialog, Working
from sheets.web.long_work import Underway
from sheets.web.pages.changes import ImportItem
from sheets.web.pages.plans import Simulated

CLASSES = {
    "Tiles": blocks.Tiles,
    "Stats": blocks.Stats,
    "Table": blocks.Table,
    "Track": blocks.Track,
    "Fan": blocks.Fan,
    "Chart": blocks.Chart,
    "Text": blocks.Text,
    "Hull": blocks.Hull,
    "Stat": Stat,
    "Boxes": blocks.Boxes,
    "GaugeText": blocks.GaugeText,
    "RecordName": blocks.RecordName,
    "Cell": form_parts.Cell,
    "ChoiceList": form_parts.ChoiceList,
    "Notes": form_parts.Notes,
    "FieldGroup": form_parts.FieldGroup,
    "NumberGrid": form_parts.NumberGrid,
    "EntryList": form_parts.EntryList,
    "HullGrid": form_parts.HullGrid,
    "MainOption": MainOption,
    "ImportItem": ImportItem,
    "Side": Side,
    "Looks": Looks,
    "Panel": Panel,
    "Shortcut": Shortcut,
    "Verdict": Verdict,
    "When": When,
}
"""By the names that templates know them by, as in `{% if block is instance(Hull) %}`."""


class QuestionLayout(NamedTuple):
    template: str
    css_class: str = ""


QUESTION_LAYOUTS: dict[type, QuestionLayout] = {
    Pick: QuestionLayout("questions/pick.html", "pick-dialog"),
    ActionMenu: QuestionLayout("questions/menu.html"),
    ImportPreview: QuestionLayout("questions/import_preview.html", "import-dialog"),
    Decide: QuestionLayout("questions/decide.html"),
    Account: QuestionLayout("questions/account.html"),
    Simulated: QuestionLayout("questions/simulated.html"),
    Write: QuestionLayout("questions/write.html"),
    WriteText: QuestionLayout("questions/write_text.html", "text-dialog"),
    NextDie: QuestionLayout("questions/next_die.html"),
    OpenActionDialog: QuestionLayout("questions/action.html", "action-dialog"),
    OpenFormDialog: QuestionLayout("questions/form.html", "form-dialog"),
    Underway: QuestionLayout("questions/underway.html"),
    Working: QuestionLayout("questions/working.html", "working-dialog"),
}
