"""Things and money change hands, as they stand, and are never made or lost."""

from pathlib import Path

import pytest

from sheets.core.schemas import schema_of
from sheets.play.battles import OwnTable, PlayTable
from sheets.systems.battle.belongings import belongings_of
from tests.making import contents, record
from tests.play.table import did
from tests.stat_blocks import LURKER

WARRIOR = [{"name": "Warrior", "level": 4, "hit_die": 10, "attack": "full"}]
WAND = {"ref": "wand", "spell": "magic_missile"}
POTION = {"ref": "potion", "spell": "cure_light_wounds"}


def _people(library):
    def person(kind, id, **fields):
        return record(kind, id, individual=True, **fields)

    guns = [{"firearm": "pistol", "attachments": ["scope"], "masterwork": True, "grip": "two_handed"}, "pistol"]
    for each in (
        record("firearm", "pistol", type="pistol", damage="2d6", clip=10, price=200),
        record("attachment", "scope", type="scope", price=50),
        person(
            "character",
            "hero",
            classes=WARRIOR,
            money=100,
            firearms=guns,
            melee_weapons=[{"ref": "longsword"}, {"ref": "longsword", "enhancement": 1}],
            armor=[{"ref": "chain_shirt"}],
            gear=[WAND | {"quantity": 2}, POTION | {"quantity": 3}, "Ruby", {"ref": "arrows", "quantity": 2}],
            state={"rounds pistol": 3, "spent": {"item wand": 8}, "used.arrows": 4},
        ),
        person("character", "pal", classes=WARRIOR, gear=[POTION], secret_notes="A traitor"),
        person("neg_character", "neg", weapons=[{"name": "Axe"}], armor_name="Hide", armor={"physical": 4}),
        person("heresies_character", "her", weapons=[{"name": "Lasgun", "ammo_die": "d8"}], state={"ammo Lasgun": 4}),
        record("npc", "orc", firearms=["pistol"], weapons=[{"name": "+1 falchion"}, {"name": "Bite"}]),
        record("party", "crew", members=["hero", "pal", "neg", "her"]),
    ):
        library.save(each)


@pytest.fixture
def do(library, fill_library, run):
    fill_library(_people)

    def do(line):
        outcome = run(line if line.startswith(("battle", "set")) else f"do {line}")
        assert outcome.status == 0, outcome.err
        return outcome.out

    return do


@pytest.fixture
def refused(do, library, run):
    def refused(line):
        before, outcome = contents(library.folder), run(f"do {line}")
        assert outcome.status and contents(library.folder) == before
        return outcome.err

    return refused


@pytest.fixture
def has(library):
    return lambda who: [each.label for each in belongings_of(OwnTable(library, who, "").fight().units[who])]


def test_money_changes_hands_and_makes_no_debt(do, refused, library):
    do("hero give to=crew money=30.5")
    do("crew give to=pal money=10")
    do("her take money=20")
    assert "has only 10" in refused("pal give to=hero money=11")
    assert "whole credits" in refused("crew give to=her money=0.5")
    assert [library.require(each)["money"] for each in ("hero", "pal", "crew")] == [69.5, 10, 0.5]
    assert [each["text"] for each in library.require("crew")["ledger"]] == [
        "Hero put in 30.5 in money.",
        "Pal was given 10 in money.",
        "Her took 20 in money.",
    ]


def test_a_gun_keeps_its_rounds_attachments_and_quality_through_the_stash_but_not_its_grip(do, has, library):
    do("hero give to=crew 'item=Pistol, masterwork'")
    do("pal take item=pistol")
    assert has("pal")[0] == "Pistol, masterwork (3/10 rounds, Scope)" and has("crew") == []
    assert has("hero")[0] == "Pistol (10/10 rounds)" and "grip" not in library.require("pal")["firearms"][0]


def test_rounds_that_a_release_stored_by_design_stay_with_their_gun(do, has, library):
    library.update("hero", lambda hero: hero | {"state": {"spent": {"ammo pistol": 1, "ammo pistol 2": 6}}})
    do("hero give to=pal 'item=Pistol, masterwork'")
    assert (has("pal")[0], has("hero")[0]) == ("Pistol, masterwork (9/10 rounds, Scope)", "Pistol (4/10 rounds)")


def test_charges_and_an_open_pack_go_last_and_like_stacks_merge(do, has):
    for _ in range(2):
        for item in ("wand", "arrows", "potion"):
            do(f"hero give to=crew item={item}")
    assert has("crew") == [
        "Wand of Magic Missile (50 charges left)",
        "Arrows (20) ×2 (36 rounds)",
        "Potion of Cure Light Wounds ×2",
        "Wand of Magic Missile (42 charges left)",
    ]
    do("pal take 'item=Wand of Magic Missile no. 2'")
    do("pal take item=potion quantity=2")
    do("pal take item=arrows quantity=2")
    assert has("pal") == [
        "Potion of Cure Light Wounds ×3",
        "Wand of Magic Missile (42 charges left)",
        "Arrows (20) ×2 (36 rounds)",
    ]


def test_a_name_must_fit_one_thing(do, refused, has):
    assert 'could be "Longsword" or "Longsword +1". Say which' in refused("hero drop item=long")
    assert "not allowed" in refused("hero sell item=scope")
    assert "only 3" in refused("hero drop item=potion quantity=4")
    do("hero drop item=longsword")
    assert "Longsword +1" in has("hero") and "Longsword" not in has("hero")


@pytest.mark.parametrize(
    ("sale", "paid"),
    [
        ("item=Longsword", 7.5),
        ("'item=Longsword +1'", 1157.5),
        ("'item=Pistol, masterwork'", 275),
        ("item=wand quantity=2", 690),
        ("item=ruby price=40", 40),
        ("item=potion quantity=2 price=40", 80),
    ],
)
def test_a_sale_gives_half(do, library, sale, paid):
    do(f"hero sell {sale}")
    assert library.require("hero")["money"] == 100 + paid


def test_what_has_no_price_is_not_sold_for_nothing(refused):
    assert "no price" in refused("hero sell item=ruby")


def test_a_sword_that_the_stash_lists_as_gear_arrives_as_a_weapon(do, library):
    library.update("crew", lambda party: party | {"gear": [{"ref": "longsword", "quantity": 2}]})
    do("pal take item=longsword")
    assert [each["ref"] for each in library.require("pal")["melee_weapons"]] == ["longsword"]


def test_armor_arrives_unworn(do, run):
    before = run("show pal --json").stats["ac"]
    assert "not worn yet" in do("hero give to=pal item=chain")
    assert run("show pal --json").stats["ac"] == before


def test_the_other_rule_sets_things_pass_through_the_stash_whole(do, refused, has, library):
    before = has("neg"), has("her")
    for line in ("neg give to=crew item=axe", "neg give to=crew item=hide", "her give to=crew item=lasgun"):
        do(line)
    assert has("neg") == has("her") == [] and library.require("neg")["armor"]["physical"] == 0
    assert "no place for Axe" in refused("hero take item=axe")
    for line in ("neg take item=axe", "neg take item=hide", "her take item=lasgun"):
        do(line)
    assert (has("neg"), has("her")) == before and before[1] == ["Lasgun (1d6, ammo d4)"]
    assert "its own rules" in refused("hero give to=neg item=potion")
    do("hero give to=neg item=ruby")
    assert has("neg")[-1] == "Ruby"


def test_an_npcs_gear_leaves_as_the_items_that_it_names(do, has, library):
    potions = {"name": "potions of cure light wounds", "quantity": 3}
    arrows = {"name": "arrows", "quantity": 20}
    gear = [potions, "wand of magic missile (CL 3rd, 12 charges)", "leather armor", arrows, "+1 breastplate"]
    library.save(record("npc", "spy", individual=True, gear=gear))
    for gift in ("potion quantity=2", "wand", "leather", "arrows", "breastplate"):
        do(f"spy give to=pal item={gift}")
    assert has("pal") == [
        "Leather armor",
        "Potion of Cure Light Wounds ×3",
        "Wand of Magic Missile (12 charges left)",
        "Arrows (20) (20 rounds)",
        "+1 breastplate",
    ]
    assert library.require("pal")["gear"][1]["caster_level"] == 3
    [left] = library.require("spy")["gear"]
    assert (left["name"], left["quantity"]) == (potions["name"], 1)


@pytest.mark.parametrize(
    ("name", "count", "ref", "used", "left"),
    [
        ("arrows", 45, "arrows", 0, [25]),
        ("arrow", 7, "arrows", 13, []),
        ("bolts", 10, "bolts_crossbow", 0, []),
        ("sling bullets", 12, "bullets_sling", 0, [2]),
        ("pistol ammunition", 30, "pistol_ammunition", 0, [29]),
        ("bullets", 3, None, 0, [2]),
        ("+1 arrows", 3, None, 0, [2]),
    ],
)
def test_an_npcs_rounds_leave_by_the_pack_and_none_is_made_or_lost(do, library, name, count, ref, used, left):
    library.save(record("npc", "spy", individual=True, gear=[{"name": name, "quantity": count}]))
    do(f"spy give to=crew item={name.split()[-1]} quantity=1")
    [given] = library.require("crew")["gear"]
    assert (given.get("ref"), given["quantity"], given["used"]) == (ref, 1, used)
    assert [each["quantity"] for each in library.require("spy")["gear"]] == left


def test_a_stat_blocks_ammunition_is_counted_apart_from_its_weapon(do, library, run):
    gear = "Gear: longbow with 20 arrows, 30 rounds of pistol ammunition\n"
    Path("a.txt").write_text(LURKER.replace("Saves:", f"{gear}Saves:"), "utf-8")
    run("import a.txt")
    things = [(each["name"], each["quantity"]) for each in library.require("bilge-lurker")["gear"]]
    assert things == [("longbow", 1), ("arrows", 20), ("pistol ammunition", 30)]


def test_plain_gear_keeps_its_name_on_an_npc_and_comes_back_as_it_was(do, has, library):
    library.save(record("npc", "spy", individual=True))
    do("hero loot item=crowbar quantity=2")
    before = has("hero")
    do("hero give to=spy item=crowbar")
    do("hero give to=spy item=crowbar")
    assert [(each["name"], each["quantity"]) for each in library.require("spy")["gear"]] == [("Crowbar", 2)]
    do("spy give to=hero item=crowbar quantity=2")
    assert has("hero") == before


def test_one_undo_takes_back_both_sides(do, library):
    def everyone():
        return [library.require(each) for each in ("hero", "pal", "crew")]

    do("battle start b crew orc")
    for place, line in [("hero", "hero give to=pal"), ("b", "battle do b hero give to=crew")]:
        before = everyone()
        do(f"{line} 'item=Pistol, masterwork' money=5")
        after, table = everyone(), (OwnTable if place == "hero" else PlayTable)(library, place, "")
        for step, due in ((table.undo, before), (table.redo, after), (table.undo, before)):
            step()
            assert everyone() == due


@pytest.mark.parametrize(
    ("gift", "later"),
    [
        ("money=30", "give to=crew money=1"),
        ("item=Pistol", "give to=crew item=pistol"),
        ("item=Pistol", "set firearms.0.ammo=9"),
        ("item=wand", "set gear.1.left=49"),
        ("item=potion quantity=2", "sell item=potion quantity=2"),
    ],
)
def test_a_gift_that_has_moved_on_is_not_undone(do, refused, gift, later):
    do(f"hero give to=pal {gift}")
    do(f"pal {later}")
    assert "Pal" in refused("hero undo")
    do("pal undo")
    do("hero undo")


def test_a_copy_in_a_battle_carries_its_weapons_as_they_stand(do, library):
    do("battle start b hero orc")
    do("battle set b orc firearms.0.ammo=2")
    orc = PlayTable(library, "b", "").fight().units["orc"]
    assert [each.label for each in belongings_of(orc)] == ["Pistol (2/10 rounds)", "Falchion +1"]


@pytest.mark.parametrize(
    ("kind", "name", "stashed", "own"),
    [
        ("character", "gear", "gear", {"carried"}),
        ("character", "firearms", "firearms", {"grip"}),
        ("character", "melee_weapons", "melee_weapons", {"finesse"}),
        ("character", "armor", "armor", {"worn"}),
        ("neg_character", "weapons", "neg_weapons", set()),
        ("heresies_character", "weapons", "heresies_weapons", set()),
    ],
)
def test_the_stash_has_every_field_that_is_not_only_the_holders(kind, name, stashed, own):
    held, kept = schema_of(kind).children[name].item, schema_of("party").children[stashed].item
    assert held.children.keys() - kept.children.keys() == own
    assert all(kept.children[key].type == held.children[key].type for key in held.children.keys() - own)


def test_two_open_packs_that_add_up_to_an_empty_one_keep_their_rounds(do, has, library):
    library.update("crew", lambda party: party | {"gear": [{"ref": "arrows", "quantity": 1, "used": 18}]})
    do("hero give to=crew item=arrows quantity=2")
    assert has("crew") == ["Arrows (20) ×2 (38 rounds)"]


def test_rounds_that_were_drawn_are_missing_from_only_one_entry_of_their_sort(do, has, library):
    quivers = [{"ref": "arrows", "notes": each} for each in ("Red", "Blue")]
    library.save(record("character", "archer", individual=True, gear=quivers, state={"used.arrows": 4}))
    assert has("archer") == ["Arrows (20) (16 rounds, Red)", "Arrows (20) (20 rounds, Blue)"]


def test_a_mook_that_parts_with_its_knife_can_no_longer_throw_it(run, campaign):
    did(run, "make mook class=warrior level=1 gun=carbine name=Guard")
    did(run, "set guard individual=yes")
    assert [each["name"] for each in campaign.require("guard")["weapons"]] == ["Knife", "Knife, thrown"]
    did(run, "do guard give to=night-shift item=knife")
    assert campaign.require("guard")["weapons"] == []


def test_an_npc_is_refused_a_wand_for_being_an_npc(refused, library):
    library.save(record("npc", "spy", individual=True))
    assert "is an NPC, and takes only" in refused("hero give to=spy item=wand")
