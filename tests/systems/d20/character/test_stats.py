import pytest

from tests.making import has, messages, record, sample, sheet, stats

SCOUNDREL = {"name": "Scoundrel", "level": 5, "hit_die": 6, "attack": "three_quarters", "good_saves": ["reflex"]}
SCHOLAR = {"name": "Scholar", "level": 3, "hit_die": 4, "attack": "half", "good_saves": ["will"]}


def character(**fields):
    return record("character", **{"classes": [SCOUNDREL]} | fields)


def test_a_small_armored_character_of_two_classes():
    vex = character(
        size="small",
        abilities={"dex": 20, "con": 12, "wis": 14},
        classes=[SCOUNDREL, SCHOLAR],
        improved_critical=True,
        armor=[{"bonus": 4, "max_dex": 4, "check_penalty": -3}],
        skills={"piloting": 1, "climb": 4},
        firearms=["marksman"],
        bonuses=[{"to": "ac", "type": "dodge"}, {"to": "skills.piloting", "amount": 3}],
    )
    has(stats(vex), {"level": 8, "base_attack": 4, "initiative": 2, "ac": 20, "touch_ac": 16, "flat_footed_ac": 15})
    has(stats(vex), {"grapple": 0, "ranged_attack": 10, "fortitude": 3, "reflex": 10, "will": 6, "strafe_dr": 8})
    has(stats(vex), {"skills.climb": 1, "skills.swim": -6, "skills.hide": 6, "skills.tumble": None, "flight_skill": 4})
    has(stats(vex), {"firearms.0.threat": 18, "firearms.0.burst": [9, 9, 9], "firearms.0.sneak_attack_range": 90})
    assert stats(vex)["firearms.0.by_range"][:4] == [10, 10, 8, 6]


@pytest.mark.parametrize(
    ("fields", "hit_points"),
    [
        ({"abilities": {"con": 12}}, 7 + 18),
        ({"classes": [SCOUNDREL, SCHOLAR]}, 6 + 14 + 7),
        ({"abilities": {"con": 1}}, 5),
        ({"abilities": {"con": 14}, "rolled_hit_points": 21}, 31),
    ],
)
def test_hit_points(fields, hit_points):
    assert stats(character(**fields))["hit_points"] == hit_points


@pytest.mark.parametrize(("level", "attacks"), [(5, [5]), (6, [6, 1]), (11, [11, 6, 1]), (25, [25, 20, 15, 10])])
def test_further_attacks(level, attacks):
    assert stats(character(classes=[{"level": level, "attack": "full"}]))["attacks"] == attacks


def test_bonus_types_reach_the_right_armor_classes():
    types = {"natural": 3, "deflection": 2, "dodge": 1, "armor": 2}
    bonuses = [{"to": "ac", "type": kind, "amount": amount} for kind, amount in types.items()]
    armor = [{"bonus": 4}, {"type": "shield", "bonus": 1}, {"bonus": 9, "worn": False}]
    result = stats(character(abilities={"dex": 8}, armor=armor, bonuses=bonuses))
    has(result, {"ac": 20, "touch_ac": 12, "flat_footed_ac": 19, "strafe_dr": 8})


@pytest.mark.parametrize(
    ("strength", "size", "limits"),
    [
        (10, "medium", [33, 66, 100]),
        (10, "small", [24.75, 49.5, 75]),
        (14, "small", [43.5, 87, 131.25]),
        (20, "small", [99.75, 199.5, 300]),
        (14, "large", [116, 232, 350]),
        (26, "large", [612, 1226, 1840]),
        (29, "medium", [466, 933, 1400]),
        (30, "medium", [532, 1064, 1600]),
        (41, "large", [4896, 9792, 14720]),
    ],
)
def test_size_and_great_strength_multiply_each_limit_of_the_load(strength, size, limits):
    result = stats(character(abilities={"str": strength}, size=size))
    assert [result[f"{each}_load"] for each in ("light", "medium", "heavy")] == limits


@pytest.mark.parametrize(("weight", "load"), [(43.5, "light"), (43.75, "medium"), (131.25, "heavy")])
def test_a_small_character_carries_up_to_a_part_of_a_pound(weight, load):
    gear = [{"name": "Sack", "weight": weight}]
    assert stats(character(abilities={"str": 14}, size="small", gear=gear))["load"] == load


@pytest.mark.parametrize(
    ("pounds", "load", "ac", "climb"), [(33, "light", 14, -2), (34, "medium", 13, -3), (67, "heavy", 11, -6)]
)
def test_the_worse_of_load_and_armor_counts(pounds, load, ac, climb):
    gear = [{"weight": pounds}, {"weight": 500, "carried": False}]
    result = stats(character(abilities={"dex": 18}, armor=[{"check_penalty": 2}], gear=gear))
    has(result, {"load": load, "ac": ac, "skills.climb": climb})


@pytest.mark.parametrize(("strength", "damage"), [(16, ["1d6+3", "1d6+4", "1d6+1"]), (6, ["1d6-2"] * 3)])
def test_strength_damage_by_grip(strength, damage):
    weapons = [{"grip": grip} for grip in ("one_handed", "two_handed", "off_hand")]
    result = stats(character(abilities={"str": strength}, melee_weapons=weapons))
    assert [result[f"melee_weapons.{at}.damage"] for at in range(3)] == damage


def test_rank_caps_and_vehicle_types():
    assert messages(character(skills={"piloting": 2.5, "Craft (engineering)": 9}, vehicles="Cars, Tanks, Boats")) == [
        "Craft (engineering) has 9 ranks, and this level allows 8.",
        "Piloting ranks allow 2, and the list has 3 vehicle types.",
    ]


def test_healing_figures():
    medic = character(abilities={"con": 16, "wis": 14}, skills={"heal": 8})
    has(stats(medic), {"first_aid_with_kit": 20, "first_aid_on_self": 5, "surgery": 10, "surgery_heals": 15})
    assert stats(character())["surgery"] is None


def test_what_she_pilots_follows_her():
    fighter = record("fighter", bpv=30, crew=[{"character": "ilo"}])
    better = sample("ilo", {"abilities.dex": 20})
    assert (stats(fighter)["tpv"], stats(fighter, better)["tpv"]) == (40, 42)
    assert stats(sample("sedan"), better)["reflex"] == 7
    stranger = record("fighter", bpv=30, crew=[{"character": "ilo", "familiar": False, "piloting": 2, "gunnery": 3}])
    assert stats(stranger)["tpv"] == 35


def test_a_missing_gun_is_a_problem_and_the_rest_still_works():
    result = sheet(character(firearms=["gone", "carbine"]))
    assert [each.path for each in result.problems] == ["firearms.0.firearm"]
    assert result.stats["firearms.1.attack"].figure == "+3"
