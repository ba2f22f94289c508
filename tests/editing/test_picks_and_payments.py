import pytest

from sheets.editing.edits import Edits
from sheets.editing.forms import form_parts
from sheets.editing.new_records import creating
from sheets.editing.workbench import Bench, guide_named
from sheets.web.access.links import Links
from sheets.web.invitations import inviting
from tests.editing.answering import answered, model_of
from tests.making import contents, has, write

PIP = {"kind": "character", "name": "Pip", "classes": [{"ref": "rogue", "level": 3}], "money": 20, "point_buy": 25}


@pytest.fixture
def pip(run, library):
    run(f"import {write('pip.json', PIP)}")
    return model_of(library, "pip")


def following(model, name):
    return guide_named("character", name).run(Bench(model))


def test_typing_on_a_pick_searches_the_picks_and_renaming_is_apart(pip):
    name = ("classes", 0, "name")
    assert form_parts(pip, ["classes"])[0].entries[0].cells[0].action == "pick"
    answered(Edits(pip).pick(name), "Rename", "Scout")
    assert (pip.sheet.caption, int(pip.sheet.number("reflex"))) == ("Scout 3", 3)
    pip.set(("classes", 0, "hit_die"), 12)
    answered(Edits(pip).pick(name, "Wizard"), "Wizard")
    assert pip.sheet.caption == "Wizard 3"
    has(pip.sheet.stats_as_json(), {"hit_points": 9, "reflex": 1, "will": 3})


def test_giving_up_changes_nothing(pip, library):
    links = Links(library)
    library.add(pip.values | {"name": "Extra", "individual": False})
    before = contents(library.folder)
    answered(following(pip, "abilities"), "Standard array", "Dexterity", None)
    answered(following(pip, "level-up"), "Rogue", None)
    answered(following(pip, "shop"), "Longbow", "Ordinary", None, None)
    answered(following(pip, "shop"), "A firearm", "New rifle", None, None, None)
    answered(following(pip, "shop"), "A firearm", "New rifle", "Masterwork", None, None, None)
    answered(Edits(pip).add(("feats",)), "Weapon Focus", None)
    answered(Edits(pip).add(("gear",)), "Backpack", None)
    answered(Edits(pip).pick(("classes", 0, "name")), "Rename", None)
    answered(creating(library), "Character", "Bo", None)
    answered(inviting(library, links), "Ann", None)
    answered(inviting(library, links), "Ann", "Extra", None)
    assert (contents(library.folder), links.players) == (before, [])


def test_undo_after_a_guide_takes_back_one_step(pip):
    answers = ("Standard array", "Place the rest", "Elf", None, None, None, "Backpack", "Torch", None)
    answered(following(pip, "build"), *answers)
    pip.draft.undo()
    assert ([each["ref"] for each in pip.draft.record["gear"]], pip.draft.record["money"]) == (["backpack"], 18)
    pip.draft.undo()
    pip.draft.undo()
    assert ("species_ref" in pip.draft.record, pip.draft.record["abilities"]["str"]) == (False, 15)


def test_the_editor_offers_to_pay_and_one_undo_takes_both_back(pip):
    answered(Edits(pip).add(("gear",)), "Backpack", "Add it without")
    answered(Edits(pip).add(("melee_weapons",)), "Longsword", "Pay")
    assert pip.values["money"] == 5
    pip.draft.undo()
    assert (pip.draft.record["money"], pip.draft.record["melee_weapons"], len(pip.draft.record["gear"])) == (20, [], 1)


def test_debt_is_asked_about_and_is_a_warning(pip, run, library):
    assert "Longbow costs 75, and Pip has 20. To buy it anyway, put debt=yes" in run("guide pip shop item=longbow").err
    run("guide pip shop item=longbow debt=no")
    assert library.get("pip")["money"] == 20
    assert "Pip is in debt by 55" in run("guide pip shop item=longbow debt=yes").err
    assert ("warning", "money") in [(each.level, each.path) for each in model_of(library, "pip").sheet.problems]


def test_leave_to_go_into_debt_is_no_fault_when_it_is_not_needed(campaign, run):
    assert run("guide vex shop item=backpack debt=yes").status == 0
    assert campaign.require("vex")["money"] == 338
    assert "Nothing called for debt=maybe" in run("guide vex shop item=backpack debt=maybe").err
