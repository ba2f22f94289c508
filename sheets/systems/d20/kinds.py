"""The d20 kinds. Each imports its rules when it is first used."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from sheets.core.schemas import schema_of
from sheets.engine.effects import StatGroup
from sheets.engine.kinds import Guidance, Rules, StatBlocks, TextLine
from sheets.systems.bonuses import groups
from sheets.systems.d20 import forecasts

if TYPE_CHECKING:
    from sheets.engine.kinds import BadBlock, ReadBlock
    from sheets.engine.notation import Notation
    from sheets.engine.unit import Unit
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
_GUNS = ("firearms",)


def _creature_groups(skills: str) -> dict[str, StatGroup]:
    shared = groups("fortitude reflex will", skills, "melee_attack ranged_attack grapple", _DAMAGE)
    return shared | {"weapon_attacks": StatGroup("Attacks with each weapon", ["*.attack"])}


def _everyday_names() -> Mapping[str, str]:
    """A bonus takes the same names as an effect."""
    return schema_of("feat").children["effects"].item.children["to"].spellings


def character() -> Rules["Character"]:
    from sheets.systems.d20.character import format_1, hit_dice, stats, switched_figures
    from sheets.systems.d20.character.building import upkeep

    return Rules(
        stats.derive,
        _creature_groups("skills.* custom_skills.*.check")
        | {"caster_levels": StatGroup("Caster level in every class", ["caster_level.*"])},
        unit=_character_unit,
        forecasts=forecasts.character,
        guidance=_character_guidance,
        loaded_fields=_GUNS,
        everyday_names=_everyday_names(),
        after_edit=upkeep.after_edit,
        for_paper=switched_figures.with_switched_figures,
        from_format_1=format_1.upgraded,
        from_format_2=hit_dice.with_total_for_every_level,
    )


def _character_unit() -> type["Unit"]:
    from sheets.systems.d20.character import combat

    return combat.CharacterUnit


def _character_guidance() -> Guidance:
    from sheets.systems.d20.character.building import guides, offers, prices

    return Guidance(offers.offers, guides.GUIDES, guides.FOR_A_NEW_ONE, prices.price_of)


def npc() -> Rules["Npc"]:
    from sheets.systems.d20.npc import format_2, makers, stats, words
    from sheets.systems.d20.npc.blocks import writer

    return Rules(
        stats.derive,
        _creature_groups("skills.*"),
        unit=_npc_unit,
        forecasts=forecasts.npc,
        loaded_fields=_GUNS,
        everyday_names=_everyday_names(),
        after_edit=words.after_edit,
        read_words=words.read_words,
        from_format_2=format_2.with_thrown_weapons,
        state_from_format_2=words.destroyed_if_fallen,
        makers=makers.MAKERS,
        stat_blocks=StatBlocks(_read_blocks, writer.block_of),
    )


def _read_blocks(lines: Sequence[TextLine]) -> list["ReadBlock | BadBlock"]:
    from sheets.systems.d20.npc.blocks.reader import read_blocks  # Its patterns are slow to compile.

    return read_blocks(lines)


def _npc_unit() -> type["Unit"]:
    from sheets.systems.d20.npc import combat

    return combat.NpcUnit


def firearm() -> Rules["Firearm"]:
    from sheets.systems.d20.firearms import stats
    from sheets.systems.d20.ground.blast_words import read_a_guns_blast

    shared = groups(attack_rolls="attack_bonus", damage_rolls="damage_bonus")
    return Rules(stats.derive, shared, forecasts=forecasts.firearm, read_words=read_a_guns_blast, notation=_gun_tables)


def _gun_tables() -> "Notation":
    from sheets.systems.d20.notation import guns

    return guns.NOTATION


def attachment() -> Rules["Attachment"]:
    from sheets.systems.d20.firearms.attachment import derive, made_for

    return Rules(derive, groups=groups(attack_rolls="attack_bonus"), made_for=made_for)


def automotive() -> Rules["Automotive"]:
    from sheets.systems.d20.ground import automotive

    shared = groups("reflex", "piloting", _GUN_ATTACKS, _DAMAGE)
    return Rules(
        automotive.derive, shared, unit=_automotive_unit, forecasts=forecasts.ground_vehicle, loaded_fields=_GUNS
    )


def _automotive_unit() -> type["Unit"]:
    from sheets.systems.d20.ground import maneuvers

    return maneuvers.AutomotiveUnit


def tank() -> Rules["Tank"]:
    from sheets.systems.d20.ground import blast_words, tank

    shared = groups(attack_rolls=f"turret_attack grapple {_GUN_ATTACKS}", damage_rolls=_DAMAGE)
    return Rules(
        tank.derive,
        shared,
        unit=_tank_unit,
        forecasts=forecasts.tank,
        loaded_fields=(*_GUNS, "shells"),
        read_words=blast_words.read_a_shells_blast,
    )


def _tank_unit() -> type["Unit"]:
    from sheets.systems.d20.ground import tank_combat

    return tank_combat.TankUnit


def ship() -> Rules["Ship"]:
    from sheets.systems.d20.naval import stats

    shared = groups(attack_rolls=f"*.accuracy_bonus {_GUN_ATTACKS}", damage_rolls=_DAMAGE)
    return Rules(stats.derive, shared, unit=_ship_unit, forecasts=forecasts.ship, loaded_fields=_GUNS)


def _ship_unit() -> type["Unit"]:
    from sheets.systems.d20.naval import combat

    return combat.NavalUnit


def fighter() -> Rules["Fighter"]:
    from sheets.systems.d20.fighter import stats

    shared, loaded = groups("reflex", attack_rolls="weapons.*.to_hit"), ("weapons", "missiles", "torpedoes")
    return Rules(
        stats.derive, shared, stats.TOOLS, unit=_fighter_unit, forecasts=forecasts.fighter, loaded_fields=loaded
    )


def _fighter_unit() -> type["Unit"]:
    from sheets.systems.d20.fighter import attacks

    return attacks.FighterUnit


def capital_ship() -> Rules["CapitalShip"]:
    from sheets.systems.d20.capital import stats

    return Rules(stats.derive, tools=stats.TOOLS, unit=_capital_ship_unit, forecasts=forecasts.capital_ship)


def _capital_ship_unit() -> type["Unit"]:
    from sheets.systems.d20.capital import attacks

    return attacks.CapitalShipUnit


def capital_weapon() -> Rules["CapitalWeapon"]:
    from sheets.systems.d20.capital import weapons

    return Rules(weapons.derive, forecasts=forecasts.capital_weapon)


def fleet() -> Rules["Fleet"]:
    from sheets.systems.d20.fleet import lines, stats, write_offs

    return Rules(
        stats.derive,
        unit=_fleet_unit,
        members=lines.crewed_units,
        craft=lines.every_craft,
        within_reach=lambda fleet, campaign: {key: each.name for key, each in campaign.craft_of(fleet["id"]).items()},
        after_edit=write_offs.with_losses_written_off,
        after_merge=write_offs.with_losses_written_off,
    )


def _fleet_unit() -> type["Unit"]:
    from sheets.systems.d20.fleet.unit import FleetUnit

    return FleetUnit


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

    return Rules(cards.item, notation=_item_tables)


def _item_tables() -> "Notation":
    from sheets.systems.d20.notation import items

    return items.NOTATION


def spell() -> Rules["Spell"]:
    from sheets.systems.d20.compendium import cards

    return Rules(cards.spell)
