"""The exceptions and crossings among the rules in play. The mark has AC 15 and 59 hit points unless it is changed."""

import pytest

from sheets.core.panels import Panel
from sheets.play.action_dialog import ActionInputs
from sheets.play.fight import Fight
from tests.making import has, record
from tests.play.table import did, now, set_up
from tests.play.test_attacks import neg, picks

NIMBLE = {"abilities": {"dex": 16}, "feats": [{"ref": "dodge"}]}


def of(*classes, **fields):
    return {"classes": [{"ref": ref, "level": int(level)} for ref, level in map(str.split, classes)], **fields}


def lost(run, unit="mark"):
    stats = run(f"battle show b {unit} --json").stats
    return stats["hit_points"] - stats["current.hit_points"], stats["current.nonlethal"]


@pytest.mark.parametrize(
    ("shooter", "mark", "before", "action", "expected"),
    [
        # Each end is at +10, less 4 or 8. The hook is ×4.
        (
            picks(melee_weapons=[{"ref": "hammer_gnome_hooked"}], species_ref="gnome", abilities={"str": 18}),
            {},
            [],
            "attack full=yes --dice 10,1,2,20,20,1,1,1,1",
            (4 + 8, 0),
        ),
        (
            of("monk 1", melee_weapons=[{"ref": "unarmed_strike"}]),
            {},
            [],
            "attack deal=nonlethal --dice 12,1",
            (0, 4),
        ),
        ({"sneak_attack": "2d6"}, {}, [], "attack flanking=yes deal=nonlethal --dice 15,1", (0, 4)),
        ({"sneak_attack": "2d6"}, {}, [], "attack weapon=unarmed flanking=yes --dice 15,1,2,2", (0, 8)),
        ({"sneak_attack": "2d6"}, of("rogue 4", "barbarian 2"), [], "attack flanking=yes --dice 15,1", (4, 0)),
        (of("rogue 8"), of("barbarian 5"), [], "attack flanking=yes --dice 15,1", (4, 0)),
        (of("rogue 9"), of("barbarian 5"), [], "attack flanking=yes --dice 15,1,1,1,1,1,1", (9, 0)),
        (of("paladin 6"), {}, ["ann switch on=smite_evil"], "attack full=yes --dice 15,1,15,1", (10 + 4, 0)),
        (of("bard 8"), {}, ["ann switch on=inspire_courage"], "attack --dice 4,1", (6, 0)),
        (picks(melee_weapons=[{"ref": "net"}]), {}, [], "fire weapon=net distance=10 --dice 8", (0, 0)),
        (
            picks(feats=[{"ref": "rapid_shot"}], melee_weapons=[{"ref": "crossbow_light"}]),
            {},
            ["ann switch on=rapid_shot"],
            "fire weapon=crossbow full=yes --dice 7,3",
            (3, 0),
        ),
        ({}, NIMBLE, ["mark switch on=dodge"], "attack --dice 9", (0, 0)),
        ({}, NIMBLE, ["mark switch on=dodge against=ann"], "attack --dice 9", (0, 0)),
        ({}, NIMBLE, ["mark switch on=dodge against=vex"], "attack --dice 9,1", (4, 0)),
        ({}, NIMBLE, ["mark switch on=dodge against=vex", "mark switch on=dodge"], "attack --dice 9", (0, 0)),
        ({}, NIMBLE, ["mark switch on=dodge against=vex", "mark condition add=stunned"], "attack --dice 3", (0, 0)),
        ({"sneak_attack": "2d6"}, NIMBLE, ["ann grapple target=mark --dice 19,2"], "attack --dice 8", (0, 0)),
        ({"sneak_attack": "2d6"}, NIMBLE, ["ann grapple target=mark --dice 19,2"], "attack --dice 9,1", (4, 0)),
        ({"sneak_attack": "2d6"}, NIMBLE, ["vex grapple target=mark --dice 19,2"], "attack --dice 6,1,1,1", (6, 0)),
    ],
)
def test_attacks(run, campaign, shooter, mark, before, action, expected):
    set_up(campaign, shooter=shooter, mark=mark)
    run("battle start b ann mark vex")
    for line in before:
        did(run, f"battle do b {line}")
    did(run, f"battle do b ann {action} target=mark")
    assert lost(run) == expected


def test_the_dialog_suggests_the_foe_to_dodge(run, campaign):
    set_up(campaign, shooter=of("paladin 6", feats=[{"ref": "dodge"}]))
    run("battle start b ann mark=2")
    for line in ("attack target=mark-2 --dice 2", "switch on=dodge against=mark-1"):
        did(run, f"battle do b ann {line}")
    fight = Fight(campaign.get("b"), campaign.campaign())
    ann = fight.units["ann"]
    assert ActionInputs(fight, ann, fight.action(ann, "switch"), {"on": "dodge_switch"}).values["against"] == "mark-2"
    assert next(each.figure for each in ann.controls() if each.label == "Dodge") == "Mark 1"


def test_a_net_needs_only_a_touch_and_reaches_ten_feet(run, campaign):
    set_up(campaign, shooter=picks(melee_weapons=[{"ref": "net"}]))
    run("battle start b ann mark")
    assert "entangled" in did(run, "battle do b ann fire weapon=net target=mark distance=5 --dice 6")
    assert "cannot reach" in run("battle do b ann fire weapon=net target=mark distance=15").err


@pytest.mark.parametrize(
    ("mark", "condition", "damage"),
    [
        (of("rogue 9"), "shaken", 0),
        (of("rogue 9", armor=[{"ref": "hide"}]), "shaken", 5),
        (of("rogue 9"), "paralyzed", 5),
    ],
)
def test_evasion_needs_light_armor_and_freedom(run, campaign, mark, condition, damage):
    set_up(campaign, mark={"armor": []} | mark)
    run("battle start b mark")
    did(run, f"battle do b mark condition add={condition}")
    did(run, "battle blast b damage=10 targets=mark --dice 19")
    assert lost(run) == (damage, 0)


def test_a_grab_meets_the_touch_ac_of_the_moment_and_the_dazed_still_save(run, campaign):
    set_up(campaign, mark={"abilities": {"dex": 18}})
    run("battle start b ann mark")
    for condition in ("prone", "dazed"):
        did(run, f"battle do b mark condition add={condition}")
    assert "No grapple" in did(run, "battle do b ann grapple target=mark --dice 2,19")
    assert "begins" in did(run, "battle do b ann grapple target=mark --dice 2,2")


def test_an_errant_shot_goes_through_a_cars_cover(run, campaign):
    set_up(campaign, gun={"damage": "30"})
    run("battle start b ann mark=2 sedan")
    did(run, "battle do b mark-2 board vehicle=sedan")
    did(run, "battle do b ann fire target=mark-1 behind=mark-2 --dice 10,15")
    assert lost(run, "mark-2") == (12, 0)


def test_the_disabled_move_at_half_speed(run, campaign):
    set_up(campaign)
    did(run, "do mark hit damage=59")
    has(run("show mark --json").stats, {"speed": 15, "run_speed": 0})
    run("new character --name Blank")
    assert run("show blank --json").stats["speed"] == 30


@pytest.mark.parametrize(("nonlethal", "condition"), [(59, None), (64, "staggered"), (65, "unconscious")])
def test_temporary_hit_points_hold_off_staggering(run, campaign, nonlethal, condition):
    set_up(campaign)
    did(run, "do mark heal amount=5 temporary=yes")
    did(run, f"do mark hit damage={nonlethal} nonlethal=yes")
    assert run("show mark --json").stats["current.condition"] == condition


@pytest.mark.parametrize(
    "line", ["hit b mark 50", "blast b damage=50 dc=0 targets=mark", "do b ann fire target=mark --dice 15"]
)
def test_massive_damage_is_told_however_it_comes(run, campaign, line):
    set_up(campaign, gun={"damage": "50"})
    run("battle start b ann mark")
    assert "Fortitude DC 15, at +7" in did(run, f"battle {line}")


def test_exhaustion_that_is_taken_off_leaves_nothing_and_a_second_rage_brings_it(run, library):
    library.save(record("character", "ann", **of("barbarian 4")))
    for line in ("condition add=exhausted", "condition remove=exhausted"):
        did(run, f"do ann {line}")
    assert run("show ann --json").stats["abilities.str"] == 10
    for line in ("on", "off") * 2:
        did(run, f"do ann switch {line}=rage")
    assert run("show ann --json").stats["abilities.str"] == 4
    did(run, "do ann rest")
    assert run("show ann --json").stats["abilities.str"] == 10


def test_a_dying_foe_does_not_keep_the_table_from_resting(run, campaign):
    set_up(campaign)
    run("battle start b ann mark")
    for line in ("hit b ann 10", "hit b mark 68"):
        did(run, f"battle {line}")
    did(run, "battle rest b --seed 1")
    assert (lost(run, "ann"), now(run, "mark", "condition")) == ((4, 0), "dead")


def test_power_attack_takes_some_base_attack(run, library):
    library.save(record("character", "ann", **of("cleric 1", feats=[{"ref": "power_attack"}])))
    assert "base attack" in run("do ann switch on=power_attack").err


def test_unfamiliar_armor_hinders_checks_of_strength_and_dexterity(run, library):
    library.save(record("character", "ann", **of("wizard 1", armor=[{"ref": "chain_shirt"}])))
    totals = [run(f"do ann roll stat=modifiers.{key} --dice 10 --json").json["total"] for key in ("str", "dex", "wis")]
    assert totals == [8, 8, 10]


def test_training_counts_against_high_gravity(run, library):
    library.save(record("character", "ann", **of("pilot 3")))
    run("battle start b ann")
    did(run, "battle conditions b gravity=11")
    assert "passes" in did(run, "battle end-round b --dice 6")


def test_a_gunner_on_a_listing_ship_takes_the_penalty_once(run, campaign):
    set_up(campaign, others=[record("ship", "tub", max_water=100, firearms=[{"firearm": "gun", "operator": "ann"}])])
    run("battle start b tub ann mark")
    run("battle set b tub water=50")
    assert "At +4 " in did(run, "battle do b tub gun target=mark --dice 2")


def test_a_mounted_gun_shows_what_its_gunner_rolls(run, campaign):
    set_up(campaign, others=[record("automotive", "van", firearms=[{"firearm": "gun", "attack": 1}])])
    run("battle start b van ann mark")
    did(run, "battle do b ann board vehicle=van seat=gunner")
    assert "At +8/+3" in did(run, "battle do b van fire full=yes")
    assert "At +8/+3 " in did(run, "battle do b van fire target=mark full=yes --dice 2,2")
    assert "18 (10 + 8)" in did(run, "battle do b van roll stat=firearms.0.attack --dice 10")
    van = Fight(campaign.get("b"), campaign.campaign()).units["van"]
    control = next(each for each in van.controls() if each.panel is Panel.ATTACKS)
    assert (control.figure.split()[0], control.stat.figure) == ("+8/+3", "+8")


def neg_duel(run, library, **bo):
    ann = neg("ann")
    library.save(ann | {"weapons": [*ann["weapons"], ann["weapons"][0] | {"name": "Bow", "ranged": True}]})
    library.save(record("neg_character", "bo", health=60, weapons=[{"name": "Club"}], **bo))
    run("battle start b ann bo")


def test_a_neg_dodge_is_at_its_best_against_one_blow(run, library):
    neg_duel(run, library)
    did(run, "battle do b bo defend")
    for action, defense in (("fire", 12), ("attack", 16), ("attack", 12)):
        assert f"Defense {defense}:" in did(run, f"battle do b ann {action} target=bo --dice 2")


def test_lying_prone_in_neg_helps_only_from_afar(run, library):
    neg_duel(run, library)
    did(run, "battle do b bo move position=prone")
    for distance, defense in (("", 14), ("distance=0", 10), ("", 10), ("distance=15", 14)):
        assert f"Defense {defense}:" in did(run, f"battle do b ann fire target=bo {distance} --dice 2")


def test_a_neg_haymaker_on_the_knees_loses_dex_once(run, library):
    neg_duel(run, library, adjustments={"dex": 4})
    did(run, "battle do b bo move position=kneeling")
    did(run, "battle do b bo attack maneuver=haymaker target=ann --dice 2")
    assert "Defense 12:" in did(run, "battle do b ann attack target=bo --dice 2")
    assert now(run, "bo", "health") == 60
