"""The d20 kinds. Each imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.systems.d20.records import (
        Attachment,
        Automotive,
        CapitalShip,
        CapitalWeapon,
        Character,
        Fighter,
        Firearm,
        Fleet,
        HouseRules,
        Ship,
        Tank,
    )

_GUN_ATTACKS, _DAMAGE = "firearms.*.attack", "*.damage_bonus"


def character() -> Rules["Character"]:
    from sheets.systems.d20.character import combat, stats
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS

    return Rules(
        stats.derive,
        combat.Unit,
        groups(
            "fortitude reflex will", "skills.* custom_skills.*.check", "melee_attack ranged_attack grapple", _DAMAGE
        ),
        odds=CARRIED_WEAPONS,
    )


def firearm() -> Rules["Firearm"]:
    from sheets.systems.d20.firearms import odds, stats

    return Rules(
        stats.derive, groups=groups(attack_rolls="attack_bonus", damage_rolls="damage_bonus"), odds=odds.LONE_FIREARM
    )


def attachment() -> Rules["Attachment"]:
    from sheets.systems.d20.firearms.attachment import derive

    return Rules(derive, groups=groups(attack_rolls="attack_bonus"))


def automotive() -> Rules["Automotive"]:
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS
    from sheets.systems.d20.ground.automotive import derive
    from sheets.systems.d20.ground.automotive_combat import Unit

    return Rules(derive, Unit, groups("reflex", "piloting", _GUN_ATTACKS, _DAMAGE), odds=CARRIED_WEAPONS)


def tank() -> Rules["Tank"]:
    from sheets.systems.d20.ground.odds import AGAINST_TANK
    from sheets.systems.d20.ground.tank import derive
    from sheets.systems.d20.ground.tank_combat import Unit

    return Rules(
        derive,
        Unit,
        groups(attack_rolls=f"turret_attack grapple {_GUN_ATTACKS}", damage_rolls=_DAMAGE),
        odds=AGAINST_TANK,
    )


def ship() -> Rules["Ship"]:
    from sheets.systems.d20.naval import combat, odds, stats

    return Rules(
        stats.derive,
        combat.Unit,
        groups(attack_rolls=f"*.accuracy_bonus {_GUN_ATTACKS}", damage_rolls=_DAMAGE),
        odds=odds.NAVAL_GUNS,
    )


def fighter() -> Rules["Fighter"]:
    from sheets.systems.d20.fighter import combat, stats

    return Rules(stats.derive, combat.Unit, groups("reflex", attack_rolls="weapons.*.to_hit"), stats.TOOLS)


def capital_ship() -> Rules["CapitalShip"]:
    from sheets.systems.d20.capital import combat, odds, stats

    return Rules(stats.derive, combat.Unit, tools=stats.TOOLS, odds=odds.CAPITAL_SHIP)


def capital_weapon() -> Rules["CapitalWeapon"]:
    from sheets.systems.d20.capital import odds, weapons

    return Rules(weapons.derive, odds=odds.CAPITAL_WEAPON)


def fleet() -> Rules["Fleet"]:
    from sheets.systems.d20.fleet import stats

    return Rules(stats.derive, members=stats.crewed_units)


def house_rules() -> Rules["HouseRules"]:
    from sheets.systems.d20.house_rules import derive

    return Rules(derive)
