"""Battles, fleets and encounters on paper, and what `print` and `export` say."""

from pathlib import Path

import pytest

from sheets.library.storage.upgrades import upgraded
from tests.formats.pdf.reading import pages_of
from tests.making import has, record, stats
from tests.play.table import did


def text_of(run, what):
    did(run, f"print {what} -o it.pdf --force")
    pages = pages_of("it.pdf")
    for page in pages:
        page.check_legible()
    return " ".join(page.text for page in pages)


@pytest.mark.parametrize("what", ["wing", "raid", "--battle b --paper a4"])
def test_a_wing_has_its_figures_once_and_a_strip_for_each_craft(run, campaign, what):
    for kind, name in (("fleet", "wing"), ("encounter", "raid")):
        campaign.save(record(kind, name, units=[{"design": "kestrel", "count": 6}]))
    did(run, "battle start b wing")
    text = text_of(run, what)
    assert [text.count(each) for each in ("Reflex by drive", "Ejecting", "Drv12")] == [1, 1, 6]
    assert "Kestrel 6" in text.split("Damage track")[1]
    assert len(pages_of("it.pdf")) <= 2


def test_each_strip_has_its_own_damage(run, campaign):
    did(run, "battle start b kestrel=2")
    did(run, "battle add b kestrel")
    did(run, "battle hit b kestrel-2 5")
    did(run, "battle do b kestrel-3 fire weapon=missiles")
    [wing] = campaign.campaign().sheet_of(campaign.require("b")).enclosures()
    strips = [band.columns[1] for band in wing.bands[-3:]]
    assert [(track.crossed, stores.rows[0][1].crossed) for track, stores, _ in strips] == [(0, 0), (4, 0), (0, 1)]
    assert "Hit boxes 8 of 12, drive 12 of 16." in text_of(run, "--battle b")


def test_copies_share_a_card_however_they_came_and_an_individual_does_not(run, campaign):
    did(run, "battle start b dock-thug=2 vex")
    did(run, "battle add b dock-thug vex=2")
    sheets = campaign.campaign().sheet_of(campaign.require("b")).enclosures()
    assert [(each.name.split()[0], each.size) for each in sheets] == [
        ("Dock", "small"),
        ("Vex", "small"),
        ("Vex", "page"),
    ]


def test_a_mooks_card_has_its_thrown_weapon_and_names_what_a_bonus_is_on(run, campaign):
    weapons = [{"ref": "dagger"}, {"ref": "javelin"}]
    campaign.save(record("character", "ann", melee_weapons=weapons))
    did(run, "make npc from=ann name=Bouncer")
    has(run("show bouncer --json").stats, {"weapons.1.max_range": 50, "weapons.2.max_range": 150})
    did(run, "make npc from=vex name=Sniper")
    campaign.save(record("encounter", "bar", units=[{"design": "bouncer", "count": 2}, {"design": "sniper"}]))
    text = text_of(run, "bar")
    assert "range at" not in text
    assert "Sniper, Marksman: attack +1 (Training)" in text


def test_a_released_mooks_range_penalty_becomes_a_thrown_weapon():
    penalty = {"to": "max_range", "amount": -50, "source": "Thrown"}
    old = record("npc", weapons=[{"ranged": True, "range_increment": 10, "bonuses": [penalty]}])
    new = upgraded(old | {"format": 2})
    assert (new["weapons"][0]["bonuses"], stats(new)["weapons.0.max_range"]) == ([], 50)


@pytest.mark.parametrize(
    ("more", "pups"), [([], 1), ([{"design": "pup", "side": "Wardens"}], 1), ([{"design": "pup"}], 2)]
)
def test_an_encounter_prints_the_companions_that_its_battle_has(run, library, more, pups):
    library.save(record("npc", "pup", name="Pup", weapons=[{"name": "Nip"}]))
    library.save(record("character", "ann", companions=["pup"], individual=True))
    library.save(record("encounter", "wood", units=[{"design": "ann", "side": "Wardens"}, *more]))
    did(run, "battle start b wood")
    assert run("show wood --json").stats["unit_count"] == len(library.require("b")["units"]) == 1 + pups
    assert text_of(run, "wood").count("Nip:") == 1


def test_print_and_export_say_what_and_where(run, campaign):
    printed = run("print red-raiders -o it.pdf --paper a4")
    sheets = "Red Raiders, Knife 1, Knife 2, Wasp (4 craft) and Red Hammer"
    assert printed.out.strip() == "it.pdf"
    assert printed.err.splitlines()[0] == f"Printed {sheets} on {len(pages_of('it.pdf'))} pages of A4 paper."
    assert printed.err.splitlines()[-1] == f"Saved as {Path('it.pdf').resolve()}"
    assert run("export ilo -o it.json").err.splitlines() == [
        "Exported Ilo.",
        "For an import, the file also holds Service pistol and Laser sight, without notes or tags.",
        f"Saved as {Path('it.json').resolve()}",
    ]


def test_a_barbarian_in_a_battle_has_her_figures_with_rage(run, campaign):
    campaign.save(record("character", "kara", classes=[{"ref": "barbarian", "level": 1}]))
    did(run, "battle start b kara dock-thug")
    did(run, "battle do b kara under spell=mage_armor")
    assert "With Rage: 5 rounds; Hit points 14; AC 12" in text_of(run, "--battle b")
    did(run, "battle do b kara spend what=Rage")
    assert "With Rage" not in text_of(run, "--battle b")


@pytest.mark.parametrize("roster", ["home-guard", "patrol"])
def test_a_craft_that_is_one_of_a_kind_prints_with_its_damage(run, campaign, roster):
    run("set hornet individual=yes")
    run("do hornet hit damage=13")
    run("new encounter --name Patrol")
    run("set patrol units.+.design=hornet")
    pages = pages_of(run(f"print {roster}").out.strip())
    assert sum(page.crosses for page in pages) == 10
    assert "hit boxes 17 of 27" in pages[-1].text
