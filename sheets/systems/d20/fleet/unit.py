"""A fleet at its own table, where its craft are repaired, rearmed, replaced and named between battles."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.value import Amount
from sheets.core.words import quoted, squash
from sheets.engine.action import Action, When
from sheets.engine.controls import Control
from sheets.engine.craft import REPLACEMENT, Craft, EntryChange
from sheets.engine.inputs import Schema, labelled, text
from sheets.engine.referee import Referee
from sheets.engine.state import Pool
from sheets.engine.unit_state import UnitState
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.fleet_craft import is_lost, standing_of
from sheets.systems.battle.group import Group
from sheets.systems.battle.repairs import repair_actions, resupply

_EVERY_CRAFT = "all"
_MOST_SHOWN = 200


class FleetUnit(Group):
    def state_with(self, values: Mapping[str, int]) -> UnitState:
        """The state on its record is that of its craft, so no action changes the fleet itself."""
        return UnitState()

    @cached_property
    def craft_by_id(self) -> dict[str, Craft]:
        """The ids are those that commands use, and not the keys in the record."""
        return {each.id: each for each in self.campaign.craft_of(self.id).values()}

    def member_ids(self) -> list[str]:
        return [each.key for each in self.craft_by_id.values() if each.state]

    def _unit_of(self, craft_id: str) -> Combatant:
        return self.table[self.craft_by_id[craft_id].key]

    def _worn(self, is_wanted: Callable[[Combatant], bool]) -> list[str]:
        return [key for key, each in self.craft_by_id.items() if each.state and is_wanted(self._unit_of(key))]

    @cached_property
    def _lost(self) -> list[str]:
        return [key for key, each in self.craft_by_id.items() if is_lost(each, self.campaign)]

    def _short_of_stores(self) -> list[str]:
        short = self._worn(lambda unit: any(each.can_be_restored for each in unit.stores().values()))
        return [each for each in short if each not in self._lost]

    def _damaged(self) -> list[str]:
        return self._worn(
            lambda unit: not unit.is_past_repair and any(e.can_be_restored for e in unit.repairable_parts().values())
        )

    def _strength_of(self, craft_id: str) -> Pool:
        """A craft with no state is whole, and is not brought to life to say so."""
        if craft_id in self._lost:
            return Pool(0, 1)
        if not self.craft_by_id[craft_id].state:
            return Pool(1, 1)
        standing = self._unit_of(craft_id).standing
        return Pool(standing.left or 0, standing.whole or 0)

    def derived(self) -> dict[str, Amount]:
        listed = self.craft_by_id if self.record["individual"] else {}
        names: dict[str, Amount] = {f"{key}.name": each.name for key, each in listed.items()}
        return names | {f"{key}.state": standing_of(each, self.campaign) for key, each in listed.items()}

    def controls(self) -> Iterator[Control]:
        if not self.craft_by_id:
            return
        damaged, short = self._damaged(), self._short_of_stores()
        for key, craft in list(self.craft_by_id.items())[:_MOST_SHOWN] if self.record["individual"] else ():
            needs = (("replace", self._lost), ("heal", damaged), ("resupply", short))
            action = next((name for name, ids in needs if key in ids), "name")
            standing = standing_of(craft, self.campaign)
            yield Control(
                Panel.CRAFT,
                craft.name,
                standing,
                action,
                {"craft": key},
                asks=True,
                is_highlighted=action != "name",
                pool=self._strength_of(key),
            )
        if short:
            yield Control(Panel.USES, "Rearm all", action="resupply")
        if self._lost:
            yield Control(Panel.USES, "Replace", action="replace", asks=True)
        yield Control(Panel.USES, "Name a craft", action="name", asks=True)

    def actions(self) -> Sequence[Action]:
        if not self.craft_by_id:
            return []
        damaged, short = self._damaged(), self._short_of_stores()
        mend, repair, rearm = repair_actions(self._unit_of(next(iter(self.craft_by_id))))
        new_name = text("Name", "Leave it empty for the name that its line gives it.")
        naming = {"craft": self._one_of(list(self.craft_by_id)), "name": new_name}
        replacing = {"craft": self._one_of(self._lost), "name": text("Name", "Leave it empty to keep the name.")}
        return [
            self._passed_on(mend, self._one_of(damaged), damaged),
            self._passed_on(repair, self._one_of(damaged), damaged),
            self._passed_on(rearm, self._one_or_all(), [_EVERY_CRAFT, *short]),
            Action(
                "replace",
                "Replace a lost craft",
                self._replace,
                replacing,
                when=When.BETWEEN_FIGHTS,
                narrowed=lambda chosen: replacing | {"craft": self._among(self._lost, chosen)},
                is_available=lambda: bool(self._lost),
            ),
            Action("name", "Name a craft", self._name, naming, when=When.BETWEEN_FIGHTS),
        ]

    @cached_property
    def _names(self) -> dict[str, str]:
        return {key: each.name for key, each in self.craft_by_id.items()}

    def _one_of(self, likely: Sequence[str]) -> Schema:
        return labelled("Craft", self._names, example=next(iter([*likely, *self.craft_by_id])))

    def _one_or_all(self) -> Schema:
        return labelled("Craft", {_EVERY_CRAFT: "All"} | self._names, default=_EVERY_CRAFT)

    def _among(self, likely: Sequence[str], chosen: Mapping[str, Any]) -> Schema:
        """A dialog offers only the craft that have need of its action."""
        names = {_EVERY_CRAFT: "All"} | self._names
        offered = dict.fromkeys([*likely, chosen.get("craft", _EVERY_CRAFT)])
        return labelled("Craft", {key: names[key] for key in offered}, default=next(iter(offered)))

    def _passed_on(self, sample: Action, which: Schema, likely: Sequence[str]) -> Action:
        """A craft's own action, for the craft that is chosen. Its choices differ by craft, so it checks them itself."""

        def dialog(chosen: Mapping[str, Any]) -> dict[str, Schema]:
            craft = {"craft": self._among(likely, chosen)}
            if (craft_id := chosen.get("craft")) not in self.craft_by_id:
                return craft
            own = self._own_action(craft_id, sample.name)
            return craft | dict(own.narrowed(chosen) if own.narrowed else own.inputs)

        about = "One of that craft's, as in a battle. A wrong one gets a list of them."
        inputs = {name: text(node["title"], about) if "enum" in node else node for name, node in sample.inputs.items()}
        return Action(
            sample.name,
            sample.title,
            partial(self._pass_on, sample.name),
            {"craft": which} | inputs,
            when=sample.when,
            verb=sample.verb,
            rolls=sample.rolls,
            shortcut=sample.shortcut,
            is_available=lambda: any(each in self.craft_by_id for each in likely),
            narrowed=dialog,
        )

    def _own_action(self, craft_id: str, name: str) -> Action:
        return next(each for each in repair_actions(self._unit_of(craft_id)) if each.name == name)

    def _pass_on(self, name: str, referee: Referee, craft: str, **given: Any) -> None:
        if craft not in self.craft_by_id:
            self._rearm_all(referee, given)
            return
        unit, own = self._unit_of(craft), self._own_action(craft, name)
        choices = [key for key, node in own.inputs.items() if "enum" in node]
        checked = clean(own.form, {key: given[key] for key in choices if given[key]}, unit.name)
        own.run(referee, **given | {key: checked[key] for key in choices})

    def _rearm_all(self, referee: Referee, given: Mapping[str, Any]) -> None:
        if any(given.values()):
            raise Refusal("Say which craft that is for, with craft=.")
        for each in (short := self._short_of_stores()):
            resupply(self._unit_of(each), referee)
        if not short:
            referee.note(self, "{unit} lacks nothing.")

    def _replace(self, referee: Referee, craft: str, name: str | None) -> None:
        unit = self._unit_of(craft)
        if craft not in self._lost:
            raise Refusal(f"{unit.name} is not lost, so there is nothing to replace. Repair it instead.")
        if name:
            self._name(referee, craft, name)
        unit.take_state(UnitState(ties=unit.ties))
        if unit.craft:
            unit.gains.append(REPLACEMENT)
        referee.note(unit, "{unit} is a new craft, whole and fully armed.")

    def _name(self, referee: Referee, craft: str, name: str | None) -> None:
        unit, own = self._unit_of(craft), self.craft_by_id[craft]
        if own.has_its_own_record:
            raise Refusal(f"{unit.name} has a record of its own. Rename that.")
        wanted = name or own.entry["name"]
        others = (each for each in self.craft_by_id.values() if each is not own)
        if any(wanted.casefold() == each.name.casefold() or squash(wanted) == squash(each.id) for each in others):
            raise Refusal(f"{self.name} has another craft called {quoted(wanted)}.")
        unit.gains.append(EntryChange(entry={"given_name": name}))
        referee.note(self, "{unit}: {old} is now called {new}.", old=unit.name, new=wanted)
