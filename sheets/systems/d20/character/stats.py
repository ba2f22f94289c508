"""A d20 character's numbers, in the order in which they depend on each other."""

from collections.abc import Mapping
from typing import cast

from sheets.core.dice import Dice
from sheets.core.schemas import schema_of
from sheets.core.value import Number, dice, fact, given, looked_up, total, undefined
from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.systems.d20 import environment, sizes
from sheets.systems.d20.character import armor, classes, medicine, rulings
from sheets.systems.d20.character.advice import advise
from sheets.systems.d20.character.armor_class import derive_armor_class
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.companions import gifts_of_a_familiar
from sheets.systems.d20.character.favored_enemies import derive_favored_enemies
from sheets.systems.d20.character.feats import derive_feats
from sheets.systems.d20.character.features import derive_features
from sheets.systems.d20.character.load import derive_load
from sheets.systems.d20.character.sheet import lay_out
from sheets.systems.d20.character.skill_points import derive_skill_points
from sheets.systems.d20.character.skills import SYNERGY_RANKS, derive_skills
from sheets.systems.d20.character.speed import derive_speed
from sheets.systems.d20.character.spell_problems import check_spells
from sheets.systems.d20.character.spells import derive_spells
from sheets.systems.d20.character.usable_gear import usable_gear
from sheets.systems.d20.character.weapons import Arms, fights_with_two_weapons
from sheets.systems.d20.conditions import take_conditions
from sheets.systems.d20.defenses.stats import derive_defenses
from sheets.systems.d20.fighter.flight import flight_level
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.wielded_gun import Shooter, wield_carried
from sheets.systems.d20.records import Character
from sheets.systems.d20.scores import ability_modifier
from sheets.systems.d20.talents import Talents, talents_of

_MINOR = {
    *("ac_against_melee", "ac_against_ranged", "strafe_defense", "strafe_dr", "max_dex", "spell_failure"),
    *("base_speed", "run_multiplier", "run_speed", "light_load", "medium_load", "heavy_load"),
    *("unarmed_level", "unarmed_steps", "unarmed_damage", "unarmed_strike", "flurry_attacks", "flurry_penalty"),
    *("sneak_attack_dice", "unarmed.attack", "unarmed.attacks", "unarmed.damage_bonus", "unarmed.damage", "attacks"),
    *("ranks_spent", "max_ranks", "next_level_xp", "skill_points_a_level", "skill_points_left", "feats_left"),
    *("first_aid", "first_aid_with_kit", "first_aid_on_self", "first_aid_heals", "surgery_heals", "night_of_care"),
    *("day_of_care", "damage_threshold", "languages", "against_gravity", "against_thin_air"),
}


def derive(typed: Character, out: Builder) -> None:
    build = Build(typed, out)
    character = build.character
    out.sheet.filled, out.sheet.traits = character, out.circumstances
    out.sheet.leading_stats, out.sheet.minor_stats = ("abilities.",), _MINOR
    out.circumstances |= build.benefits.traits | _circumstances(build, out)
    out.sheet.for_play = Talents(switches=sorted(set(build.benefits.switches)))
    gravity = environment.gravity_effects(character["home_gravity"], out.campaign)
    out.affect([*build.benefits.effects, *gifts_of_a_familiar(build, out), *gravity])
    size_now = take_conditions(build.level, build.size, out)
    if out.circumstances.isdisjoint({"helpless", "pinned"}):
        out.circumstances.add("mobile")

    levels = [given(each["level"], each["name"]) for each in character["classes"]]
    out.number("level", "Level", total(levels, "no classes"), least=0)
    modifiers = _abilities(character, out)
    derive_load(character, size_now, out)
    worn = armor.derive_armor(build, out)
    checks = out.number("ability_checks", "Ability checks", looked_up(0, "none"), style="signed")
    derive_features(build, modifiers, out)
    classes.derive_hit_points(character, modifiers["con"], out)
    classes.derive_saves(build, modifiers, out)
    for key, label in (("against_gravity", "Bonus against gravity"), ("against_thin_air", "Bonus against thin air")):
        out.number(key, label, looked_up(0, "none"), style="signed")
    out.table_cell("untrained_armor", "Armor, not proficient", armor.untrained_penalty(worn))
    out.number("initiative", "Initiative", modifiers["wis"].per(rulings.INITIATIVE).plus_any(checks), style="signed")
    derive_speed(build, out)
    earning = _attacks(build, modifiers, out)
    arms = Arms(build, size_now, modifiers, worn, earning, out)
    arms.derive()
    off_hand = arms.two_weapons.with_a_pistol
    shooter = Shooter(out.value("ranged_attack"), earning, character["improved_critical"], out.circumstances, off_hand)
    guns = wield_carried(character["firearms"], shooter, out)
    paired = arms.pair_with(guns)
    derive_armor_class(build.size, worn, out)
    derive_defenses(dict(build.species or {}, alignment=character.get("alignment", "")), size_now, out)
    derive_favored_enemies(build, out)
    skills = derive_skills(character, modifiers, armor.untrained_penalty(worn), out)
    derive_skill_points(build, out)
    derive_spells(build, modifiers, out)
    talents_of(out.sheet).items += usable_gear(build, out)
    _piloting(character, out)
    medicine.derive_healing(character["skills"]["heal"] >= 1, modifiers["con"], out)
    out.typed("money", "Money", character["money"], character["currency"].replace("|", "/"))
    is_as_usual = not (out.conditions or gravity) or not (any(build.feats) or build.casters)
    normal = out.sheet if is_as_usual else out.campaign.at_rest().recalled(typed)
    derive_feats(build, normal, out)
    check_spells(build, talents_of(normal), out)
    advise(build, out)
    talents_of(out.sheet).trained_skills = {each.check.key for each in skills if each.ranks.amount}
    lay_out(build, skills, guns, paired, out)


def _circumstances(build: Build, out: Builder) -> set[str]:
    """Gives the circumstances that follow from the record alone. An effect's `when` may name them."""
    character = build.character
    kits = (each for each in character["gear"] if each.get("ref") == "medical_kit")
    holds = {
        "two_weapons": fights_with_two_weapons(build, out.campaign),
        "not_a_dwarf": not (build.species and "dwarf" in build.species["subtypes"]),
        "tumbler": character["skills"]["tumble"] >= SYNERGY_RANKS,
        "medical_kit": any(each["carried"] and each["quantity"] for each in kits),
    }
    return armor.armor_circumstances(build) | {name for name in holds if holds[name]}


def _abilities(character: Character, out: Builder) -> dict[str, Number]:
    scores, modifiers = cast(Mapping[str, int], character["abilities"]), {}
    for key, field in schema_of("character").children["abilities"].children.items():
        score = out.typed(f"abilities.{key}", field.title, scores[key])
        modifier = out.number(f"modifiers.{key}", f"{field.title} modifier", ability_modifier(score), style="signed")
        modifiers[key] = modifier.named(key.capitalize())
    return modifiers


def _attacks(build: Build, modifiers: Mapping[str, Number], out: Builder) -> Number:
    """Gives the base attack that earns further attacks."""
    earning = classes.derive_base_attack(build, out)
    base, size = out.value("base_attack"), sizes.ac_modifier(build.size)
    out.stat("attacks", "Base attacks", range_and_modes.further_attacks(base, earning), style="signed")
    out.number("melee_attack", "Melee", total([base, modifiers["str"], size]), style="signed")
    out.number("ranged_attack", "Ranged", total([base, modifiers["dex"], size]), style="signed")
    out.number(
        "grapple", "Grapple", total([base, modifiers["str"], sizes.grapple_modifier(build.size)]), style="signed"
    )
    count = out.number("sneak_attack_dice", "Sneak attack dice", looked_up(0, "untrained"), least=0, most=100)
    if typed := build.character.get("sneak_attack"):
        out.stat("sneak_attack", "Sneak attack", fact(Dice.parse(typed)))
    else:
        out.stat(
            "sneak_attack",
            "Sneak attack",
            dice(count, 6) if count else undefined("No class gives it, and none is typed in."),
        )
    return earning


def _piloting(character: Character, out: Builder) -> None:
    ranks = given(character["skills"]["piloting"], "Piloting ranks")
    types = out.number("vehicle_types", "Vehicle types", ranks.round_down().per(rulings.SKILLS), least=0)
    if len(character["vehicles"]) > int(types):
        listed = counted(len(character["vehicles"]), "vehicle type")
        out.error("vehicles", f"Piloting ranks allow {int(types)}, and the list has {listed}.")
    level = flight_level(10 + out.value("skills.piloting")).per(rulings.TAKE_10)
    out.number("flight_skill", "Flight level, taking 10", level, least=1, most=10)
