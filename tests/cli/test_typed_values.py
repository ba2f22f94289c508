"""What is typed on the command line, or written in a file, is what is meant."""

import os
import sys
from pathlib import Path

import click.core
import pytest

import sheets.cli.main
from sheets.cli.wildcards import with_files_found
from sheets.library.library import Library
from tests.making import calc, contents, has, record, stats, write


@pytest.fixture
def ann(library):
    library.add(record("character", "ann", money=500, gear=[{"name": "Rope", "quantity": 2}], tags=["npc"]))
    return lambda: library.get("ann")


@pytest.mark.parametrize(
    ("edits", "money"),
    [
        ("money+=120", 620),
        ("money+=120 money-=30", 590),
        ("money=-30", -30),
        ("money=+30", 30),
        ("money=1,000 money-=2,5", 997.5),
        ("money= money+=5", 5),
        ("money=0.1 money+=0.2", 0.3),
        ("money+=-30", 470),
        ("money\u2013=30", 470),
    ],
)
def test_set_adds_and_takes(run, ann, edits, money):
    assert run(f"set ann {edits}").status == 0
    assert ann()["money"] == money


def test_a_plus_after_a_dot_still_adds_an_entry(run, ann):
    run("set ann tags.+=x gear.0.quantity+=3 abilities.str-=2")
    assert (ann()["tags"], ann()["gear"][0]["quantity"], ann()["abilities"]["str"]) == (["npc", "x"], 5, 8)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("gear.0.quantity-=3", '"-1" is not allowed'),
        ("gear.0.quantity+=1.000", "ambiguous"),
        ("gear.0.quantity=1.000", "ambiguous"),
        ("gear.0.quantity+=0,5", "Use a whole number"),
        ("money+=lots", '"lots" is not a number'),
        ("money+=", "A number must follow +"),
        ("tags+=x", "use tags.+=VALUE"),
        ("name+=x", "works on numbers"),
        ("rolled_hit_points+=6", "It is empty"),
    ],
)
def test_a_sum_that_cannot_be_done_changes_nothing(run, library, ann, edit, message):
    before = contents(library.folder)
    refused = run(f"set ann money+=1 {edit}")
    assert (refused.status, message in refused.err) == (1, True), refused.err
    assert contents(library.folder) == before


def test_numbers_in_a_file_are_read_as_typed_ones_are(run):
    van = {"kind": "automotive", "name": "Van", "tons": "2,5", "top_speed": 80}
    assert run(f"show {write('van.json', van)} --json").stats["chassis_hp"] == 500
    assert "ambiguous" in run(f"show {write('van.json', van | {'seats': '1.000'})}").err


def test_numbers_in_options_and_inputs_are_read_as_in_fields(run, campaign):
    assert run("roll 100d6 --seed 1,000").out == run("roll 100d6 --seed 1000").out
    assert "ambiguous" in run("roll 1d6 --seed 1.000").err
    assert "ambiguous" in run("match --budget 1.000 --from wasp").err
    assert "ambiguous" in run("match --budget 100 --from wasp --max 1.000").err
    assert run("match --budget 1,000 --from wasp --max 1,000").status == 0
    assert calc("dice", dice="1d4\u20133", target="\u22121")["chance"] == 0.75


def test_a_tag_keeps_its_comma(run, ann):
    run("set ann 'tags.+=Smith, Jo'")
    assert ann()["tags"] == ["npc", "Smith, Jo"]
    run("""set ann 'tags="Smith, Jo", crew' 'tags.1=red, white'""")
    assert ann()["tags"] == ["Smith, Jo", "red, white"]
    run("export ann -o ann.json")
    assert run("--library other import ann.json").status == 0
    assert Library(Path("other")).get("ann")["tags"] == ["Smith, Jo", "red, white"]
    assert record("tank", hp=1, strength=1, speed=1, tags='"a, b", c')["tags"] == ["a, b", "c"]


def test_flat_damage_takes_its_bonuses_and_has_odds(run, library):
    rat = record("character", "rat", abilities={"str": 14}, melee_weapons=[{"name": "Bite", "damage": 1}])
    assert stats(rat)["melee_weapons.0.damage"] == "3"
    library.add(rat)
    assert run("odds rat").status == run("print rat").status == 0
    assert calc("dice", dice="1")["average"] == 1


def test_flat_damage_never_ignites():
    torch = {"name": "Torch", "damage": "1", "traits": ["flame"]}
    has(stats(record("heresies_character", weapons=[torch])), {"weapons.0.ignites_on": None})


def test_a_bare_number_is_refused_where_a_die_is_needed(run, campaign):
    assert "cannot be rolled" in run("roll 20").err
    assert "cannot be rolled" in run("set wasp weapons.0.dice=8").err


def test_kept_dice_are_rolled_and_charted(run):
    assert run("roll 4d6kh3 --dice 3,1,6,5").out == "14\n"
    assert run("roll 2d20kl1+2 --dice 17,4").out == "6\n"
    assert "12.2446" in run("odds 4d6dl1").out
    assert "Keep at least one die" in run("odds 4d6kh5").err


class Windows:
    """Stands in for the os module."""

    name = "nt"

    def __getattr__(self, name):
        return getattr(os, name)


def test_windows_leaves_names_alone_and_still_finds_files(library, monkeypatch):
    def run_on_windows(*arguments):
        monkeypatch.setattr(sys, "argv", ["sheets", *arguments])
        with pytest.raises(SystemExit) as exit:
            sheets.cli.main.main()
        assert exit.value.code == 0

    monkeypatch.setattr(click.core, "os", Windows())
    monkeypatch.setattr(sheets.cli.main, "os", Windows())
    monkeypatch.setenv("h", "expanded")
    write("a.json", {"kind": "character", "name": "A"})
    write("b.json", {"kind": "character", "name": "B"})
    run_on_windows("new", "character", "--name", "Ca$$h")
    run_on_windows("import", "*.json")
    assert sorted(each.name for each in library.listing().summaries) == ["A", "B", "Ca$$h"]


def test_only_what_is_plainly_a_path_is_expanded(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for name in ("Who!", "4d20x3", "[old] a.pdf", "notes=a.pdf"):
        Path(name).touch()
    kept = ["Who?", "4d20*3", "*", "~", "%HOME%", "$HOME", "notes=*.pdf", "*.json"]
    assert with_files_found(kept) == kept
    assert with_files_found(["[old]*.pdf"]) == ["[old] a.pdf"]
    assert Path(*with_files_found(["~/new.json"])) == tmp_path / "new.json"
