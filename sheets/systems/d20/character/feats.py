"""Feat slots and prerequisites."""

from collections.abc import Mapping, Sequence
from typing import cast

from sheets.core.sheet import Sheet
from sheets.core.value import given, total, undefined
from sheets.core.words import counted, listed, squash
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.benefits import BonusSlot
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.proficiency import MARTIAL_IN_TWO_HANDS, is_proficient
from sheets.systems.d20.character.skill_points import NOT_EVERY_CLASS
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.entry_words import prerequisites
from sheets.systems.d20.records import Feat
from sheets.systems.d20.scores import SCORES

_CATEGORIES = {"fighter": ("fighter",), "wizard": ("metamagic", "item_creation", "wizard")}
_CHOICES = {"weapon": "a weapon", "skill": "a skill", "school": "a school"}
_STRENGTH_FOR_ONE_HAND = 13


def fits(slot: BonusSlot, feat: Feat) -> bool:
    return slot.takes == "any" or feat["id"] in slot.listed or feat["category"] in _CATEGORIES.get(slot.takes, ())


class Qualifications:
    """What a character has toward the prerequisites of feats, whatever conditions hold just now."""

    def __init__(self, build: Build, sheet: Sheet, campaign: Campaign) -> None:
        self._build, self._sheet, self._campaign = build, sheet, campaign
        held = zip(build.feats, build.character["feats"], strict=True)
        self._feats = {(feat["id"], squash(each.get("choice", ""))) for feat, each in held if feat}
        self._feats |= {(ref, "") for ref in build.benefits.free_feats}

    def has(self, feat: Feat, choice: str | None = None) -> bool:
        """With None for the choice, any will do."""
        if (
            "takes" not in feat
            and feat["proficiencies"]
            and self._build.benefits.proficiencies >= set(map(squash, feat["proficiencies"]))
        ):
            return True
        is_any = choice is None or "takes" not in feat
        return any(ref == feat["id"] and (is_any or chosen == squash(choice or "")) for ref, chosen in self._feats)

    def unmet(self, feat: Feat, choice: str | None = None) -> list[str]:
        slots = (slot for slot in self._build.benefits.bonus_slots if feat["id"] in slot.listed)
        if not self._build.knows_every_class or any(self._waived_by(slot) in (None, feat) for slot in slots):
            return []
        return self._lacking(feat, choice)

    def _waived_by(self, slot: BonusSlot) -> Feat | None:
        """A slot for listed feats waives the prerequisites of one feat: the first held that needs the waiver."""
        held = (feat for feat in self._build.feats if feat and feat["id"] in slot.listed)
        return next((feat for feat in held if self._lacking(feat, None)), None)

    def _lacking(self, feat: Feat, choice: str | None) -> list[str]:
        lacking = [text for key, text in prerequisites(feat, self._campaign) if not self._meets(feat, key, choice)]
        is_hefty = feat["id"] == "exotic_weapon_proficiency" and choice in MARTIAL_IN_TWO_HANDS
        is_too_weak = is_hefty and self._sheet.number("abilities.str") < _STRENGTH_FOR_ONE_HAND
        return lacking + ([f"Str {_STRENGTH_FOR_ONE_HAND}"] if is_too_weak else [])

    def _meets(self, feat: Feat, key: str, choice: str | None) -> bool:
        build, needs = self._build, feat["needs"]
        if key.startswith("feat:"):
            needed = entry_of("feat", key.removeprefix("feat:"), self._campaign)
            return needed is None or self.has(needed, choice if needed.get("takes") == feat.get("takes") else None)
        match key:
            case "in_class":
                return build.class_levels.get(needs["in_class"], (None, 0))[1] >= needs["class_level"]
            case "skill":
                return cast(Mapping[str, float], build.character["skills"])[needs["skill"]] >= needs["ranks"]
            case "trait":
                return build.benefits.has(needs["trait"])
            case "proficiency":
                weapon = entry_of("item", choice, self._campaign)
                return weapon is None or is_proficient(build, weapon, in_two_hands=True)
        start = f"abilities.{key}" if key in SCORES else key
        figures = (
            int(self._sheet.number(each)) for each in self._sheet.stats if start in (each, each.rpartition(".")[0])
        )
        return max(figures, default=0) >= cast(Mapping[str, int], needs)[key]


def derive_feats(build: Build, normal: Sheet, out: Builder) -> None:
    """`normal` is the character's sheet without the conditions that hold just now."""
    qualifications, seen, taken = Qualifications(build, normal, out.campaign), set(), []
    for at, (feat, held) in enumerate(zip(build.feats, build.character["feats"], strict=True)):
        if feat is None:
            continue
        choice = held.get("choice")
        if "takes" in feat and not choice:
            out.hint(f"feats.{at}.choice", f"{held['name']} needs {_CHOICES[feat['takes']]}.")
        if (feat["id"], squash(choice or "")) in seen and ("takes" in feat or not feat["repeats"]):
            out.warn(f"feats.{at}.name", f"{held['name']} is listed twice, and counts once.")
        elif feat["id"] in build.benefits.free_feats:
            out.hint(f"feats.{at}.name", f"{held['name']} is free from a class, and takes no slot.")
            continue
        elif unmet := qualifications.unmet(feat, choice):
            out.error(f"feats.{at}.name", f"{held['name']} needs {listed(unmet)}.")
        seen.add((feat["id"], squash(choice or "")))
        taken.append(feat)
    for at, slot in build.idle_feats.items():
        name = build.character["feats"][at]["name"]
        out.warn(f"feats.{at}.name", f"{name} comes from {slot.source}, and does nothing in medium or heavy armor.")
    if build.knows_every_class:
        _slots(build, taken, out)
    else:
        out.stat("feat_slots", "Feat slots", undefined(NOT_EVERY_CLASS))
        out.stat("feats_left", "Feats left", undefined(NOT_EVERY_CLASS))


def _slots(build: Build, taken: Sequence[Feat], out: Builder) -> None:
    bonus = build.benefits.bonus_slots
    sources = [
        given(sum(each.source == name for each in bonus), name) for name in dict.fromkeys(e.source for e in bonus)
    ]
    slots = total([(1 + (out.value("level") / 3).round_down()).named("from levels"), *sources]).per(rulings.FEAT_SLOTS)
    slots = out.number("feat_slots", "Feat slots", slots, least=0)
    left = int(out.number("feats_left", "Feats left", slots - given(len(taken), "picked")))
    empty = open_bonus_slots(build, taken)
    if left < 0:
        out.error("feats", f"{counted(-left, 'feat')} too many, for {counted(int(slots), 'slot')}.")
    elif len(empty) > left:
        sources_told = listed(dict.fromkeys(each.source for each in empty))
        out.error("feats", f"{counted(len(empty) - left, 'feat')} must be among the bonus feats of {sources_told}.")
    elif left:
        out.hint("feats", f"{counted(left, 'feat')} to pick.")


def open_bonus_slots(build: Build, taken: Sequence[Feat]) -> list[BonusSlot]:
    """Fills as many of the slots for certain feats as it can, and gives those that stay empty."""
    slots = [each for each in build.benefits.bonus_slots if each.takes != "any"]
    filled_by: dict[int, int] = {}

    def place(feat: int, tried: set[int]) -> bool:
        for at, slot in enumerate(slots):
            if at not in tried and fits(slot, taken[feat]):
                tried.add(at)
                if at not in filled_by or place(filled_by[at], tried):
                    filled_by[at] = feat
                    return True
        return False

    for feat in range(len(taken)):
        place(feat, set())
    return [slot for at, slot in enumerate(slots) if at not in filled_by]
