import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.systems.d20.fighter.track import DriveAndDr, drive_and_dr_after, spread_evenly
from tests.making import calc, has, messages, record, sample, sheet, stats


def test_a_fighter():
    flying = {"tpv": 40, "reflex": 11, "ac_head_on": 14, "ac_flyby": 28, "speed_mph": 1920, "squares_per_round": 3360}
    crashing = {"crash_damage": "12d6", "crash_occupant_damage": "32d8", "wreck_at": 4, "disintegrates_at": 7}
    has(stats(sample("kestrel")), flying | crashing | {"turn_die": "d6"})


def test_a_small_fighter_is_never_a_wreck():
    has(stats(sample("wasp")), {"wreck_at": None, "disintegrates_at": 4})


def test_a_weapon_adds_its_own_gunners_die():
    has(stats(sample("hornet")), {"tpv": 98, "weapons.0.attack": "2d6+d6", "weapons.1.attack": "2d8+d8+1"})
    assert stats(sample("hornet", {"crew.1.attack_die": "d12"}))["weapons.1.attack"] == "2d8+d12+1"
    reseated = sample("hornet", {"crew": sample("hornet")["crew"][::-1]})
    has(stats(reseated), {"weapons.0.attack": "2d6+d6", "weapons.1.attack": "2d8+d8+1"})


@pytest.mark.parametrize(("gunners", "levels"), [(5, []), (6, ["warning"]), (9, ["warning"]), (10, ["error"])])
def test_crew_limits(gunners, levels):
    fighter = record("fighter", crew=[{}, *[{"role": "gunner"}] * gunners])
    assert [problem.level for problem in sheet(fighter).problems] == levels


def test_no_pilot():
    assert (stats(record("fighter", crew=[]))["reflex"], sheet(record("fighter", crew=[])).legal) == (None, False)


@given(st.integers(0, 30), st.integers(0, 6), st.integers(1, 40))
def test_an_even_track_falls_in_step_with_the_boxes_and_keeps_notes(drive, dr, boxes):
    noted = record("fighter", drive=drive, dr=dr, hit_boxes=boxes, track=[{"box": 1, "drive": 0, "note": "Critical"}])
    fighter = spread_evenly(noted)
    assert messages(fighter) == []
    assert fighter["track"][0]["note"] == "Critical"
    for lost in range(boxes):
        now = drive_and_dr_after(lost, DriveAndDr(drive, dr), fighter)
        assert 0 <= now.drive - drive * (boxes - lost) / boxes < 1


def test_a_fleet_adds_up_live_designs_and_own_crews():
    aces = {"design": "wasp", "count": 2, "crew": [{"piloting": 9, "gunnery": 8}]}
    fleet = record("fleet", budget=100, units=[aces, {"design": "wasp"}])
    has(stats(fleet), {"tpv": 108, "unit_count": 3, "remaining": -8})
    assert messages(fleet) == ["8 points over budget."]
    assert stats(fleet, sample("wasp", {"bpv": 25}))["tpv"] == 117


def test_a_ships_own_crew_takes_over_its_guns():
    fleet = record("fleet", units=[{"design": "resolute", "crew": [{"role": "gunner", "gunnery": 9}]}])
    assert stats(fleet)["tpv"] == 775


def test_units_are_numbered_across_lines():
    fleet = record("fleet", units=[{"design": "wasp", "count": 2}, {"design": "knife"}, {"design": "wasp"}])
    assert [(each.name, each.craft_count) for each in sheet(fleet).enclosures()] == [("Knife", 1), ("Wasp", 3)]


@pytest.mark.parametrize("design", ["gone", "particle-lance", "it"])
def test_a_unit_without_a_usable_design_is_a_problem(design):
    fleet = sheet(record("fleet", units=[{"design": design}, {"design": "wasp"}]))
    assert ([each.path for each in fleet.problems], fleet.stats["tpv"].figure) == (["units.0.design"], "30")


@pytest.mark.parametrize(("check", "level"), [(-4, 1), (5, 1), (6, 2), (21, 5), (46, 10), (70, 10)])
def test_flight_skill(check, level):
    assert calc("flight-skill", check=check)["level"] == level


def test_parachute():
    has(calc("parachute", fall=2000, height=1500, drive=12), {"dice": 20, "safe_height": 1600})
    assert calc("parachute", fall=2000, height=1600, drive=12)["dice"] == 0
    assert calc("parachute", fall=2000, height=100, drive=12)["dice"] == 200
