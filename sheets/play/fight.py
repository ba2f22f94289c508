"""A battle in progress. Each action gives the next battle record, with a log entry that can undo it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.value import given, show
from sheets.core.words import counted, in_sentence, quoted, squash, suggestion
from sheets.library.choosing import Chosen
from sheets.library.outgoing import missing_parts
from sheets.play.deploying import deployed
from sheets.rules.builder import Campaign
from sheets.rules.combatant import Action, Combatant
from sheets.rules.inputs import form_of, like, whole
from sheets.rules.kinds import KINDS
from sheets.rules.referee import Referee
from sheets.rules.table.records import Battle
from sheets.rules.table.units import by_initiative, units_of

_LONGEST_LOG = 2_000
_MOST_STEPS = 5_000


class Fight:
    """Good for one action: it changes its units as it goes, and never the record that it was given."""

    def __init__(self, battle: Record, campaign: Campaign) -> None:
        self.battle, self.campaign = battle, campaign
        self.units = units_of(cast(Battle, battle), campaign)
        self._changes: dict[str, Any] = {}

    def unit(self, text: str) -> Combatant:
        if text in self.units:
            return self.units[text]
        named = [each for each in self.units.values() if squash(text) in (squash(each.name), squash(each.id))]
        if len(named) == 1:
            return named[0]
        ids = [each.id for each in named] or list(self.units)
        raise Refusal(f"{self.battle['name']} has no one unit {quoted(text)}. Use {', '.join(ids[:30])}.")

    def actions(self, unit: Combatant | None) -> Sequence[Action]:
        """Those of a unit, or of the whole table."""
        if unit:
            return unit.actions()
        fields = KINDS["battle"].schema.children
        conditions = {
            name: like(fields[name], fields[name].title, fields[name].description) | {"default": self.battle[name]}
            for name in ("gravity", "air")
        }
        return [
            Action("end-round", "End the round", self._end_round, rolls=True),
            Action("initiative", "Roll initiative", self._roll_initiative, rolls=True),
            Action("conditions", "Set gravity and air", self._set_conditions, conditions),
            Action("wait", "Let hours pass", self._wait, {"hours": whole("Hours", 1, 100_000, example=24)}),
        ]

    def action(self, unit: Combatant | None, name: str) -> Action:
        actions = {each.name: each for each in self.actions(unit)}
        if name not in actions:
            who = unit.name if unit else "The table"
            raise Refusal(f"{who} has no action {quoted(name)}. Use {', '.join(actions)}.")
        return actions[name]

    def perform(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> Record:
        if unit and unit.is_helpless and action.is_deed:
            raise Refusal(f"{unit.name} cannot do that: {', '.join(unit.conditions)}.")
        values = clean(action.form, dict(typed), unit.name if unit else "")
        action.run(referee, **{name: values.get(name) for name in action.inputs})
        referee.check_all_used()
        fields = action.form.children
        told = [
            in_sentence(fields[name].title) + ("" if value is True else f" {fields[name].choices.get(value, value)}")
            for name, value in values.items()
            if unit and value != fields[name].schema.get("default")
        ]
        title = f"{unit.name}: {in_sentence(action.title)}" if unit else action.title
        return self._logged(title + (f" ({', '.join(told)})" if told else ""), referee.steps)

    def do(self, unit_name: str | None, action_name: str, typed: Mapping[str, Any], referee: Referee) -> Record:
        unit = None if unit_name is None else self.unit(unit_name)
        return self.perform(unit, self.action(unit, action_name), typed, referee)

    def correct(self, unit: Combatant, typed: Mapping[str, Any]) -> Record:
        """Sets current values by hand."""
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

    def reinforce(self, chosen: Sequence[Chosen]) -> Record:
        larger = deployed(self.battle, chosen)
        new = [unit["name"] for unit in larger["units"][len(self.units) :]]
        logged = self._logged(f"Deploy {counted(len(new), 'unit')}", [", ".join(new[:50]), *missing_parts(chosen)])
        return {**logged, "units": larger["units"], "designs": larger["designs"]}

    def _each_unit(self, referee: Referee, act: Callable[[Combatant], None]) -> None:
        for unit in by_initiative(self.units):
            start = len(referee.steps)
            act(unit)
            referee.steps[start:] = [f"{unit.name}: {step}" for step in referee.steps[start:]]

    def _end_round(self, referee: Referee) -> None:
        self._each_unit(referee, lambda unit: unit.end_round(referee))
        self._changes["round"] = self.battle["round"] + 1
        referee.say(f"Round {self._changes['round']} begins.")

    def _roll_initiative(self, referee: Referee) -> None:
        self._each_unit(referee, lambda unit: None if unit.is_out else unit.roll_initiative(referee))
        if not referee.steps:
            raise Refusal("Only d20 characters roll initiative. Fighters act on 0, and the rest are set by hand.")

    def _set_conditions(self, referee: Referee, gravity: float, air: float) -> None:
        self._changes |= {"gravity": gravity, "air": air}
        referee.say(f"Gravity is {show(given(gravity, '').amount)} G, and air {show(given(air, '').amount)}.")

    def _wait(self, referee: Referee, hours: int) -> None:
        referee.say(f"{counted(hours, 'hour')} later.")
        self._each_unit(referee, lambda unit: unit.pass_hours(referee, hours))

    def _logged(self, title: str, steps: Sequence[str]) -> Record:
        battle = self.battle
        units = [{**unit, "state": self.units[unit["id"]].state} for unit in battle["units"]]
        steps = [*steps[:_MOST_STEPS], "And so on."] if len(steps) > _MOST_STEPS else steps
        entry = {
            "title": title[:600],
            "steps": "\n".join(steps),
            **{name: battle[name] for name in ("round", "gravity", "air")},
            "unit_count": len(units),
            "states": {old["id"]: old["state"] for old, new in zip(battle["units"], units, strict=True) if old != new},
        }
        log = [*battle["log"], entry][-_LONGEST_LOG:]
        return {**battle, **self._changes, "units": units, "log": log, "undone": []}


def log_lines(entry: Record) -> list[str]:
    """A heading, and then the steps."""
    return [f"Round {entry['round']}. {entry['title']}", *filter(None, entry["steps"].split("\n"))]
