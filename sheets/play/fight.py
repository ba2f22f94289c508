"""Play in progress. Each action gives the next battle record, with a log entry that can undo it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from sheets.core.clean_values import clean
from sheets.core.comma_lists import split_entries
from sheets.core.dice import Dice
from sheets.core.errors import Fault, Malformed, Refusal
from sheets.core.paths import Record
from sheets.core.value import show
from sheets.core.words import in_sentence, quoted, squash, suggestion
from sheets.engine.action import Action
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.engine.events import Acted, Audience, Event, Note
from sheets.engine.gains import Gain, with_gains
from sheets.engine.inputs import form_of, role_of
from sheets.engine.referee import Referee
from sheets.library.sharing.outgoing_copies import missing_parts
from sheets.play.deployment import copied_individuals, deployed
from sheets.play.holders import holders_around_a_battle
from sheets.play.log.entries import Told, as_stored, told_in_full
from sheets.play.log.entry_notes import hidden_among, with_strangers_noted, with_untold_harm
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.fleet_craft import changed_fleets
from sheets.systems.battle.group import Group
from sheets.systems.battle.hidden_turns import is_turn_hidden, turn_in_sight, with_turns_as_shown
from sheets.systems.battle.initiative import follow_driver, yet_to_roll
from sheets.systems.battle.own_state import split_state
from sheets.systems.battle.posts import seat_crews
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.shared_actions import all_actions
from sheets.systems.battle.turns import begin_once
from sheets.systems.battle.units import absences, as_removed, individual_of, units_of
from sheets.systems.battle.upkeep import TABLE_FIELDS, Upkeep


class Played(NamedTuple):
    battle: Record
    action: Record
    """For the log: what was done, and how things stood before."""
    records: Sequence[Record] = ()
    """The individuals that it changed, and the fleets whose craft it changed."""
    holders: Sequence[Record] = ()
    """Those away from the table with whom something changed hands."""


class Fight:
    """Good for one action, and for any number of rehearsals. It never changes the record that it was given."""

    def __init__(self, battle: Record, campaign: Campaign, units: Roster[Combatant] | None = None) -> None:
        self.battle, self.campaign = battle, campaign
        self.units = units_of(battle, campaign) if units is None else units
        if self.units.is_battle:
            self.units.find_holders = partial(holders_around_a_battle, campaign)
        self.absences = absences(battle, campaign) if self.units.is_battle else {}
        self._upkeep = Upkeep(battle, self.units, self.absences)
        self.turn_shown_early = ""
        """The unit that the acting player sees as having the turn, while a hidden unit has it."""

    def check_is_open(self) -> None:
        if self.battle["ended"]:
            raise Refusal(f"{self.battle['name']} has ended. To play on, undo its end.")

    def unit(self, text: str) -> Combatant:
        if text in self.units:
            return self.units[text]
        named = [key for key, name in self.units.names.items() if squash(text) in (squash(name), squash(key))]
        if len(named) == 1:
            return self.units[named[0]]
        for stored in (each for each in self.battle["units"] if each["id"] in self.absences):
            if squash(text) in (squash(stored["id"]), squash(stored["name"])):
                raise Refusal(self.absences[stored["id"]])
        ids = named or list(self.units)
        how_many = "several units" if named else "no unit"
        raise Refusal(f"{self.battle['name']} has {how_many} called {quoted(text)}. Use {', '.join(ids[:30])}.")

    def name_of(self, unit_id: str) -> str:
        """As it is called now, even if it has left the table."""
        if stored := self.stored_units.get(unit_id):
            record = individual_of(stored, self.battle, self.campaign) if self.units.is_battle else None
            return str(record["name"] if record else self.units.names.get(unit_id, stored["name"]))
        if name := self.units.companions.get(unit_id):
            return name
        return holder.name if (holder := self.units.holders.get(unit_id)) else "Someone"

    @cached_property
    def stored_units(self) -> dict[str, Record]:
        return {each["id"]: each for each in self.battle["units"]}

    def told(self, entry: Record) -> Told:
        """An entry of its log, for the GM."""
        return told_in_full(entry, self.name_of)

    def actions(self, unit: Combatant | None) -> Sequence[Action]:
        """Those of a unit, or of the whole table."""
        return [*all_actions(unit), *self._upkeep.actions_for(unit)] if unit else self._upkeep.actions()

    def action(self, unit: Combatant | None, name: str) -> Action:
        actions = chain(all_actions(unit), self._upkeep.actions_for(unit)) if unit else self._upkeep.actions()
        if found := next((each for each in actions if each.name == name), None):
            return found
        known = ", ".join(each.name for each in self.actions(unit))
        raise Refusal(f"{unit.name if unit else 'The table'} has no action {quoted(name)}. Use {known}.")

    def rehearse(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> None:
        """The referee hears what happens, and the units are then put back."""
        try:
            self._run(unit, action, typed, referee)
        finally:
            self.units.put_back()
            self._upkeep.put_back()

    def _run(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> None:
        self.units.begin(unit)
        values = self.checked(unit, action, typed)
        self._upkeep.turns.catch_up()
        fields = self._upkeep.fields
        was_turn_hidden, turn_shown = is_turn_hidden(self.units, fields), turn_in_sight(self.units, fields)
        referee.tell(Acted(unit.id if unit else "", action.title, action.is_deed, action.passes_the_turn))
        if action.passes_the_turn and self.turn_shown_early:
            self._upkeep.turns.overtake_hidden_units(referee, self.turn_shown_early)
        start_of_turn = Referee()  # What it hears is told last, so that the deed heads the entry.
        if unit and unit.id == self.turn_shown_early and (action.is_deed or action.lasts_until_the_next_turn):
            begin_once(start_of_turn, unit, turn_shown)
            action = self.action(unit, action.name)  # An action holds the figures that the unit had when it was made.
        if unit and action.is_deed and not action.is_quick:
            self._upkeep.turns.note_deed(referee, unit, self.turn_shown_early or fields["turn"])
        amounts = {name for name, node in action.inputs.items() if "x-amount-up-to" in node and name in values}
        inputs = {
            name: _rolled(values[name], referee, unit) if name in amounts else values.get(name)
            for name in action.inputs
        }
        action.run(referee, **inputs)
        referee.check_all_used()
        referee.events += start_of_turn.events
        if was_turn_hidden or is_turn_hidden(self.units, fields):
            now_shown = turn_in_sight(self.units, fields)
            referee.events[:] = with_turns_as_shown(referee.events, self.units, turn_shown, now_shown)

    def checked(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any]) -> Record:
        """Gives the values to run the action with, or refuses."""
        if unit and unit.is_helpless and action.is_deed:
            raise Refusal(f"{unit.name} cannot do that: {unit.why_helpless}.")
        if unit:
            self.check_same_rule_set(unit, action, typed)
        self._check_named_units(action, typed)
        values: Record = clean(action.form, dict(typed), unit.name if unit else "")
        return values

    def check_same_rule_set(self, unit: Combatant, action: Action, typed: Mapping[str, Any]) -> None:
        """No rule says how an attack of one rule set meets the defenses of another."""
        aimed_at = squash(str(typed.get("target") or ""))
        if not (action.is_attack and aimed_at and self.units.is_battle):
            return
        named = [self.units[key] for key, name in self.units.names.items() if aimed_at in (squash(key), squash(name))]
        if named and all(each.rule_set != unit.rule_set for each in named):
            raise Refusal(
                f"{unit.name} cannot aim at {named[0].name}, who is of another rule set. "
                'Roll with no target, and the GM deals any damage with "Take a hit".'
            )

    def _check_named_units(self, action: Action, typed: Mapping[str, Any]) -> None:
        """The whole name of a unit that is not on offer must not pass for a part of another's."""
        for name, given in typed.items():
            field = action.form.children.get(action.form.spellings.get(squash(name), ""))
            if not (field and role_of(field.schema)):
                continue
            choice = field.item if field.type == "array" else field
            entries = given if isinstance(given, list) else split_entries(str(given))
            for text in {squash(str(each)) for each in entries} - set(choice.spellings):
                for unit in self.battle["units"]:
                    if text in (squash(unit["id"]), squash(unit["name"])):
                        reason = f"{unit['name']} cannot be chosen for this now. Use {choice.allowed}."
                        raise Malformed([Fault(name, reason, (field.title,))])

    def perform(self, unit: Combatant | None, action: Action, typed: Mapping[str, Any], referee: Referee) -> Played:
        self._run(unit, action, typed, referee)
        return self.logged(referee.events, referee.has_used_own_dice)

    def do(self, unit_name: str | None, action_name: str, typed: Mapping[str, Any], referee: Referee) -> Played:
        unit = None if unit_name is None else self.unit(unit_name)
        return self.perform(unit, self.action(unit, action_name), typed, referee)

    def correct(self, unit: Combatant, typed: Mapping[str, Any]) -> Played:
        """Sets current values by hand."""
        self.units.begin(unit)
        self._upkeep.turns.catch_up()
        keys = {squash(key): key for key in unit.gauges}
        before, wanted = dict(unit.values), {}
        for text, value in typed.items():
            key = keys.get(squash(text.removeprefix("current.")))
            if key is None:
                known = f" It has {', '.join(list(unit.gauges)[:16])}." if unit.gauges else " Edit its record."
                advice = suggestion(text, unit.gauges) or known
                raise Refusal(f"{unit.name} has no value {quoted(text)} to set.{advice}")
            gauge = unit.gauges[key]
            form = form_of(gauge.title, {key: gauge.input | {"examples": []}})
            wanted[key] = gauge.stored(clean(form, {key: value}, unit.name)[key])
            unit.put(key, wanted[key])
        if "initiative" in wanted:
            unit.ties = replace(unit.ties, has_initiative=True)
            follow_driver(unit)
        unit.settle(wanted)
        if unit.values == before and (held := [key for key, value in wanted.items() if unit.values[key] != value]):
            title = in_sentence(unit.gauges[held[0]].title)
            raise Refusal(f"{unit.name}: its other damage holds {title} at {unit.reading(held[0])}.")
        referee = Referee()
        referee.tell(Acted(unit.id, "Corrected by hand"))
        for key in (key for key in unit.gauges if key in wanted or unit.values[key] != before[key]):
            gauge = unit.gauges[key]
            was, now = show(gauge.shown(before[key])), unit.reading(key)
            referee.note(unit, "{title}: from {was} to {now}.", title=gauge.title, was=was, now=now)
        return self.logged(referee.events)

    def reinforce(self, chosen: Sequence[Chosen]) -> Played:
        earlier = self.battle["units"]
        larger = Fight(deployed(self.battle, chosen), self.campaign)
        new = tuple(key for key in larger.units if key not in self.units)
        larger.units.begin(None)
        seat_crews(larger.battle, larger.units, new)
        remarks = [*copied_individuals(larger.battle, len(earlier), chosen), *missing_parts(chosen)]
        events: list[Event] = [
            Acted("", "Reinforcements"),
            *_arrivals([key for key in new if not larger.units[key].ties.is_hidden], "{new} {joins}."),
            *_arrivals([key for key in new if larger.units[key].ties.is_hidden], "{new} {joins}, hidden."),
            *(Note("", "{remark}", Audience.GM, {"remark": each}) for each in remarks),
            *(_asking_to_roll(larger.units, new) if self.battle["turn"] else ()),
        ]
        battle = larger.logged(()).battle
        states = {old["id"]: old["state"] for old, now in zip(earlier, battle["units"], strict=False) if old != now}
        action = self.logged(events).action | {"hidden": hidden_among(events, battle["units"])}
        return Played(battle, action | {"states": states})

    def logged(self, events: Sequence[Event], own_dice: bool = False) -> Played:
        """The next battle and its log entry, from the changes since `Roster.begin`."""
        before = self.units.changed()
        changed = {unit_id: self.units[unit_id] for unit_id in before}
        events = with_strangers_noted(with_untold_harm(events, changed, before), self.units)
        individuals = [each for each in changed.values() if each.is_individual]
        fleets = changed_fleets(changed.values(), self.campaign)
        events += self._make_one_of_a_kind(individuals, fleets)
        lasting = [each for each in changed.values() if each.keeps_its_damage]
        states = {key: unit.state for key, unit in changed.items()}
        own = dict(states)
        if self.units.is_battle:
            for each in lasting:
                own[each.id], states[each.id] = split_state(each)
        units = [
            unit | {"state": states[unit["id"]].as_data()} if unit["id"] in states else unit
            for unit in self.battle["units"]
        ]
        given_up = {unit["id"]: unit["state"] for unit in units if unit["id"] in self._upkeep.given_up}
        units = [as_removed(unit) if unit["id"] in given_up else unit for unit in units]
        # A party has no state to note, and its members' players may undo their own dealings with it.
        before = {key: state for key, state in before.items() if not isinstance(changed[key], Group)}
        action = {
            "events": as_stored(events),
            "hidden": hidden_among(events, [*self.battle["units"], *units]),
            "own_dice": own_dice,
            **{name: self.battle[name] for name in TABLE_FIELDS},
            "unit_count": len(units),
            "states": {key: state.as_data() for key, state in before.items()} | given_up,
            "later_states": {each.id: each.state.as_data() for each in lasting if each.id in before},
        }
        records = {each.id: _with_state(each, own[each.id].as_data()) for each in individuals}
        holders = [records.pop(key) for key in list(records) if key in self.units.holders_reached]
        battle = self.battle | self._upkeep.fields | {"units": units}
        return Played(battle, action, [*records.values(), *fleets], holders)

    def _make_one_of_a_kind(self, individuals: Sequence[Combatant], fleets: Sequence[Record]) -> list[Note]:
        """A design that play has changed must keep its state from now on. Gives the notes that say so."""
        notes = []
        for each in individuals:
            if each.record.get("individual") is False:
                each.gains.append(Gain("individual", 1))
                if not self.units.is_battle:  # In a battle it is a companion, whose wounds are expected to last.
                    notes.append(Note(each.id, "It is now one of a kind, so its sheet keeps what happens to it."))
        if any(not (self.campaign.find(each["id"]) or each)["individual"] for each in fleets):
            notes.append(Note("", "The fleet is now one of a kind, and keeps this. Undo reverses that.", Audience.GM))
        return notes


def _arrivals(new: Sequence[str], template: str) -> list[Note]:
    verb = "joins" if len(new) == 1 else "join"
    return [Note("", template, Audience.EVERYONE, {"joins": verb}, {"new": tuple(new)})] if new else []


def _asking_to_roll(units: Roster[Combatant], newcomers: Sequence[str]) -> list[Note]:
    rolling = tuple(each.id for each in yet_to_roll(units[key] for key in newcomers))
    return [Note("", "Roll initiative for {new}.", Audience.GM, others={"new": rolling})] if rolling else []


def _with_state(unit: Combatant, state: Record) -> Record:
    record = with_gains({name: value for name, value in unit.record.items() if name != "state"}, unit.gains)
    return record | ({"individual": True, "state": state} if state else {})


def _rolled(amount: str, referee: Referee, unit: Combatant | None) -> int:
    if amount.isdecimal():
        return int(amount)
    throw = referee.throw(Dice.parse(amount), f"for {amount}", unit)
    faces = ", ".join(str(face) for _, face in throw.faces) + ("…" if throw.has_more else "")
    tell = partial(referee.note, unit) if unit else partial(referee.confide, None)
    tell("{dice} comes to {total:,} ({faces}).", dice=throw.dice, total=throw.total, faces=faces)
    return throw.total
