"""The d20 kinds. Each imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.effects import Group
from sheets.engine.kinds import Combat, Guidance, Rules, StatBlocks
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
    from sheets.systems.d20.character import format_1, stats

    shared = groups(
        "fortitude reflex will", "skills.* custom_skills.*.check", "melee_attack ranged_attack grapple", _DAMAGE
    )
    shared["weapon_attacks"] = Group("Attacks with each weapon", ["*.attack"])
    return Rules(stats.derive, _character_combat, shared, guidance=_building, from_format_1=format_1.upgraded)


def _character_combat() -> Combat:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.character.combat import Unit
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS

    return Combat(Unit, tactics.creature, CARRIED_WEAPONS)


def _building() -> Guidance:
    from sheets.systems.d20.character.building.guides import GUIDES, for_a_new_one
    from sheets.systems.d20.character.building.offers import offers

    return Guidance(offers, GUIDES, for_a_new_one)


def npc() -> Rules["Npc"]:
    from sheets.systems.d20.npc import making, stats

    shared = groups("fortitude reflex will", "skills.*", "melee_attack ranged_attack grapple", _DAMAGE)
    shared["weapon_attacks"] = Group("Attacks with each weapon", ["*.attack"])
    return Rules(stats.derive, _npc_combat, shared, makers=making.MAKERS, stat_blocks=_stat_blocks)


def _npc_combat() -> Combat:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.npc import combat, odds

    return Combat(combat.Unit, tactics.creature, odds.NPC_WEAPONS)


def _stat_blocks() -> StatBlocks:
    from sheets.systems.d20.npc.blocks import reading, writing

    return StatBlocks(reading.read_blocks, writing.block_of)


def firearm() -> Rules["Firearm"]:
    from sheets.systems.d20.firearms.stats import derive

    return Rules(derive, _firearm_combat, groups(attack_rolls="attack_bonus", damage_rolls="damage_bonus"))


def _firearm_combat() -> Combat:
    from sheets.systems.d20.firearms.odds import LONE_FIREARM

    return Combat(odds=LONE_FIREARM)


def attachment() -> Rules["Attachment"]:
    from sheets.systems.d20.firearms.attachment import derive

    return Rules(derive, groups=groups(attack_rolls="attack_bonus"))


def automotive() -> Rules["Automotive"]:
    from sheets.systems.d20.ground.automotive import derive

    return Rules(derive, _automotive_combat, groups("reflex", "piloting", _GUN_ATTACKS, _DAMAGE))


def _automotive_combat() -> Combat:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS
    from sheets.systems.d20.ground.maneuvers import Unit

    return Combat(Unit, tactics.vehicle, CARRIED_WEAPONS)


def tank() -> Rules["Tank"]:
    from sheets.systems.d20.ground.tank import derive

    shared = groups(attack_rolls=f"turret_attack grapple {_GUN_ATTACKS}", damage_rolls=_DAMAGE)
    return Rules(derive, _tank_combat, shared)


def _tank_combat() -> Combat:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.ground import odds, tank_combat

    return Combat(tank_combat.Unit, tactics.vehicle, odds.AGAINST_TANK)


def ship() -> Rules["Ship"]:
    from sheets.systems.d20.naval.stats import derive

    return Rules(derive, _ship_combat, groups(attack_rolls=f"*.accuracy_bonus {_GUN_ATTACKS}", damage_rolls=_DAMAGE))


def _ship_combat() -> Combat:
    from sheets.systems.d20.naval import combat, odds, tactics

    return Combat(combat.Unit, tactics.ship, odds.NAVAL_GUNS)


def fighter() -> Rules["Fighter"]:
    from sheets.systems.d20.fighter import stats

    return Rules(stats.derive, _fighter_combat, groups("reflex", attack_rolls="weapons.*.to_hit"), stats.TOOLS)


def _fighter_combat() -> Combat:
    from sheets.systems.d20.fighter import attacks, odds, tactics

    return Combat(attacks.Unit, tactics.fighter, odds.FIGHTER)


def capital_ship() -> Rules["CapitalShip"]:
    from sheets.systems.d20.capital import stats

    return Rules(stats.derive, _capital_ship_combat, tools=stats.TOOLS)


def _capital_ship_combat() -> Combat:
    from sheets.systems.d20.capital import combat, odds, tactics

    return Combat(combat.Unit, tactics.capital_ship, odds.CAPITAL_SHIP)


def capital_weapon() -> Rules["CapitalWeapon"]:
    from sheets.systems.d20.capital.weapons import derive

    return Rules(derive, _capital_weapon_combat)


def _capital_weapon_combat() -> Combat:
    from sheets.systems.d20.capital.odds import CAPITAL_WEAPON

    return Combat(odds=CAPITAL_WEAPON)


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
