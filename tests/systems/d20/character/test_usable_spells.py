import subprocess
import sys

import pytest

from sheets.core.panels import Panel
from sheets.play.battles import OwnTable
from sheets.systems.battle.panels import panels_of
from tests.making import has, messages, record, sheet, stats

SCORES = {"int": 16, "wis": 16, "cha": 16}


def caster(classes, *spells, **fields):
    """Classes read "cleric 3, bard 1". A spell is an entry, or an id with perhaps how many are prepared."""
    levels = [{"ref": ref, "level": int(level)} for ref, level in map(str.split, classes.split(","))]
    entries = [
        dict(zip(("ref", "prepared"), [*each.split(), "1"], strict=False)) if isinstance(each, str) else each
        for each in spells
    ]
    return record("character", "ann", **{"classes": levels, "abilities": SCORES, "spells": entries} | fields)


def cast(run, what, more=""):
    return run(f'do ann spend what="{what}" {more}')


def slots_left(run, key):
    return run("show ann --json").stats[f"current.spell_slots.{key}"]


def test_a_prepared_spell_is_spent_with_its_slot_and_comes_back_with_rest(run, library):
    library.save(caster("wizard 5", "mage_armor", "light 0"))
    assert cast(run, "Mage Armor").status == 0
    has(run("show ann --json").stats, {"ac": 14, "current.spell_slots.wizard.1": 3})
    assert "Mage Armor has been cast" in cast(run, "Mage Armor").err
    assert "Light is not prepared" in cast(run, "Light").err
    run("do ann undo")
    assert cast(run, "Mage Armor").status == 0
    run("do ann rest")
    assert (slots_left(run, "wizard.1"), cast(run, "Mage Armor").status) == (4, 0)


@pytest.mark.parametrize(
    "edits",
    [
        ["spells.0.prepared=2"],
        ["spells.0.prepared=0", "spells.0.prepared=1"],
        ["spells.0=", "spells.+.ref=shield", "spells.0.prepared=1"],
        ["spells.+.ref=shield", "spells.1.prepared=1"],
        ["spells.0.name=Buckler"],
    ],
)
def test_no_edit_brings_back_a_spell_that_was_cast(run, library, edits):
    library.save(caster("wizard 5", "shield"))
    cast(run, "Shield")
    assert [run(f"set ann {each}").status for each in edits] == [0] * len(edits)
    assert "has been cast" in cast(run, "spells.wizard.shield").err
    assert slots_left(run, "wizard.1") == 3


def test_a_rest_forgets_a_cast_spell_that_has_left_the_list(run, library):
    library.save(caster("wizard 5", "shield"))
    cast(run, "Shield")
    for line in ("set ann spells.0.prepared=0", "do ann rest", "set ann spells.0.prepared=2"):
        run(line)
    assert [cast(run, "Shield").status for _ in range(3)] == [0, 0, 1]


def test_a_sorcerer_takes_a_higher_slot_when_she_must(run, library):
    library.save(caster("sorcerer 4", "shield 0"))
    run("do ann spend what=spell_slots.sorcerer.1 amount=7")
    assert (cast(run, "Shield").status, slots_left(run, "sorcerer.2")) == (0, 3)
    run("do ann spend what=spell_slots.sorcerer.2 amount=3")
    assert "none left" in cast(run, "Shield").err


def test_a_cleric_gives_up_a_spell_for_a_cure_but_never_a_domain_spell(run, library):
    library.save(caster("cleric 3", "bless", "bulls_strength", "burning_hands", domains=["fire", "healing"]))
    run("do ann hit damage=15")
    cured = cast(run, "Cure Light Wounds", "giving_up=bull --dice 5").out
    assert "Bull's Strength is given up" in cured
    has(run("show ann --json").stats, {"current.hit_points": 17 - 15 + 5 + 4, "current.spell_slots.cleric.2": 2})
    assert "no spell is left to give up" in cast(run, "Cure Moderate Wounds").err
    assert "Bless is given up" in cast(run, "Cure Light Wounds").out
    assert [cast(run, each).status for each in ("Bless", "Cure Light Wounds", "Burning Hands")] == [1, 1, 0]


def test_an_evil_cleric_trades_for_inflicts(run, library):
    library.save(caster("cleric 1", "bless", alignment="lawful_evil"))
    assert [cast(run, each).status for each in ("Cure Light Wounds", "Inflict Light Wounds")] == [1, 0]


def test_a_typed_spell_spends_a_slot_and_armor_is_told(run, library):
    library.save(caster("wizard 3", {"name": "Zap", "level": 2, "notes": "Sparks."}, armor=[{"ref": "leather"}]))
    told = cast(run, "Zap").out
    assert ("Sparks." in told, "10% of the time" in told, slots_left(run, "wizard.2")) == (True, True, 1)


def test_feats_and_species_raise_the_dc_and_penetration():
    feats = [{"ref": "spell_focus", "choice": "illusion"}, {"ref": "spell_penetration"}]
    ann = caster("wizard 5", "color_spray", "fireball", feats=feats, species_ref="gnome")
    assert [sheet(ann).cells[f"spells.{at}.dc"].figure for at in (0, 1)] == ["16", "16"]
    has(stats(ann), {"spell_penetration": 2, "spell_focus.illusion": 2})


def test_a_spell_goes_to_the_class_that_can_cast_it_or_the_one_that_is_named(run, library):
    spells = ["dispel_magic", "shield", {"ref": "cause_fear", "prepared": 1, "cast_as": "cleric"}]
    library.save(caster("wizard 1, cleric 5", *spells))
    assert [cast(run, each).status for each in ("Dispel Magic", "Shield", "Cause Fear")] == [0, 0, 0]
    assert [slots_left(run, each) for each in ("cleric.3", "wizard.1", "cleric.1")] == [2, 1, 4]


EVOKER = {"specialty": "evocation", "prohibited_schools": ["illusion", "necromancy"]}


@pytest.mark.parametrize(
    ("ann", "problem"),
    [
        (caster("cleric 7", "wish"), "Wish is not on the list of Cleric, nor in a chosen domain."),
        (caster("fighter 1", "bless"), "Bless needs a class that casts."),
        (caster("wizard 4", "fireball"), "Fireball needs a level 3 slot, and Wizard has none."),
        (caster("wizard 5", "fireball", abilities={"int": 12}), "Fireball needs Intelligence 13."),
        (caster("wizard 5", {"ref": "fireball", "level": 1}), "is of level 3, and does not fit"),
        (caster("wizard 1", "shield 2", "shield"), "Wizard level 1: 3 spells are prepared, for 2 slots."),
        (caster("sorcerer 1", "shield", "sleep", "grease"), "Sorcerer level 1: 3 spells are known, and 2 may be."),
        (caster("wizard 1", "color_spray", **EVOKER), "Color Spray is of illusion, a prohibited school."),
        (caster("wizard 1", "shield 3", **EVOKER), "the specialist's slot holds no spell of evocation"),
        (caster("wizard 1", specialty="evocation"), "must give up 2 more schools"),
        (caster("cleric 1", "bless 3", domains=["fire", "sun"]), "the domain slot holds no domain spell"),
        (caster("cleric 1", "burning_hands 2", domains=["fire", "sun"]), "needs the domain slot"),
        (caster("cleric 1", domains=["fire", "sun", "war"]), "3 domains are chosen"),
    ],
)
def test_what_is_beyond_her_is_an_error(ann, problem):
    assert [each.level for each in sheet(ann).problems if problem in each.message] == ["error"]


@pytest.mark.parametrize(
    "ann",
    [
        caster("wizard 1", "shield 2", "magic_missile", **EVOKER),
        caster("cleric 1", "bless 2", "burning_hands", domains=["fire", "sun"]),
        caster("wizard 3", {"ref": "shield", "level": 2, "prepared": 2}, "shield 3"),
        caster("sorcerer 1", *({"name": f"Wish {at}", "level": at % 2 * 8 + 1} for at in range(9))),
    ],
)
def test_what_fits_her_slots_and_what_is_only_typed_is_no_problem(ann):
    assert messages(ann) == []


def test_a_drained_caster_loses_the_spell_and_gets_no_error(run, library):
    library.save(caster("wizard 5", "fireball 2"))
    run("do ann condition add=negative_level amount=2")
    assert "level 3 slot" in cast(run, "Fireball").err
    assert run("show ann --json").json[0]["problems"] == []


def test_a_class_of_ones_own_says_whose_list_it_uses():
    fields = {"casts_with": "wis", "spells_per_day": ["2 1"]}
    ann = caster("witch 1", "entangle")
    assert messages(ann, record("class", "witch", spell_list="druid", **fields)) == []
    assert "does not say whose spell list" in messages(ann, record("class", "witch", **fields))[0]


def test_domains_give_their_powers(run, library):
    library.save(caster("cleric 4", domains=["strength", "trickery"], skills={"hide": 7}))
    assert cast(run, "Feat of strength").status == 0
    shown = run("show ann --json")
    assert (shown.stats["abilities.str"], shown.json[0]["problems"], cast(run, "Feat of strength").status) == (
        14,
        [],
        1,
    )


def test_each_castable_spell_has_one_button_and_bare_slots_have_theirs(library):
    library.save(caster("wizard 3", "shield", "shield", "sleep 0", "web"))
    buttons = dict(panels_of(OwnTable(library, "ann", "GM").fight().unit("ann")))[Panel.SPELLS]
    assert [(each.group_heading, each.label, each.figure) for each in buttons] == [
        ("", "Prepare…", ""),
        ("", "Wizard level 0 slots", "4/4"),
        ("Level 1 (3/3)", "Shield", "2/2"),
        ("Level 2 (2/2)", "Web", ""),
    ]


def test_a_sheet_with_no_spells_does_not_load_them(campaign):
    script = f"""
import sys
from sheets.cli.main import main
sys.addaudithook(lambda event, args: event == "open" and "spells.json" in str(args[0]) and print("LOADED"))
sys.argv = ["sheets", "show", "vex", "--library", {str(campaign.folder)!r}]
main()"""
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert ("Vex" in shown, "LOADED" in shown) == (True, False)


@pytest.mark.usefixtures("campaign")
def test_a_cast_spell_reads_as_so_many_castings_left_and_a_rest_heads_its_entry(run):
    run("do yarrow spend what='Mage Armor'")
    assert "Mage Armor castings 0 of 1" in " ".join(run("show yarrow").out.split())
    run("do yarrow switch on='Total defense'")
    assert "rests for a night" in run("do yarrow rest").out.splitlines()[0]
