"""The end of a battle is one change."""

import re
from pathlib import Path

import pytest

from sheets.library.finding.folders import folders_of
from sheets.library.library import Library
from sheets.play.battles import PlayTable
from sheets.play.ending.form import EndingForm
from sheets.systems.battle.headings import outcome_line
from tests.making import contents, has, record
from tests.play.table import WARRIOR, did, set_up


def person(name, **fields):
    return record("character", name, classes=[WARRIOR | {"level": 1}], individual=True, **fields)


@pytest.fixture
def crew(library):
    """Ann is a design with a gun, a sword and some money. Her copies are the foes."""
    others = [person("hero", xp=600), person("pal", money=7), record("automotive", "car", tons=2, top_speed=120)]
    set_up(library, shooter={"money": 5}, others=others)
    library.save(record("party", "crew", members=["hero", "pal"], day=3))
    return library


def stats(run, ref):
    return run(f"show {ref} --json").stats


def everything(library):
    return {each["id"]: each for each in library.records() if each["kind"] != "battle"}


def test_xp_is_shared_with_the_dead_and_the_fled_and_a_level_is_told(crew, run):
    did(run, "battle start b crew ann mark")
    did(run, "battle hit b pal 99")
    did(run, "battle remove b hero")
    assert "Hero can now gain a level" in did(run, "battle end b xp=901")
    assert [crew.get(each)["xp"] for each in ("hero", "pal")] == [1050, 450]
    [entry] = crew.get("crew")["journal"]
    assert entry["day"] == 3 and "Lost: Pal. 450 XP each to Hero and Pal. Hero can now gain a level." in entry["text"]


def test_without_a_party_the_players_characters_of_any_rule_set_share(library, run):
    for kind in ("character", "neg_character", "heresies_character", "npc"):
        library.save(record(kind, kind.replace("_", "-"), individual=True))
    did(run, "battle start b character neg-character heresies-character npc")
    did(run, "battle end b xp=100")
    assert [library.get(each)["xp"] for each in ("character", "neg-character", "heresies-character")] == [33] * 3


def test_two_parties_share_only_if_they_were_on_one_side(crew, run):
    crew.save(person("rival"))
    crew.save(record("party", "others", members=["rival"]))
    did(run, "battle start b crew others")
    assert "30 XP each to Hero, Pal and Rival" in did(run, "battle end b xp=90 --preview")
    did(run, "battle do b rival side side=Foes")
    did(run, "battle end b xp=90 party=others")
    assert [crew.get(each)["xp"] for each in ("pal", "rival")] == [0, 90]
    assert [len(crew.get(each)["journal"]) for each in ("crew", "others")] == [0, 1]


def test_loot_a_prize_and_a_survivor_are_undone_and_redone_together(crew, run):
    did(run, "battle start b crew ann=3 car")
    did(run, "battle do b ann-1 fire mode=burst")
    hit_points = run("battle show b ann-1 --json").stats["hit_points"]
    for line in (f"ann-1 {hit_points + 1}", "ann-2 99", "ann-3 99", "car 47"):
        did(run, f"battle hit b {line}")
    did(run, "delete gun --force")
    before = everything(crew)
    did(run, "battle end b xp=10 take_all=yes capture=car keep=ann-1")
    party, survivor, after = crew.get("crew"), crew.get("ann-1"), everything(crew)
    assert (party["money"], len(party["melee_weapons"]), party["members"][-1]) == (15, 3, "car-captured")
    assert [each.get("rounds_left") for each in party["firearms"]] == [27, None, None]
    assert len({each["firearm"] for each in party["firearms"]}) == 1 and party["firearms"][0]["firearm"] in crew
    assert (survivor["firearms"], survivor["money"], stats(run, "ann-1")["current.hit_points"]) == ([], 0, -1)
    assert stats(run, "car-captured")["current.chassis_hp"] == stats(run, "car")["chassis_hp"] - 47
    for _ in range(2):
        did(run, "battle undo b")
        assert everything(crew) == before
        did(run, "battle redo b")
        assert everything(crew) == after


def test_what_is_taken_from_an_individual_leaves_that_record(crew, run):
    did(run, "set ann individual=yes")
    did(run, "battle start b crew ann")
    for line in ("do b ann side side=Foes", "hit b ann 99", "hit b pal 99"):
        did(run, f"battle {line}")
    assert "Pal: 7 in money" in did(run, "battle end b --preview")
    assert "Left behind: 7 in money." in did(run, "battle end b take_all=yes")
    has(crew.get("ann"), {"firearms": [], "melee_weapons": [], "money": 0})
    assert (crew.get("pal")["money"], crew.get("crew")["money"]) == (7, 5)


def test_a_member_on_no_side_makes_no_friends_of_the_foes(crew, run):
    did(run, "battle start b crew ann")
    did(run, "battle do b pal side")
    did(run, "battle hit b ann 99")
    assert "Defeated: Ann. Taken: 5 in money, Gun and Sword." in did(run, "battle end b take_all=yes")


@pytest.mark.parametrize(("condition", "has_fallen"), [("stunned", False), ("paralyzed", True)])
def test_a_foe_has_fallen_only_if_it_is_helpless(crew, run, condition, has_fallen):
    did(run, "battle start b crew ann")
    did(run, "battle do b ann side side=Foes")
    did(run, f"battle do b ann condition add={condition}")
    assert bool(outcome_line(PlayTable(crew, "b", "").fight().units)) is has_fallen
    assert ("Ann: " in did(run, "battle end b --preview")) is has_fallen
    assert ("Defeated: Ann." if has_fallen else "Still standing: Ann.") in did(run, "battle end b")


def test_a_captured_vehicle_leaves_its_party_and_its_driver(crew, run):
    crew.save(crew.get("car") | {"driver": "mark", "individual": True})
    crew.save(record("party", "others", members=["car"]))
    did(run, "battle start b crew others")
    did(run, "battle end b capture=car")
    assert (crew.get("others")["members"], crew.get("crew")["members"][-1]) == ([], "car")
    assert "driver" not in crew.get("car")


def test_a_craft_that_its_fleet_remembers_is_no_survivor_and_is_lost_to_it_if_captured(crew, run):
    crew.save(record("fighter", "dart", hit_boxes=7))
    crew.save(record("fleet", "wing", units=[{"design": "dart", "count": 2}], individual=True))
    did(run, "battle start b crew wing")
    did(run, "battle hit b dart-1 3")
    before = everything(crew)
    assert "no survivor" in run("battle end b keep=dart-1").err
    did(run, "battle end b capture=dart-1")
    assert stats(run, crew.get("crew")["members"][-1])["current.hit_boxes"] == 4
    assert "dart-1" not in did(run, "battle start c wing")
    did(run, "battle undo b")
    assert everything(crew) == before


def test_the_account_tells_of_no_hidden_unit(crew, run):
    did(run, "battle start b crew mark --hidden ann --hidden car")
    did(run, "battle hit b ann 99")
    did(run, "battle end b take_all=yes capture=car")
    assert crew.get("crew")["journal"][0]["text"] == "b ended in round 1. Still standing: Mark."


def test_an_end_is_undone_around_later_changes_to_the_party(crew, run):
    did(run, "battle start b crew ann")
    did(run, "battle hit b ann 99")
    did(run, "battle end b take=money,gun")
    did(run, "do crew write text=Later")
    did(run, "set crew money=25")
    did(run, "battle undo b")
    party = crew.get("crew")
    assert (party["money"], party["firearms"], [each["text"] for each in party["journal"]]) == (20, [], ["Later"])


def test_an_ended_battle_refuses_everything_and_is_folded_away(crew, run):
    did(run, "battle start b crew ann")
    assert "sheets battle end b" in run("battle hit b ann 99").err
    did(run, "battle end b")
    before = contents(crew.folder)
    for line in ("hit b hero 1", "add b mark", "set b hero hit_points=1", "keep b ann", "next b", "end b"):
        assert "b has ended" in run(f"battle {line}").err
    assert contents(crew.folder) == before
    assert run("battle list --json").json == [] and run("battle list --all --json").json[0]["ended"]
    assert folders_of(crew.listing().summaries, "kind")[-1].title == "Ended battles"
    assert "ended in round 1" in did(run, "battle show b")


@pytest.mark.parametrize("typed", ["xp=-1", "xp=5 share=ann", "take=gun", "capture=hero", "keep=hero", "loot=yes"])
def test_bad_input_changes_nothing(crew, run, typed):
    did(run, "battle start b crew ann car")
    before = contents(crew.folder)
    assert run(f"battle end b {typed}").status and contents(crew.folder) == before


def test_a_condition_for_the_fight_ends_with_it(campaign, run):
    campaign.save(record("character", "grok", classes=[{"ref": "barbarian"}], individual=True))
    did(run, "battle start b grok")
    did(run, "battle do b grok spend what=rage")
    did(run, "battle do b grok condition remove=rage")
    assert "Grok is no longer fatigued" in did(run, "battle end b")
    assert stats(run, "grok")["current.conditions"] == ""


def test_the_form_follows_what_is_ticked(crew, run):
    did(run, "battle start b crew ann")
    table = PlayTable(crew, "b", "")
    form = EndingForm(crew, table.fight())
    assert form.values["share"] == ["hero", "pal"]
    form.change(form.values | {"xp": 50, "share": ["pal"]})
    assert form.preview()[0] == "50 XP each to Pal."
    table.play(form.move)
    assert crew.get("pal")["xp"] == 50


WASP = {"bpv": 22, "drive": 18, "defensive_value": 15, "dr": 0, "hit_boxes": 7}


@pytest.mark.parametrize("remembers", [True, False])
def test_a_captured_ship_with_its_own_record_leaves_its_fleet(crew, run, remembers):
    crew.save(record("fighter", "wasp", **WASP))
    crew.save(record("fighter", "ace", individual=True, **WASP))
    crew.save(record("fleet", "wing", individual=remembers, units=[{"design": "ace"}, {"design": "wasp"}]))
    did(run, "battle start b crew wing")
    before = everything(crew)
    assert "Ace is taken off the list of Wing" in did(run, "battle end b capture=ace")
    assert [each["design"] for each in crew.get("wing")["units"]] == ["wasp"] and "ace" in crew.get("crew")["members"]
    did(run, "battle undo b")
    assert everything(crew) == before


@pytest.mark.parametrize("was_undone", [False, True])
def test_the_log_of_a_backup_follows_records_that_an_import_renames(crew, run, tmp_path, was_undone):
    crew.save(record("fighter", "wasp", **WASP))
    crew.save(record("fleet", "wing", individual=True, units=[{"design": "wasp", "count": 2}]))
    for line in ("start b crew wing ann", "hit b wasp-1 3", "hit b ann 99", "end b take_all=yes capture=wasp-2"):
        did(run, f"battle {line}")
    if was_undone:
        did(run, "battle undo b")
    did(run, f"export --all -o {tmp_path / 'all.json'}")
    other = Library(tmp_path / "other")
    strangers = [other.add(record("npc", each)) for each in everything(crew)]
    there = f"--library {other.folder}"
    did(run, f"{there} import {tmp_path / 'all.json'}")
    [party], [fleet] = other.records(["party"]), other.records(["fleet"])
    if was_undone:
        assert "not in the bin" in run(f"{there} battle redo b").err
        did(run, f"{there} battle end b take_all=yes capture=wasp-2")
    assert [other.kind_of(each) for each in other.get(party["id"])["members"]] == ["character", "character", "fighter"]
    for _ in range(3):
        did(run, f"{there} battle undo b")
    assert [other.get(party["id"])[each] for each in ("members", "firearms", "money")] == [["hero-2", "pal-2"], [], 0]
    assert "state" not in other.get(fleet["id"])
    assert [other.get(each["id"]) for each in strangers] == strangers


def test_a_rage_ends_with_the_battle_and_leaves_no_fatigue(campaign, run):
    campaign.save(record("character", "grok", classes=[{"ref": "barbarian"}], individual=True))
    did(run, "battle start b grok")
    did(run, "battle do b grok spend what=rage")
    assert "fatigued" not in did(run, "battle end b")
    assert stats(run, "grok")["current.conditions"] == ""
    did(run, "battle undo b")
    assert stats(run, "grok")["current.conditions"] == "rage"


def test_some_of_several_like_things_can_be_taken(crew, run):
    did(run, "battle start b crew ann=3")
    for copy in (1, 2, 3):
        did(run, f"battle hit b ann-{copy} 99")
    form = EndingForm(crew, PlayTable(crew, "b", "").fight())
    assert "how_many_gun" not in form.form.children
    form.change(form.values | {"take": ["gun"]})
    form.change(form.values | {"how_many_gun": 2})
    assert form.preview()[:2] == ["Into the stash: Gun ×2.", "Left behind: 15 in money, Gun and Sword ×3."]
    assert run("battle end b how_many_gun=4").status
    did(run, "battle end b take_all=yes how_many_gun=2 how_many_sword=0")
    party = crew.get("crew")
    assert (len(party["firearms"]), party["melee_weapons"], party["money"]) == (2, [], 15)


def test_an_empty_car_does_not_keep_its_side_in_the_fight(crew, run):
    did(run, "battle start chase crew car")
    assert "Only one side" not in run("battle hit chase car 1").err
    did(run, "battle start b crew ann car")
    assert "Only one side" in run("battle hit b ann 99").err
    assert "Still standing" not in did(run, "battle end b --preview")
    assert "Only one side" not in run("battle set b car speed=30").err + run("battle hit b car 1").err


def test_an_ended_battle_is_folded_away_whatever_its_tags(crew, run):
    did(run, "battle start b crew ann")
    did(run, "tag b --add docks")
    did(run, "battle end b")
    assert [each.title for each in folders_of(crew.listing().summaries, "tag")] == ["Untagged", "Ended battles"]


def test_the_party_that_came_whole_gets_the_account_before_a_larger_one_with_the_same_people(crew, run):
    crew.save(record("party", "army", members=["hero", "pal", "car"]))
    did(run, "battle start b crew ann")
    did(run, "battle end b")
    assert [len(crew.get(each)["journal"]) for each in ("crew", "army")] == [1, 0]


def test_a_copy_whose_gun_is_taken_is_not_shown_reloaded(crew, run):
    for line in ("start b crew ann", "do b ann fire", "hit b ann 99", "end b take_all=yes"):
        did(run, f"battle {line}")
    assert run("battle show b ann --json").stats["current.firearms.0.ammo"] == 29


def test_a_looted_gun_leaves_the_mooks_training_behind(campaign, run):
    did(run, "make mook class=warrior level=2 gun=carbine name=Guard")
    assert campaign.get("guard")["firearms"][0]["bonuses"]
    for line in ("start b night-shift guard", "hit b guard 99", "end b take=carbine"):
        did(run, f"battle {line}")
    assert [each["bonuses"] for each in campaign.get("night-shift")["firearms"]] == [[]]


def test_loot_follows_its_design_through_an_edit(campaign, run):
    for line in ("battle start b night-shift dock-thug", "set carbine damage=9d8", "battle hit b dock-thug 99"):
        did(run, line)
    did(run, "battle end b take=carbine")
    assert [each["firearm"] for each in campaign.get("night-shift")["firearms"]] == ["carbine"]


def test_loot_from_an_imported_battle_is_not_taken_for_another_gun_of_its_id(crew, run):
    for line in ("new firearm --name Zap", "set zap damage=5d4", "make mook class=warrior level=1 gun=zap name=Foe"):
        did(run, f"--library theirs {line}")
    for line in ("battle start b foe", "battle hit b foe 99", "export b -o b.json"):
        did(run, f"--library theirs {line}")
    for line in ("new firearm --name Zap", "import b.json", "battle add b crew", "battle end b take=zap"):
        did(run, line)
    [gun] = crew.get("crew")["firearms"]
    assert crew.get(gun["firearm"])["damage"] == "5d4" != crew.get("zap")["damage"]


def test_either_of_two_looted_guns_of_one_name_can_be_fired(campaign, run):
    for line in (
        "start b night-shift dock-thug=2",
        "hit b dock-thug-1 99",
        "hit b dock-thug-2 99",
        "end b take=carbine",
    ):
        did(run, f"battle {line}")
    did(run, "do vex take item=carbine quantity=2")
    for weapon in ("Carbine", "Carbine no. 2", "Carbine no. 2"):
        did(run, f"do vex fire weapon='{weapon}'")
    last = len(campaign.get("vex")["firearms"]) - 1
    assert [stats(run, "vex")[f"current.firearms.{at}.ammo"] for at in (last - 1, last)] == [29, 28]


def test_a_member_who_died_last_week_takes_no_share_this_week(crew, run):
    did(run, "do pal hit damage=99")
    did(run, "battle start b crew ann")
    assert "900 XP each to Hero." in did(run, "battle end b xp=900")
    assert "Lost" not in crew.get("crew")["journal"][0]["text"]
    assert "Pal" in did(run, "battle start c pal")


def test_loot_finds_an_edited_gun_in_a_restored_backup(campaign, run):
    for line in ("battle start b night-shift dock-thug", "set carbine damage=9d8", "export --all -o all.json"):
        did(run, line)
    for line in ("import all.json", "battle hit b dock-thug 99", "battle end b take=carbine"):
        did(run, f"--library fresh {line}")
    assert [each["firearm"] for each in Library(Path("fresh")).get("night-shift")["firearms"]] == ["carbine"]


def test_the_days_of_rest_after_one_spent_dying_tell_only_their_own_healing(crew, run):
    did(run, f"do hero hit damage={stats(run, 'hero')['hit_points'] + 1}")
    told = did(run, "do crew rest days=3 --dice 50,5")
    assert re.findall(r"Hero regains (\d+), and is at (-?\d+)/", told) == [("1", "-1"), ("2", "1")]


def test_two_ships_that_are_captured_together_both_leave_their_fleet(crew, run):
    for ship in ("ace", "deuce"):
        crew.save(record("fighter", ship, individual=True, **WASP))
    crew.save(record("fighter", "wasp", **WASP))
    crew.save(record("fleet", "wing", units=[{"design": each} for each in ("ace", "deuce", "wasp")]))
    did(run, "battle start b crew wing")
    did(run, "battle end b capture=ace,deuce")
    assert [each["design"] for each in crew.get("wing")["units"]] == ["wasp"]


@pytest.mark.parametrize("remembers", [True, False])
def test_the_craft_of_the_partys_own_fleet_are_no_prizes(crew, run, remembers):
    crew.save(record("fighter", "wasp", **WASP))
    did(run, "new fleet --name Wing")
    did(run, f"set wing individual={remembers} units.+.design=wasp units.0.crew.+.character=hero")
    did(run, "battle start b crew wing car")
    assert "Wasp" not in did(run, "battle end b --preview").partition("keep:")[0]
    assert run("battle end b capture=wasp").status == 1
    did(run, "battle end b capture=car")


def test_a_ship_that_the_party_has_seized_leaves_its_fleet_when_it_is_captured(crew, run):
    crew.save(record("fighter", "ace", individual=True, **WASP))
    crew.save(record("fleet", "wing", units=[{"design": "ace"}]))
    did(run, "battle start b crew wing")
    did(run, "battle do b ace side side=Party")
    did(run, "battle end b capture=ace")
    assert not crew.get("wing")["units"]
