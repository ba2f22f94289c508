"""A gun in someone's hands: finished attack lines by mode and range."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sheets.core.dice import Dice
from sheets.core.sheet import Sheet
from sheets.core.value import Number, fact, given, looked_up, total
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.d20.compendium.effects import weapon_tag
from sheets.systems.d20.firearms import rulings, shooting
from sheets.systems.d20.firearms.fitting import Fitting, fit
from sheets.systems.d20.records import Firearm, MountedFirearm


@dataclass(frozen=True)
class Shooter:
    ranged_attack: Number
    base_attack: Number
    improved_critical: bool = False
    traits: Collection[str] = ()

    @property
    def rapid_shot_offset(self) -> Number:
        return given(shooting.RAPID_SHOT_PENALTY * ("rapid_shot" in self.traits), "no Rapid Shot")


@dataclass(frozen=True)
class Wielded:
    gun: Firearm
    sheet: Sheet
    fitting: Fitting
    stats: Scope
    underslung: "Wielded | None"
    rapid_shot_offset: Number
    """What burst, auto and chain fire add to its attack."""


def wield(index: int, held: Mapping[str, Any], shooter: Shooter, out: Builder) -> Wielded | None:
    path = f"firearms.{index}"
    gun: Firearm | None = out.linked(held["firearm"], f"{path}.firearm", "firearm")
    if gun is None:
        return None
    sheet = out.campaign.sheet_of(gun)
    out.note_house_rules(sheet.house_rules)
    stats = out.item(path, gun["name"], held["bonuses"])
    for problem in sheet.problems:
        field = f"firearm.{problem.path}" if problem.path.startswith("attachments.") else "firearm"
        (stats.error if problem.level == "error" else stats.warn)(field, f"{gun['name']}: {problem.message}")
    sheet = _attack_lines(sheet, gun["type"], shooter, stats, sheet.number("clip"))
    fitting, underslung = fit(gun, out.aside("firearm")), None
    if second := fitting.underslung(out):
        slung, slung_stats = out.campaign.sheet_of(second), stats.part("underslung", second["name"])
        slung = _attack_lines(slung, second["type"], shooter, slung_stats, sheet.number("underslung_clip"))
        underslung = Wielded(
            second, slung, fit(second, out.aside("firearm")), slung_stats, None, shooter.rapid_shot_offset
        )
    return Wielded(gun, sheet, fitting, stats, underslung, shooter.rapid_shot_offset)


def _attack_lines(gun: Sheet, sort: str, shooter: Shooter, stats: Scope, clip: Number) -> Sheet:
    """Gives the gun's sheet with the range that it has in these hands."""
    stats.circumstances = {"ranged", "firearm", weapon_tag(sort)}
    increment = gun.number("range_increment")
    increment = shooting.far_shot(increment) if "far_shot" in shooter.traits else increment
    increment = stats.number("range_increment", "Increment", increment, "ft", least=1)
    stats.number("max_range", "Out of range at", shooting.RANGE_BANDS * increment, "ft")
    attack = total([shooter.ranged_attack, gun.number("attack_bonus").named("the gun")])
    attack = stats.number("attack", "Attack", attack, style="signed")
    attacks = (
        shooting.further_attacks(attack, shooter.base_attack, "rapid_shot" in shooter.traits)
        if clip > 1
        else fact((int(attack),), attack, ", once")
    )
    stats.stat("attacks", "Attacks", attacks, style="signed")
    bonus = stats.number("damage_bonus", "Damage bonus", looked_up(0, "none from the shooter"), style="signed")
    damage = gun.stats["damage"].value
    assert isinstance(damage.amount, Dice)
    stats.stat("damage", "Damage", fact(damage.amount.plus(int(bonus)), damage, " + ", bonus))
    threat = gun.number("threat")
    if shooter.improved_critical or f"improved_critical {weapon_tag(sort)}" in shooter.traits:
        threat = (threat - given(1, "Improved Critical")).per(rulings.SCOPE)
    threat = stats.number("threat", "Threatens on", threat, least=2, most=20)
    stats.stat("critical", "Critical", shooting.critical(threat, gun.number("multiplier")))
    stats.number("clip", "Clip", clip, least=1)
    stats.number("sneak_attack_range", "Sneak attack", gun.number("sneak_attack_range"), "ft")
    in_a_string = attack.plus_any(shooter.rapid_shot_offset)
    for key, source, label, base in (
        ("by_range", "range_penalties", "By range", attack),
        ("burst", "burst", "Burst", in_a_string),
        ("auto", "auto", "Auto fire", in_a_string),
    ):
        penalties = gun.stats[source]
        stats.stat(
            key,
            label,
            shooting.shifted(penalties.value, base) if penalties.applies else penalties.value,
            style="signed",
        )
    return replace(gun, stats=gun.stats | {key: stats[key] for key in ("range_increment", "max_range")})


def wield_mounted(mounts: Sequence[MountedFirearm], out: Builder) -> list[Wielded]:
    found = []
    for index, mount in enumerate(mounts):
        shooter = Shooter(
            given(mount["attack"], "operator"), given(mount["base_attack"], "base attack"), mount["improved_critical"]
        )
        if (
            character := out.linked(mount["operator"], f"firearms.{index}.operator", "character")
            if "operator" in mount
            else None
        ):
            sheet = out.campaign.sheet_of(character)
            attack = sheet.number("ranged_attack").named(f"{sheet.name}'s ranged attack")
            shooter = Shooter(attack, sheet.number("base_attack"), character["improved_critical"])
        found.append(wield(index, mount, shooter, out))
    return [each for each in found if each]
