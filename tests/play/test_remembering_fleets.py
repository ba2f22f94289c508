"""A fleet that is one of a kind keeps its craft's names, damage and losses."""

from pathlib import Path

import pytest

from sheets.core.errors import Refusal
from sheets.core.paths import with_value
from sheets.editing.carried_state import with_state_carried_over
from sheets.editing.consequences import with_consequences
from sheets.engine.chosen import Chosen
from sheets.formats.chosen_records import choose_counted
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.sharing.outgoing_copies import copy_of
from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import OwnTable, PlayTable, referee_for, start_battle
from sheets.play.deployment import copied_individuals
from sheets.play.simulation.sides import matchup
from sheets.play.survivors import keep_as_individual
from sheets.systems.battle.current_sheet import sheet_in_play
from sheets.systems.battle.units import units_of

WASP = {"kind": "fighter", "id": "wasp", "name": "Wasp", "bpv": 22, "drive": 18, "defensive_value": 15, "dr": 0}
WASP |= {"hit_boxes": 7, "crew": [{"role": "pilot", "piloting": 4, "gunnery": 4}]}
ACES = {"design": "wasp", "count": 2, "label": "Ace", "crew": [{"role": "pilot", "piloting": 9, "gunnery": 9}]}
WING = {"kind": "fleet", "id": "wing", "name": "Wing", "units": [{"design": "wasp", "count": 2}, ACES]}


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path / "library")
    library.save(clean_record(WASP))
    library.save(clean_record(WING | {"individual": True}))
    return library


def battle(library, name, *refs):
    return PlayTable(library, start_battle(library, name, choose_counted(library, refs or ["wing"]))["id"], "test")


def hit(table, unit, damage):
    table.play(lambda fight: fight.do(unit, "hit", {"damage": damage}, referee_for([], seed=1)))


def refit(library, action, **typed):
    OwnTable(library, "wing", "test").play(lambda fight: fight.do("wing", action, typed, referee_for([])))


def boxes(table):
    return {key: each.values["hit_boxes"] for key, each in table.fight().units.items()}


def names(table):
    return dict(table.fight().units.names)


def edit(library, record_id, path, value):
    library.update(
        record_id, lambda old: with_state_carried_over(old, with_value(old, path, value), library.campaign())
    )


def sheet(library):
    return Chosen(library.require("wing"), library.campaign()).sheet()


def test_damage_and_losses_outlast_a_deleted_battle(library):
    whole, first = sheet(library), battle(library, "a")
    hit(first, "wasp-1", 3)
    hit(first, "wasp-2", 7)
    library.delete("a")
    assert boxes(battle(library, "b")) == {"wasp-1": 4, "wasp-3": 7, "wasp-4": 7}
    assert boxes(battle(library, "c", "wasp")) == {"wasp": 7}
    now = sheet(library)
    assert now.number("tpv").amount == whole.number("tpv").amount - whole.number("units.0.each").amount
    assert (now.number("lost").amount, now.number("full_tpv").amount) == (1, whole.number("tpv").amount)
    assert [(each.name, each.craft_count) for each in now.enclosures()] == [("Wasp 1", 1), ("Wasp", 2)]


def test_each_line_keeps_its_crew(library):
    units = battle(library, "a").fight().units
    assert units["wasp-1"].figure("tpv") < units["wasp-3"].figure("tpv")


def test_two_battles_agree_and_each_undoes_its_own(library):
    first, second = battle(library, "a"), battle(library, "b")
    hit(first, "wasp-1", 4)
    hit(second, "wasp-1", 3)
    assert boxes(first)["wasp-1"] == 0
    first.undo()
    assert (boxes(second)["wasp-1"], sheet(library).number("lost").amount) == (4, 0)
    first.redo()
    assert sheet(library).number("lost").amount == 1
    second.undo()
    first.undo()
    assert set(boxes(first).values()) == {7}


def test_edits_leave_ids_names_and_losses_alone(library):
    first = battle(library, "a")
    hit(first, "wasp-3", 2)
    hit(first, "wasp-2", 7)
    edit(library, "wing", ("units", 0, "count"), 3)
    edit(library, "wing", ("units",), library.require("wing")["units"][::-1])
    edit(library, "wasp", ("hit_boxes",), 9)
    second = battle(library, "b")
    assert boxes(second) == {"wasp-3": 7, "wasp-4": 9, "wasp-1": 9, "wasp-5": 9}
    assert names(second) == {"wasp-3": "Ace 1", "wasp-4": "Ace 2", "wasp-1": "Wasp 1", "wasp-5": "Wasp 3"}


def test_a_new_line_does_not_take_over_an_old_ones_damage(library):
    hit(battle(library, "a"), "wasp-1", 3)
    edit(library, "wing", ("units", 0), None)
    edit(library, "wing", ("units", 1), {"design": "wasp"})
    assert set(boxes(battle(library, "b")).values()) == {7}


def test_repairing_replacing_and_naming(library):
    first = battle(library, "a")
    hit(first, "wasp-1", 3)
    hit(first, "wasp-2", 7)
    refit(library, "heal", craft="wasp-1", amount=2)
    refit(library, "name", craft="Ace 1", name="Lucky")
    with pytest.raises(Refusal, match="another craft"):
        refit(library, "name", craft="wasp-4", name="lucky")
    with pytest.raises(Refusal, match="not lost"):
        refit(library, "replace", craft="wasp-1")
    refit(library, "replace", craft="wasp-2")
    assert boxes(battle(library, "b")) == {"wasp-1": 6, "wasp-2": 7, "wasp-3": 7, "wasp-4": 7}
    assert names(first)["wasp-3"] == "Lucky"
    own = OwnTable(library, "wing", "test")
    for _ in range(3):
        own.undo()
    assert (boxes(first)["wasp-1"], boxes(first)["wasp-2"], names(first)["wasp-3"]) == (4, 0, "Ace 1")


def test_spent_ordnance_stays_spent_until_rearmed(library):
    edit(library, "wasp", ("missiles",), 4)
    first = battle(library, "a")
    [rack] = [key for key, each in first.fight().unit("wasp-1").gauges.items() if each.sort == "stores"]
    for each in ("wasp-1", "wasp-4"):
        first.play(lambda fight, each=each: fight.correct(fight.unit(each), {rack: 1}))
    second = battle(library, "b")
    refit(library, "resupply", craft="wasp-1", store=rack, amount=1)
    assert [each.values[rack] for each in second.fight().units.values()] == [2, 4, 4, 1]
    refit(library, "resupply")
    assert {each.values[rack] for each in second.fight().units.values()} == {4}


def test_the_repair_dialog_offers_only_damaged_craft(library):
    hit(battle(library, "a"), "wasp-3", 3)
    fight = OwnTable(library, "wing", "test").fight()
    asking = ActionInputs(fight, fight.unit("wing"), fight.action(fight.unit("wing"), "heal"), {})
    assert (list(asking.form.children["craft"].choices), asking.values["section"]) == (["wasp-3"], "hit_boxes")


def test_naming_a_craft_makes_the_fleet_one_of_a_kind_until_undone(library):
    edit(library, "wing", ("individual",), False)
    before = library.require("wing")
    refit(library, "name", craft="wasp-1", name="Lucky")
    assert names(battle(library, "a"))["wasp-1"] == "Lucky"
    OwnTable(library, "wing", "test").undo()
    assert library.require("wing") == before


def test_turning_it_off_gives_fresh_copies_and_forgets_nothing(library):
    first = battle(library, "a")
    hit(first, "wasp-1", 7)
    edit(library, "wing", ("individual",), False)
    assert "no longer one of a kind" in first.fight().absences["wasp-1"]
    assert set(boxes(battle(library, "b")).values()) == {7}
    edit(library, "wing", ("individual",), True)
    assert boxes(first)["wasp-1"] == 0


def test_a_fleet_twice_comes_as_copies(library):
    chosen = choose_counted(library, ["wing=2"])
    record = start_battle(library, "a", chosen)
    hit(PlayTable(library, "a", "test"), "wasp-1", 3)
    assert (len(record["units"]), "state" in library.require("wing")) == (8, False)
    assert "Wing is here as fresh copies" in copied_individuals(record, 0, chosen)[0]


def test_a_fleet_that_is_here_in_part_sends_the_rest(library):
    hit(battle(library, "a"), "wasp-2", 7)
    second = battle(library, "b")
    refit(library, "replace", craft="wasp-2")
    second.play(lambda fight: fight.reinforce(choose_counted(library, ["wing"])))
    assert list(boxes(second)) == ["wasp-1", "wasp-3", "wasp-4", "wasp-2"]


def test_a_duplicate_is_a_fleet_of_its_own(library):
    hit(battle(library, "a"), "wasp-1", 3)
    twin = library.add(library.require("wing") | {"name": "Twin"})
    both = battle(library, "b", "wing", twin["id"])
    hit(both, "Wasp 1 (Twin)", 1)
    assert (boxes(both)["wasp-1"], boxes(both)["wasp-5"]) == (4, 3)


def test_a_simulation_and_an_exported_battle_start_from_how_it_stands(library):
    first = battle(library, "a")
    hit(first, "wasp-1", 3)
    before, campaign = library.require("wing"), library.campaign()
    sides = [(each, choose_counted(library, [each])) for each in ("wing", "wasp")]
    for record in (matchup(sides).battle, copy_of(library.require("a"), campaign, frozenset())):
        unit = units_of(record, campaign.around(lambda _: None))["wasp-1"]
        assert (unit.values["hit_boxes"], unit.keeps_its_damage) == (4, False)
    assert library.require("wing") == before


def test_a_sturdier_design_brings_no_lost_craft_back_into_its_battle(library, run):
    first = battle(library, "a")
    hit(first, "wasp-1", 7)
    edit(library, "wasp", ("hit_boxes",), 20)
    wreck = first.fight().unit("wasp-1")
    assert (wreck.is_helpless, wreck.statuses) == (True, ["destroyed but intact"])
    assert ", lost" not in run(f"--library {library.folder} do wing replace craft=wasp-1").out
    assert (first.fight().unit("wasp-1").is_helpless, boxes(first)["wasp-1"]) == (False, 20)


def test_a_craft_that_is_kept_flies_on_in_no_other_battle(library):
    first, second = battle(library, "a"), battle(library, "b")
    first.play(lambda fight: keep_as_individual(library, fight, fight.unit("wasp-1"), "Prize"))
    assert [each.fight().unit("wasp-1").is_helpless for each in (first, second)] == [False, True]


def test_a_craft_that_is_kept_is_lost_to_its_fleet(library):
    first = battle(library, "a")
    hit(first, "wasp-1", 3)
    first.play(lambda fight: keep_as_individual(library, fight, fight.unit("wasp-1"), "Prize"))
    assert (sheet(library).number("lost").amount, boxes(battle(library, "b", "prize"))) == (1, {"prize": 4})
    library.delete("b")
    first.undo()
    assert (sheet(library).number("lost").amount, boxes(first)["wasp-1"]) == (0, 4)


def test_a_flagship_keeps_its_damage_on_its_own_record(library):
    library.save(clean_record(WASP | {"id": "flag", "name": "Flag", "individual": True}))
    edit(library, "wing", ("units", 2), {"design": "flag"})
    hit(battle(library, "a"), "flag", 7)
    assert "flag" not in boxes(battle(library, "b"))
    refit(library, "replace", craft="flag")
    assert "state" not in library.require("flag")


def test_a_battle_says_which_units_keep_their_damage(library):
    units = battle(library, "a", "wing", "wasp").fight().units
    keeping = [key for key, each in units.items() if sheet_in_play(each).stats["current.keeps_damage"].value.amount]
    assert keeping == ["wasp-1", "wasp-2", "wasp-3", "wasp-4"]


def test_a_craft_that_the_party_captures_is_lost_to_its_fleet(run):
    for line in ("samples", "set home-guard individual=yes", "new party --name Crew", "set crew members=vex"):
        assert run(line).status == 0
    run("battle start a crew home-guard")
    run("battle hit a wasp-1 7")
    run("battle hit a wasp-2 3")
    run("battle set a wasp-2 ejected=yes")
    assert run("battle end a capture=wasp-2").status == 0
    assert '"lost": 2' in run("show home-guard --json").out
    assert run("battle undo a").status == 0
    assert '"lost": 1' in run("show home-guard --json").out


def recount(library, count):
    path = ("units", 0, "count")
    library.update("wing", lambda old: with_consequences(old, with_value(old, path, count), library.campaign()))


def test_a_lower_count_writes_off_the_lost_first_and_repairs_nobody(library):
    recount(library, 3)
    first = battle(library, "a")
    hit(first, "wasp-1", 7)
    hit(first, "wasp-3", 3)
    recount(library, 2)
    aces = {"wasp-4": 7, "wasp-5": 7}
    assert boxes(battle(library, "b")) == {"wasp-2": 7, "wasp-3": 4} | aces
    assert sheet(library).number("lost").amount == 0
    recount(library, 1)
    recount(library, 3)
    assert boxes(battle(library, "c")) == {"wasp-2": 7, "wasp-3": 4, "wasp-6": 7} | aces


def test_an_earlier_version_brings_a_written_off_craft_back_as_lost(library):
    hit(battle(library, "a"), "wasp-1", 7)
    recount(library, 1)
    library.restore_version(library.versions_of("wing")[0])
    assert [sheet(library).number(key).amount for key in ("lost", "unit_count")] == [1, 3]


@pytest.mark.parametrize("is_edited_by_hand", [True, False])
def test_a_merge_that_lowers_a_count_writes_off_one_lost_craft(library, run, is_edited_by_hand):
    recount(library, 4)
    first = battle(library, "a")
    for craft, damage in (("wasp-1", 7), ("wasp-2", 7), ("wasp-4", 3)):
        hit(first, craft, damage)
    run("export wing -o wing.json")
    if is_edited_by_hand:
        Path("wing.json").write_text(Path("wing.json").read_text().replace('"count": 4', '"count": 3'))
    else:
        for line in ("import wing.json", "set wing units.0.count=3", "export wing -o wing.json"):
            run(f"--library theirs {line}")
    for _ in range(2):
        assert run("import --merge wing.json").status == 0
    assert boxes(battle(library, "b")) == {"wasp-3": 7, "wasp-4": 4, "wasp-5": 7, "wasp-6": 7}
    assert sheet(library).number("lost").amount == 1


def test_a_full_repair_says_that_the_dead_crew_are_yet_to_be_replaced(run):
    for line in ("samples", "set home-guard individual=yes", "battle start b home-guard"):
        run(line)
    run("battle hit b resolute 300 --section front --seed 5")
    assert "lost crew come back only with Rearm" in run("do home-guard repair craft=resolute").out
    run("do home-guard resupply")
    assert "Resolute is not damaged" in run("do home-guard repair craft=resolute").out
