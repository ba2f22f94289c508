"""The d20 kinds. Each imports its rules when it is first used."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sheets.core.schemas import schema_of
from sheets.engine.effects import Group
from sheets.engine.kinds import Rules, StatBlocks
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.systems.d20.records import (
        Attachment,
        Automotive,
        CapitalShip,
        CapitalWeapon,
        Character,
        Class,
        Condition,
        Feat,
        Fighter,
        Firearm,
        Fleet,
        HouseRules,
        Item,
        Npc,
        Ship,
        Species,
        Spell,
        Tank,
    )

_GUN_ATTACKS, _DAMAGE = "firearms.*.attack", "*.damage_bonus"


def _creature_groups(skills: str) -> dict[str, Group]:
    shared = groups("fortitude reflex will", skills, "melee_attack ranged_attack grapple", _DAMAGE)
    return shared | {"weapon_attacks": Group("Attacks with each weapon", ["*.attack"])}


def _everyday_names() -> Mapping[str, str]:
    """A bonus takes the same names as an effect."""
    return schema_of("feat").children["effects"].item.children["to"].spellings


def character() -> Rules["Character"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.character import combat, format_1, hit_dice, stats
    from sheets.systems.d20.character.building import guides, offers, prices, upkeep
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS

    return Rules(
        stats.derive,
        _creature_groups("skills.* custom_skills.*.check"),
        unit=combat.Unit,
        tactics=tactics.creature,
        odds=CARRIED_WEAPONS,
        everyday_names=_everyday_names(),
        offers=offers.offers,
        guides=guides.GUIDES,
        first_guide=guides.FOR_A_NEW_ONE,
        price_of=prices.price_of,
        after_edit=upkeep.after_edit,
        from_format_1=format_1.upgraded,
        from_format_2=hit_dice.with_total_for_every_level,
    )


def npc() -> Rules["Npc"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.npc import combat, making, odds, stats, words
    from sheets.systems.d20.npc.blocks import reading, writing

    return Rules(
        stats.derive,
        _creature_groups("skills.*"),
        unit=combat.Unit,
        tactics=tactics.creature,
        odds=odds.NPC_WEAPONS,
        everyday_names=_everyday_names(),
        after_edit=words.after_edit,
        read_words=words.read_words,
        makers=making.MAKERS,
        stat_blocks=StatBlocks(reading.read_blocks, writing.block_of),
    )


def firearm() -> Rules["Firearm"]:
    from sheets.systems.d20.firearms import odds, stats
    from sheets.systems.d20.ground.blast_words import read_a_guns_blast

    shared = groups(attack_rolls="attack_bonus", damage_rolls="damage_bonus")
    return Rules(stats.derive, shared, odds=odds.LONE_FIREARM, read_words=read_a_guns_blast)


def attachment() -> Rules["Attachment"]:
    from sheets.systems.d20.firearms.attachment import derive, made_for

    return Rules(derive, groups=groups(attack_rolls="attack_bonus"), made_for=made_for)


def automotive() -> Rules["Automotive"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS
    from sheets.systems.d20.ground import automotive, maneuvers

    shared = groups("reflex", "piloting", _GUN_ATTACKS, _DAMAGE)
    return Rules(automotive.derive, shared, unit=maneuvers.Unit, tactics=tactics.vehicle, odds=CARRIED_WEAPONS)


def tank() -> Rules["Tank"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.ground import blast_words, odds, tank, tank_combat

    shared = groups(attack_rolls=f"turret_attack grapple {_GUN_ATTACKS}", damage_rolls=_DAMAGE)
    return Rules(
        tank.derive,
        shared,
        unit=tank_combat.Unit,
        tactics=tactics.vehicle,
        odds=odds.AGAINST_TANK,
        read_words=blast_words.read_a_shells_blast,
    )


def ship() -> Rules["Ship"]:
    from sheets.systems.d20.naval import combat, odds, stats, tactics

    shared = groups(attack_rolls=f"*.accuracy_bonus {_GUN_ATTACKS}", damage_rolls=_DAMAGE)
    return Rules(stats.derive, shared, unit=combat.Unit, tactics=tactics.ship, odds=odds.NAVAL_GUNS)


def fighter() -> Rules["Fighter"]:
    from sheets.systems.d20.fighter import attacks, odds, stats, tactics

    shared = groups("reflex", attack_rolls="weapons.*.to_hit")
    return Rules(stats.derive, shared, stats.TOOLS, unit=attacks.Unit, tactics=tactics.fighter, odds=odds.FIGHTER)


def capital_ship() -> Rules["CapitalShip"]:
    from sheets.systems.d20.capital import combat, odds, stats, tactics

    return Rules(
        stats.derive, tools=stats.TOOLS, unit=combat.Unit, tactics=tactics.capital_ship, odds=odds.CAPITAL_SHIP
    )


def capital_weapon() -> Rules["CapitalWeapon"]:
    from sheets.systems.d20.capital import odds, weapons

    return Rules(weapons.derive, odds=odds.CAPITAL_WEAPON)


def fleet() -> Rules["Fleet"]:
    from sheets.systems.d20.fleet import stats

    return Rules(stats.derive, members=stats.crewed_units)


def house_rules() -> Rules["HouseRules"]:
    from sheets.systems.d20.house_rules import TOOLS, derive

    return Rules(derive, tools=TOOLS)


def species() -> Rules["Species"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.species)


def character_class() -> Rules["Class"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.character_class)


def feat() -> Rules["Feat"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.feat)


def condition() -> Rules["Condition"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.condition)


def item() -> Rules["Item"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.item)


def spell() -> Rules["Spell"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.spell)
