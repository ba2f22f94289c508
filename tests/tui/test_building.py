import shutil
from pathlib import Path

from sheets.library.library import Library
from sheets.tui.form.slots import Slot
from tests.making import has, sheet, write
from tests.tui.driving import entered, running

FIRST_LEVEL = [
    *("n", "enter", *entered("Pip"), "enter", "enter", *entered(12, 16, 14, 10, 12, 8), *entered("halfl")),
    *("enter", *entered("rog")),
    *entered("hid", "mo", "spot", "li", "tu", "op", "disa", "pi", "poi"),
    *(
        "enter",
        "enter",
        *entered("new rif"),
        "enter",
        *entered("new sc"),
        "escape",
        *entered("leat"),
        "enter",
        "escape",
    ),
]
LATER_LEVELS = [
    *("ctrl+l", "enter", "enter", *["enter"] * 8),
    *("ctrl+l", "enter", "enter", *["enter"] * 8, *entered("prec")),
    *("ctrl+l", *entered("fig"), "enter", *entered("d"), "enter", "enter", *entered("weapon fo"), "enter"),
    *("ctrl+l", "enter", "enter", "enter", *entered("improved in")),
    *("ctrl+l", "enter", "enter", "enter", *entered("tou")),
    *("ctrl+l", "enter", "enter", "enter", "escape"),
]


async def test_a_halfling_rogue_and_fighter_is_built_with_no_derived_number_typed(library):
    async with running(library) as tui:
        await tui.keys(*FIRST_LEVEL, *LATER_LEVELS)
        assert "Level 6→7" in tui.words
    pip = library.get("pip")
    built = library.campaign().derive(pip)
    assert ([(each["ref"], each["level"]) for each in pip["classes"]], built.problems) == (
        [("rogue", 3), ("fighter", 4)],
        [],
    )
    assert len(pip["feats"]) == 5
    has(
        built.stats_as_json(),
        {"hit_points": 52, "ac": 17, "firearms.0.attacks": (12, 7), "firearms.0.threat": 19, "sneak_attack": "2d6"},
    )


async def test_the_guide_can_be_declined_and_a_step_revisited(library):
    async with running(library) as tui:
        await tui.keys("n", "enter", *entered("Bo"), "down", "enter", *entered(15), "ctrl+g", *entered("spec"), "=orc")
        assert "Strength 15→17" in tui.words
        await tui.keys("enter")
        assert "15→17" in tui.words
    assert sheet(library.get("bo")).stats["abilities.str"].figure == "17"


async def test_a_feat_out_of_reach_says_why_and_still_saves(campaign):
    async with running(campaign) as tui:
        await tui.open("vex")
        await tui.keys(*["pagedown"] * 4, "down", "down", "down", "=great cl")
        assert "needs Str 13, base attack +4, Cleave and Power Attack" in tui.words
        await tui.keys("enter")
    assert campaign.get("vex")["feats"][-1]["ref"] == "great_cleave"


async def test_a_gm_makes_a_feat_from_where_it_is_needed(campaign):
    async with running(campaign) as tui:
        await tui.open("vex")
        await tui.keys(*["pagedown"] * 4, "down", "down", "down", "=Zest", "down", "enter", "enter")
        tui.app.screen.show_field(("effects",))
        await tui.keys(*entered("initiative", 3), "escape")
    assert campaign.campaign().derive(campaign.get("vex")).stats["initiative"].figure == "+5"


async def test_the_app_tells_once_what_an_upgrade_replaced(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "library-v1", tmp_path / "old")
    synergy = {"to": "skills.intimidate", "amount": 2, "source": "Synergy"}
    ann = {"format": 1, "kind": "character", "id": "ann", "name": "Ann", "skills": {"bluff": 5}, "bonuses": [synergy]}
    write(tmp_path / "old" / "character" / "ann.json", ann)
    Library(tmp_path / "old")
    for is_first in (True, False):
        async with running(Library(tmp_path / "old")) as tui:
            assert ("Ann: +2 to intimidate (Synergy) is turned off." in tui.words) == is_first


async def test_an_entry_that_is_typed_in_is_undone_in_one_step(campaign):
    before = campaign.get("vex")["feats"]
    async with running(campaign) as tui:
        await tui.open("vex")
        tui.app.screen.show_field(("feats",))
        tui.app.screen.form.move_to(next(e for e in tui.app.screen.form.places if e.target == Slot("add", ("feats",))))
        await tui.keys("=Zzyzx", "enter")
        assert campaign.get("vex")["feats"][-1]["name"] == "Zzyzx"
        await tui.keys("ctrl+z")
    assert campaign.get("vex")["feats"] == before


async def test_a_mistyped_search_in_a_guide_takes_nothing_back(library):
    async with running(library) as tui:
        await tui.keys("n", "enter", *entered("Pip"), "enter", *entered("stand", "rest", "hobbit"))
        assert "Species" in tui.words and "Nothing matches" in tui.words
    assert library.get("pip")["abilities"]["str"] == 15
