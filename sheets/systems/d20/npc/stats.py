"""An NPC's figures stand as they are typed. Conditions and bonuses work on from there."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from sheets.core.dice import Dice
from sheets.core.schemas import schema_of
from sheets.core.value import Number, fact, given, looked_up, total, undefined
from sheets.core.words import slug, squash
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.engine.scope import Scope
from sheets.systems.d20 import environment, sizes
from sheets.systems.d20.attacks.weapon_qualities import derive_extra_damage, hint_at_extra_dice
from sheets.systems.d20.character import medicine
from sheets.systems.d20.character.armor_class import (
    GASEOUS,
    IGNORED_BY_TOUCH,
    derive_other_defenses,
    is_dodge,
    loses_dexterity,
    modifiers_to_ac,
)
from sheets.systems.d20.character.item_sizes import damage_for
from sheets.systems.d20.character.skills import ABILITY_OF, TRAINED_ONLY
from sheets.systems.d20.character.two_weapons import Hand, TwoWeapons
from sheets.systems.d20.compendium.effects import entry_tag
from sheets.systems.d20.conditions import take_conditions
from sheets.systems.d20.defenses.stats import derive_defenses
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.wielded_gun import Shooter, Wielded, wield_carried
from sheets.systems.d20.npc.sheet import lay_out
from sheets.systems.d20.npc.strength_shares import change_of_damage
from sheets.systems.d20.records import Npc, NpcSkill, NpcWeapon
from sheets.systems.d20.scores import ability_modifier
from sheets.systems.d20.talents import Talents, talents_of

Shifts = Mapping[str, Number]
"""By ability, how far its modifier has moved from the one that the typed figures count."""


def derive(npc: Npc, out: Builder) -> None:
    out.sheet.for_play = Talents()
    out.sheet.traits = out.circumstances = set(npc["traits"])
    out.affect(environment.gravity_effects(1, out.campaign))
    size_now = take_conditions(npc["level"], npc["size"], out)
    level = out.typed("level", "Hit Dice", npc["level"])
    shifts = _abilities(npc, out)
    out.number(
        "hit_points", "Hit points", given(npc["hit_points"], "as typed").plus_any(shifts["con"] * level), least=1
    )
    out.number("damage_threshold", "Threshold", 10 + _modifier("con", out))
    checks = out.number("ability_checks", "Ability checks", looked_up(0, "none"), style="signed")
    for key, ability in (("fortitude", "con"), ("reflex", "dex"), ("will", "wis"), ("initiative", "wis")):
        typed = given(cast(Mapping[str, int], npc)[key], "as typed").plus_any(shifts[ability])
        typed = typed.plus_any(checks) if key == "initiative" else typed
        out.stat(
            key, key.capitalize(), undefined("It has none.") if key in npc["lacks_saves"] else typed, style="signed"
        )
    out.typed("speed", "Speed", npc["speed"], "ft")
    _armor_class(npc, shifts, out)
    derive_defenses(npc, size_now, out)
    if npc["dr"] and npc["dr_beaten_by"] and not npc["dr_overcome_by"]:
        out.hint("dr_beaten_by", "This is only a reminder. For it to count in play, pick what overcomes the DR.")
    base, hastened = _attacks(npc, shifts, out), _with_an_extra_attack(npc, out)
    weapons = [
        _weapon(at, _resized(each, npc["size"], size_now), npc, shifts, at in hastened, out)
        for at, each in enumerate(npc["weapons"])
    ]
    guns = _guns(npc, weapons, base, out)
    skills = _skills(npc, shifts, out)
    talents_of(out.sheet).trained_skills = set(skills)
    medicine.derive_healing("skills.heal" in skills, _modifier("con", out), out)
    lay_out(npc, weapons, guns, skills, out)


def _guns(npc: Npc, weapons: Sequence[Scope], base: Number, out: Builder) -> list[Wielded]:
    """An NPC's other weapons stand as they are typed, so only a pistol can be in the off hand."""
    traits = npc["traits"]
    two_weapons = TwoWeapons(traits, base, Number(0), out)
    attack = out.value("ranged_attack")
    shooter = Shooter(attack, base, "improved_critical" in traits, out.circumstances, two_weapons.with_a_pistol)
    out.sheet.filled = npc
    guns = wield_carried(npc["firearms"], shooter, out)
    typed = zip(npc["weapons"], weapons, strict=True)
    melee = [Hand(stats, "one_handed", False) for each, stats in typed if not (each["ranged"] or each["automatic"])]
    two_weapons.pair(melee, guns)
    return guns


def _modifier(key: str, out: Builder) -> Number:
    stat = out[f"modifiers.{key}"]
    return out.value(stat.key).named(key.capitalize()) if stat.applies else looked_up(0, "it has no score")


def _abilities(npc: Npc, out: Builder) -> Shifts:
    scores, shifts = cast(Mapping[str, int], npc["abilities"]), {}
    for key, field in schema_of("npc").children["abilities"].children.items():
        shifts[key] = Number(0)
        if key not in scores:
            out.stat(f"abilities.{key}", field.title, undefined("It has none."))
            out.stat(f"modifiers.{key}", f"{field.title} modifier", undefined(f"It has no {field.title}."))
            continue
        score = out.typed(f"abilities.{key}", field.title, scores[key])
        now = out.number(f"modifiers.{key}", f"{field.title} modifier", ability_modifier(score), style="signed")
        shifts[key] = (now - ability_modifier(given(scores[key], "as typed"))).named(f"change of {key.capitalize()}")
    return shifts


def _armor_class(npc: Npc, shifts: Shifts, out: Builder) -> None:
    is_gaseous = GASEOUS in out.circumstances
    armors = {} if is_gaseous else {"armor": npc["armor"], "natural": npc["natural_armor"]}
    lost = given(max(npc["ac"] - npc["touch_ac"], 0) if is_gaseous else 0, "armor that a gas loses")
    is_ready, suit = not loses_dexterity(out.circumstances), given(armors.get("armor", 0), "worn armor")
    everything = list(modifiers_to_ac([Modifier("armor", suit), Modifier("shield", Number(0))], out))
    dexterity = _modifier("dex", out)
    penalty_shift = (dexterity.at_most(0) - (dexterity - shifts["dex"]).at_most(0)).named("change of Dex")
    agility = given(max(npc["ac"] - npc["flat_footed_ac"], 0), "Dex and dodge")
    # With uncanny dodge the typed flat-footed AC has its Dex in it, which being stunned still takes away.
    uncanny = ((dexterity - shifts["dex"]).at_least(0) - agility).at_least(0).named("Dex")
    uncanny = uncanny if "uncanny_dodge" in npc["traits"] else Number(0)

    def add_ac(key: str, label: str, typed: int, modifiers: list[Modifier], can_dodge: bool) -> None:
        base = given(typed, "as typed")
        if can_dodge:
            base = base.plus_any(shifts["dex"])
        else:
            base = (base - agility if key != "flat_footed_ac" and agility else base).plus_any(penalty_shift)
            base = base - uncanny if uncanny and not is_ready else base
        if key != "touch_ac":
            base = base - lost if lost else base
            base = base.but(typed_bonuses=tuple((sort, bonus) for sort, bonus in armors.items() if bonus))
        own = [] if key == "ac" else out.modifiers(key)
        out.number(key, label, base, instead=[each for each in (*modifiers, *own) if can_dodge or not is_dodge(each)])

    add_ac("ac", "AC", npc["ac"], everything, is_ready)
    to_touch = [each for each in everything if each.type not in IGNORED_BY_TOUCH]
    add_ac("touch_ac", "Touch AC", npc["touch_ac"], to_touch, is_ready)
    add_ac("flat_footed_ac", "Flat-footed AC", npc["flat_footed_ac"], everything, False)
    resistances = given(npc["dr"], "as typed"), given(npc["spell_resistance"], "as typed")
    derive_other_defenses(suit, out, *resistances)


def _attacks(npc: Npc, shifts: Shifts, out: Builder) -> Number:
    base = out.typed("base_attack", "Base attack", npc["base_attack"], style="signed")
    size = sizes.ac_modifier(npc["size"])
    strength = _modifier("str" if "str" in npc["abilities"] else "dex", out)
    out.number("melee_attack", "Melee", total([base, strength, size]), style="signed")
    talents_of(out.sheet).finesse_gain = int(_modifier("dex", out)) - int(strength) if _is_deft(out) else 0
    ranged = total([base, _modifier("dex", out), size])
    ranged = given(npc["ranged_attack"], "as typed").plus_any(shifts["dex"]) if "ranged_attack" in npc else ranged
    out.number("ranged_attack", "Ranged", ranged, style="signed")
    grapple = given(npc["grapple"], "as typed").plus_any(shifts["str"]) if "grapple" in npc else undefined("It cannot.")
    out.stat("grapple", "Grapple", grapple, style="signed")
    sneak = fact(Dice.parse(npc["sneak_attack"])) if "sneak_attack" in npc else undefined("None is typed in.")
    out.stat("sneak_attack", "Sneak attack", sneak)
    return base


def _with_an_extra_attack(npc: Npc, out: Builder) -> set[int]:
    """The places of the weapons that get haste's extra attack. Of weapons used together, the first gets it."""
    if not range_and_modes.extra_attacks(out.circumstances):
        return set()
    firsts: dict[int, int] = {}
    for at, each in enumerate(npc["weapons"]):
        if not each["automatic"]:
            firsts.setdefault(each["routine"] if each["routine"] and not each["ranged"] else -1 - at, at)
    return set(firsts.values())


def _resized(weapon: NpcWeapon, usual: str, now: str) -> NpcWeapon:
    if "damage" not in weapon or weapon["ranged"] or weapon["automatic"]:
        return weapon
    return {**weapon, "damage": damage_for(weapon["damage"], now, made_for=usual)}


def _weapon(at: int, weapon: NpcWeapon, npc: Npc, shifts: Shifts, has_extra_attack: bool, out: Builder) -> Scope:
    stats, is_ranged = out.item(f"weapons.{at}", weapon["name"], weapon["bonuses"]), weapon["ranged"]
    stats.circumstances |= {"ranged"} if is_ranged else {"melee", "one_handed"}
    stats.circumstances |= {"proficient", entry_tag("weapons", weapon["id"])}
    if weapon["automatic"]:
        _automatic(weapon, stats)
        return stats
    typed = given(weapon["attack"], "as typed").plus_any(shifts["dex" if is_ranged or _is_deft(out) else "str"])
    modifiers = out.modifiers("ranged_attack" if is_ranged else "melee_attack")
    attack = stats.number("attack", "Attack", typed, style="signed", modifiers=modifiers)
    full = tuple(each + int(attack) - weapon["attack"] for each in weapon["full"] or [weapon["attack"]])
    full = (max(full), *full) if has_extra_attack else full
    stats.stat("attacks", "Full attack", fact(full, "as typed, and moving with ", attack), style="signed")
    bonus = looked_up(0, "counted in").plus_any(change_of_damage(weapon, npc, shifts["str"]))
    bonus = stats.number("damage_bonus", "Damage bonus", bonus, style="signed")
    _damage(weapon, bonus, stats)
    threat = stats.number("threat", "Threatens on", given(weapon["threat"], "threatens on"), least=2, most=20)
    multiplier = stats.number("multiplier", "Multiplier", given(weapon["multiplier"], "multiplier"), least=1)
    stats.stat("critical", "Critical", range_and_modes.critical(threat, multiplier))
    if is_ranged and "range_increment" in weapon:
        increment = environment.increment_in(out.campaign, given(weapon["range_increment"], "increment"))
        increment = stats.number("range_increment", "Increment", increment, "ft", least=1)
        bands = range_and_modes.THROWN_RANGE_BANDS if weapon["thrown"] else range_and_modes.RANGE_BANDS
        stats.number("max_range", "Out of range at", bands * increment, "ft")
    return stats


def _is_deft(out: Builder) -> bool:
    """A creature with no Strength strikes by its Dexterity."""
    if not out["modifiers.str"].applies:
        return True
    return "weapon_finesse" in out.circumstances and _modifier("dex", out) > _modifier("str", out)


def _automatic(weapon: NpcWeapon, stats: Scope) -> None:
    """A swarm's damage goes by its Hit Dice, so Strength does not move it."""
    for key, label in (("attack", "Attack"), ("attacks", "Full attack"), ("critical", "Critical")):
        stats.stat(key, label, undefined("It hits without a roll."))
    _damage(weapon, stats.number("damage_bonus", "Damage bonus", looked_up(0, "counted in"), style="signed"), stats)


def _damage(weapon: NpcWeapon, bonus: Number, stats: Scope) -> None:
    damage = weapon.get("damage")
    stats.stat(
        "damage",
        "Damage",
        fact(Dice.parse(damage).plus(int(bonus)), damage, " + ", bonus) if damage else undefined("It deals none."),
    )
    derive_extra_damage(weapon, stats)
    if damage:
        hint_at_extra_dice(damage, stats)


def _skill_keys() -> dict[str, str]:
    return {squash(field.title): key for key, field in schema_of("character").children["skills"].children.items()}


def listed_skills(skills: Iterable[NpcSkill]) -> dict[str, NpcSkill]:
    """The skills by the keys of their stats. Of two skills with one key, the first counts."""
    by_name = _skill_keys()
    listed: dict[str, NpcSkill] = {}
    for each in skills:
        key = by_name.get(squash(each["name"])) or slug(each["name"], "skill").replace("-", "_")
        listed.setdefault(f"skills.{key}", each)
    return listed


def _skills(npc: Npc, shifts: Shifts, out: Builder) -> dict[str, str]:
    """Adds the skills to the sheet, and gives the note of each listed skill by its key."""
    known, by_name, listed = schema_of("character").children["skills"].children, _skill_keys(), {}
    for key, each in listed_skills(npc["skills"]).items():
        skill = by_name.get(squash(each["name"])) or by_name.get(squash(each["name"].partition("(")[0]), "")
        bonus = given(each["bonus"], "as typed").plus_any(shifts.get(ABILITY_OF.get(skill, ""), Number(0)))
        out.number(key, each["name"], bonus, style="signed")
        listed[key] = each["notes"]
    for key, field in known.items():
        if f"skills.{key}" not in listed and key not in TRAINED_ONLY:
            out.number(f"skills.{key}", field.title, _modifier(ABILITY_OF[key], out), style="signed")
    return listed
