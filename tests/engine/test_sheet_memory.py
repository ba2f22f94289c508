import pytest

from sheets.engine.sheet_memory import SheetMemory
from sheets.engine.state import Condition
from sheets.library.templates import from_template


@pytest.fixture
def remembered(campaign):
    campaign.sheet_memory = SheetMemory()
    return lambda *conditions: campaign.campaign().sheet_of(campaign.require("vex"), conditions)


def test_a_wound_keeps_the_sheet_and_a_condition_does_not(remembered, run):
    first = remembered()
    run("do vex hit damage=3")
    assert remembered() is first
    assert remembered(Condition("shaken")).number("will").amount == first.number("will").amount - 2


@pytest.mark.parametrize("line", ["set vex abilities.dex=8", "set marksman damage=1d4", "set scope-x3 weight=9"])
def test_it_follows_all_that_went_into_it(remembered, campaign, run, line):
    before = remembered().stats_as_json()
    assert run(line).status == 0
    assert before != remembered().stats_as_json() == campaign.campaign().derive(campaign.require("vex")).stats_as_json()


def test_it_follows_the_house_rules(remembered, campaign):
    first = remembered()
    campaign.add(from_template("house_rules"))
    assert remembered() is not first


def test_a_file_that_is_damaged_and_mended_is_followed(campaign):
    campaign.sheet_memory, file = SheetMemory(), campaign.folder / "firearm" / "marksman.json"
    whole, seen = file.read_bytes(), []
    for contents in (whole, b"{", whole):
        file.write_bytes(contents)
        assert not seen or seen[-1][0].is_out_of_date()
        now = campaign.campaign()
        seen.append((now, bool(now.sheet_of(campaign.get("vex")).problems)))
        assert not now.is_out_of_date()
    assert [has_problems for _, has_problems in seen] == [False, True, False]
