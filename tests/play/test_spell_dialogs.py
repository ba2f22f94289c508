"""What a spell's dialog starts with."""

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


def test_a_vehicle_is_suggested_only_for_a_spell_that_deals_damage(campaign, run):
    did(run, "battle start B yarrow sedan dock-thug")
    fight = Fight(campaign.get("b"), campaign.campaign())
    spend = fight.action(yarrow := fight.units["yarrow"], "spend")
    key_of = {name: key for key, name in spend.inputs["what"]["x-labels"].items()}
    for spell, target in (("Magic Missile", "sedan"), ("Web", "dock-thug")):
        assert ActionInputs(fight, yarrow, spend, {"what": key_of[spell]}).values["targets"] == [target]


def test_a_web_with_no_target_does_not_fall_on_its_caster(campaign, run):
    did(run, "guide yarrow prepare prepare=web instead_of=invisibility")
    assert "entangled" not in did(run, "do yarrow spend what=Web")
    assert "conditions" not in campaign.get("yarrow")["state"]
