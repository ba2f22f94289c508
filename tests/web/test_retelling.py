"""A log entry that has been worded once still follows its units' names, its viewer and its own contents."""

from sheets.engine.events import Audience, Note
from sheets.play.log.entries import as_stored
from sheets.play.log.knowledge import Viewer
from sheets.web.access.retold_log import RetoldLog


def entry(template):
    return {"revision": 1, "round": 1, "events": as_stored([Note("vex", template, Audience.OWNER)])}


def test_an_entry_is_worded_again_when_anything_that_went_into_it_changes():
    retelling, owner = RetoldLog(), Viewer(own={"vex"})

    def heading(viewer, template, name):
        told = retelling.told_to(viewer, entry(template), lambda _: name)
        return told and told.heading

    assert heading(owner, "{unit} hides.", "Vex") == heading(owner, "{unit} hides.", "Vex") == "Vex hides"
    assert heading(owner, "{unit} hides.", "Vexa") == "Vexa hides"
    assert heading(owner, "{unit} runs.", "Vexa") == "Vexa runs"
    assert heading(Viewer(own=()), "{unit} runs.", "Vexa") is None
