"""Any part of any vehicle can be mended by any amount, and what follows from the damage follows the repair."""

import pytest

from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import OwnTable
from tests.making import has
from tests.play.table import did

pytestmark = pytest.mark.usefixtures("campaign")


def after(run, unit, *lines):
    for line in lines:
        did(run, f"do {unit} {line}")
    stats = run(f"show {unit} --json").stats
    return {key.removeprefix("current."): value for key, value in stats.items() if key.startswith("current.")}


def dialog(library, unit, action, **chosen):
    fight = OwnTable(library, unit, "").fight()
    return ActionInputs(fight, fight.unit(unit), fight.action(fight.unit(unit), action), chosen)


def test_a_dialog_lists_only_what_is_damaged(run, library):
    assert dialog(library, "knife", "heal").preview() == ["Knife is not damaged."]
    after(run, "knife", "set rear.armor=3 front.weapon.0=lost")
    asking = dialog(library, "knife", "heal", section="rear.armor")
    offered = asking.form.children["section"].choices
    assert list(offered) == ["front", "front.weapon.0", "rear", "rear.armor", "all"]
    assert offered["rear.armor"] == "Rear armor: 3 of 8"
    assert "Rear armor: from 3 of 8 to 8 of 8." in asking.preview()
    assert "amount" not in dialog(library, "knife", "heal", section="front.weapon.0").form.children


def test_thrust_and_a_weapon_come_back(run):
    whole = after(run, "knife", "set rear.armor=3")
    assert after(run, "knife", "set rear.engines=0 front.weapon.0=lost")["thrust.rear"] == 0
    has(after(run, "knife", "heal section=rear.engines amount=2"), {"rear.engines": 2, "rear.armor": 3})
    assert after(run, "knife", "heal section=rear.engines amount=999", "heal section=front.weapon.0") == whole
    assert after(run, "knife", "undo")["front.weapon.0"] == "lost"


def test_a_hulk_is_rebuilt_from_the_inside_and_not_by_its_stores(run):
    assert after(run, "knife", "hit damage=5000 section=front --seed 1")["hulk"]
    for line in ("heal section=front.armor", "resupply store=front.crew", "resupply"):
        assert "mend something inside it first" in run(f"do knife {line}").err
    assert "which part" in run("do knife heal amount=5").err
    has(after(run, "knife", "heal section=center amount=1"), {"hulk": False, "bridge": False, "front.destroyed": True})
    has(after(run, "knife", "heal section=front", "resupply"), {"front.ordnance": 12, "rear.crew": 0})
    assert after(run, "knife", "repair", "resupply", "set shields=1")["thrust.rear"] > 0


def test_a_store_is_refilled_by_an_amount(run):
    now = after(run, "knife", "set front.ordnance=2 rear.crew=1", "resupply store=front.ordnance amount=3")
    assert now["front.ordnance"] == 5
    has(after(run, "knife", "resupply store=ordnance"), {"front.ordnance": 12, "rear.crew": 1})


def test_a_fighter_goes_back_up_its_track_and_keeps_other_harm(run):
    lightly_hit = after(run, "kestrel", "set hit_boxes=9")
    assert after(run, "kestrel", "set hit_boxes=2")["drive"] < lightly_hit["drive"]
    assert after(run, "kestrel", "heal amount=7") == lightly_hit
    drive = after(run, "kestrel", "set hit_boxes=2")["drive"]
    assert after(run, "kestrel", f"set drive={drive - 1}", "heal amount=7")["drive"] == lightly_hit["drive"] - 1
    assert after(run, "kestrel", "heal section=drive") == lightly_hit
    after(run, "kestrel", "hit damage=500 --seed 1")
    assert "past repair" in run("do kestrel heal amount=1").err


def test_a_wreck_a_disabled_tank_and_a_flooded_ship(run):
    has(after(run, "sedan", "hit damage=5000", "heal amount=10"), {"chassis_hp": 10, "destroyed": False})
    assert not after(run, "terrier", "set disabled=yes", "heal section=disabled", "hit damage=1 type=fire")["immobile"]
    most = run("show moray --json").stats["max_water"]
    now = after(
        run, "moray", f"set hull_damage=9 water={most}", "heal amount=4", f"heal section=water amount={most - 1}"
    )
    has(now, {"hull_damage": 5, "water": 1, "sunk": False, "listing": False})
