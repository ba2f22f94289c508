"""Spells whose right result takes more than a roll and a save. Each figure is worked out from the SRD."""

import pytest

from tests.making import has, record, stats, write
from tests.play.table import did, last_told_to, now, set_up

OUTSIDER = {"hit_points": 60, "creature_type": "outsider"}


@pytest.fixture
def cast(library, run):
    """Mark has 59 HP, touch AC 10 and Will +3. Ann has AC 12, and a sword at +9 for 1d8+3."""

    def start(caster, *spells, foe=None, mark=None, **fields):
        ref, level = caster.split()
        fields |= {"classes": [{"ref": ref, "level": int(level)}], "abilities": {"int": 18, "wis": 18, "cha": 16}}
        hero = record("character", "hero", spells=[{"ref": each, "prepared": 1} for each in spells], **fields)
        set_up(library, mark=mark, others=[hero, record("npc", "foe", **OUTSIDER | (foe or {}))])
        did(run, "battle start b hero ann mark foe")
        return lambda line: did(run, f"battle do b hero spend what={line}")

    return start


def figures(run, unit):
    return run(f"battle show b {unit} --json").stats


def twos(count):
    return ",".join("2" * count)


@pytest.mark.parametrize(
    ("caster", "spell", "foe", "dice", "left"),
    [
        ("cleric 13", "harm", {}, "10,2", 1),
        ("cleric 13", "harm", {}, "10,20", 1),
        ("cleric 11", "heal", {"creature_type": "undead"}, "10,2", 1),
        ("cleric 9", "flame_strike", {"immune_to": ["fire"]}, twos(10), 51),
        ("wizard 7", "ice_storm", {"immune_to": ["cold"], "dr": 5}, "2,2,2,6,6", 54),
        ("wizard 1", "magic_missile", {"immune_to": ["magic"]}, None, 60),
        ("wizard 3", "acid_arrow", {"immune_to": ["magic"]}, "15,2,2", 56),
        ("cleric 7", "holy_smite", {"alignment": "lawful_good"}, None, 60),
        ("cleric 7", "holy_smite", {"alignment": "lawful_neutral"}, "4,4,2,2,2", 54),
        ("cleric 7", "holy_smite", {"alignment": "lawful_evil"}, twos(9), 44),
    ],
)
def test_what_a_spell_leaves_of_sixty_hit_points(run, cast, caster, spell, foe, dice, left):
    cast(caster, spell, foe=foe, domains=["good", "sun"])(f"{spell} target=foe {f'--dice {dice}' if dice else ''}")
    assert now(run, "foe") == left


def test_chain_lightning_deals_half_to_all_but_the_first(run, cast):
    cast("wizard 11", "chain_lightning")(f"Chain targets=mark,foe --dice {twos(13)}")
    assert (now(run, "mark"), now(run, "foe")) == (37, 49)


def test_a_vampiric_touch_feeds_its_caster(run, cast):
    cast("wizard 6", "vampiric_touch")("Vampiric target=mark --dice 10,3,3,3")
    assert (now(run, "mark"), now(run, "hero", "temporary")) == (50, 9)


def test_a_vampiric_touch_gives_no_more_than_it_takes_to_kill(run, cast):
    cast("wizard 6", "vampiric_touch", foe={"hit_points": 2})("Vampiric target=foe --dice 10,6,6,6")
    assert now(run, "hero", "temporary") == 2 + 10


def test_a_roll_against_spell_resistance_does_not_give_a_hidden_foe_away(library, run, cast):
    spend = cast("wizard 5", "fireball", foe={"spell_resistance": 12})
    did(run, "battle do b foe hide")
    assert "spell resistance" in spend("Fireball targets=mark,foe")
    told = last_told_to(library, "hero")
    assert "Fireball on Mark" in told and "spell resistance" not in told


def test_sleep_takes_the_weakest_first_until_its_hit_dice_run_out(run, cast):
    three = {"classes": [{"ref": "fighter", "level": 3}]}
    cast("wizard 1", "sleep", foe={"level": 2}, mark=three)("Sleep targets=mark,foe --dice 2")
    assert (now(run, "mark", "conditions"), now(run, "foe", "conditions")) == ("", "helpless")


@pytest.mark.parametrize(
    ("spell", "hit_points", "dice", "told"),
    [
        ("power_word_stun", 50, "--dice 1,1,1,2", "stunned, for 5 rounds"),
        ("power_word_stun", 150, "--dice 3", "stunned, for 3 rounds"),
        ("power_word_stun", 151, "", "does nothing"),
        ("power_word_blind", 50, "", "blinded."),
        ("power_word_blind", 100, "--dice 2", "blinded, for 30 rounds"),
    ],
)
def test_a_power_word_lasts_by_hit_points(cast, spell, hit_points, dice, told):
    assert told in cast("wizard 15", spell, foe={"hit_points": hit_points})(f"'{spell}' target=foe {dice}")


def test_slow_dispels_haste(run, cast):
    spend = cast("wizard 5", "haste", "slow")
    spend("Haste target=ann")
    spend("Slow target=ann --dice 2")
    has(figures(run, "ann"), {"melee_weapons.0.attacks": [9, 4], "speed": 30})


def test_enfeeblement_leaves_a_point_of_strength(run, cast):
    cast("wizard 10", "ray_of_enfeeblement")("'Ray of Enfeeblement' target=mark --dice 15,6")
    assert figures(run, "mark")["abilities.str"] == 1


def test_growing_raises_weapon_dice(run, cast):
    spend = cast(
        "wizard 9",
        "enlarge_person_mass",
        foe={"creature_type": "humanoid", "weapons": [{"name": "Club", "damage": "1d6+1"}]},
    )
    spend("'Mass Enlarge Person' targets=ann,foe")
    assert figures(run, "ann")["melee_weapons.0.damage"] == "2d6+4"
    assert figures(run, "foe")["weapons.0.damage"].startswith("1d8+")


def test_a_true_strike_serves_one_ray(run, cast):
    spend = cast("wizard 7", "true_strike", "scorching_ray")
    spend("'True Strike'")
    spend("Scorching target=mark --dice 2,1,1,1,1,2")
    assert (now(run, "mark"), now(run, "hero", "conditions")) == (55, "")


def test_a_true_strike_serves_one_blow_of_a_full_attack(run, cast):
    cast("wizard 1")
    did(run, "battle do b ann under spell=true_strike")
    did(run, "battle do b ann attack target=mark full=yes --dice 2,1,10")
    assert (now(run, "mark"), now(run, "ann", "conditions")) == (55, "")


def test_death_ward_stops_negative_energy(run, cast):
    spend = cast("cleric 7", "death_ward", "inflict_light_wounds")
    spend("'Death Ward' target=mark")
    spend("'Inflict Light Wounds' target=mark --dice 15,8,2")
    assert now(run, "mark") == 59


def test_divine_power_gives_a_fighters_base_attack(run, cast):
    cast("cleric 11", "divine_power")("'Divine Power'")
    assert figures(run, "hero")["attacks"] == [11, 6, 1]


@pytest.mark.parametrize(("alignment", "beats_it"), [("lawful_good", "evil"), ("neutral_evil", "good")])
def test_the_opposed_alignment_beats_righteous_might(run, cast, alignment, beats_it):
    cast("cleric 9", "righteous_might", alignment=alignment)("Righteous")
    whole = now(run, "hero")
    for each in ("good", "evil"):
        did(run, f"battle do b hero hit damage={5 if each == beats_it else 4} type={each}")
    assert now(run, "hero") == whole - 5


def test_armor_a_shield_and_natural_armor_are_each_enhanced_once(run, cast):
    armor = [{"name": "Suit", "bonus": 4, "enhancement": 1}, {"name": "Board", "type": "shield", "bonus": 1}]
    bonuses = [{"to": "ac", "amount": 2, "type": "shield enhancement"}]
    mark = {"armor": armor, "bonuses": bonuses, "gear": [{"ref": "amulet_of_natural_armor", "enhancement": 1}]}
    cast("cleric 12", "magic_vestment", mark=mark)("'Magic Vestment' target=mark")
    did(run, "battle do b mark under spell=barkskin")
    has(figures(run, "mark"), {"ac": 10 + (4 + 3) + (1 + 2) + 2, "touch_ac": 10})


def test_mage_armor_does_not_add_to_an_npcs_armor(run, cast):
    cast("wizard 1", "mage_armor", foe={"ac": 13, "flat_footed_ac": 13, "armor": 3})("'Mage Armor' target=foe")
    has(figures(run, "foe"), {"ac": 14, "flat_footed_ac": 14, "touch_ac": 10})


@pytest.mark.parametrize(("foe", "left"), [({}, 51), ({"subtypes": ["evil"]}, 51), ({"alignment": "lawful_good"}, 56)])
def test_a_smite_with_a_target_strikes_it_and_is_wasted_on_the_good(run, cast, foe, left):
    cast("paladin 5", foe=foe, melee_weapons=[{"ref": "longsword"}])("Smite target=foe --dice 15,4")
    assert (now(run, "foe"), now(run, "hero", "uses.smite_evil")) == (left, 1)


@pytest.mark.parametrize(("type", "left"), [("", 53), ("type=piercing", 60 - 12), ("type=fire", 58)])
def test_the_gms_blast_meets_defenses(run, cast, type, left):
    cast("wizard 1", foe={"dr": 5, "dr_overcome_by": ["piercing"], "resistances": {"fire": 10}})
    did(run, f"battle blast b damage=12 dc=0 targets=foe {type}")
    assert now(run, "foe") == left


def test_no_edit_destroys_the_undead(library, run):
    library.save(record("npc", "ghoul", creature_type="undead", hit_points=40, individual=True))
    did(run, "do ghoul hit damage=30")
    did(run, "set ghoul hit_points=20")
    has(run("show ghoul --json").stats, {"current.hit_points": 1, "current.dead": False})


def test_the_undead_that_an_earlier_format_left_dying_are_destroyed(run):
    zombie = {"kind": "npc", "format": 2, "id": "zombie", "name": "Zombie", "type": "Undead", "hit_points": 10}
    fallen = {"state": {"spent": {"hit_points": 12}}}
    unit = {"id": "zombie", "name": "Zombie", "design": 0} | fallen
    battle = {"kind": "battle", "format": 2, "id": "b", "name": "B", "units": [unit], "designs": [[zombie]]}
    did(run, f"import {write('old.json', [zombie | fallen | {'individual': True}, battle])}")
    assert now(run, "zombie", "dead") and run("show zombie --json").stats["current.dead"]


def test_a_familiar_gives_its_master_alertness_and_its_own_gift():
    def wizard(**fields):
        return stats(record("character", classes=[{"ref": "wizard", "level": 1}], **fields), record("npc", "pet"))

    has(wizard(companions=[{"npc": "pet", "animal": "toad"}]), {"hit_points": 7, "skills.spot": 2})
    has(wizard(companions=[{"npc": "pet", "animal": "bat"}], feats=[{"ref": "alertness"}]), {"skills.listen": 5})
    has(wizard(companions=[{"npc": "pet", "bond": "other"}]), {"skills.listen": 0})


@pytest.mark.parametrize(
    ("spell", "mark", "under", "bonus"),
    [
        ("doom", {}, "", 3),
        ("doom", {"species_ref": "dwarf"}, "", 5),
        ("doom", {"species_ref": "elf"}, "", 3),
        ("bane", {"species_ref": "elf"}, "", 5),
        ("doom", {}, "bless", 4),
        ("doom", {}, "bane", 2),
        ("doom", {}, "bless heroism", 5),
        ("doom", {}, "protection_from_evil", 5),
        ("doom", {}, "protection_from_law", 3),
        ("doom", {"gear": [{"ref": "cloak_of_resistance", "enhancement": 1}]}, "protection_from_evil", 5),
    ],
)
def test_a_save_counts_what_helps_against_that_threat(run, cast, spell, mark, under, bonus):
    spend = cast("cleric 1", spell, mark=mark, alignment="chaotic_evil")
    for each in under.split():
        did(run, f"battle do b mark under spell={each}")
    assert f"(10 + {bonus}) against DC 15" in spend(f"{spell} target=mark --dice 10")


@pytest.mark.parametrize(("alignment", "ac"), [("neutral_evil", 16), ("neutral_good", 15)])
def test_protection_from_evil_deflects_only_the_evil(run, cast, alignment, ac):
    mark = {"gear": [{"ref": "ring_of_protection", "enhancement": 1}], "armor": [{"name": "Suit", "bonus": 4}]}
    cast("wizard 1", foe={"alignment": alignment, "weapons": [{"name": "Claw", "damage": "1d4"}]}, mark=mark)
    did(run, "battle do b mark under spell=protection_from_evil")
    assert f"against AC {ac}" in did(run, "battle do b foe attack target=mark --dice 2")


def test_a_shield_stops_magic_missiles(run, cast):
    spend = cast("wizard 1", "magic_missile")
    did(run, "battle do b mark under spell=shield")
    spend("'Magic Missile' target=mark")
    assert now(run, "mark") == 59


def test_a_prayer_helps_its_casters_side_and_hinders_the_other(run, cast):
    spend = cast("cleric 5", "prayer", foe={"will": 2})
    did(run, "battle do b mark side side=Raiders")
    spend("Prayer targets=ann,mark")
    has(figures(run, "ann"), {"melee_weapons.0.attack": 10, "melee_weapons.0.damage": "1d8+4"})
    has(figures(run, "mark"), {"will": 2, "melee_attack": 9, "skills.spot": -1})


@pytest.mark.parametrize(("feet", "slowed"), [(30, 15), (15, 5), (25, 10)])
def test_slow_rounds_a_speed_down_to_whole_squares(run, cast, feet, slowed):
    cast("wizard 5", "slow", foe={"speed": feet})("Slow targets=foe --dice 2")
    assert figures(run, "foe")["speed"] == slowed


@pytest.mark.parametrize(
    ("condition", "dice", "lost"),
    [("stunned", "15,1,1,1,1,6,6,15,1,1,1,1", 20), ("shaken", "15,1,1,1,1,15,1,1,1,1", 8)],
)
def test_only_the_first_ray_at_one_who_is_off_guard_is_a_sneak_attack(run, library, condition, dice, lost):
    classes = [{"ref": "rogue", "level": 3}, {"ref": "sorcerer", "level": 7}]
    hero = record("character", "hero", classes=classes, abilities={"cha": 16}, spells=[{"ref": "scorching_ray"}])
    set_up(library, others=[hero])
    did(run, "battle start b hero mark")
    did(run, f"battle do b mark condition add={condition}")
    did(run, f"battle do b hero spend what=Scorching target=mark --dice {dice}")
    assert now(run, "mark") == 59 - lost


def test_magic_weapon_is_on_one_weapon(run, cast):
    cast("cleric 1", "magic_weapon", foe={"dr": 10, "dr_overcome_by": ["magic"]})("Magic target=ann weapon=Sword")
    has(figures(run, "ann"), {"melee_weapons.0.damage": "1d8+4", "firearms.0.attack": 8, "unarmed.attack": 9})
    did(run, "battle do b ann attack target=foe --dice 15,1")
    did(run, "battle do b ann fire target=foe --dice 15,4,4")
    assert now(run, "foe") == 55
    did(run, "battle do b ann under spell=magic_weapon_greater level=8")
    has(figures(run, "ann"), {"melee_weapons.0.attack": 10, "firearms.0.attack": 10})


def test_magic_fang_passes_over_what_is_held(run, cast):
    cast("druid 1", "magic_fang")("Magic target=ann")
    has(figures(run, "ann"), {"unarmed.attack": 10, "melee_weapons.0.attack": 9, "firearms.0.attack": 8})


@pytest.mark.parametrize(("creature_type", "laughs"), [("humanoid", True), ("giant", False)])
def test_one_of_another_type_saves_against_laughter_at_four_more(cast, run, creature_type, laughs):
    """The DC is 16, and the foe's Will is +0."""
    cast("wizard 3", "hideous_laughter", foe={"creature_type": creature_type})("laughter target=foe --dice 12")
    assert ("Hideous Laughter" in run("battle show b").out) == laughs
