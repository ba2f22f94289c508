import pytest

from tests.making import has, record
from tests.play.table import did, now, set_up

CHAIN = {"type": "machine_gun", "modes": ["chain"], "rate_of_fire": 8, "spread": 4, "clip": 50}
ROGUE = {"sneak_attack": "2d6"}


def picks(**fields):
    return {"classes": [{"ref": "fighter", "level": 6}], **fields}


@pytest.mark.parametrize(
    ("setup", "before", "action", "lost", "fired"),
    [
        ({}, "", "fire distance=100 --dice 9,4,5", 9, 1),
        ({}, "", "fire distance=100 --dice 8", 0, 1),
        ({"mark": {"armor": []}}, "", "fire modifier=30 --dice 1", 0, 1),
        ({}, "", "fire full=yes --dice 7,1,1,11", 2, 2),
        ({}, "", "fire mode=burst --dice 7,8,1,1,8,2,2", 6, 3),
        ({}, "", "fire bullets=3 --dice 9,3,3,10,13,1,1", 8, 3),
        ({}, "", "fire --dice 20,7,1,2,3,4", 10, 1),
        ({}, "", "fire --dice 20,6,1,2", 3, 1),
        ({"mark": {"armor": [{"bonus": 26}]}}, "", "fire --dice 20,9,2,2", 4, 1),
        ({"gun": {"attachments": ["scope-x3"]}}, "", "fire distance=80 --dice 19,7,1,1,1,1", 4, 1),
        ({}, "", "fire cover=yes --dice 10", 0, 1),
        ({}, "prone", "fire --dice 10", 0, 1),
        ({}, "prone", "attack --dice 2,1", 4, 0),
        ({}, "invisible", "fire --dice 10,50", 0, 1),
        ({}, "invisible", "fire --dice 10,51,1,1", 2, 1),
        ({"shooter": ROGUE}, "flat_footed", "fire distance=30 --dice 15,1,1,6,6", 14, 1),
        ({"shooter": ROGUE}, "flat_footed", "fire distance=35 --dice 15,1,1", 2, 1),
        ({"shooter": ROGUE}, "stunned", "fire --dice 20,20,1,1,1,1,3,3", 10, 1),
        (
            {"shooter": ROGUE, "gun": {"attachments": ["scope-x3"]}},
            "flat_footed",
            "fire distance=90 --dice 9,1,1,2,2",
            6,
            1,
        ),
        ({"shooter": ROGUE}, "", "attack flanking=yes --dice 4,1,2,2", 8, 0),
        ({"mark": {"bonuses": [{"to": "dr", "amount": 3}]}}, "", "fire full=yes --dice 9,1,1,15,4,4", 5, 2),
        ({"shooter": picks(feats=[{"ref": "point_blank_shot"}])}, "", "fire distance=30 --dice 6,1,1", 3, 1),
        ({"shooter": picks(feats=[{"ref": "point_blank_shot"}])}, "", "fire distance=31 --dice 6", 0, 1),
        ({"gun": {"attachments": ["laser-sight"]}}, "", "fire hold=yes full=yes --dice 2,12,1,1", 2, 1),
        ({"gun": {"attachments": ["laser-sight"]}}, "", "fire hold=yes mode=burst --dice 2", 0, 0),
        ({"gun": CHAIN}, "", "fire --dice 1,9,1,1,10", 2, 8),
        ({"gun": CHAIN, "shooter": {"abilities": {"str": 6}}}, "", "fire --dice 3", 0, 0),
        ({"gun": CHAIN | {"attachments": ["tripod"]}}, "", "fire --dice 9,1,1,11,2,2", 6, 8),
        ({"gun": {"attachments": ["under-launcher"]}}, "", "fire weapon=launcher --dice 9,1,2,3,4", 10, 0),
        ({}, "", "attack full=yes --dice 6,5,11,1", 12, 0),
        (
            {"shooter": picks(melee_weapons=[{"ref": "longbow"}])},
            "",
            "fire weapon=longbow distance=100 --dice 20,9,1,1,1",
            3,
            0,
        ),
        ({"shooter": picks(melee_weapons=[{"ref": "dagger"}])}, "", "fire weapon=thrown distance=20 --dice 11,2", 5, 0),
        (
            {"shooter": picks(melee_weapons=[{"ref": "longsword"}, {"ref": "dagger", "grip": "off_hand"}])},
            "",
            "attack full=yes --dice 10,1,14,14,2",
            7,
            0,
        ),
    ],
)
def test_an_attack_is_rolled_in_order_and_applied(run, campaign, setup, before, action, lost, fired):
    set_up(campaign, **setup)
    run("battle start b ann mark")
    if before:
        did(run, f"battle do b mark condition add={before}")
    full = now(run, "ann", "firearms.0.ammo")
    did(run, f"battle do b ann {action} target=mark")
    assert (59 - now(run, "mark"), full - now(run, "ann", "firearms.0.ammo")) == (lost, fired)


@pytest.mark.parametrize(
    ("shooter", "traits", "dice", "lost"),
    [
        pytest.param({}, [], "20,7,1,2,3,4", 10, id="a critical"),
        pytest.param({}, ["no_vitals"], "20,1,2", 3, id="no critical"),
        pytest.param(ROGUE, [], "15,1,2,6,6", 15, id="a sneak attack"),
        pytest.param(ROGUE, ["no_vitals"], "15,1,2", 3, id="no sneak attack"),
    ],
)
def test_criticals_and_sneak_attacks_need_a_target_with_vitals(run, campaign, shooter, traits, dice, lost):
    monster = record("npc", "monster", hit_points=59, ac=15, flat_footed_ac=15, traits=traits)
    set_up(campaign, shooter=shooter, others=[monster])
    run("battle start b ann monster")
    did(run, "battle do b monster condition add=flat_footed")
    did(run, f"battle do b ann fire target=monster distance=30 --dice {dice}")
    assert 59 - now(run, "monster") == lost


def test_a_vehicle_takes_no_critical(run, campaign):
    set_up(campaign)
    run("battle start b ann sedan")
    full = now(run, "sedan", "chassis_hp")
    did(run, "battle do b ann fire target=sedan distance=30 --dice 20,8,8")
    assert full - now(run, "sedan", "chassis_hp") == 8 + 8


def test_a_bullet_goes_on_past_a_miss_and_stops_when_spent(run, campaign):
    set_up(campaign, gun={"damage": "20"})
    run("battle start b ann mark=5")
    did(run, "battle do b ann fire target=mark-1 distance=80 behind=mark-2,mark-3,mark-4,mark-5 --dice 9,16,17,17")
    assert [59 - now(run, f"mark-{at}") for at in range(1, 6)] == [20, 0, 12, 4, 0]


def test_chain_fire_covers_squares_and_bystanders_get_errant_shots(run, campaign):
    set_up(campaign, gun=CHAIN | {"attachments": ["tripod"], "damage": "3"})
    run("battle start b ann mark=3")
    did(run, "battle do b ann fire target=mark-1 others=mark-2 bystanders=mark-3 --dice 9,10,8,11,15,14")
    assert [59 - now(run, f"mark-{at}") for at in (1, 2, 3)] == [3, 3, 3]


def test_the_distance_and_the_chance_are_told_and_remembered(run, campaign):
    set_up(campaign)
    run("battle start b ann mark")
    assert "60% to hit" in did(run, "battle do b ann fire target=mark distance=100 --dice 2")
    assert "(-2 range)" in did(run, "battle do b ann fire target=mark --dice 2")
    assert "cannot reach" in run("battle do b ann fire target=mark distance=800").err


def test_fists_are_nonlethal_unless_she_takes_minus_four(run, campaign):
    set_up(campaign)
    run("battle start b ann mark")
    did(run, "battle do b ann attack target=mark weapon=unarmed --dice 6,1")
    did(run, "battle do b ann attack target=mark weapon=unarmed deal=lethal --dice 9")
    assert (now(run, "mark"), now(run, "mark", "nonlethal")) == (59, 4)


def test_a_blast_is_rolled_once_and_each_saves(run, campaign):
    set_up(campaign)
    run("battle start b mark vex mastiff sedan")
    did(run, "battle blast b damage=2d20 squares=2 targets=mark,vex,sedan,mastiff --dice 10,11,12,7,2 --roll-rest")
    assert (59 - now(run, "mark"), now(run, "vex")) == (10, 25)
    assert (750 - now(run, "mastiff", "hp"), 400 - now(run, "sedan", "chassis_hp")) == (12, 42)


def test_a_grapple_starts_on_beating_both_and_auctions_its_initiative(run, campaign):
    set_up(campaign)
    run("battle start b ann mark vex")
    assert "No grapple" in did(run, "battle do b ann grapple target=mark --dice 4,10")
    run("battle set b mark initiative=17")
    assert "begins" in did(run, "battle do b ann grapple target=mark --dice 5,10")
    assert run("battle show b ann --json").stats["ac"] == 10
    assert [line.split()[:2] for line in run("battle show b").out.splitlines()[1:3]] == [["17", "ann"], ["17", "mark"]]
    assert "Ann acts" in did(run, "battle do b ann auction --dice 12,7")
    did(run, "battle do b ann grapple-act cost=4 doing=punch")
    assert "Mark has 7 initiative left. Ann has 3" in did(run, "battle do b ann grapple-act cost=4 doing=punch")
    assert "costs 6" in run("battle do b ann grapple-act cost=4 doing=punch").err
    did(run, "battle do b mark release")
    assert run("battle show b ann --json").stats["ac"] == 12


def test_a_car_gives_cover_and_what_cover_stops_still_hits(run, campaign):
    set_up(campaign, gun={"damage": "12"})
    run("battle start b ann mark sedan")
    did(run, "battle do b mark board vehicle=sedan")
    did(run, "battle do b ann fire target=mark mode=burst --dice 7,8,12")
    assert 59 - now(run, "mark") == 2 + 12


def test_a_listing_ships_gun_takes_its_penalty(run, campaign):
    set_up(campaign, others=[record("ship", "tub", max_water=100, firearms=[{"firearm": "gun", "attack": 5}])])
    run("battle start b tub mark")
    run("battle set b tub water=50")
    did(run, "battle do b tub gun target=mark --dice 13")
    did(run, "battle do b tub gun target=mark --dice 14,1,1")
    assert now(run, "mark") == 57
    assert "needs no roll" in did(run, "battle do b mark attack target=tub --dice 1")


@pytest.mark.parametrize(("rule", "status"), [("immobile", 0), ("knocked_out", 1)])
def test_a_disabled_tank_fires_only_by_the_usual_rule(run, campaign, rule, status):
    campaign.save(record("house_rules", "rules", tank_disabled=rule))
    run("battle start b mastiff")
    run("battle hit b mastiff 68")
    assert run("battle do b mastiff fire").status == status


def test_a_pierced_hull_and_a_crash_reach_those_inside(run, campaign):
    set_up(campaign, others=[record("tank", "can", hp=100, dr=10, crew=1, gunner="mark")])
    run("battle start b mark can ilo sedan ann")
    assert "mark" not in run("battle do b ann").out.casefold().split("attack:")[0]
    did(run, "battle hit b can 14 --dice 19")
    run("battle set b sedan speed=20")
    did(run, "battle do b sedan crash --dice 1,1,4,4,2")
    assert (now(run, "mark"), now(run, "ilo")) == (55, 27 - 8)


def test_someone_else_can_take_a_helpless_drivers_wheel(run, campaign):
    run("battle start b ilo sedan vex")
    run("battle hit b ilo 30")
    assert "at the wheel" in run("battle do b sedan move speed=20").err
    did(run, "battle do b vex board vehicle=sedan seat=driver")
    did(run, "battle do b sedan move speed=20")
    assert "Piloting: 16 (10 + 6)" in did(run, "battle do b sedan brake divisor=2 --dice 10")


@pytest.mark.parametrize(("action", "lost"), [("crash --dice 1,1,4,3,20", 7), ("veer --dice 20,3,6", 6)])
def test_a_crash_reaches_those_of_other_rule_sets(run, campaign, action, lost):
    van = record("automotive", "van", top_speed=60)
    for each in (neg("nix"), record("heresies_character", "hob", guts=10, blood=5), van):
        campaign.save(each)
    run("battle start b van nix hob")
    for person in ("nix", "hob"):
        did(run, f"battle do b {person} board vehicle=van")
    did(run, "battle set b van speed=20")
    did(run, f"battle do b van {action}")
    assert (now(run, "nix", "health"), now(run, "hob", "guts")) == (60 - lost, 10 - lost)


def neg(id, **fields):
    sword = {"name": "Sword", "damage": "1d8", "damage_type": "slashing"}
    return record("neg_character", id, health=60, weapons=[sword], adjustments={"str": 2}, base_offense=3, **fields)


@pytest.mark.parametrize(
    ("before", "action", "lost"),
    [
        ("", "--dice 6", 0),
        ("", "--dice 7,5", 4),
        ("", "--dice 1,20,3", 0),
        ("", "--dice 20,7,5,1,2", 7),
        ("", "maneuver=haymaker --dice 7,5", 6),
        ("", "maneuver=charge moved=20 --dice 11,5", 8),
        ("", "section=head --dice 15,5", 8),
        ("", "maneuver=aim flanking=yes surprise=yes --dice 3,5", 8),
        ("defend how=dodge", "--dice 12", 0),
        ("move position=waist", "--dice 8", 0),
        ("move position=prone", "--dice 7,5", 4),
    ],
)
def test_neg_attacks(run, library, before, action, lost):
    library.save(neg("ann"))
    library.save(neg("bo", armor={"physical": 9, "slashing": 3}))
    run("battle start b ann bo")
    if before:
        did(run, f"battle do b bo {before}")
    did(run, f"battle do b ann attack target=bo {action}")
    assert 60 - now(run, "bo", "health") == lost


@pytest.mark.parametrize(
    ("weapon", "action", "expected"),
    [
        ({}, "--dice 13", {"current.guts": 6}),
        ({}, "--dice 14,8", {"current.guts": 0, "current.blood": 8}),
        ({"traits": ["power"]}, "--dice 10,3", {"current.guts": 3}),
        ({"traits": ["power"]}, "immune=yes --dice 10", {"current.guts": 6}),
        ({"traits": ["flame"]}, "--dice 14,5", {"current.burning": "d6"}),
        ({"traits": ["shock"]}, "--dice 14,8", {"current.blood": 10, "current.unconscious": True}),
        ({"traits": ["shock"], "wound_damage": "1d10"}, "wound=yes --dice 14,9", {"current.blood": 7}),
        ({"traits": ["blast"]}, "--dice 10", {"current.guts": 6}),
        ({"traits": ["blast"]}, "--dice 11,2", {"current.guts": 4}),
        ({"traits": ["autofire"], "ammo_die": "d6"}, "autofire=yes --dice 11,2", {"current.guts": 4}),
        ({"traits": ["plasma"], "ammo_die": "d6"}, "--dice 18,1,8,2", {"current.guts": 5}),
        ({"traits": ["force", "chain"], "melee": True}, "--dice 11,1", {"current.guts": 2}),
    ],
)
def test_heresies_attacks(run, library, weapon, action, expected):
    psychic = {"psychic": True, "attributes": {"willpower": 18}}
    library.save(record("heresies_character", "ann", guts=6, blood=10, weapons=[{"damage": "1d8"} | weapon], **psychic))
    library.save(record("heresies_character", "bo", guts=6, blood=10, armor_bonus=4))
    run("battle start b ann bo")
    did(run, f"battle do b ann fire target=bo {action}")
    has(run("battle show b bo --json").stats, expected)
    assert now(run, "ann", "guts") == (2 if "plasma" in weapon.get("traits", ()) else 6)


def test_a_mounted_gun_follows_whoever_is_at_it(run, campaign):
    set_up(campaign, others=[record("automotive", "van", firearms=[{"firearm": "gun", "operator": "ann"}])])
    run("battle start b van ann mark vex")
    run("battle do b ann condition add=shaken")
    assert "At +6 against" in did(run, "battle do b van fire target=mark --dice 2")
    run("battle hit b ann 99")
    assert "Nobody who can act" in run("battle do b van fire target=mark").err
    run("battle do b vex board vehicle=van seat=gunner")
    assert "At +7 against" in did(run, "battle do b van fire target=mark --dice 2")


def test_a_grapple_ends_with_the_last_foe(run, campaign):
    set_up(campaign)
    run("battle start b ann mark=2")
    for mark, ending in (("mark-1", "hit b mark-1 99"), ("mark-2", "remove b mark-2")):
        did(run, f"battle do b ann grapple target={mark} --dice 19,2")
        run(f"battle {ending}")
        assert run("battle show b ann --json").stats["ac"] == 12


def test_a_critical_does_not_swell_the_blast_and_a_natural_1_fails_its_save(run, campaign):
    set_up(campaign, gun={"type": "launcher", "damage": "1d6"}, mark={"bonuses": [{"to": "reflex", "amount": 30}]})
    run("battle start b ann mark=2")
    did(run, "battle do b ann fire target=mark-1 others=mark-2 --dice 20,19,4,6,1")
    assert (now(run, "mark-1"), now(run, "mark-2")) == (49, 55)
