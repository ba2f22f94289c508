import pytest

from tests.making import stored
from tests.play.table import did

pytestmark = pytest.mark.usefixtures("campaign")


@pytest.mark.parametrize("notes", ["", "Silver"])
def test_undoing_loot_leaves_the_line_that_she_had(run, campaign, notes):
    did(run, f"set vex gear.+.name=Amulet gear.4.quantity=0 gear.4.notes={notes}")
    before = stored(campaign, "vex")
    did(run, "do vex loot item=Amulet quantity=3")
    assert campaign.get("vex")["gear"][4]["quantity"] == 3
    did(run, "do vex undo")
    assert stored(campaign, "vex") == before


def test_undoing_loot_takes_the_plain_one_wherever_it_stands(run, campaign):
    did(run, """set vex 'melee_weapons=[{"ref": "dagger", "enhancement": 3}]'""")
    did(run, "do vex loot item=dagger")
    campaign.update("vex", lambda vex: vex | {"melee_weapons": vex["melee_weapons"][::-1]})
    did(run, "do vex undo")
    assert [each["enhancement"] for each in campaign.get("vex")["melee_weapons"]] == [3]


def test_undoing_loot_keeps_what_was_written_on_it(run, campaign):
    did(run, "do vex loot item=Amulet")
    did(run, "set vex gear.4.notes=Cursed")
    assert "changed again" in run("do vex undo").err
    assert [campaign.get("vex")["gear"][4][key] for key in ("notes", "quantity")] == ["Cursed", 1]


def test_money_stays_exact(run, campaign):
    run("set vex money=1234.56")
    did(run, "do vex loot money=0.1")
    assert campaign.get("vex")["money"] == 1234.66


def test_wounds_outlast_the_restoring_of_a_version(run):
    for line in ("set dock-thug notes=x", "do dock-thug hit damage=5", "history dock-thug --restore 1"):
        did(run, line)
    did(run, "do dock-thug hit damage=1")
    assert run("show dock-thug --json").stats["current.hit_points"] == 8
