"""A gun in someone's hands: finished attack lines by mode and range."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sheets.core.dice import Dice
from sheets.core.sheet import Sheet
from sheets.core.value import Number, Value, fact, given, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.engine.crew import Occupant
from sheets.engine.effects import Modifier
from sheets.engine.scope import Scope
from sheets.systems.d20.attacks.ranged_lines import spared_rapid_shot
from sheets.systems.d20.attacks.weapon_properties import KEEN, Properties
from sheets.systems.d20.attacks.weapon_qualities import derive_extra_damage
from sheets.systems.d20.compendium.effects import entry_tag, weapon_tag
from sheets.systems.d20.firearms import range_and_modes, rulings
from sheets.systems.d20.firearms.fitted_attachments import FittedAttachments, fit
from sheets.systems.d20.firearms.own_gun import OwnGun, own_guns
from sheets.systems.d20.records import Firearm, MountedFirearm


class OffHand(NamedTuple):
    """How well someone fires a pistol in the off hand."""

    penalty: Number
    attacks: int


class Shooter(NamedTuple):
    ranged_attack: Number
    base_attack: Number
    improved_critical: bool = False
    traits: Collection[str] = ()
    off_hand: OffHand | None = None
    """None at a vehicle's gun."""

    @property
    def rapid_shot_offset(self) -> Number:
        return given(range_and_modes.RAPID_SHOT_PENALTY if "rapid_shot" in self.traits else 0, "no Rapid Shot")


class Wielded(NamedTuple):
    gun: Firearm
    sheet: Sheet
    fitting: FittedAttachments
    stats: Scope
    underslung: "Wielded | None"
    rapid_shot_offset: Number
    """What burst, auto and chain fire add to its attack."""
    own: OwnGun | None = None
    """None for a weapon that is slung under."""
    is_in_off_hand: bool = False


def wield_carried(entries: Sequence[Mapping[str, Any]], shooter: Shooter, out: Builder) -> list[Wielded]:
    return _wield_all(entries, [shooter] * len(entries), out)


def wield_mounted(mounts: Sequence[MountedFirearm], out: Builder) -> list[Wielded]:
    return _wield_all(mounts, [_operator(at, mount, out) for at, mount in enumerate(mounts)], out)


def _operator(at: int, mount: MountedFirearm, out: Builder) -> Shooter:
    place = f"firearms.{at}.operator"
    if person := out.person_at(place, mount.get("operator")):
        attack = person.number("ranged_attack").named(f"{person.name}'s ranged attack")
        if isinstance(person, Occupant):
            has_improved_critical = bool(person.number("improved_critical"))
        else:
            has_improved_critical = out.linked(mount["operator"], place, "character")["improved_critical"]
        return Shooter(attack, person.number("base_attack"), has_improved_critical)
    attack, base_attack = given(mount["attack"], "operator"), given(mount["base_attack"], "base attack")
    return Shooter(attack, base_attack, mount["improved_critical"])


def _wield_all(entries: Sequence[Mapping[str, Any]], shooters: Sequence[Shooter], out: Builder) -> list[Wielded]:
    guns, filled = own_guns(entries, out.campaign), list(entries)
    for at, entry in enumerate(entries):
        if out.linked(entry["firearm"], f"firearms.{at}.firearm", "firearm"):
            filled[at] = {**entry, "attachments": guns[at].record["attachments"], "grip": guns[at].grip}
    out.sheet.filled = {**out.sheet.filled, "firearms": filled}
    return [_wield(f"firearms.{at}", own, shooters[at], out) for at, own in guns.items()]


def _wield(path: str, own: OwnGun, shooter: Shooter, out: Builder) -> Wielded:
    gun = own.record
    out.note_house_rules(own.sheet.house_rules)
    stats = out.item(path, gun["name"], own.entry["bonuses"])
    for problem in own.sheet.problems:
        field = problem.path if problem.path.startswith("attachments.") else "firearm"
        (stats.error if problem.level == "error" else stats.warn)(field, f"{gun['name']}: {problem.message}")
    if shooter.off_hand and own.grip == "off_hand" and not own.is_pistol:
        stats.warn("grip", f"{gun['name']} is no pistol, so it cannot be the second of two weapons.")
    off_hand = shooter.off_hand if own.is_off_hand_pistol else None
    sheet = _attack_lines(gun, own.sheet, shooter, stats, own.sheet.number("clip"), own.entry, off_hand)
    fitting, underslung, offset = fit(gun, out.aside("firearm")), None, shooter.rapid_shot_offset
    if second := fitting.underslung(out):
        slung_stats, clip = stats.part("underslung", second["name"]), sheet.number("underslung_clip")
        slung = _attack_lines(second, out.campaign.sheet_of(second), shooter, slung_stats, clip, {}, None)
        underslung = Wielded(second, slung, fit(second, out.aside("firearm")), slung_stats, None, offset)
    return Wielded(gun, sheet, fitting, stats, underslung, offset, own, off_hand is not None)


def _quality(entry: Mapping[str, Any]) -> tuple[list[Modifier], list[Modifier]]:
    """What a fine gun adds to attack, and to damage."""
    if entry.get("enhancement"):
        enhancement = [Modifier("enhancement", given(entry["enhancement"], "enhancement"))]
        return enhancement, enhancement
    return [Modifier("enhancement", given(1, "masterwork"))] if entry.get("masterwork") else [], []


def _full_attack(attack: Number, shooter: Shooter, clip: Number, off_hand: OffHand | None) -> Value:
    if clip <= 1:
        return fact((int(attack),), attack, ", once")
    if off_hand:
        return range_and_modes.off_hand_attacks(attack, off_hand.attacks)
    return range_and_modes.further_attacks(
        attack, shooter.base_attack, range_and_modes.extra_attacks(shooter.traits, is_ranged=True)
    )


def _attack_lines(
    record: Firearm,
    gun: Sheet,
    shooter: Shooter,
    stats: Scope,
    clip: Number,
    entry: Mapping[str, Any],
    off_hand: OffHand | None,
) -> Sheet:
    """Gives the gun's sheet with the range that it has in these hands."""
    sort, (to_hit, to_damage) = record["type"], _quality(entry)
    properties = Properties.of(entry)
    shooter = shooter._replace(traits={*shooter.traits, *properties.traits}) if properties.traits else shooter
    stats.circumstances = {"ranged", "firearm", "proficient", weapon_tag(sort), *properties.traits}
    if "id" in entry:
        stats.circumstances.add(entry_tag("firearms", entry["id"]))
    increment = gun.number("range_increment")
    increment = range_and_modes.far_shot(increment) if "far_shot" in shooter.traits else increment
    increment = stats.number("range_increment", "Increment", increment, "ft", least=1)
    stats.number("max_range", "Out of range at", range_and_modes.RANGE_BANDS * increment, "ft")
    attack = total([shooter.ranged_attack, gun.number("attack_bonus").named("the gun")])
    offset = shooter.rapid_shot_offset
    if off_hand:
        attack += off_hand.penalty
    elif clip <= 1:
        attack, offset = spared_rapid_shot(attack, stats, shooter.traits), given(0, "no Rapid Shot")
    attack = stats.number("attack", "Attack", attack, style="signed", modifiers=to_hit)
    stats.stat("attacks", "Attacks", _full_attack(attack, shooter, clip, off_hand), style="signed")
    bonus = looked_up(0, "none from the shooter")
    bonus = stats.number("damage_bonus", "Damage bonus", bonus, style="signed", modifiers=to_damage)
    damage = gun.stats["damage"].value
    assert isinstance(damage.amount, Dice)
    stats.stat("damage", "Damage", fact(damage.amount.plus(int(bonus)), damage, " + ", bonus))
    derive_extra_damage(entry, stats)
    threat = gun.number("threat")
    has_the_feat = shooter.improved_critical or f"improved_critical {weapon_tag(sort)}" in shooter.traits
    if has_the_feat or KEEN in properties.keys:
        own_range = 21 - given(record["threat"], "threatens on")
        threat = (threat - own_range.named("Improved Critical" if has_the_feat else "keen")).per(rulings.THREAT)
    threat = stats.number("threat", "Threatens on", threat, least=2, most=20)
    stats.stat("critical", "Critical", range_and_modes.critical(threat, gun.number("multiplier")))
    stats.number("clip", "Clip", clip, least=1)
    stats.number("sneak_attack_range", "Sneak attack", gun.number("sneak_attack_range"), "ft")
    in_a_string = attack.plus_any(offset)
    for key, source, label, base in (
        ("by_range", "range_penalties", "By range", attack),
        ("burst", "burst", "Burst", in_a_string),
        ("auto", "auto", "Auto fire", in_a_string),
    ):
        penalties = gun.stats[source]
        line = range_and_modes.shifted(penalties.value, base) if penalties.applies else penalties.value
        if off_hand and key != "by_range":
            line = undefined("In the off hand it fires single shots.")
        stats.stat(key, label, line, style="signed")
    return replace(gun, stats=gun.stats | {key: stats[key] for key in ("range_increment", "max_range")})
