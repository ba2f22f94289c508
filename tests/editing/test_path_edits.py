import pytest

pytestmark = pytest.mark.usefixtures("campaign")


def test_adding_to_a_figure_of_a_pick_starts_from_the_picks(run):
    before = run("show vex --json").stats["ac"]
    assert run("set vex armor.0.bonus+=1").status == 0
    assert run("show vex --json").stats["ac"] == before + 1


def test_a_list_that_was_written_short_can_be_edited_in_the_same_command(run, campaign):
    assert run("""set vex 'gear=["Rope"]' gear.0.quantity=2""").status == 0
    assert run("""set sera 'weapon_groups={"blades": 2}' weapon_groups.bows=1""").status == 0
    assert [(each["name"], each["quantity"]) for each in campaign.get("vex")["gear"]] == [("Rope", 2)]
    assert [list(each.values())[:2] for each in campaign.get("sera")["weapon_groups"]] == [["blades", 2], ["bows", 1]]
    assert "gear.0.quantity" in run("""set vex 'gear=[{"name": "Rope", "quantity": "x"}]'""").err


def test_an_empty_value_removes_a_named_entry_and_never_adds_one(run, campaign):
    run("""set sera 'weapon_groups={"blades": 2, "bows": 1}'""")
    assert run("set sera weapon_groups.blades= weapon_groups.slings=").status == 0
    assert [each["name"] for each in campaign.get("sera")["weapon_groups"]] == ["bows"]
