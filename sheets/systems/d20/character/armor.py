"""The armor that a character wears, and its penalties."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.core.value import Number, given, looked_up, total, undefined
from sheets.core.words import squash
from sheets.engine.builder import Builder
from sheets.engine.effects import Effect
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.records import ArmorPiece, Item

_LOAD_LIMITS = {"medium": (3, -3), "heavy": (1, -6), "overloaded": (0, -6)}
"""Each load has a highest Dexterity bonus and a check penalty."""


class Worn(NamedTuple):
    piece: ArmorPiece
    pick: Item | None
    bonus: Number
    penalty: Number
    cap: Number | None
    is_untrained: bool


def armor_circumstances(build: Build) -> set[str]:
    worn, bulks = any(each["worn"] for each in build.character["armor"]), build.suit_bulks
    holding = {"unarmored": not worn, "light_armor": bulks <= {"light"}, "not_heavy_armor": "heavy" not in bulks}
    return {name for name, holds in holding.items() if holds}


def proficiency_for(category: str, bulk: str) -> str:
    if category == "armor":
        return f"{bulk}_armor"
    return "tower_shields" if bulk == "heavy" else "shields"


def derive_armor(build: Build, out: Builder) -> list[Worn]:
    worn: list[Worn] = []
    for index, (piece, pick) in enumerate(zip(build.character["armor"], build.armor, strict=True)):
        name, stats = piece["name"], out.item(f"armor.{index}", piece["name"], piece["bonuses"])
        bonus, penalty = given(piece["bonus"], "AC bonus"), given(-abs(piece["check_penalty"]), "check penalty")
        bonus = bonus + given(piece["enhancement"], "enhancement") if piece["enhancement"] else bonus
        bonus = stats.number("bonus", "AC bonus", bonus, style="signed").named(name)
        penalty = penalty + given(1, "masterwork") if piece["masterwork"] or piece["enhancement"] else penalty
        penalty = stats.number("check_penalty", "Check penalty", penalty, most=0).named(name)
        cap = (
            stats.typed("max_dex", "Max Dex", piece["max_dex"]).named(f"{name}'s max Dex")
            if "max_dex" in piece
            else None
        )
        if not piece["worn"]:
            continue
        if any(each.piece["type"] == piece["type"] for each in worn):
            stats.warn("worn", f"Only the best {piece['type']} adds to AC. Take off {name} or the other.")
        is_checked = pick is not None and build.knows_every_class
        is_untrained = (
            is_checked and squash(proficiency_for(piece["type"], piece["bulk"])) not in build.benefits.proficiencies
        )
        if is_untrained and penalty:
            stats.warn("name", f"Not proficient with {name}: {int(penalty)} to attacks and to physical skills.")
            out.affect([Effect("attack_rolls", int(penalty), f"not proficient with {name}")])
        worn.append(Worn(piece, pick, bonus, penalty, cap, is_untrained))
    _limits(worn, out)
    _spell_failure(build, worn, out)
    return worn


def _limits(worn: Sequence[Worn], out: Builder) -> None:
    caps = [each.cap for each in worn if each.cap is not None]
    penalty, load = total((each.penalty for each in worn), "no armor"), out["load"].figure
    if load in _LOAD_LIMITS:
        load_cap, load_penalty = (
            looked_up(each, out["load"].value).named(f"{load} load") for each in _LOAD_LIMITS[load]
        )
        caps.append(load_cap)
        penalty = load_penalty if load_penalty < penalty else penalty
    out.number("check_penalty", "Check penalty", penalty.per(rulings.LOAD), most=0)
    out.stat("max_dex", "Max Dex", min(caps) if caps else undefined("Nothing limits it."), style="signed")


def _spell_failure(build: Build, worn: Sequence[Worn], out: Builder) -> None:
    """A light suit is left out if it hinders none of the character's arcane classes."""
    arcane = [entry for entry, _ in build.class_levels.values() if entry["is_arcane"]]
    if build.benefits.has("armored_casting") and all(
        any("armored_casting" in each["traits"] for each in entry["features"]) for entry in arcane
    ):
        worn = [each for each in worn if (each.piece["type"], each.piece["bulk"]) != ("armor", "light")]
    failures = (given(each.pick["spell_failure"], each.piece["name"]) for each in worn if each.pick)
    out.number(
        "spell_failure", "Arcane spell failure", total(failures, "no picked armor hinders casting"), "%", least=0
    )


def shield_penalty(worn: Sequence[Worn]) -> Number:
    return total((each.penalty for each in worn if each.piece["type"] == "shield"), "no shield")


def untrained_penalty(worn: Sequence[Worn]) -> Number:
    return total((each.penalty for each in worn if each.is_untrained), "none").named("armor, not proficient")
