"""A Neg character."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, cast

from sheets.core.dice import Dice
from sheets.core.value import Number, fact, given, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.neg import rulings
from sheets.systems.neg.armor import derive_protection
from sheets.systems.neg.records import NegCharacter, NegWeapon
from sheets.systems.neg.sheet import lay_out
from sheets.systems.neg.tables import size_adjustment

AGAINST_ALL, AGAINST_A_BLOW, AGAINST_A_FAR_SHOT = "guard", "melee_defense", "distant_defense"
"""What the effects of a maneuver, a stance or a position move."""
BRACED, RANGE_OFFSET, AUTOFIRE_OFFSET = "braced", "range_offset", "autofire_offset"
"""What the effects of a brace move. The offsets are stats only while it lasts."""
AIM = 2
_UNBRACED_MANEUVERS = {"aim": ("Aimed or braced", AIM), "snap_shot": ("Snap shot", -4)}
_HANDS = {
    "primary_hand": ("Primary hand", -2),
    "second_hand": ("Second hand", -12),
    "third_hand": ("Third hand", -17),
    "further_hands": ("Further hands", -20),
}
_DEFENSE_MANEUVERS = {
    "dodge_defense": ("Dodging one melee attack", 6),
    "dodge_others_defense": ("Dodging, against the rest", 2),
    "snap_shot_defense": ("After a snap shot", -2),
    "side_on_defense": ("Side on", 2),
    "waist_cover_defense": ("Waist-high cover", 2),
    "full_cover_defense": ("Over or around cover", 4),
    "prone_defense": ("Prone, beyond 10 ft", 4),
}


def derive(character: NegCharacter, out: Builder) -> None:
    adjustments = {
        key: out.typed(f"adjustments.{key}", key.capitalize(), amount, style="signed").named(key.capitalize())
        for key, amount in cast(Mapping[str, int], character["adjustments"]).items()
    }
    size = size_adjustment(given(character["height_ft"], "ft tall"))
    size = out.number("size_adjustment", "Size", size, style="signed")
    offense = out.typed("base_offense", "Base offense", character["base_offense"], style="signed")
    groups = _groups(character, out)
    _defenses(character, adjustments, size, out)
    psychic_group = character.get("psychic_group", "").casefold()
    if psychic_group and psychic_group not in groups:
        out.warn("psychic_group", f"You have no weapon group {character['psychic_group']}, so it adds nothing.")
    psychic = total([adjustments["cha"], offense, groups.get(psychic_group, given(0, "psychic"))]).per(rulings.PSYCHIC)
    out.number("psychic_attack", "Psychic attack", psychic, style="signed")
    out.number("push", "Str check to push", adjustments["str"], style="signed")
    out.number(
        "shove_attack", "Attack to bull rush", (adjustments["dex"] + offense).per(rulings.PUSHING), style="signed"
    )
    for key, label in ((RANGE_OFFSET, "Range offset"), (AUTOFIRE_OFFSET, "Autofire offset")):
        if out.modifiers(key):
            out.number(key, label, looked_up(0, "unbraced").per(rulings.BRACE), style="signed")
    out.typed("money", "Money", character["money"])
    out.typed("xp", "XP", character["xp"])
    out.optional("health", "Health", character.get("health"))
    out.optional("movement", "Movement", character.get("movement"), "ft")
    out.typed("action_rank", "Action rank", character["action_rank"])
    derive_protection(character, out)
    weapons = [_weapon(index, weapon, groups, psychic_group, out) for index, weapon in enumerate(character["weapons"])]
    for index, skill in enumerate(character["skills"]):
        terms = [given(skill["levels"], "levels"), given(skill["other"], "other")]
        terms += [adjustments[skill["adjustment"]]] if "adjustment" in skill else []
        terms += [size] if skill.get("adds_size") else []
        out.item(f"skills.{index}", skill["name"], skill["bonuses"]).number(
            "total", "Total", total(terms), style="signed"
        )
    senses = [index for index, skill in enumerate(character["skills"]) if skill.get("is_combat_sense")]
    sense = adjustments["dex"]
    if "combat_sense" in character:
        sense = given(character["combat_sense"], "combat sense")
    elif senses:
        sense = out.value(f"skills.{senses[0]}.total").named("combat sense")
    out.number("initiative", "Initiative", sense.per(rulings.INITIATIVE), style="signed")
    usual_defense = out.value("defense")
    _defenses_in_play(usual_defense, out)
    lay_out(character, weapons, usual_defense, out)


def _defenses_in_play(defense: Number, out: Builder) -> None:
    """These stats come last, since the tables of Defense by maneuver start from the usual one."""
    if guard := out.modifiers(AGAINST_ALL):
        defense = out.number("defense", "Defense", defense, instead=guard)
    for key, label in ((AGAINST_A_BLOW, "Against a blow"), (AGAINST_A_FAR_SHOT, "Against shots past 10 ft")):
        if out.modifiers(key):
            out.number(key, label, defense)


def _groups(character: NegCharacter, out: Builder) -> dict[str, Number]:
    groups: dict[str, Number] = {}
    for index, group in enumerate(character["weapon_groups"]):
        if (name := group["name"].casefold()) in groups:
            out.warn(
                f"weapon_groups.{index}.name", f"The group {group['name']} is listed twice. Only the first counts."
            )
        else:
            level = out.number(f"weapon_groups.{name}", "Level", given(group["level"], "level"), of=group["name"])
            groups[name] = level.named(group["name"])
    return groups


def _defenses(character: NegCharacter, adjustments: Mapping[str, Number], size: Number, out: Builder) -> None:
    dexterity = adjustments["dex"]
    levels, armor = given(character["defense_levels"], "levels"), given(character["armor_defense"], "armor")
    defense = out.number("defense", "Defense", total([given(10, "base"), dexterity, levels, armor, size]))
    mental = total([given(10, "base"), adjustments["ego"], given(character["mental_armor"], "mental armor")])
    out.number("psychic_defense", "Psychic defense", mental)
    for key, (label, change) in _DEFENSE_MANEUVERS.items():
        out.number(key, label, defense + change)
    out.number("haymaker_defense", "After a haymaker", defense - dexterity.at_least(0))
    lost = (dexterity.at_least(0) / 2).round_up().named("half of Dex")
    out.number("kneeling_defense", "Kneeling", (defense + 2 - lost).per(rulings.POSITION))


def _attacks(weapon: NegWeapon, attack: Number, stats: Scope, out: Builder) -> None:
    is_psychic = weapon.get("psychic", False)
    own = stats.own_modifiers("attack") if is_psychic else None  # The psychic attack has the other bonuses.
    attack = stats.number("attack", "Attack", attack, style="signed", instead=own)
    for key, (label, change) in _UNBRACED_MANEUVERS.items():
        stats.number(f"{key}_attack", label, attack + change, style="signed")
    if (brace := out.modifiers(BRACED)) and can_be_braced(weapon):
        stats.number("unbraced_attack", "Attack, unbraced", attack, style="signed", instead=())
        attack = stats.number("attack", "Attack", attack, style="signed", instead=brace)
    for key, (label, change) in _HANDS.items():
        stats.number(f"{key}_attack", label, attack + change, style="signed")
    if can_spray(weapon):
        penalty = given(weapon["autofire_penalty"], "autofire")
        if AUTOFIRE_OFFSET in out.sheet.stats:
            penalty = (penalty - out.value(AUTOFIRE_OFFSET)).at_least(0).named("autofire, braced")
        stats.number("spray_attack", "Spray", (attack - penalty).per(rulings.SPRAY), style="signed")


def can_be_braced(weapon: Mapping[str, Any]) -> bool:
    return bool(weapon["ranged"]) and not weapon.get("psychic", False)


def can_spray(weapon: Mapping[str, Any]) -> bool:
    return bool(weapon["ranged"] and weapon["automatic"])


def _weapon(index: int, weapon: NegWeapon, groups: Mapping[str, Number], psychic_group: str, out: Builder) -> Scope:
    stats = out.item(f"weapons.{index}", weapon["name"], weapon["bonuses"])
    group = weapon.get("group", "").casefold()
    if group and group not in groups:
        stats.warn("group", f"{weapon['name']}: you have no weapon group {weapon['group']}, so it adds nothing.")
    skill = [groups.get(group, given(0, "group")), given(weapon["adjustment"], "weapon")]
    if not weapon.get("psychic"):
        attack = total([out.value("adjustments.dex").named("Dex"), out.value("base_offense"), *skill])
    elif group in ("", psychic_group):
        attack = total([out.value("psychic_attack"), skill[1]])
    else:  # Its own group counts in place of the usual one.
        attack = total([out.value("psychic_attack"), *skill]) - groups.get(psychic_group, given(0, "psychic"))
    _attacks(weapon, attack, stats, out)

    dice = Dice.parse(weapon["damage"])
    bonus = stats.number("damage_bonus", "Damage bonus", looked_up(0, "none of its own"), style="signed")
    if weapon["ranged"] or weapon.get("psychic"):
        for key, label in (
            ("parry_defense", "Parry"),
            ("strength_damage", "Str damage"),
            ("haymaker_damage", "Haymaker Str"),
        ):
            stats.stat(key, label, undefined("It is not a melee weapon."))
        stats.stat("damage", "Damage", fact(dice.plus(int(bonus)), weapon["damage"], " + ", bonus))
        return stats
    stats.number("parry_defense", "Parry", total([out.value("defense"), *skill]))
    strength, best = (
        out.value("adjustments.str").named("Str"),
        looked_up(max(dice.maximum, 0), f"of {dice}").named("best roll"),
    )
    usual = (strength * Fraction(3, 2)).round_down() if weapon["two_handed"] and strength > 0 else strength
    usual = stats.number("strength_damage", "Str damage", usual.at_most(best).per(rulings.STRENGTH), style="signed")
    swung = strength * (3 if weapon["two_handed"] else 2) if strength > 0 else strength
    swung = stats.number("haymaker_damage", "Haymaker Str", swung.at_most(best).per(rulings.STRENGTH), style="signed")
    for key, label, added in (("damage", "Damage", usual), ("haymaker", "Haymaker", swung)):
        stats.stat(key, label, fact(dice.plus(int(added + bonus)), weapon["damage"], " + ", total([added, bonus])))
    return stats
