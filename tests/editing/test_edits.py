"""The editor's decisions, with no screen."""

import subprocess
import sys

import pytest

from sheets.core.errors import Malformed
from sheets.editing.deletion import Deletion
from sheets.editing.done import Done
from sheets.editing.edits import Edits
from sheets.editing.new_records import creating
from sheets.editing.typed_field import TypedField
from tests.editing.answering import answered, model_of


def test_the_editing_layer_loads_no_front_end():
    names = "edits, forms, deletion, new_records, path_edits"
    script = f"import sys; from sheets.editing import {names}; assert not {{'textual', 'click'}} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_pick_previews_what_it_would_change(campaign):
    model = model_of(campaign, "vex")
    question = next(Edits(model).pick(("firearms", 0, "attachments", 0)))
    assert "does not fit" in question.preview("tripod")
    assert "Sneak attack 90→60" in question.preview("scope-x2")
    assert campaign.get("marksman")["attachments"] == ["scope-x3", "silencer"]


def test_fitting_an_attachment_changes_only_her_gun_and_makes_no_record(run, campaign):
    run("set vex firearms.+.firearm=service-pistol")
    model, before = model_of(campaign, "ilo"), campaign.listing().summaries
    answered(Edits(model).add(("firearms", 0, "attachments")), "Silencer", "Pay for it")
    assert campaign.get("ilo")["firearms"][0]["attachments"] == ["laser-sight", "silencer"]
    assert campaign.get("service-pistol")["attachments"] == ["laser-sight"]
    assert [each.id for each in campaign.listing().summaries] == [each.id for each in before]
    model.draft.undo()
    assert "attachments" not in campaign.get("ilo")["firearms"][0]


def test_giving_up_changes_nothing(campaign):
    model = model_of(campaign, "home-guard")
    assert answered(Edits(model).add(("units",)), None) is None
    assert model.draft.undo() is None


def test_entries_are_added_moved_and_removed(campaign):
    model = model_of(campaign, "home-guard")
    edits = Edits(model)
    assert answered(edits.add(("units",)), "Knife") == Done(("units", 4, "design"), advance=True)
    assert answered(edits.reorder(("units", 4, "count"), -1)) == Done(("units", 3, "count"), shifted=("units",))
    assert answered(edits.reorder(("units", 0, "count"), -1)) is None
    assert (edits.removed_by(("units", 0, "design")), edits.removed_by(("units", 0, "count"))[-1]) == (
        ("units", 0),
        "count",
    )
    answered(edits.remove(("units", 0)))
    assert [each["design"] for each in campaign.get("home-guard")["units"]] == ["wasp", "kestrel", "knife", "hornet"]


def test_mirroring_makes_an_edit_to_both_sides_until_it_is_off(campaign):
    model = model_of(campaign, "knife")
    answered(Edits(model).mount(("sections", "front_left")), "Laser")
    assert campaign.get("knife")["sections"]["front_right"]["weapons"][-1]["weapon"] == "laser"
    answered(Edits(model).toggle_mirror(("sections",)))
    model.set(("sections", "front_left", "armor"), 99)
    assert campaign.get("knife")["sections"]["front_right"]["armor"] != 99
    answered(Edits(model).toggle_mirror(("sections",)), "Copy left over right")
    assert campaign.get("knife")["sections"]["front_right"]["armor"] == 99


def test_a_mistyped_value_leaves_the_one_from_before(campaign):
    field = TypedField(model_of(campaign, "wasp"), ("bpv",))
    field.save("5")
    with pytest.raises(Malformed):
        field.save("5x")
    assert campaign.get("wasp")["bpv"] == 22


def test_a_sum_counts_on_top_of_an_outside_change(run, campaign):
    run("set vex money=500")
    field = TypedField(model_of(campaign, "vex"), ("money",))
    field.save("+1")
    run("set vex money+=1000")
    field.save("+12")
    field.save("+120")
    assert (campaign.get("vex")["money"], campaign.list_ids(["character"])) == (
        1620,
        ["brannoch", "ilo", "vex", "yarrow"],
    )


def test_a_record_is_made_and_named(library):
    assert answered(creating(library), "Tank", "Rex").record["id"] == "rex"


def test_deleting_asks_only_if_something_would_break(campaign):
    assert next(Deletion(campaign, ["marksman"]).asking()).message.startswith("Marksman: in use by Vex")
    assert answered(Deletion(campaign, ["marksman"]).asking(), "Cancel") is False
    assert answered(Deletion(campaign, ["orlo"]).asking()) is True
    assert ("marksman" in campaign, "orlo" in campaign) == (True, False)


def test_deleting_warns_of_the_open_battles_that_a_record_is_in(campaign, run):
    for name in ("Brawl", "Over", "Left"):
        run(f"battle start {name} orlo dock-thug")
    campaign.update("over", lambda battle: battle | {"ended": True})
    assert run("battle remove left orlo").status == 0
    warning = "The open battle Brawl will go on without Orlo."
    assert next(Deletion(campaign, ["orlo"]).asking()).message == warning
    assert not Deletion(campaign, ["orlo", "brawl"]).warning
    assert not Deletion(campaign, ["dock-thug"]).warning_of_battles  # A battle has its own copy of a design.
    assert warning in run("delete orlo").err
