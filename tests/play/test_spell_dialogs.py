"""A spell that is picked among the conditions is still there in the dialog that follows."""

from sheets.play.action_dialog import ActionInputs
from sheets.play.fight import Fight
from tests.play.table import did


def test_a_spell_is_picked_as_a_condition_is(campaign, run):
    did(run, "battle start B vex dock-thug")
    fight = Fight(campaign.get("b"), campaign.campaign())
    vex = fight.units["vex"]
    asking = ActionInputs(fight, vex, fight.action(vex, "condition"), {"add": "under_resist_energy"})
    asking.change(asking.values | {"type": "cold", "amount": 7})
    assert asking.preview()[0] == "Vex is under Resist Energy (cold), for 700 rounds."
