import json
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import OwnTable
from sheets.play.long_waits import confirming_the_wait
from tests.formats.pdf.reading import pages_of
from tests.play.table import WARRIOR, did

PEOPLE = [
    {"kind": "character", "id": "hero", "name": "Hero", "classes": [WARRIOR | {"level": 4}], "abilities": {"con": 12}},
    {"kind": "character", "id": "pal", "name": "Pal", "classes": [WARRIOR | {"level": 2}], "abilities": {"wis": 14}},
]
SEDAN = {"kind": "automotive", "id": "sedan", "name": "Sedan", "tons": 2, "top_speed": 120}
THUG = {"kind": "npc", "id": "thug", "name": "Thug", "hit_points": 10}
CREW = {"kind": "party", "id": "crew", "name": "Crew", "members": ["hero", "pal", "sedan"]}


@pytest.fixture
def crew(run, library):
    Path("in.json").write_text(json.dumps([CREW, *PEOPLE, SEDAN, THUG]))
    did(run, "import in.json")
    return library


def hit_points(run, who):
    return run(f"show {who} --json").stats["current.hit_points"]


def test_joining_makes_a_record_one_of_a_kind_for_as_long_as_it_is_listed(run, crew):
    assert [crew.get(each)["individual"] for each in ("hero", "sedan", "thug")] == [True, True, False]
    did(run, "set crew members.+=thug")
    assert crew.get("thug")["individual"]
    assert "while in Crew" in run("set thug individual=no").err
    did(run, "set crew members.3=")
    did(run, "set thug individual=no")


def test_the_partys_car_keeps_its_dents_even_if_the_battle_is_deleted(run, crew):
    did(run, "battle start b crew thug=2")
    did(run, "battle hit b sedan 47")
    crew.delete("b")
    assert run("show sedan --json").stats["current.chassis_hp"] == 353


def test_nobody_is_deployed_twice(run, crew):
    did(run, "new encounter --name Raid")
    did(run, "set raid units.+.design=hero units.+.design=crew units.+.design=thug")
    assert run("show raid --json").stats["unit_count"] == 4
    did(run, "battle start b raid crew pal")
    units = crew.get("b")["units"]
    assert sorted(each["id"] for each in units) == ["hero", "pal", "sedan", "thug"]
    assert {each["side"] for each in units if each["individual"]} == {"Party"}


def test_a_missing_member_is_named_and_the_rest_still_show(run, crew):
    crew.delete("pal")
    assert '"pal"' in run("battle start b crew").err
    assert "Hero" in run("show crew").out


def test_the_sheet_shows_how_everyone_stands(run, crew):
    did(run, "do pal hit damage=4")
    did(run, "do pal condition add=shaken")
    row = next(line for line in did(run, "show crew").splitlines() if line.startswith("Pal"))
    assert row.split() == ["Pal", "11", "of", "15", "▆▆▆▆▁▁", "10", "10", "+1", "-2", "+0", "+0", "+0", "Shaken"]


def test_its_own_page_comes_first_and_each_member_prints_once(run, crew):
    for day in range(40):
        did(run, f"set crew 'journal.+.text=Entry {day}. {'Much happened. ' * 20}'")
    did(run, "print crew hero -o it.pdf")
    first, *rest = (page.text for page in pages_of("it.pdf"))
    assert all(each in first for each in ("Hero", "Pal", "Sedan", "Entry 39."))
    assert not any("Entry" in each for each in rest)
    assert [each.title for each in PdfReader("it.pdf").outline] == ["Crew", "Pal", "Sedan", "Hero"]


def test_one_check_is_rolled_for_all_who_can(run, crew):
    totals = run("do crew roll stat=spot dc=12 --dice 10,10 --json").json
    assert (totals["totals.hero"], totals["totals.pal"]) == (10, 12)
    did(run, "do pal hit damage=16")
    assert "Pal is in no state to roll" in did(run, "do crew roll stat=spot --dice 10")
    assert "Pal rolls Fortitude" in did(run, "do crew roll stat=fortitude --dice 10,10")


def test_a_typed_skill_is_matched_by_its_name_wherever_each_person_lists_it(run, library):
    def person(name, *skills):
        listed = [{"name": each, "level": level} for each, level in skills]
        return {"kind": "heresies_character", "id": name, "name": name, "skills": listed}

    people = [person("a", ("Notice", 2), ("Fix", 0)), person("b", ("Fix", 3), ("Notice", 1))]
    Path("in.json").write_text(json.dumps([*people, CREW | {"members": ["a", "b"]}]))
    did(run, "import in.json")
    totals = run("do crew roll stat=notice --dice 3,3,3,3 --json").json
    assert totals["totals.a"] - totals["totals.b"] == 1


@pytest.mark.parametrize(("how", "healed"), [("", 12), ("care=yes", 24), ("day=yes", 24), ("care=yes day=yes", 29)])
def test_each_day_of_downtime_is_a_rest_and_one_undo_takes_them_all_back(run, crew, how, healed):
    did(run, "do hero hit damage=29")
    told = did(run, f"do crew rest days=3 {how}")
    assert hit_points(run, "hero") == 1 + healed
    assert told.splitlines()[1:] == [f"  Hero regains {healed}, and is at {1 + healed}/30 HP."]
    assert (crew.get("crew")["day"], len(crew.get("crew")["journal"])) == (4, 1)
    did(run, "do crew undo")
    assert (hit_points(run, "hero"), crew.get("crew")["day"], crew.get("crew")["journal"]) == (1, 1, [])


def test_a_day_of_downtime_lasts_all_its_hours(run, crew):
    did(run, "do hero condition add=shaken rounds=14000")
    assert "Ended for Hero: shaken" in did(run, "do crew rest")


def test_the_hours_that_a_party_waits_pass_for_its_members(run, crew):
    did(run, "do hero condition add=shaken rounds=2000")
    did(run, "do crew wait hours=3")
    assert [each["rounds"] for each in crew.get("hero")["state"]["conditions"]] == [2000 - 3 * 600]


def test_downtime_is_asked_about_while_a_member_is_dying(run, crew):
    did(run, "do pal hit damage=17")
    fight = OwnTable(crew, "crew", "").fight()
    asking = confirming_the_wait(fight.units, lambda: fight.action(fight.unit("crew"), "rest"), ["pal"])
    assert "Pal is dying" in next(asking).message


def test_the_journal_is_written_on_the_present_day(run, crew):
    did(run, "do crew rest days=2")
    did(run, "do crew write 'text=Met {the} clerk.'")
    assert "Day 3. Met {the} clerk." in did(run, "show crew")


@pytest.mark.parametrize("entry", ["Much happened. " * 260, "A line.\n" * 60])
def test_a_large_party_with_a_full_stash_and_a_long_entry_keeps_to_one_page(run, library, entry):
    people = [THUG | {"id": f"hand-{at}", "name": f"Hand {at}"} for at in range(8)]
    gear = [{"name": f"Find {at} {'from the wreck ' * 4}"} for at in range(40)]
    party = CREW | {"members": [each["id"] for each in people], "gear": gear, "journal": [{"text": entry}]}
    Path("in.json").write_text(json.dumps([party, *people]))
    did(run, "import in.json")
    did(run, "print crew -o it.pdf")
    first, second, *_ = (page.text for page in pages_of("it.pdf"))
    assert "Find 39" in first and "Hand 0" in second and "Journal" not in second


def test_every_action_of_a_party_opens_as_a_dialog(run, crew):
    fight = OwnTable(crew, "crew", "").fight()
    dialogs = {
        each.name: ActionInputs(fight, fight.unit("crew"), each, {}) for each in fight.actions(fight.unit("crew"))
    }
    dialogs["write"].change({"text": "Met the clerk."})
    assert "new entry" in dialogs["write"].preview()[0]
    assert "Say what happened" in run("do crew write").err


def test_the_party_does_not_say_that_a_car_in_a_battle_stands_still(run):
    for line in ("new car --name Van", "new party --name Gang", "set gang members=van", "battle start chase gang"):
        did(run, line)
    did(run, "battle do chase van move speed=20")
    assert "20 MPH" in did(run, "battle show chase") and "MPH" not in did(run, "show gang")
