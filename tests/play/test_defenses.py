"""Types, defenses, extra dice, favored enemies and blasts, in play."""

import pytest

from sheets.play.battles import PlayTable
from sheets.play.log.entries import events_in
from sheets.play.log.knowledge import Viewer, known_to
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.ground.blasts import squares_covered
from sheets.systems.d20.talents import talents_of
from tests.making import has, messages, record, sheet, stats
from tests.play.table import did, now, set_up


def foe(**fields):
    return record("npc", "foe", **{"hit_points": 40, "creature_type": "outsider"} | fields)


@pytest.fixture
def fight(library, run):
    """Ann's sword is +9 for 1d8+3, and her gun +8 for 2d8."""

    def start(*others, sword=None, gun=None, **shooter):
        weapon = {"name": "Sword", "damage": "1d8"} | (sword or {})
        set_up(library, gun, {"melee_weapons": [weapon]} | shooter, others=others)
        did(run, f"battle start b ann {' '.join(each['id'] for each in others)}")

    return start


def wounds(npc, amount, *counts_as, **harm):
    met = talents_of(sheet(npc)).defenses.meet(Harm(amount, counts_as=frozenset(counts_as), **harm))
    return met.lethal, met.nonlethal


def test_the_best_dr_that_a_weapon_does_not_beat_counts():
    both = {"dr": 10, "dr_overcome_by": ["silver", "good"], "dr_needs_all": True}
    npc = foe(**both, more_dr=[{"amount": 5, "overcome_by": ["magic", "slashing"]}])
    weapons = [(), ("silver",), ("silver", "good"), ("silver", "good", "slashing"), ("magic",)]
    assert [wounds(npc, 12, *each)[0] for each in weapons] == [2, 2, 7, 12, 2]


def test_energy_meets_its_own_defenses_and_never_dr():
    npc = foe(dr=10, subtypes=["fire"], resistances={"acid": 5, "cold": 2})
    assert [wounds(npc, 12, type=each)[0] for each in ("fire", "cold", "acid", "sonic", "force")] == [0, 15, 7, 12, 12]


def test_only_what_beats_regeneration_is_lethal():
    npc = foe(regeneration=5, regeneration_beaten_by=["acid", "silver", "good"], regeneration_needs_all=True)
    assert (wounds(npc, 9, "silver"), wounds(npc, 9, "silver", "good")) == ((0, 9), (9, 0))
    assert wounds(npc, 9, extras=(Harm(3, "acid"), Harm(2, "cold"))) == (3, 11)


def test_a_swarm_shrugs_off_weapons_and_suffers_from_areas():
    tiny, fine = (foe(subtypes=["swarm"], size=each) for each in ("tiny", "fine"))
    assert [wounds(*each)[0] for each in [(tiny, 9, "slashing"), (tiny, 9, "bludgeoning"), (fine, 9, "magic")]] == [
        4,
        9,
        0,
    ]
    assert wounds(fine, 10, type="fire", fills_an_area=True) == (15, 0)
    assert wounds(fine, 10, "piercing", fills_an_area=True) == (15, 0)


def test_the_undead_take_no_critical_and_no_first_aid_and_are_destroyed_at_0(run, fight):
    fight(foe(creature_type="undead"))
    did(run, "battle do b ann attack target=foe --dice 20,7")
    did(run, "battle do b foe hit damage=99 nonlethal=yes")
    assert "not alive" in run("battle do b ann give-first-aid target=foe").err
    assert (now(run, "foe"), now(run, "foe", "nonlethal")) == (30, 0)
    assert "destroyed" in did(run, "battle do b foe hit damage=30")


def test_extra_dice_come_after_a_sneak_attack_and_are_not_multiplied(run, fight):
    flaming = {"extra_damage": "1d6 Fire + 1d4 cold"}
    fight(foe(dr=50, resistances={"cold": 1}), record("npc", "man", hit_points=40), sword=flaming, sneak_attack="1d12")
    did(run, "battle do b ann attack target=man flanking=yes --dice 20,15,1,1,12,6,4")
    did(run, "battle do b ann attack target=foe --dice 15,8,6,4")
    assert (now(run, "man"), now(run, "foe")) == (40 - 8 - 12 - 10, 40 - 6 - 3)
    assert "is no type of damage" in run("set ann melee_weapons.0.extra_damage='1d6 fier'").err


def test_a_magic_weapon_takes_hold_of_the_incorporeal_half_the_time(run, fight):
    fight(foe(subtypes=["incorporeal"]), sword={"enhancement": 1})
    assert "passes through" in did(run, "battle do b ann fire target=foe --dice 15")
    assert "passes through" in did(run, "battle do b ann attack target=foe --dice 15,50")
    did(run, "battle do b ann attack target=foe --dice 15,51,4")
    assert now(run, "foe") == 40 - 8


def test_a_miss_chance_is_rolled_after_the_hit(run, fight):
    fight(foe(bonuses=[{"to": "miss_chance", "amount": 20}]))
    assert "misses after all" in did(run, "battle do b ann attack target=foe --dice 15,20")
    did(run, "battle do b ann attack target=foe --dice 15,21,4")
    assert now(run, "foe") == 33


def test_natural_weapons_and_ki_strikes_beat_dr(run, fight):
    claws = [{"name": each, "attack": 20, "damage": "6", "natural": each == "Claw"} for each in ("Claw", "Stick")]
    dr = {"dr": 5, "dr_overcome_by": ["magic"]}
    monk = record("character", "monk", classes=[{"ref": "monk", "level": 4}])
    fight(foe(**dr), record("npc", "beast", weapons=claws, **dr), monk)
    for line in ("beast attack weapon=Claw --dice 9", "beast attack weapon=Stick --dice 9", "monk attack --dice 15,8"):
        did(run, f"battle do b {line} target=foe")
    assert now(run, "foe") == 40 - 6 - 1 - 8


def test_fast_healing_works_once_a_round_even_for_one_who_delays(run, fight):
    fight(foe(fast_healing=3))
    for line in ("hit b foe 20", "set b foe initiative=20", "set b ann initiative=10", "next b"):
        did(run, f"battle {line}")
    assert now(run, "foe") == 23
    for line in ("delay", "step-in"):
        did(run, f"battle do b foe {line}")
    assert now(run, "foe") == 23
    did(run, "battle end-round b")
    assert now(run, "foe") == 26


def test_a_player_learns_nothing_of_a_foes_defenses_from_the_log(library, run, fight):
    tough = foe(dr=3, vulnerable_to=["fire"], regeneration=5, regeneration_beaten_by=["fire"])
    fight(tough, record("npc", "plain", hit_points=40), sword={"extra_damage": "1d6 fire"})
    for each in ("foe", "plain"):
        did(run, f"battle do b ann attack target={each} --dice 15,4,4")
    table = PlayTable(library, "b", "")
    first, second = (known_to(Viewer({"ann"}), events_in(each)) for each in table.actions()[-2:])
    assert repr(first).replace("foe", "plain") == repr(second)


def test_a_character_has_only_the_defenses_that_something_gives():
    assert not [key for key in stats(record("character")) if key.startswith(("resistance", "miss_chance", "dr_"))]
    rings = [{"to": "resistance.fire", "amount": each, "type": "resistance"} for each in (10, 20)]
    monk = record("character", classes=[{"ref": "monk", "level": 20}], bonuses=rings)
    has(stats(monk), {"resistance.fire": 20, "dr": 10})
    assert (wounds(monk, 12), wounds(monk, 12, "magic")) == ((2, 0), (12, 0))
    assert talents_of(sheet(monk)).defenses.immunities == ("poison", "disease")


def test_haste_adds_one_attack_to_each_full_attack(run, fight):
    together = [{"name": name, "attack": 5, "damage": "1d4", "routine": 1} for name in ("Bite", "Claw")]
    fight(foe(weapons=together))
    for each in ("ann", "foe"):
        did(run, f"battle do b {each} condition add=Haste")
    has(
        run("battle show b ann --json").stats, {"melee_weapons.0.attacks": [10, 10, 5], "firearms.0.attacks": [9, 9, 4]}
    )
    has(run("battle show b foe --json").stats, {"weapons.0.attacks": [6, 6], "weapons.1.attacks": [6]})


def test_a_monk_flurries_with_monk_weapons_and_adds_strength_once(run, fight):
    weapons = [{"ref": each} for each in ("quarterstaff", "club", "shuriken")]
    fight(foe(), classes=[{"ref": "monk", "level": 1}], melee_weapons=weapons)
    figures = run("show ann --json").stats
    has(figures, {"melee_weapons.0.flurry.attacks": [1, 1], "melee_weapons.2.flurry.attacks": [0, 0]})
    assert "melee_weapons.1.flurry.attacks" not in figures
    did(run, "battle do b ann attack target=foe weapon='Quarterstaff, flurry' --dice 15,1,15,1")
    assert now(run, "foe") == 40 - 2 * (1 + 3)


def test_a_favored_enemy_takes_more_and_the_first_chosen_the_most(run, fight):
    orc = record("npc", "orc", type="Orc warrior 1", hit_points=40)
    fight(foe(), orc, classes=[{"ref": "ranger", "level": 5}], favored_enemies=["orc", "undead"])
    for each in ("orc", "foe"):
        did(run, f"battle do b ann attack target={each} --dice 15,1")
    assert (now(run, "orc"), now(run, "foe")) == (40 - 4 - 4, 40 - 4)
    too_many = record("character", classes=[{"ref": "ranger", "level": 1}], favored_enemies=["fey", "ooze"])
    assert any("1 favored enemy" in each for each in messages(too_many))


def test_a_level_asks_for_its_favored_enemy_and_takes_it_back(library, run):
    library.save(record("character", "ann", classes=[{"ref": "ranger", "level": 4}], favored_enemies=["fey"]))
    did(run, "level-up ann favored_enemy=undead")
    has(run("show ann --json").stats, {"favored_enemy.fey": 4, "favored_enemy.undead": 2})
    did(run, "level-down ann")
    assert library.require("ann")["favored_enemies"] == ["fey"]


def test_a_blast_covers_the_squares_of_the_usual_templates():
    assert [squares_covered(each) for each in (5, 10, 15, 20, 30)] == [4, 12, 24, 44, 96]


def test_a_blast_counts_each_square_of_a_vehicle_that_it_covers(run, fight):
    tanks = [record("tank", name, hp=90_000, dr=10, squares=size) for name, size in (("big", 20), ("small", 3))]
    fight(*tanks, foe(), record("ship", "boat"), gun={"blast_radius": 10})
    did(run, "battle do b ann fire target=big others=small,foe --dice 15,4,4,15")
    assert (now(run, "big", "hp"), now(run, "small", "hp"), now(run, "foe")) == (90_000 - 86, 90_000 - 14, 36)
    did(run, "battle do b ann fire target=big squares=2 --dice 15,4,4")
    did(run, "battle do b big hit damage=7 type=fire")
    assert now(run, "big", "hp") == 90_000 - 86 - 6 - 7
    assert "how many squares" in run("battle do b ann fire target=boat distance=400 --dice 1").err
    did(run, "simulate ann boat --runs 1")


def test_an_abilitys_blast_counts_squares_too(run, fight):
    bomb = {"reaches": "several", "damage": "10", "damage_type": "fire", "blast_radius": 5}
    fight(foe(special_abilities=[{"name": "Bomb", "ability": bomb}]), record("tank", "big", hp=9000, dr=30, squares=9))
    did(run, "battle do b foe spend targets=big")
    did(run, "battle do b foe spend targets=big squares=1")
    assert now(run, "big", "hp") == 9000 - 40 - 10


@pytest.mark.parametrize(("given", "lost"), [("", 10), ("squares=3", 30), ("squares=50", 90)])
def test_a_cone_counts_the_squares_that_are_given(run, fight, given, lost):
    breath = {"name": "Breath", "ability": {"reaches": "several", "damage": "10", "damage_type": "fire"}}
    fight(foe(special_abilities=[breath]), record("tank", "big", hp=9000, dr=30, squares=9))
    did(run, f"battle do b foe spend targets=big {given}")
    assert now(run, "big", "hp") == 9000 - lost


@pytest.mark.parametrize(("spell", "lost"), [("Chain Lightning", 0), ("Lightning Bolt", 7)])
def test_a_swarm_suffers_from_an_area_but_not_from_a_spell_that_picks_targets(run, fight, spell, lost):
    fight(record("character", "mage", individual=True), foe(hit_points=50, subtypes=["swarm"]))
    did(run, f"battle do b mage loot item='Scroll of {spell}'")
    did(run, f"battle do b mage spend what='Scroll of {spell}' targets=foe" + (" --dice 1,1,1,1,1,1" if lost else ""))
    assert now(run, "foe", "hit_points") == 50 - lost


def test_the_odds_against_a_tank_count_the_squares(library, run):
    library.save(record("tank", "can", hp=1000, dr=14, squares=4))
    assert run("odds can damage=1d6 blast_radius=5 --json").json["typed.pierces.chance"] == pytest.approx(1 / 6)


def test_a_simulation_knows_that_plain_steel_cannot_harm_a_ghost(library, run):
    touch = [{"name": "Touch", "attack": 9, "damage": "1d8"}]
    set_up(library, others=[foe(subtypes=["incorporeal"], hit_points=1, weapons=touch)])
    assert run("simulate ann foe --runs 5 --json").json["b_wins"] == 1
