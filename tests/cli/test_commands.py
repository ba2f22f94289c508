import json
import re
from pathlib import Path

import pytest

from sheets import __version__
from sheets.cli.main import cli
from tests.making import contents, has, sample, samples, stored, write


def test_new_set_show(run):
    assert run("new capital_ship --name 'Iron Duke'").out == "iron-duke\n"
    assert run("new capital_ship --name 'Iron Duke'").out == "iron-duke-2\n"
    done = run("set iron-duke sections.rear.engines=150 sections.front.weapons=railgun,laser")
    assert "Rear: 148 engines idle. Add 74 energy." in done.err
    assert run("show iron-duke --json").stats["mass"] == 176
    assert run("list --json").json[0] == {"id": "iron-duke", "kind": "capital_ship", "name": "Iron Duke"}


def test_a_name_that_fits_several_is_refused_with_their_ids(run):
    run("new fighter --name Twin")
    run("new fleet --name Twin")
    refused = run("show Twin")
    assert (refused.status, refused.out) == (1, "")
    assert "twin, twin-2" in refused.err


def test_set_adds_and_removes_entries_and_finds_designs_by_name(run, campaign):
    run("set home-guard units.+.design=Knife units.1= budget=")
    has(run("show home-guard --json").stats, {"tpv": 1000 + 391 - 90, "remaining": None})


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("sections.rear.engins=1", "sections.rear.engins: There is no such field. Did you mean engines?"),
        (
            "sections.rear.engines=-1",
            'sections.rear.engines: "-1" is not allowed. Use a whole number from 0 to 1,000,000.',
        ),
        ("sections.rear.engines=1.5", "Use a whole number"),
        ("sections.rear.engines.x=1", "has no fields of its own"),
        ("sections.front.weapons.5=laser", "The list has 1 entry"),
        ("hexes=-7", "Use 1 or 7"),
        ("id=other", "cannot be changed"),
        ("name=", "Name is needed"),
        ("sections.rear.weapons=lazer", 'There is no capital weapon "lazer". Did you mean laser?'),
        ("bonuses=[{]", "not JSON"),
    ],
)
def test_a_bad_edit_says_why_and_changes_nothing(run, campaign, edit, message):
    before = contents(campaign.folder)
    refused = run(f"set knife class_name=Changed {edit}")
    assert refused.status == 1
    assert message in refused.err
    assert contents(campaign.folder) == before


def test_a_file_is_read_without_being_imported(run, library):
    write(
        "two.json", [{"kind": "fighter", "name": "Gnat"}, {"kind": "fleet", "name": "F", "units": [{"design": "gnat"}]}]
    )
    assert [each["stats"]["tpv"] for each in run("show two.json --json").json] == [22, 22]
    assert not library.folder.exists()


def test_check(run, campaign):
    assert run("check --all").status == 0
    run("set knife sections.center.bridge=no")
    failed = run("check knife")
    assert (failed.status, failed.out.startswith("knife: error: The ship has no bridge")) == (1, True)


def test_explain_gives_the_working_and_the_ruling(run, campaign):
    text = " ".join(run("show resolute --explain").out.split())
    assert "Turn: 2 hex sides = round up(100 side engines × 10 / (800 mass - 100 side engines)) [Turning]" in text


def test_samples_leave_edits_alone(run):
    run("samples")
    run("set wasp bpv=99")
    assert run("samples").status == 0
    assert len(run("list --json").json) == len(samples())
    assert run("show wasp --json").stats["bpv"] == 99


def test_tools(run, campaign):
    run("set knife sections.front_left.armor=30")
    run("tool knife mirror")
    assert stored(campaign, "knife") == sample(
        "knife", {"sections.front_left.armor": 30, "sections.front_right.armor": 30}
    )


def test_export_carries_what_a_record_refers_to(run, campaign):
    run("new house_rules")
    run("export picket -o out.json")
    assert {each["id"] for each in json.loads(Path("out.json").read_bytes())} == {
        "picket",
        "particle-lance",
        "house-rules",
    }


def test_a_library_takes_one_set_of_house_rules(run):
    assert [run("new house_rules").status for _ in range(2)] == [0, 1]


def test_roll(run):
    assert run("roll 4d20*3 --seed 7").out == run("roll 4D20 x 3 --seed 7").out
    assert run("roll 3d1+2").out == "5\n"


def test_calc(run):
    assert run("calc capital-hit distance=7 speed=2 sensors=30 --json").json["chance"] == 0.54
    assert "Sensors is needed" in run("calc capital-hit distance=7 speed=2").err
    assert "height (needed)" in run("calc parachute --help").out


@pytest.mark.parametrize("line", ["show", "show wasp --all", "set wasp bpv", "print wasp --paper a9", "frobnicate"])
def test_wrong_usage_exits_2(run, line):
    assert run(line).status == 2


@pytest.mark.parametrize(
    "line", ["show nobody", "import none.json", "new dragon", "list --kind x", "calc x", "roll 2d"]
)
def test_a_refusal_exits_1_with_a_message(run, line):
    refused = run(line)
    assert (refused.status, refused.out, bool(refused.err)) == (1, "", True)


def test_the_library_option_goes_before_or_after_the_command(run):
    run("--library here new fighter")
    assert len(run("list --json --library here").json) == 1
    assert run("list --json").json == []


def test_help_and_version(run):
    assert __version__ in run("--version").out
    for command in cli.commands:
        assert "Usage: sheets" in run(f"{command} --help").out


def test_completion_offers_records(run, campaign, monkeypatch):
    assert "_SHEETS_COMPLETE" in run("completion zsh").out
    monkeypatch.setenv("_SHEETS_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "sheets show kn")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert run("").out == "plain,knife\n"


@pytest.mark.parametrize(
    "line", ["print wasp -o library/fighter/kestrel.json", "export wasp -o library/fighter/hornet.json"]
)
def test_output_never_lands_on_a_record(run, campaign, line):
    before = contents(campaign.folder)
    assert run(line).status == 1
    assert contents(campaign.folder) == before


def test_deleting_something_in_use_says_what_uses_it(run, campaign):
    assert "in use by Marksman and Quiet pistol" in run("delete silencer").err
    assert run("delete silencer --force").status == 0
    [marksman] = run("show marksman --json").json
    assert (marksman["stats"]["listen_dc"], marksman["problems"][0]["path"]) == (None, "attachments.1")
    assert run("bin --restore silencer").out == "silencer\n"
    assert run("check --all").status == 0


def test_references_survive_renaming(run, campaign):
    run("set ilo name=Renamed classes.0.level=4 skills.piloting=9")
    assert run("show sedan --json").stats["reflex"] == 6


def test_removals_in_one_command_go_by_the_numbers_at_the_start(run, campaign):
    run("set home-guard units.0= units.1= units.2.count=5")
    assert [(unit["design"], unit["count"]) for unit in campaign.get("home-guard")["units"]] == [
        ("kestrel", 5),
        ("hornet", 1),
    ]


def test_a_new_record_never_inherits_a_deleted_ones_id(run):
    run("new tank --name Rex")
    run("delete rex")
    assert run("new character --name Rex").out == "rex-2\n"


def test_a_file_that_was_moved_away_comes_back_from_its_history(run, campaign):
    run("set wasp bpv=50")
    (campaign.folder / "fighter" / "wasp.json").unlink()
    run("history wasp --restore 1")
    assert stored(campaign, "wasp") == sample("wasp")


def test_matching_from_a_file_brings_its_designs_in(run, campaign):
    run("export wasp -o wasp.json")
    fleet = run("match --budget 100 --from wasp.json --library empty").out.strip()
    assert run(f"show {fleet} --json --library empty").stats["tpv"] == 90


def test_a_dash_for_a_results_file_is_standard_output(run):
    assert run("design --bpv 200 -o -").json[0]["kind"] == "capital_ship"
    assert not Path("-").exists()


def test_a_record_comes_before_a_built_in_weapon_of_its_name(run):
    run("new firearm --name Laser")
    assert "Laser: single, AC 15" in run("odds laser").out


def test_json_is_not_written_under_a_spreadsheets_ending(run, campaign):
    assert [run(f"export vex -o vex.{ending}").status for ending in ("xls", "tab")] == [1, 1]


def test_play_refuses_what_it_would_ignore(run, campaign):
    run("battle start b dock-thug")
    assert "given twice" in run("battle hit b dock-thug 5 damage=1").err
    assert (run("do vex set").status, run("do vex undo damage=1").status) == (2, 2)


def test_every_way_of_playing_gives_json(run, campaign):
    assert "hit" in [each["name"] for each in run("do vex --json").json]
    assert run("do vex set hit_points=3 --json").json["title"] == "Vex: corrected by hand"
    assert len(run("do vex log --json").json) == 1
    assert run("do vex undo --json").json["steps"][0] == "Hit points: from 25 to 3 of 25."


def test_text_shortens_a_long_list_and_never_drops_it(run, campaign):
    run("set sera " + " ".join(f"gear.+.name=Thing{at}" for at in range(20)))
    assert re.search("Gear: .*Thing0.*; and [0-9]+ more", run("text sera").out)
