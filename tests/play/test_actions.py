import shlex

import pytest

from tests.formats.pdf.reading import pages_of
from tests.making import contents, has, sample, stored, write


@pytest.fixture
def battle(run, campaign):
    """Starts a battle, plays lines of `sheets battle` without its name, and gives the units' current values."""

    def battle(refs, *lines):
        if refs:
            assert run(f"battle start b {refs}").status == 0
        for line in lines:
            command, *rest = shlex.split(line)
            done = run(f"battle {command} b {shlex.join(rest)}")
            assert done.status == 0, done.err
        units = run("battle show b --json").json
        current = [
            {key[8:]: value for key, value in each["stats"].items() if key.startswith("current.")} for each in units
        ]
        return current[0] if len(units) == 1 else dict(zip((each["id"] for each in units), current, strict=True))

    return battle


def test_dr_shields_armor_and_regeneration(battle):
    hits = ("hit knife 25 --section front", "hit knife 14 --section rear --source fighter")
    knife = battle("knife", *hits, "hit knife 95 --section rear --source ground", "end-round")
    has(knife, {"shields": 3, "front.armor": 18, "rear.armor": 4})


def test_a_cascade_through_the_center_with_the_tables_dice(battle):
    dice = "4,5,2,7,8,3,2,2,1,7,5,1,4,6,5,3,2,5,4,1,5,5,4,3,5,5,6,2,6,7,4,3,4,8,5,2,5,1,5,5,4,7"
    knife = battle("knife", f"hit knife 202 --section front --dice {dice}", "end-round")
    has(knife, {"front.destroyed": True, "center.crew": 0, "rear.armor": 8, "rear.energy": 27, "rear.crew": 5})
    has(knife, {"shields": 2, "hulk": False, "bridge": False, "thrust.rear": 0, "front.weapons": []})


@pytest.mark.parametrize(("rule", "engines"), [("contained", 68), ("cascading", 65)])
def test_energy_hits(battle, run, rule, engines):
    run(f"import {write('h.json', {'kind': 'house_rules', 'name': 'H', 'energy_hit': rule})}")
    knife = battle("knife", "set knife shields=0 rear.armor=0", "hit knife 20 --section rear --dice 7,2")
    has(knife, {"rear.energy": 0, "rear.engines": engines, "rear.usable_engines": 0, "thrust.rear": 0})


def test_one_weapon_of_three_is_picked_and_ordnance_explodes_first(battle, run):
    run("set knife sections.front.weapons=laser,railgun,plasma_beam")
    knife = battle("knife", "hit knife 55 --section front --dice 8,3,6,5")
    has(knife, {"front.weapons": ["laser", "railgun"], "front.ordnance": 11, "front.life_support": 0})


def test_firing_spends_ordnance_shows_the_number_and_happens_once_a_round(battle, run):
    battle("knife")
    fired = run("battle do b knife fire distance=10 speed=2")
    assert "Front Anti-proton beam must beat 50 on d%, for 4d20 damage. Ordnance: 10 left." in fired.out
    assert "2 weapons hold fire, as no roll would hit" in fired.out
    assert "the shot for this round is spent" in run("battle do b knife fire distance=10 speed=2").err
    assert battle("", "end-round", "do knife fire distance=10 speed=2")["front.ordnance"] == 8


def test_firing_at_a_target_deals_the_damage(battle):
    units = battle("knife kestrel", "do knife fire distance=2 target=kestrel --dice 81,1,1,1,2")
    has(units["kestrel"], {"hit_boxes": 8, "drive": 12, "dr": 1, "reflex": 7, "fate": None})


@pytest.mark.parametrize(("damage", "fate"), [(165, "intact"), (175, "wreck"), (205, "disintegrated")])
def test_overkill_keeps_the_drive_from_before(battle, damage, fate):
    has(battle("kestrel", f"hit kestrel {damage} --source ground"), {"hit_boxes": 0, "fate": fate, "drive": 16})


def test_ejection_and_repair(battle):
    assert battle("kestrel", "hit kestrel 4", "do kestrel repair check=24", "do kestrel repair check=25")["drive"] == 16
    assert battle("", "hit kestrel 12", "do kestrel eject reflex=2 --dice 7")["ejected"] is False
    assert battle("", "do kestrel eject reflex=2 --dice 8,3")["ejected"] is True


def test_a_tank(battle, run):
    has(battle("mastiff", "hit mastiff 67"), {"hp": 713, "immobile": False})
    assert (
        "shot for 38: one hits AC 6, one hits AC 20, one misses and one hits AC 8"
        in run("battle hit b mastiff 68 --dice 10,20,5,1,12").out
    )
    has(battle(""), {"hp": 675, "immobile": True, "destroyed": False})


def test_a_car(battle, run):
    battle("sedan", "do sedan move speed=20", "end-round", "do sedan move speed=40")
    assert "can only reach 40" in run("battle do b sedan move speed=50").err
    has(battle("", "do sedan crash --dice 6,6,6,6,1,1,1,1"), {"chassis_hp": 352, "speed": 0})
    has(battle("", "hit sedan 50 --section engine"), {"engine_hp": 0, "immobile": True, "destroyed": False})


def test_leaks_start_a_round_late(battle):
    ship = battle("cormorant", "hit cormorant 400", "end-round", "hit cormorant 600", "end-round", "end-round")
    has(ship, {"hull_damage": 960, "water": 1340, "listing": False})
    assert battle("", "hit cormorant 120 --section 'fore turret'")["components.0.hp"] == 300


def test_crush_depth_and_speed_limits(battle, run):
    has(battle("moray", "set moray depth=250", "hit moray 300", *["end-round"] * 4), {"water": 7980, "listing": True})
    assert "from 0 to 1" in run("battle do b moray move speed=2").err
    assert "rise 40 ft" in run("battle do b moray move speed=1 depth=200").err
    assert battle("", "end-round")["sunk"] is True


def test_a_naval_gun_falls_back_on_the_hull(battle):
    fire = "do cormorant fire distance=6 target=moray section='conning tower' --dice 4,3"
    has(battle("cormorant moray", fire)["moray"], {"hull_damage": 285, "components.1.hp": 350})


def test_a_character_is_hurt_and_healed(battle, run):
    has(battle("vex", "hit vex 20", "hit vex 5 nonlethal=yes"), {"hit_points": 5, "condition": "staggered"})
    assert battle("", "do vex first-aid check=20 kit=yes")["hit_points"] == 12
    assert "24 hours" in run("battle do b vex first-aid check=40").err
    assert battle("", "wait hours=24", "do vex first-aid check=25", "do vex surgery check=19")["hit_points"] == 6
    assert battle("", "hit vex 2 --source fighter --dice 5,5")["hit_points"] == 2


def test_ammunition_by_mode_under_the_battles_gravity_and_air(battle, run):
    battle("vex --gravity 3 --air 0")
    assert "At +6/+6/+6" in run("battle do b vex fire mode=burst distance=300").out
    assert battle("", "do vex fire bullets=25")["firearms.0.ammo"] == 2
    assert "takes 3 rounds" in run("battle do b vex fire mode=burst").err
    assert battle("", "do vex reload", "set vex suited=no", "end-round")["condition"] == "dead"


def test_neg_health_through_armor_and_location(battle):
    assert battle("sera", "hit sera 10 type=blunt --section head precision=3")["health"] == 32 - 19


def test_heresies_guts_blood_shock_and_fire(battle):
    has(battle("orlo", "hit orlo 5 flame=d8", "end-round --dice 4"), {"guts": 0, "blood": 5, "burning": "d4"})
    has(battle("", "end-round --dice 4", "hit orlo 9 shock=yes"), {"blood": 1, "burning": "none", "unconscious": True})


def test_heresies_overheating_and_ammo_dice(battle):
    has(battle("orlo", "do orlo fire weapon='plasma pistol' --dice 18,8,1"), {"guts": 4, "weapons.1.ammo_die": "d6"})


def test_bleeding_out(battle):
    orlo = battle("orlo", "do orlo bleed", "end-round --dice 13", "hit orlo 1", "do orlo first-aid check=6")
    has(orlo, {"passes": 1, "failures": 2, "dead": False})
    has(battle("", "end-round --dice 12", "end-round --dice 1"), {"bleeding": False, "dead": False})


@pytest.mark.parametrize(
    ("counted", "ended"), [("passes=1 failures=2", "bleeding=no"), ("passes=2 failures=3", "failures=0")]
)
def test_death_saves_end_with_a_bleeding_that_the_gm_ends(battle, counted, ended):
    orlo = battle("orlo", "do orlo bleed", f"set orlo {counted}", f"set orlo {ended}")
    has(orlo, {"bleeding": False, "passes": 0, "failures": 0, "dead": False})
    has(battle("", "do orlo bleed", "end-round --dice 20"), {"passes": 0, "failures": 1, "dead": False})


def test_death_saves_of_an_undone_bleeding_do_not_count_in_the_next(battle, run):
    run("do orlo bleed")
    has(battle("orlo", "end-round --dice 20"), {"failures": 1})
    assert run("do orlo undo").status == 0
    has(battle("", "do orlo bleed"), {"bleeding": True, "failures": 0})
    has(battle("", "end-round --dice 20", "do orlo bleed"), {"failures": 1})


def test_initiative_orders_the_units_with_fighters_at_0(battle):
    assert list(battle("wasp vex sera ilo", "initiative --dice 1,19")) == ["ilo", "sera", "vex", "wasp"]


def test_copies_are_frozen_and_take_damage_apart(battle, run, campaign):
    battle("red-raiders wasp", "hit wasp-2 3")
    run("set wasp hit_boxes=20")
    run("delete knife --force")
    assert [battle("")[f"wasp-{number}"]["hit_boxes"] for number in range(1, 6)] == [7, 4, 7, 7, 7]
    assert stored(campaign, "hornet") == sample("hornet")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hit b knfe 5 --section front", "Use knife, wasp"),
        ("hit b knife 5", "Name the section"),
        ("hit b knife 5 --section center", "Use front, front_left"),
        ("hit b wasp 5 --section front", "no such field"),
        ("hit b knife 99 --section front --dice 9", "it is a d8"),
        ("hit b knife 99 --section front --dice 2", "Too few dice"),
        ("hit b knife 5 --section front --dice 2", "Too many dice"),
        ("hit b knife 1e99 --section front", "of 0 or more"),
        ("set b knife shields=5 front.armor=21", "from 0 to 20"),
        ("set b knife sheilds=5", "Did you mean shields?"),
        ("undo b", "nothing to undo"),
        ("start B wasp", "already a battle"),
        ("start c marksman", "do not fight"),
        ("show nowhere", "No battle is called"),
    ],
)
def test_a_wrong_unit_section_or_die_changes_nothing(battle, run, campaign, line, reason):
    battle("knife wasp")
    before = contents(campaign.folder)
    refused = run(f"battle {line}")
    assert (refused.status, reason in refused.err) == (1, True), refused.err
    assert contents(campaign.folder) == before


def test_a_short_list_can_be_finished(battle):
    assert battle("knife", "hit knife 60 --section front --dice 3 --roll-rest")["front.sensors"] == 34


def test_battles_are_listed_exported_and_deleted_but_left_out_of_other_alls(battle, run):
    state = battle("vex knife", "hit vex 3", "add wasp")
    assert "battle" not in {each["kind"] for each in run("show --all --json").json}
    run("export --all -o all.json")
    run("battle delete b")
    assert run("battle list --json").json == []
    run("import all.json")
    assert battle("") == state
    assert list(battle("", "undo")) == ["vex", "knife"]


def test_the_printed_sheets_have_the_damage_marked(battle, run):
    battle("knife kestrel vex mastiff", "hit knife 25 --section front", "hit kestrel 5", "hit vex 7", "hit mastiff 300")
    battle("", "do vex fire mode=burst", "set knife front_left.weapon.0=lost")
    pages = pages_of(run("print --battle b").out.strip())
    text = " ".join(page.text for page in pages)
    for page in pages:
        page.check_legible()
    assert all(each in text for each in ("Armor 20", "HIT POINTS 25", "HIT POINTS 750", "DRIVE 12 16"))
    written = {each for page in pages for each in page.written.items()}
    assert {("current.hit_points", "18"), ("current.hp", "480"), ("current.front.armor", "18")} <= written
    assert [page.crosses for page in pages if "Quiet pistol" in page.text or "Kestrel Fighter" in page.text] == [4, 3]


def test_the_dead_and_helpless_cannot_act(battle, run):
    battle("vex orlo kestrel", "hit vex 40", "do orlo bleed", "hit kestrel 14")
    assert ["cannot do that" in run(f"battle do b {each} fire").err for each in ("vex", "orlo", "kestrel")] == [
        True
    ] * 3


def test_nonlethal_damage_heals_with_hit_points_and_hours(battle):
    assert battle("vex", "hit vex 20 nonlethal=yes", "do vex heal amount=3", "wait hours=2")["nonlethal"] == 7


def test_a_fighters_drive_can_be_corrected_and_follows_corrected_boxes(battle):
    has(battle("kestrel", "set kestrel drive=5", "hit kestrel 4"), {"drive": 5, "reflex": 0})
    has(battle("", "set kestrel hit_boxes=6"), {"drive": 12, "dr": 0})


def test_the_to_hit_table_and_shots_follow_losses(battle, run):
    battle("knife", "set knife front.sensors=8 front.ordnance=5")
    text = " ".join(run("battle show b knife").out.split())
    assert "Anti-proton beam Front 8/40 4d20 2 2/6" in text
    assert " 8 13 26 38 51 76 " in text


def test_a_failed_brake_veers_and_a_gun_goes_by_part_of_its_name(battle):
    assert battle("gun-truck", "set gun-truck speed=60", "do gun-truck fire weapon=heavy")["firearms.0.ammo"] == 155
    has(battle("", "do gun-truck brake divisor=20 --dice 2,18,1,4"), {"destroyed": True, "speed": 0})


def test_a_sections_tons_fall_with_its_ordnance_and_weapons(battle, run):
    battle("knife", "hit knife 60 --section front --dice 6,6,1")
    shown = run("battle show b knife").out
    assert "75/113t" in shown
    assert "more engines" not in shown
    battle("", "set knife front.weapon.0=lost")
    assert "65/113t" in run("battle show b knife").out


def test_the_printed_shield_pool_shrinks_with_its_generators(battle, run):
    battle("knife", "hit knife 60 --section front --dice 6,6,1")
    assert "28" in pages_of(run("print --battle b").out.strip())[1].text.split()


def test_a_cars_speed_figures_keep_their_bonuses(battle, run):
    bonuses = [{"to": "crossing_ac", "amount": 2}, {"to": "squares_per_round", "amount": 3}]
    car = {"kind": "automotive", "id": "car", "name": "Car", "top_speed": 60, "bonuses": bonuses}
    has(battle(write("car.json", car), "do car move speed=20"), {"crossing_ac": 9, "squares_per_round": 35})


def test_redo_puts_back_units_and_dice_until_another_action_is_taken(run, campaign):
    for line in ("start b knife", "add b vex", "hit b knife 60 --section front"):
        run(f"battle {line}")
    before = campaign.get("b")
    for line in ("undo", "undo", "redo", "redo"):
        assert run(f"battle {line} b").status == 0
    assert campaign.get("b") == before | {"revision": before["revision"] + 4}
    run("battle undo b")
    run("battle end-round b")
    assert "nothing to redo" in run("battle redo b").err


@pytest.mark.parametrize(("hit_points", "condition"), [(-9, "dying"), (-10, "dead")])
def test_death_is_at_minus_ten(run, campaign, hit_points, condition):
    run("battle start b vex")
    run(f"battle hit b vex {25 - hit_points}")
    assert run("battle show b --json").stats["current.condition"] == condition


def test_a_listing_ship_shoots_worse(run, campaign):
    run("battle start b cormorant moray")
    level = run("battle do b cormorant fire distance=99 --dice 6").out
    run(f"battle set b cormorant water={run('show cormorant --json').stats['listing_at']}")
    listing = run("battle do b cormorant fire distance=99 --dice 6").out
    assert [int(each.splitlines()[1].split()[0].rstrip(",")) for each in (level, listing)] == [6, 2]


@pytest.mark.parametrize(("roll", "outcome"), [(3, "fails"), (4, "opens")])
def test_a_parachute_from_a_destroyed_fighter(run, campaign, roll, outcome):
    run("battle start b wasp")
    run("battle set b wasp hit_boxes=0")
    assert f"parachute {outcome}" in run(f"battle do b wasp eject --dice 15,{roll}").out


def test_the_odd_one_of_a_suffocating_crew_dies_too(run, campaign):
    run("battle start b knife")
    run("battle set b knife front.crew=5 front.life_support=0")
    run("battle end-round b")
    assert run("battle show b --json").stats["current.front.crew"] == 2


@pytest.mark.parametrize(("face", "burning"), [(4, "none"), (5, "d6")])
def test_flame_catches_in_the_upper_half_of_its_die(run, campaign, face, burning):
    run("battle start b orlo")
    run(f"battle hit b orlo {face} flame=d8")
    assert run("battle show b --json").stats["current.burning"] == burning


def test_armor_piercing_halves_neg_armor(run, campaign):
    run("set sera armor.physical=6")
    run("battle start b sera")
    assert "armor stops 3" in run("battle hit b sera 9 armor_piercing=yes").out
