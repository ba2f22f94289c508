"""A d20 character."""

from collections.abc import Mapping
from fractions import Fraction
from typing import cast

from sheets.core.dice import Dice
from sheets.core.schemas import schema_of
from sheets.core.value import Number, fact, given, total, undefined
from sheets.core.words import counted, squash
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.systems.d20 import environment, sizes
from sheets.systems.d20.abilities import ability_modifier
from sheets.systems.d20.character import healing, rulings
from sheets.systems.d20.character.armor_class import derive_armor_class
from sheets.systems.d20.character.load import derive_load
from sheets.systems.d20.character.sheet import lay_out
from sheets.systems.d20.character.skills import derive_skills
from sheets.systems.d20.fighter.flight import flight_level
from sheets.systems.d20.firearms import shooting
from sheets.systems.d20.firearms.wielding import Shooter, wield
from sheets.systems.d20.records import Character, ClassLevels, MeleeWeapon

_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def derive(character: Character, out: Builder) -> None:
    out.affect(environment.gravity_effects(character["home_gravity"], out.campaign))
    modifiers = _abilities(character, out)
    levels = [given(each["level"], each["name"]) for each in character["classes"]]
    out.number("level", "Level", total(levels, "no classes"), least=0)
    _hit_points(character, modifiers["con"], out)
    _saves(character, modifiers, out)
    out.number("initiative", "Initiative", modifiers["wis"].per(rulings.INITIATIVE), style="signed")
    out.typed("speed", "Speed", character["speed"], "ft")
    _attacks(character, modifiers, out)
    for index, weapon in enumerate(character["melee_weapons"]):
        _melee_weapon(index, weapon, modifiers, out)
    shooter = Shooter(out.value("ranged_attack"), out.value("base_attack"), character["improved_critical"])
    guns = list(filter(None, (wield(index, held, shooter, out) for index, held in enumerate(character["firearms"]))))
    derive_load(character, [each.sheet.number("weight").named(each.gun["name"]) for each in guns], out)
    derive_armor_class(character, out)
    skills = derive_skills(character, modifiers, out)
    _piloting(character, out)
    _healing(character, modifiers["con"], out)
    out.typed("money", "Money", character["money"], character["currency"].replace("|", "/"))

    if not character["classes"]:
        out.warn("classes", "There is no class yet. Add one.")
    if not character["improved_critical"] and any(
        squash(each["name"]) == "improvedcritical" for each in character["feats"]
    ):
        out.warn("improved_critical", "If Improved Critical is for firearms, tick it under Combat.")
    lay_out(character, skills, guns, out)


def _abilities(character: Character, out: Builder) -> dict[str, Number]:
    scores, modifiers = cast(Mapping[str, int], character["abilities"]), {}
    for key, field in schema_of("character").children["abilities"].children.items():
        score = out.typed(f"abilities.{key}", field.title, scores[key])
        modifier = out.number(f"modifiers.{key}", f"{field.title} modifier", ability_modifier(score), style="signed")
        modifiers[key] = modifier.named(key.capitalize())
    return modifiers


def _hit_points(character: Character, constitution: Number, out: Builder) -> None:
    classes, level = character["classes"], sum(each["level"] for each in character["classes"])
    if "rolled_hit_points" in character:
        rolled, most = character["rolled_hit_points"], sum(each["level"] * each["hit_die"] for each in classes)
        hit_points = (given(rolled, "rolled") + given(level, "levels") * constitution).at_least(level)
        if not level <= rolled <= most:
            out.warn("rolled_hit_points", f"These Hit Dice roll from {level} to {most}, not {rolled}.")
    else:
        parts = []
        for index, each in enumerate(classes):
            later_levels = each["level"] - (index == 0)
            if index == 0:
                parts.append(
                    (given(each["hit_die"], f"full d{each['hit_die']}") + constitution).at_least(1).named("first level")
                )
            average = given(Fraction(each["hit_die"] + 1, 2), f"average d{each['hit_die']}")
            parts.append((given(later_levels, "levels") * (average + constitution).at_least(1)).named(each["name"]))
        hit_points = total(parts, "no classes").round_down()
    out.number("hit_points", "Hit points", hit_points.per(rulings.HIT_POINTS), least=min(level, 1))
    out.number("damage_threshold", "Threshold", (10 + constitution).per(rulings.THRESHOLD))


def _saves(character: Character, modifiers: Mapping[str, Number], out: Builder) -> None:
    def base_save(each: ClassLevels, save: str) -> Number:
        level = given(each["level"], "levels")
        return (2 + level / 2 if save in each["good_saves"] else level / 3).round_down().named(each["name"])

    for save, ability in _SAVES.items():
        base = total((base_save(each, save) for each in character["classes"]), "no classes").per(rulings.CLASSES)
        out.number(save, save.capitalize(), base.named("base save") + modifiers[ability], style="signed")


def _attacks(character: Character, modifiers: Mapping[str, Number], out: Builder) -> None:
    def from_class(each: ClassLevels) -> Number:
        level = given(each["level"], "levels")
        gained = {"full": level, "three_quarters": (level * 3 / 4).round_down(), "half": (level / 2).round_down()}
        return gained[each["attack"]].named(each["name"])

    base = total(map(from_class, character["classes"]), "no classes").per(rulings.CLASSES)
    base = out.number("base_attack", "Base attack", base, style="signed")
    size = sizes.ac_modifier(character["size"])
    out.stat("attacks", "Base attacks", shooting.further_attacks(base, base), style="signed")
    out.number("melee_attack", "Melee", total([base, modifiers["str"], size]), style="signed")
    out.number("ranged_attack", "Ranged", total([base, modifiers["dex"], size]), style="signed")
    grapple = total([base, modifiers["str"], sizes.grapple_modifier(character["size"])])
    out.number("grapple", "Grapple", grapple, style="signed")
    dice = character.get("sneak_attack")
    out.stat("sneak_attack", "Sneak attack", fact(Dice.parse(dice)) if dice else undefined("None is typed in."))


def _melee_weapon(index: int, weapon: MeleeWeapon, modifiers: Mapping[str, Number], out: Builder) -> None:
    stats = out.item(f"melee_weapons.{index}", weapon["name"], weapon["bonuses"])
    strength, attack = modifiers["str"], out.value("melee_attack")
    attack = attack - strength + modifiers["dex"] if weapon["finesse"] else attack
    attack = stats.number("attack", "Attack", attack, style="signed")
    stats.stat("attacks", "Attacks", shooting.further_attacks(attack, out.value("base_attack")), style="signed")
    if strength > 0 and weapon["grip"] != "one_handed":
        strength = (strength * (Fraction(3, 2) if weapon["grip"] == "two_handed" else Fraction(1, 2))).round_down()
    bonus = stats.number("damage_bonus", "Damage bonus", strength.per(rulings.STRENGTH_DAMAGE), style="signed")
    stats.stat("damage", "Damage", fact(Dice.parse(weapon["damage"]).plus(int(bonus)), weapon["damage"], " + ", bonus))
    threat = stats.number("threat", "Threatens on", given(weapon["threat"], "threatens on"), least=2, most=20)
    multiplier = stats.number("multiplier", "Multiplier", given(weapon["multiplier"], "multiplier"), least=1)
    stats.stat("critical", "Critical", shooting.critical(threat, multiplier))


def _piloting(character: Character, out: Builder) -> None:
    ranks = given(character["skills"]["piloting"], "Piloting ranks")
    types = out.number("vehicle_types", "Vehicle types", ranks.round_down().per(rulings.SKILLS), least=0)
    if len(character["vehicles"]) > int(types):
        listed = counted(len(character["vehicles"]), "vehicle type")
        out.error("vehicles", f"Piloting ranks allow {int(types)}, and the list has {listed}.")
    level = flight_level(10 + out.value("skills.piloting")).per(rulings.TAKE_10)
    out.number("flight_skill", "Flight level, taking 10", level, least=1, most=10)


def _healing(character: Character, constitution: Number, out: Builder) -> None:
    heal, level = out.value("skills.heal"), out.value("level")
    first_aid = out.number("first_aid", "First aid", heal, style="signed")
    out.number(
        "first_aid_with_kit",
        "With a medical kit",
        first_aid,
        style="signed",
        modifiers=[Modifier("equipment", healing.KIT)],
    )
    out.number("first_aid_on_self", "On yourself", first_aid + healing.ON_SELF, style="signed")
    trained = character["skills"]["heal"] >= 1
    out.stat("surgery", "Surgery", heal if trained else undefined("It needs a rank in Heal."), style="signed")
    out.number("first_aid_heals", "First aid restores", level, "HP")
    out.number("surgery_heals", "Surgery restores", healing.surgery_rate(level, constitution), "a point over 20")
    out.number("night_of_care", "A night's care restores", 2 * level, "HP")
    out.number("day_of_care", "A day's care restores", 4 * level, "HP")
