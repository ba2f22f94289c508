"""The d20 kinds. Each imports its rules when it is first used."""

from typing import TYPE_CHECKING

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
        Tank,
    )

_GUN_ATTACKS, _DAMAGE = "firearms.*.attack", "*.damage_bonus"


def character() -> Rules["Character"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.character import combat, format_1, stats
    from sheets.systems.d20.character.building.guides import GUIDES, for_a_new_one
    from sheets.systems.d20.character.building.offers import offers
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS

    shared = groups(
        "fortitude reflex will", "skills.* custom_skills.*.check", "melee_attack ranged_attack grapple", _DAMAGE
    )
    return Rules(
        stats.derive,
        combat.Unit,
        shared | {"weapon_attacks": Group("Attacks with each weapon", ["*.attack"])},
        odds=CARRIED_WEAPONS,
        offers=offers,
        tactics=tactics.creature,
        guides=GUIDES,
        first_guide=for_a_new_one,
        from_format_1=format_1.upgraded,
    )


def npc() -> Rules["Npc"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.npc import combat, making, stats
    from sheets.systems.d20.npc.odds import NPC_WEAPONS

    shared = groups("fortitude reflex will", "skills.*", "melee_attack ranged_attack grapple", _DAMAGE)
    shared["weapon_attacks"] = Group("Attacks with each weapon", ["*.attack"])
    return Rules(
        stats.derive,
        combat.Unit,
        shared,
        odds=NPC_WEAPONS,
        tactics=tactics.creature,
        makers=making.MAKERS,
        stat_blocks=_stat_blocks,
    )


def _stat_blocks() -> StatBlocks:
    from sheets.systems.d20.npc.blocks import reading, writing

    return StatBlocks(reading.read_blocks, writing.block_of)


def firearm() -> Rules["Firearm"]:
    from sheets.systems.d20.firearms import odds, stats

    return Rules(
        stats.derive, groups=groups(attack_rolls="attack_bonus", damage_rolls="damage_bonus"), odds=odds.LONE_FIREARM
    )


def attachment() -> Rules["Attachment"]:
    from sheets.systems.d20.firearms.attachment import derive

    return Rules(derive, groups=groups(attack_rolls="attack_bonus"))


def automotive() -> Rules["Automotive"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS
    from sheets.systems.d20.ground.automotive import derive
    from sheets.systems.d20.ground.maneuvers import Unit

    return Rules(
        derive, Unit, groups("reflex", "piloting", _GUN_ATTACKS, _DAMAGE), odds=CARRIED_WEAPONS, tactics=tactics.vehicle
    )


def tank() -> Rules["Tank"]:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.ground.odds import AGAINST_TANK
    from sheets.systems.d20.ground.tank import derive
    from sheets.systems.d20.ground.tank_combat import Unit

    return Rules(
        derive,
        Unit,
        groups(attack_rolls=f"turret_attack grapple {_GUN_ATTACKS}", damage_rolls=_DAMAGE),
        odds=AGAINST_TANK,
        tactics=tactics.vehicle,
    )


def ship() -> Rules["Ship"]:
    from sheets.systems.d20.naval import combat, odds, stats, tactics

    return Rules(
        stats.derive,
        combat.Unit,
        groups(attack_rolls=f"*.accuracy_bonus {_GUN_ATTACKS}", damage_rolls=_DAMAGE),
        odds=odds.NAVAL_GUNS,
        tactics=tactics.ship,
    )


def fighter() -> Rules["Fighter"]:
    from sheets.systems.d20.fighter import attacks, odds, stats, tactics

    shared = groups("reflex", attack_rolls="weapons.*.to_hit")
    return Rules(stats.derive, attacks.Unit, shared, stats.TOOLS, odds.FIGHTER, tactics=tactics.fighter)


def capital_ship() -> Rules["CapitalShip"]:
    from sheets.systems.d20.capital import combat, odds, stats, tactics

    return Rules(stats.derive, combat.Unit, tools=stats.TOOLS, odds=odds.CAPITAL_SHIP, tactics=tactics.capital_ship)


def capital_weapon() -> Rules["CapitalWeapon"]:
    from sheets.systems.d20.capital import odds, weapons

    return Rules(weapons.derive, odds=odds.CAPITAL_WEAPON)


def fleet() -> Rules["Fleet"]:
    from sheets.systems.d20.fleet import stats

    return Rules(stats.derive, members=stats.crewed_units)


def house_rules() -> Rules["HouseRules"]:
    from sheets.systems.d20.house_rules import derive

    return Rules(derive)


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
