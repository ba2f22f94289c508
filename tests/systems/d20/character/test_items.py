import shlex

import pytest

from sheets.editing.answers import answer_from
from sheets.editing.edits import Edits
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of
from sheets.systems.d20.compendium.stored_spells import _COMPONENT_COSTS
from sheets.systems.d20.compendium.wares import ware_of
from tests.editing.answering import model_of
from tests.making import campaign_with, has, messages, record, stats, write
from tests.play.table import now

WARRIOR = {"classes": [{"ref": "warrior", "level": 4}], "abilities": {"str": 16, "dex": 14, "con": 12}}
POTION = {"ref": "potion", "spell": "cure_light_wounds"}
WAND = {"ref": "wand", "spell": "magic_missile"}


def with_gear(*gear, **more):
    return record("character", **WARRIOR | more, gear=list(gear))


@pytest.fixture
def hero(run):
    def hero(*gear, **more):
        run(
            f"import {write('hero.json', {'kind': 'character', 'name': 'Hero', **WARRIOR, 'gear': list(gear), **more})}"
        )

    return hero


def ring(grade):
    return {"ref": "ring_of_protection", "enhancement": grade}


def test_worn_items_move_their_numbers_and_one_type_does_not_stack():
    gear = [{"ref": "cloak_of_resistance", "enhancement": 2}, ring(1), ring(3), {"ref": "amulet_of_natural_armor"}]
    gear += [{"ref": "belt_of_giant_strength", "enhancement": 4}, {"ref": "gauntlets_of_ogre_power"}]
    has(stats(with_gear(*gear)), {"fortitude": 7, "will": 3, "ac": 16, "touch_ac": 15, "abilities.str": 20})


def test_only_the_first_item_in_a_place_counts_or_two_rings():
    cloaks = {"ref": "cloak_of_elvenkind"}, {"ref": "cloak_of_resistance", "enhancement": 2}
    crowded = with_gear(*cloaks, ring(1), {"ref": "ring_of_climbing"}, ring(5))
    has(stats(crowded), {"will": 1, "ac": 13})
    assert [each.partition(" does nothing")[0] for each in messages(crowded)] == [
        "Cloak of Resistance +2",
        "Ring of Protection +5",
    ]
    assert stats(with_gear(cloaks[0] | {"carried": False}, cloaks[1]))["will"] == 3


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({"ref": "belt_of_giant_strength", "enhancement": 3}, "It comes as +4 or +6."),
        ({"ref": "rope_silk", "enhancement": 1}, "has no grades"),
        ({"ref": "rope_silk", "spell": "bless"}, "holds no spell"),
        ({"ref": "potion", "spell": "stoneskin"}, "up to level 3"),
        ({"ref": "wand", "spell": "cone_of_cold"}, "up to level 4"),
        ({"ref": "potion", "spell": "shield"}, "only for its caster"),
        ({"ref": "wand", "spell": "fireball", "caster_level": 2}, "needs caster level 5"),
    ],
)
def test_what_cannot_be_made_is_a_problem(entry, problem):
    [message] = messages(with_gear(entry))
    assert problem in message
    assert stats(with_gear(entry))["abilities.str"] == 16


@pytest.mark.parametrize(
    ("ref", "choices", "price"),
    [
        ("potion", {"spell": "cure_moderate_wounds"}, 300),
        ("potion", {"spell": "good_hope"}, 1050),
        ("potion", {"spell": "resist_energy"}, 300),
        ("wand", {"spell": "light"}, 375),
        ("wand", {"spell": "fireball", "caster_level": 10}, 22500),
        ("wand", {"spell": "stoneskin"}, 33500),
        ("scroll", {"spell": "raise_dead"}, 6125),
        ("ring_of_protection", {"enhancement": 3}, 18000),
    ],
)
def test_prices(ref, choices, price):
    campaign = campaign_with()
    assert ware_of(entry_of("item", ref, campaign), choices, campaign).price == price


def test_every_costly_spell_exists():
    assert _COMPONENT_COSTS.keys() <= built_in_entries("spell").keys()


def test_a_potion_leaves_the_gear_and_undo_brings_it_back(run, hero, library):
    hero({"ref": "rope_silk"}, POTION, POTION)
    run("do hero hit damage=15")
    drink = "do hero spend what='Potion of Cure Light Wounds' --dice 3"
    assert [run(drink).status for _ in range(3)] == [0, 0, 1]
    now = run("show hero --json").stats
    assert now["hit_points"] - now["current.hit_points"] == 7
    assert [each["quantity"] for each in library.get("hero")["gear"]] == [1, 0, 0]
    run("do hero undo")
    assert [each["quantity"] for each in library.get("hero")["gear"]] == [1, 0, 1]


def test_each_copy_in_a_battle_drinks_its_own_potion(run, hero, library):
    hero(POTION)
    run("battle start b hero hero")
    drink = "battle do b {} spend what='Potion of Cure Light Wounds'"
    first, second = (each["id"] for each in library.get("b")["units"])
    assert [run(drink.format(each)).status for each in (first, first, second)] == [0, 1, 0]
    assert library.get("hero")["gear"][0]["quantity"] == 1


def test_no_rest_or_edit_recharges_a_wand_and_a_new_one_is_full(run, hero):
    hero(WAND, {"ref": "boots_of_speed"})
    zap = "do hero spend what='Wand of Magic Missile'"
    assert "Use Magic Device check, DC 20" in run(zap).out
    run("do hero spend what='Boots of Speed'")
    run("do hero rest")
    run("set hero gear.0.caster_level=3 gear.0.notes=Cracked")
    assert "48" in run(zap).out
    assert "9" in run("do hero spend what='Boots of Speed'").out
    run("set hero gear.0=")
    run("do hero loot item='wand of magic missile'")
    assert "49" in run(zap).out


def test_a_scroll_has_the_least_dc_and_a_caster_needs_no_device(run, hero):
    hero({"ref": "scroll", "spell": "fireball"}, WAND, classes=[{"ref": "wizard", "level": 1}])
    shown = " ".join(run("show hero").out.split())
    assert "5d6 fire" in shown and "DC 14" in shown
    assert "caster level check, DC 6" in run("do hero spend what='Scroll of Fireball'").out
    assert "Use Magic Device" not in run("do hero spend what='Wand of Magic Missile'").out


@pytest.mark.parametrize(
    ("text", "field", "entry"),
    [
        ("Longsword +1", "melee_weapons", {"ref": "longsword", "enhancement": 1}),
        ("masterwork rapier", "melee_weapons", {"ref": "rapier", "masterwork": True, "enhancement": 0}),
        ("Chain shirt +2", "armor", {"ref": "chain_shirt", "enhancement": 2}),
        ("Cloak of resistance +2", "gear", {"ref": "cloak_of_resistance", "enhancement": 2}),
        ("Potion of Cure Light Wounds", "gear", POTION),
        ("Wand of Magic Missile (CL 5)", "gear", WAND | {"caster_level": 5}),
        ("scroll of mass heal", "gear", {"ref": "scroll", "spell": "heal_mass"}),
        ("Masterwork manacles", "gear", {"ref": "manacles_masterwork"}),
        ("+2 pistol", "firearms", {"firearm": "pistol", "enhancement": 2}),
        ("Map of the sewers +1", "gear", {"name": "Map of the sewers +1"}),
    ],
)
def test_loot_is_known_by_its_name(run, hero, library, text, field, entry):
    hero()
    run("new pistol --name Pistol")
    run(f"do hero loot item={shlex.quote(text)}")
    [found] = library.get("hero")[field]
    has(found, entry)


def test_loot_that_cannot_exist_is_refused(run, hero):
    hero()
    for text, reason in (("Longsword +6", "+5"), ("Belt of giant strength +1", "+4 or +6"), ("Potion of Wish", "3")):
        assert reason in run(f"do hero loot item='{text}'").err


def test_the_shop_asks_for_the_grade_or_the_spell(run, hero, library):
    hero(POTION, money=5000)
    run("guide hero shop item=cloak_of_resistance enhancement=2 item=potion spell=cure_light_wounds count=2")
    run("guide hero shop item=potion spell=bulls_strength")
    bought = library.get("hero")
    assert (bought["money"], [each["quantity"] for each in bought["gear"]]) == (600, [3, 1, 1])


def test_the_editor_charges_for_the_spell_that_was_chosen(hero, library):
    hero(money=1000)
    answers = [("", "potion"), ("spell", "bulls_strength"), ("", "Pay for it")]
    answer_from(answers, Edits(model_of(library, "hero")).add(("gear",)))
    assert (library.get("hero")["money"], library.get("hero")["gear"][0]["spell"]) == (700, "bulls_strength")


def test_a_gear_entry_shows_only_the_fields_that_apply(hero, library):
    hero({"ref": "rope_silk"}, {"ref": "cloak_of_resistance"}, POTION)
    model, names = model_of(library, "hero"), ("enhancement", "spell", "caster_level")
    shown = [[name for name in names if model.is_shown(("gear", at, name))] for at in range(3)]
    assert shown == [[], ["enhancement"], ["spell", "caster_level"]]


def test_a_grenade_hits_its_target_in_full_and_the_others_save(run, hero):
    hero({"ref": "frag_grenade"})
    run(f"import {write('foe.json', {'kind': 'character', 'name': 'Foe', **WARRIOR})}")
    run("battle start b hero foe foe")
    run("battle do b hero spend what='Frag grenade' targets=foe-1,foe-2 --dice 15,2,2,2,19")
    full = stats(record("character", **WARRIOR))["hit_points"]
    assert [now(run, each) for each in ("foe-1", "foe-2")] == [full - 6, full - 3]
