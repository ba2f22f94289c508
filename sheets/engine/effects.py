"""Whatever moves a stat: a typed bonus, a feat, a condition or the surroundings. Each shows in the working."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from sheets.core.sheet import Sheet
from sheets.core.value import Number, Ruling, given, total
from sheets.core.words import squash


class EffectSort(NamedTuple):
    wording: str
    """A card says this, with the {stat} and the {amount} filled in."""
    after_adding: Callable[[Number, Number], Number] | None = None
    """It takes the stat, with all bonuses added, and the effect's amount. A sort without it is one of those bonuses."""


EFFECT_SORTS = {
    "add": EffectSort("{amount:+} to {stat}"),
    "double_at_most": EffectSort("{amount:+} to {stat}, doubling it at most"),
    "leave_1": EffectSort("{amount:+} to {stat}, leaving at least 1"),
    "halve": EffectSort("halves {stat}", lambda stat, amount: (stat / 2).round_down().noting(amount.label)),
    "halve_in_fives": EffectSort(
        "halves {stat}, down to a multiple of 5",
        lambda stat, amount: (5 * (stat / 2 / 5).round_down()).noting(amount.label),
    ),
    "limit": EffectSort("{stat} is at most {amount}", lambda stat, amount: stat.at_most(amount)),
}
"""The editor offers the same keys, from `effect_sort` in schemas/common.schema.json."""


@dataclass(frozen=True)
class Effect:
    to: str
    """The key of a stat, or the name of a group."""
    amount: int
    source: str = ""
    type: str = ""
    by: str = ""
    """A stat that is worked out earlier. The amount counts once for every so many points that it has."""
    every: int = 1
    when: tuple[str, ...] = ()
    """Circumstances that must all hold, for the record or for the item whose stat it is."""
    bonus_only: bool = False
    does: str = "add"
    """A key of `EFFECT_SORTS`."""

    @classmethod
    def read(cls, data: Mapping[str, Any], source: str = "") -> "Effect":
        return cls(
            data["to"],
            data["amount"],
            data.get("source") or source,
            data.get("type", ""),
            data.get("by", ""),
            data.get("every", 1),
            tuple(data.get("when", ())),
            data.get("bonus_only", False),
            data.get("does", "add"),
        )

    def as_data(self) -> dict[str, Any]:
        plain = vars(Effect("", 0))
        written = {name: value for name, value in vars(self).items() if value != plain[name]}
        return {"to": self.to, "amount": self.amount} | written | ({"when": list(self.when)} if self.when else {})


@dataclass(frozen=True)
class StatGroup:
    """Several stats that one effect can name."""

    title: str
    keys: Sequence[str]
    """A * stands for any text."""
    _has: dict[str, bool] = field(default_factory=dict, compare=False, repr=False)
    """Each sheet asks about the same few hundred keys."""

    def __contains__(self, key: str) -> bool:
        if key not in self._has:
            self._has[key] = any(fnmatchcase(key, pattern) for pattern in self.keys)
        return self._has[key]


class Modifier(NamedTuple):
    """An effect, worked out for one stat."""

    type: str
    amount: Number
    does: str = "add"


class Stacking(NamedTuple):
    """Of most types, only the largest bonus and the largest penalty count."""

    types_that_add: Collection[str]
    spellings: Mapping[str, str]
    ruling: Ruling

    def modifier(self, effect: Effect, sheet: Sheet) -> Modifier:
        kind = squash(effect.type).removesuffix("bonus")
        kind = self.spellings.get(kind, kind)
        label = (effect.source or "bonus") + (f" ({effect.type})" if kind else "")
        if not effect.by:
            return Modifier(kind, given(effect.amount, label), effect.does)
        stat = sheet.stats.get(effect.by)
        points = stat.value if stat and isinstance(stat.value, Number) else Number(0)
        points = points.at_least(0) if effect.bonus_only else points
        times = points if effect.every == 1 else (points / effect.every).round_down()
        return Modifier(kind, (times if effect.amount == 1 else effect.amount * times).taken_as(label), effect.does)

    def stacked(self, base: Number, modifiers: Sequence[Modifier]) -> Number:
        added = [each for each in modifiers if each.does == "add"]
        capped = [self._capped(each, base, added) for each in modifiers if each.does == "double_at_most"]
        result = self._added(base, [*added, *capped])
        if floored := [each for each in modifiers if each.does == "leave_1"]:
            result = self._added(base, [*added, *capped, *floored]).at_least(min(int(result), 1))
        for each in modifiers:
            if change := EFFECT_SORTS[each.does].after_adding:
                result = change(result, each.amount)
        return result

    def _capped(self, modifier: Modifier, base: Number, added: Sequence[Modifier]) -> Modifier:
        """It adds no more than the stat comes to without the bonuses of its own type."""
        usual = self._added(base, [each for each in added if not each.type or each.type != modifier.type])
        return Modifier(modifier.type, modifier.amount.at_most(usual.at_least(0)).named(modifier.amount.label))

    def _added(self, base: Number, modifiers: Iterable[Modifier]) -> Number:
        """A typed bonus also competes with those already in the base, such as one to all attacks."""
        terms, passed_over = [base], []
        smallest_first = sorted(base.typed_bonuses, key=lambda each: abs(int(each[1])))
        best = {(kind, amount > 0): amount for kind, amount in smallest_first}
        for modifier in sorted(modifiers, key=lambda each: -abs(int(each.amount))):
            kind, amount = modifier.type, modifier.amount.but(typed_bonuses=())
            rival = best.get((kind, amount > 0), 0)
            if not kind or kind in self.types_that_add:
                terms.append(amount)
            elif abs(int(amount)) > abs(int(rival)):
                best[kind, amount > 0] = amount.amount
                gain = amount - given(rival, "already counted") if rival else amount
                terms.append(gain.but(typed_bonuses=((kind, amount.amount),)))
            elif amount:
                passed_over.append(amount.label)
        result = total(terms) if len(terms) > 1 else base
        return result.noting(f"does not stack: {', '.join(passed_over)}").per(self.ruling) if passed_over else result


@dataclass
class Effects:
    """Those on a whole record, or on one of its items."""

    groups: Mapping[str, StatGroup] = field(default_factory=dict)
    _on_stats: dict[str, list[Effect]] = field(default_factory=dict)
    _on_groups: list[tuple[StatGroup, Effect]] = field(default_factory=list)

    def add(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            target = squash(effect.to)
            if group := next((group for name, group in self.groups.items() if squash(name) == target), None):
                self._on_groups.append((group, effect))
            else:
                self._on_stats.setdefault(target, []).append(effect)

    def on_stat(self, key: str) -> list[Effect]:
        return self._on_stats.get(squash(key), []) if self._on_stats else []

    def on_groups_of(self, key: str) -> list[Effect]:
        return [effect for group, effect in self._on_groups if key in group]
