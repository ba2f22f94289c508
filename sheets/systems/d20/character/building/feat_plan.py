"""Gives each feat a level at which the character had a slot for it, and qualified for it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.d20.character.benefits import BonusSlot
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.feats import Qualifications, fits
from sheets.systems.d20.character.level_gains import as_at_level, gains_at, levels_in_order, with_gains
from sheets.systems.d20.compendium.entry_words import prerequisites
from sheets.systems.d20.records import Feat

_ANY_FEAT = BonusSlot("any", (), "levels")


class _Slot(NamedTuple):
    gained_at: int
    sort: BonusSlot


class _Wanted(NamedTuple):
    entry_id: str
    feat: Feat
    earliest: int
    """The first level at which the character could qualify."""
    needs: frozenset[str]
    """The ids of the feats among its prerequisites."""


class FeatPlan:
    """Feats can be picked in any order, since those that came earlier move to other slots to make room."""

    def __init__(self, character: Any, campaign: Campaign) -> None:
        self._character, self._campaign, self._levels = character, campaign, levels_in_order(character)
        self._slots: list[_Slot] = []
        self._qualifications: dict[int, Qualifications] = {}
        self._noted_at: dict[str, int] = {}
        for number, level in enumerate(self._levels, 1):
            self._add_slots(number)
            self._noted_at |= dict.fromkeys(gains_at(character, level).get("feats", ()), number)

    def _add_slots(self, number: int) -> None:
        then: Any = as_at_level(self._character, number)
        build, sheet = build_of(then, self._campaign), self._campaign.derive(then)
        sorts = [each for each in build.benefits.bonus_slots if each.takes != "any"]
        sorts += [_ANY_FEAT] * (int(sheet.number("feat_slots")) - len(sorts))
        for earlier in self._slots:
            if earlier.sort in sorts:
                sorts.remove(earlier.sort)
        self._slots += [_Slot(number, each) for each in sorts]
        self._qualifications[number] = Qualifications(build, sheet, self._campaign)

    def _wanted(self, entry_id: str, feat: Feat, choice: str | None) -> _Wanted | None:
        """Gives None if the character does not qualify even now, which the sheet reports."""
        levels = (number for number, then in self._qualifications.items() if not then.unmet(feat, choice))
        if self._qualifications[len(self._levels)].unmet(feat, choice):
            return None
        keys = (key for key, _ in prerequisites(feat, self._campaign) if key.startswith("feat:"))
        return _Wanted(entry_id, feat, next(levels), frozenset(key.removeprefix("feat:") for key in keys))

    @cached_property
    def _held(self) -> list[_Wanted]:
        build = build_of(self._character, self._campaign)
        entries = zip(build.feats, self._character["feats"], strict=True)
        taken = ((feat, held) for feat, held in entries if feat and feat["id"] not in build.benefits.free_feats)
        return list(filter(None, (self._wanted(held["id"], feat, held.get("choice")) for feat, held in taken)))

    @cached_property
    def _filled(self) -> dict[int, _Wanted]:
        """Gives the feat in each slot, by the slot's place."""
        filled: dict[int, _Wanted] = {}
        for wanted in self._held:
            filled = self._placed(wanted, filled, set()) or filled
        return filled

    def _placed(self, wanted: _Wanted, filled: dict[int, _Wanted], tried: set[int]) -> dict[int, _Wanted] | None:
        """A feat stays at its level if it can. Otherwise it takes the first free slot, or else another feat's."""
        noted_at = self._noted_at.get(wanted.entry_id, 1)
        for at in sorted(range(len(self._slots)), key=lambda at: (at in filled, self._slots[at].gained_at != noted_at)):
            if at not in tried and self._suits(wanted, self._slots[at], filled):
                tried.add(at)
                if at not in filled:
                    return filled | {at: wanted}
                if moved := self._placed(filled[at], filled | {at: wanted}, tried):
                    return moved
        return None

    def _suits(self, wanted: _Wanted, slot: _Slot, filled: Mapping[int, _Wanted]) -> bool:
        for at, other in filled.items():
            other_slot = self._slots[at]
            if _must_follow(wanted, slot, other) and other_slot.gained_at > slot.gained_at:
                return False
            if _must_follow(other, other_slot, wanted) and other_slot.gained_at < slot.gained_at:
                return False
        return slot.gained_at >= wanted.earliest and fits(slot.sort, wanted.feat)

    @property
    def left_out(self) -> int:
        """Counts the feats that the character qualifies for now, but could not have taken on the way."""
        return len(self._held) - len(self._filled)

    def why_not(self, feat: Feat) -> str:
        """The reason is empty if the feat would find a slot, or if the sheet would say what is wrong with it."""
        if not (wanted := self._wanted("", feat, None)) or self._placed(wanted, self._filled, set()):
            return ""
        since = f" from level {wanted.earliest} on" if wanted.earliest > 1 else ""
        return f"no slot is left for it{since}"

    def noted(self) -> Record:
        """Gives the character with each feat noted under its level.

        A feat that has no slot goes with the newest level.
        """
        gained_at = {each.entry_id: self._slots[at].gained_at for at, each in self._filled.items()}
        picks = [each["id"] for each in self._character["feats"] if "ref" in each]
        record: Record = self._character
        for number, level in enumerate(self._levels[1:], 2):
            feats = [each for each in picks if gained_at.get(each, len(self._levels)) == number]
            record = with_gains(record, level, feats=feats)
        return record


def _must_follow(wanted: _Wanted, slot: _Slot, other: _Wanted) -> bool:
    """A slot that lists its feats waives their prerequisites."""
    return other.feat["id"] in wanted.needs and wanted.feat["id"] not in slot.sort.listed
