"""Play and imports where a record has been changed, or has gone, since."""

from pathlib import Path

import pytest

from tests.making import record
from tests.play.table import did, now

pytestmark = pytest.mark.usefixtures("campaign")


def test_one_crafts_hit_is_undone_though_another_has_been_named_and_not_once_it_has_left_the_fleet(run, campaign):
    campaign.save(record("fleet", "wing", units=[{"design": "wasp", "count": 2}], individual=True))
    for line in ("battle start b wing", "battle hit b wasp-1 3", "do wing name craft=wasp-2 name=Blue"):
        did(run, line)
    did(run, "battle undo b")
    assert (now(run, "wasp-1", "hit_boxes"), "Blue" in did(run, "battle show b")) == (7, True)
    did(run, "battle hit b wasp-1 30")
    did(run, "set wing units.0.count=1")
    assert "no longer has that craft" in run("battle undo b").err
    did(run, "delete wing --force")
    assert "its fleet is no longer in the library" in run("battle show b").err


def test_one_whom_fast_healing_brings_round_has_the_turn_and_with_all_dead_nobody_has(run, campaign):
    campaign.save(record("npc", "troll", hit_points=10, fast_healing=5))
    for line in ("start b troll dock-thug", "initiative b --dice 1,20", "hit b troll 12"):
        did(run, f"battle {line}")
    assert "Troll's turn" in did(run, "battle next b")
    assert (now(run, "troll"), now(run, "troll", "has_turn")) == (3, True)
    for unit in ("troll", "dock-thug"):
        did(run, f"battle hit b {unit} 100")
    assert "Nobody can act" in did(run, "battle next b")


def test_the_turn_passes_on_when_its_holder_is_given_up_as_missing(run):
    for line in ("battle start b orlo dock-thug", "battle set b orlo initiative=30", "battle initiative b --dice 5"):
        did(run, line)
    assert now(run, "orlo", "has_turn")
    did(run, "delete orlo --force")
    did(run, "battle remove-absent b")
    assert now(run, "dock-thug", "has_turn")


def test_an_import_is_not_undone_once_what_it_brought_is_in_a_battle(run, campaign):
    Path("new.json").write_text('{"kind": "npc", "name": "Zed", "individual": true}')
    did(run, "import new.json")
    did(run, "battle start b zed")
    assert run("import --undo").status == 1 and "zed" in campaign


def test_a_kept_survivor_gets_back_its_gun_when_only_an_attachment_of_it_has_gone(run, campaign):
    campaign.save(record("npc", "sniper", firearms=["marksman"]))
    did(run, "battle start b sniper")
    threat = run("battle show b sniper --json").stats["firearms.0.threat"]
    did(run, "delete scope-x3 --force")
    did(run, "battle keep b sniper --name Scar")
    kept = run("show scar --json")
    assert (kept.stats["firearms.0.threat"], kept.json[0]["problems"]) == (threat, [])


def test_a_gun_that_is_named_again_in_a_table_keeps_its_rounds(run, campaign):
    did(run, "do vex fire weapon=quiet")
    did(run, "export vex -o vex.csv")
    table = Path("vex.csv")
    table.write_bytes(table.read_bytes().replace(b'"marksman, quiet-pistol"', b'"quiet-pistol, carbine"'))
    did(run, "import vex.csv --merge")
    assert [each["firearm"] for each in campaign.get("vex")["firearms"]] == ["quiet-pistol", "carbine"]
    assert run("show vex --json").stats["current.firearms.0.ammo"] == 9


def test_a_printed_battle_does_not_say_where_a_bonus_comes_from(run, campaign):
    campaign.save(record("npc", "spy", bonuses=[{"to": "ac", "amount": 2, "source": "Stolen ring"}]))
    did(run, "battle start b spy")
    did(run, "print --battle b -o b.pdf")
    did(run, "import b.pdf --library other")
    assert not any(b"Stolen" in each.read_bytes() for each in Path("other").rglob("*.json"))
    assert run("battle show b spy --json --library other").stats["ac"] == run("show spy --json").stats["ac"]
