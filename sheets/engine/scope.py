"""Names stats and applies effects, for a whole record or for one item on it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any

from sheets.core.sheet import Problem, Sheet
from sheets.core.stat import Stat, Style
from sheets.core.value import Number, Value, given, looked_up, undefined
from sheets.core.words import in_sentence, quoted, squash, suggestion
from sheets.engine.effects import Effect, Effects, Modifier, Stacking


class Scope:
    def __init__(self, sheet: Sheet, stacking: Stacking, effects: Effects, path: str = "", title: str = "") -> None:
        self.sheet = sheet
        self.circumstances: set[str] = set()
        """What holds here, such as being unarmored. An effect may depend on these."""
        self._stacking, self._effects = stacking, effects
        self._whole: Scope | None = None
        """The whole record's scope. That one has None, since a cycle would delay the freeing of old sheets."""
        self._prefix = f"{path}." if path else ""
        self._title = title
        self._part = ""
        self._bonuses: Sequence[Mapping[str, Any]] = ()
        self._targets = sheet.bonus_targets[f"{self._prefix}bonuses"] = {}
        self._items: list[Scope] = []

    @property
    def path(self) -> str:
        return self._prefix.removesuffix(".")

    def take_bonuses(self, bonuses: Sequence[Mapping[str, Any]]) -> None:
        """Takes the bonuses that the user typed. `check_bonuses` reports any that does nothing."""
        self._bonuses = bonuses
        self.affect(Effect.read(each) for each in bonuses if not each.get("off"))

    def affect(self, effects: Iterable[Effect]) -> None:
        """The effects move the stats that are recorded from here on."""
        self._effects.add(effects)

    def item(self, path: str, title: str, bonuses: Sequence[Mapping[str, Any]] = ()) -> "Scope":
        """The scope of one list entry, such as a weapon, which carries its own bonuses."""
        item = Scope(self.sheet, self._stacking, Effects(), self._prefix + path, title)
        item._whole = self._whole or self
        item.take_bonuses(bonuses)
        self._items.append(item)
        return item

    def part(self, name: str, title: str) -> "Scope":
        """A group of this item's stats, which takes its bonuses from the item's own list."""
        part = copy(self)
        part._whole = self._whole or self
        part._prefix, part._part, part._title = f"{self._prefix}{name}.", f"{name}.", title
        return part

    def modifiers(self, key: str) -> list[Modifier]:
        whole = self._whole or self
        effects = [*self._effects.on_stat(self._part + key), *whole._effects.on_groups_of(self._prefix + key)]
        if not effects:
            return []
        holding = self.circumstances | whole.circumstances
        return [self._stacking.modifier(each, self.sheet) for each in effects if holding.issuperset(each.when)]

    def own_modifiers(self, key: str) -> list[Modifier]:
        """From this item's bonuses alone."""
        return [self._stacking.modifier(each, self.sheet) for each in self._effects.on_stat(key)]

    def number(
        self,
        key: str,
        label: str,
        value: Number,
        unit: str = "",
        style: Style = "plain",
        *,
        of: str = "",
        least: int | None = None,
        most: int | None = None,
        modifiers: Sequence[Modifier] = (),
        instead: Sequence[Modifier] | None = None,
    ) -> Number:
        """Records a numeric stat and returns it for further arithmetic. `instead` replaces its own effects."""
        if not value.parts and value.entered_at is None:
            value = value.but(entered_at=(self.sheet.id, self._prefix + key))
        if applied := [*modifiers, *(self.modifiers(key) if instead is None else instead)]:
            value = self._stacking.stacked(value, applied)
        value = value if least is None else value.at_least(least)
        value = value if most is None else value.at_most(most)
        value = value.taken_as(in_sentence(label))
        self._record(key, label, value, unit, style, of)
        self._targets[self._part + key] = self[key].title if of or self._part else label
        return value

    def number_if_any(
        self, key: str, label: str, own: Sequence[Modifier] = (), unit: str = "", least: int | None = 0
    ) -> int:
        """A figure that few records have. It is a stat only if something gives it, but an effect can always name it."""
        if modifiers := [*own, *self.modifiers(key)]:
            return int(self.number(key, label, looked_up(0, "none"), unit, least=least, instead=modifiers))
        self._targets[self._part + key] = label
        return 0

    def typed(self, key: str, label: str, amount: float, unit: str = "", style: Style = "plain") -> Number:
        """Records a number from a field. Bonuses cannot take a plain count below zero."""
        least = 0 if style == "plain" and amount >= 0 else None
        return self.number(key, label, given(amount, in_sentence(label)), unit, style, least=least)

    def optional(self, key: str, label: str, amount: int | None, unit: str = "") -> Stat:
        """A number that the rules leave to the player, who may leave it to a pencil."""
        if amount is None:
            return self.stat(key, label, undefined("None is typed in."), unit, "write_in")
        self.typed(key, label, amount, unit)
        return self[key]

    def stat(self, key: str, label: str, value: Value, unit: str = "", style: Style = "plain", *, of: str = "") -> Stat:
        """Records a stat that may be a number, dice, a word or undefined."""
        if isinstance(value, Number):
            self.number(key, label, value, unit, style, of=of)
        else:
            self._record(key, label, value.taken_as(in_sentence(label)), unit, style, of)
        return self[key]

    def _record(self, key: str, label: str, value: Value, unit: str, style: Style, of: str) -> None:
        owner = of or self._title
        title = f"{owner}: {in_sentence(label)}" if owner else label
        self.sheet.stats[self._prefix + key] = Stat(
            self._prefix + key, label, title, value, unit, style, self._is_left_blank(value)
        )

    def _is_left_blank(self, value: Value) -> bool:
        return self.sheet.is_blank and not value.is_the_same_for_all

    def __getitem__(self, key: str) -> Stat:
        return self.sheet.stats[self._prefix + key]

    def value(self, key: str) -> Number:
        return self.sheet.number(self._prefix + key)

    def table_cell(self, key: str, title: str, value: Value, style: Style = "plain") -> Stat:
        """A figure for one cell of a table. It shows its working, but takes no bonus and is not in the JSON."""
        full_title = f"{self._title}: {in_sentence(title)}" if self._title else title
        stat = self.sheet.cells[self._prefix + key] = Stat(
            self._prefix + key, title, full_title, value, "", style, self._is_left_blank(value)
        )
        return stat

    def pick(self, *keys: str) -> list[Stat]:
        return [self[key] for key in keys]

    def error(self, path: str, message: str) -> None:
        self.sheet.problems.append(Problem("error", self._prefix + path, message))

    def warn(self, path: str, message: str) -> None:
        self.sheet.problems.append(Problem("warning", self._prefix + path, message))

    def hint(self, path: str, message: str) -> None:
        self.sheet.hints.append(Problem("hint", self._prefix + path, message))

    def check_bonuses(self) -> None:
        self._targets |= {name: group.title for name, group in self._effects.groups.items()}
        known = {squash(key) for key in self._targets}
        for index, bonus in enumerate(self._bonuses):
            if squash(bonus["to"]) not in known and not bonus.get("off"):
                name = f"The bonus from {bonus['source']}" if bonus["source"] else "A bonus"
                stat = self.sheet.stats.get(self._prefix + bonus["to"])
                report = self.warn if stat and not stat.applies else self.error
                report(f"bonuses.{index}.to", f"{name} does nothing: {self._why_not(bonus['to'])}")
        for item in self._items:
            item.check_bonuses()
        self._items.clear()

    def _why_not(self, key: str) -> str:
        stat = self.sheet.stats.get(self._prefix + key)
        if stat is None:
            return f"there is no stat {quoted(key)}.{suggestion(key, self._targets)}"
        if not stat.applies:
            return f"{stat.title} does not apply. {stat.value.formula}"
        if isinstance(stat.value, Number):
            return f"{stat.title} belongs to one item. Put the bonus on that item."
        return f"{stat.title} is not a number."
