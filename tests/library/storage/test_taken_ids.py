"""Homebrew of format 2 whose id is now built in stays itself, and so do the picks of it."""

import json

import pytest

from tests.play.table import did

CLOAK = {
    "kind": "item",
    "id": "cloak-of-resistance",
    "name": "Cloak of resistance",
    "effects": [{"to": "saves", "amount": 3}],
}
POTION = {"kind": "item", "id": "potion", "name": "Potion", "weight": 7}
MIRA = {"kind": "character", "id": "mira", "name": "Mira", "gear": [{"ref": "cloak-of-resistance"}, {"ref": "potion"}]}
RECORDS = [each | {"format": 2} for each in (CLOAK, POTION, MIRA)]


def write(file, data):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(data) + "\n")


@pytest.mark.parametrize("is_imported", [False, True])
def test_picks_still_mean_the_homebrew(run, library, tmp_path, is_imported):
    if is_imported:
        write(tmp_path / "old.json", RECORDS)
        did(run, f"import '{tmp_path / 'old.json'}'")
    else:
        for record in RECORDS:
            write(library.folder / record["kind"] / f"{record['id']}.json", record)
    [sheet] = json.loads(run("show mira --json").out)
    assert sheet["stats"]["will"] == 3
    assert [each["ref"] for each in library.get("mira")["gear"]] == ["cloak-of-resistance_homebrew", "potion_homebrew"]


def test_earlier_versions_go_with_it(run, library):
    write(library.folder / "item" / "potion.json", RECORDS[1])
    version = {"number": 1, "until": "2026-01-05T12:00:00+00:00", "record": RECORDS[1] | {"weight": 2}}
    write(library.folder / ".history" / "potion" / "1.2026-W02.abc.jsonl", version)
    assert run("history potion_homebrew").out.endswith("  weight 7→2\n")
    did(run, "history potion_homebrew --restore 1")
    assert library.get("potion_homebrew")["weight"] == 2


def test_loot_still_finds_the_built_in_item_with_a_spell_or_a_grade(run, library, tmp_path):
    write(tmp_path / "old.json", RECORDS)
    did(run, f"import '{tmp_path / 'old.json'}'")
    did(run, "do mira loot item='Potion of cure light wounds'")
    did(run, "do mira loot item='Cloak of resistance +2'")
    assert [each["ref"] for each in library.get("mira")["gear"][2:]] == ["potion", "cloak_of_resistance"]


def test_old_loot_of_it_is_undone(run, library):
    write(library.folder / "item" / "potion.json", RECORDS[1])
    write(library.folder / "character" / "mira.json", RECORDS[2] | {"individual": True, "gear": [{"ref": "potion"}]})
    gain = {"unit": "mira", "field": "gear", "amount": 1, "entry": {"ref": "potion"}, "stays": False}
    table = {"round": 1, "turn": "", "second": 1, "gravity": 1, "air": 1, "unit_count": 1}
    entry = {"title": "Loot", "revision": 1, "states": {"mira": {}}, "later_states": {"mira": {}}, "gains": [gain]}
    log = library.folder / ".local" / "play" / "mira"
    write(log / "1.json", {"chain": "log", "follows": 0, "entry": entry | table})
    write(log / "log_at.json", {"revision": 1, "log_at": {"events": 1, "log": 1, "undone": 0}})
    did(run, "do mira undo")
    assert library.get("mira")["gear"] == []
