"""A battle in progress. Each action gives the next battle record, with a log entry that can undo it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.value import show
from sheets.core.words import counted, in_sentence, quoted, squash, suggestion
from sheets.engine.action import Action
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import form_of
from sheets.engine.referee import Referee
from sheets.engine.unit import Combatant
from sheets.library.sharing.outgoing import missing_parts
from sheets.play.deploying import deployed
from sheets.systems.battle.units import units_of
from sheets.systems.battle.upkeep import TABLE_FIELDS, Upkeep

_MOST_STEPS = 5_000


class Played(NamedTuple):
    battle: Record
    action: Record
    """For the log: what was done, and how things stood before."""


class Fight:
    """Good for one action, and for any number of rehearsals. It never changes the record that it was given."""

    def __init__(self, battle: Record, campaign: Campaign) -> None:
        self.battle, self.campaign = battle, campaign
        self.units = units_of(battle, campaign)
        self._upkeep = Upkeep(battle, self.units)

    def unit(self, text: str) -> Combatant:
        if text in self.units:
            return self.units[text]
        stored = self.battle["units"]
        named = [each["id"] for each in stored if squash(text) in (squash(each["name"]), squash(each["id"]))]
        if len(named) == 1:
            return self.units[named[0]]
        ids = named or list(self.units)
        raise Refusal(f"{self.battle['name']} has no one unit {quoted(text)}. Use {', '.join(ids[:30])}.")

    def actions(self, unit: Combatant | None) -> Sequence[Action]:
        """Those of a unit, or of the whole table."""
        return (unit or self._upkeep).actions()

    def action(self, unit: Combatant | None, name: str) -> Action:
        actions = {each.name: each for each in self.actions(unit)}
        if name not in actions:
            who = unit.name if unit else "The table"
            raise Refusal(f"{who} has no action {quoted(name)}. Use {', '.join(actions)}.")
        return actions[name]

    def rehearse(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> None:
        """The referee hears the steps, and the units are then put back."""
        try:
            self._run(unit, action, typed, referee)
        finally:
            self.units.put_back()
            self._upkeep.changes.clear()

    def _run(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> Record:
        self.units.begin(unit)
        if unit and unit.is_helpless and action.is_deed:
            raise Refusal(f"{unit.name} cannot do that: {', '.join(unit.statuses)}.")
        values: Record = clean(action.form, dict(typed), unit.name if unit else "")
        action.run(referee, **{name: values.get(name) for name in action.inputs})
        referee.check_all_used()
        return values

    def perform(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> Played:
        values = self._run(unit, action, typed, referee)
        fields = action.form.children
        told = [
            in_sentence(fields[name].title) + ("" if value is True else f" {fields[name].choices.get(value, value)}")
            for name, value in values.items()
            if unit and value != fields[name].schema.get("default")
        ]
        title = f"{unit.name}: {in_sentence(action.title)}" if unit else action.title
        return self._logged(title + (f" ({', '.join(told)})" if told else ""), referee.steps)

    def do(self, unit_name: str | None, action_name: str, typed: Mapping[str, Any], referee: Referee) -> Played:
        unit = None if unit_name is None else self.unit(unit_name)
        return self.perform(unit, self.action(unit, action_name), typed, referee)

    def correct(self, unit: Combatant, typed: Mapping[str, Any]) -> Played:
        """Sets current values by hand."""
        self.units.begin(unit)
        keys = {squash(key): key for key in unit.gauges}
        before, wanted = dict(unit.values), {}
        for text, value in typed.items():
            key = keys.get(squash(text.removeprefix("current.")))
            if key is None:
                advice = suggestion(text, unit.gauges) or f" It has {', '.join(list(unit.gauges)[:16])}."
                raise Refusal(f"{unit.name} has no value {quoted(text)} to set.{advice}")
            gauge = unit.gauges[key]
            form = form_of(gauge.title, {key: gauge.input | {"examples": []}})
            wanted[key] = gauge.stored(clean(form, {key: value}, unit.name)[key])
            unit.put(key, wanted[key])
        unit.settle(wanted)
        if unit.values == before and (held := [key for key, value in wanted.items() if unit.values[key] != value]):
            title = in_sentence(unit.gauges[held[0]].title)
            raise Refusal(f"{unit.name}: its other damage holds {title} at {unit.reading(held[0])}.")
        told = [
            f"{gauge.title}: from {show(gauge.shown(before[key]))} to {unit.reading(key)}."
            for key, gauge in unit.gauges.items()
            if key in wanted or unit.values[key] != before[key]
        ]
        return self._logged(f"{unit.name}: corrected by hand", told)

    def reinforce(self, chosen: Sequence[Chosen]) -> Played:
        larger = deployed(self.battle, chosen)
        new = [unit["name"] for unit in larger["units"][len(self.units) :]]
        logged = self._logged(f"Deploy {counted(len(new), 'unit')}", [", ".join(new[:50]), *missing_parts(chosen)])
        return Played(larger, logged.action)

    def _logged(self, title: str, steps: Sequence[str]) -> Played:
        battle, changed = self.battle, self.units.changed()
        units = [
            unit | {"state": changed[unit["id"]].as_data()} if unit["id"] in changed else unit
            for unit in battle["units"]
        ]
        steps = [*steps[:_MOST_STEPS], "And so on."] if len(steps) > _MOST_STEPS else steps
        action = {
            "title": title[:600],
            "steps": "\n".join(steps),
            **{name: battle[name] for name in TABLE_FIELDS},
            "unit_count": len(units),
            "states": {unit["id"]: unit["state"] for unit in battle["units"] if unit["id"] in changed},
        }
        return Played(battle | self._upkeep.changes | {"units": units}, action)


def log_lines(entry: Record) -> list[str]:
    """A heading, and then the steps."""
    return [f"Round {entry['round']}. {entry['title']}", *filter(None, entry["steps"].split("\n"))]
