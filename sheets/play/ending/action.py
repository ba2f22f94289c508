"""Ends a battle. It is one entry of the log, whatever it changes in the library, so one undo takes it all back."""

from collections.abc import Mapping
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.action import Action, When
from sheets.engine.craft import Craft, without_line
from sheets.engine.gains import Gain
from sheets.engine.inputs import form_of
from sheets.engine.referee import Referee
from sheets.engine.references import people_by_place, references
from sheets.library.library import Library
from sheets.library.records import clean_record, renamed
from sheets.library.sharing.linked_people import with_places_emptied
from sheets.play.ending.account import account_of
from sheets.play.ending.aftermath import Aftermath
from sheets.play.ending.choices import EndingChoices
from sheets.play.ending.settlement import Settlement
from sheets.play.ending.spoils import names_of
from sheets.play.fight import Fight, Played
from sheets.play.log.sentences import lines_of
from sheets.play.survivors import as_individual, leave_its_fleet, parts_of, parts_put_back, with_unit_kept
from sheets.systems.battle.belongings import record_of
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.posts import crew_named_for
from sheets.systems.battle.units import alone, units_of
from sheets.systems.party.downtime import add_to_journal
from sheets.systems.party.members import parties_of

_TITLE = "End the battle"
_MOST_LISTED = 12
_WHY_NOT_OFFERED = {
    "xp": "No player's character who is one of a kind is in this battle, so nobody can get XP.",
    **dict.fromkeys(["take", "take_all"], "The fallen carried nothing, or no party is in this battle to take it."),
    "capture": "There is no vehicle to capture, or no party in this battle for one to join.",
    "keep": "There is no survivor to keep. Those who are one of a kind are kept anyway.",
}


class Ending:
    """Good for any number of previews, and then for ending the battle once."""

    def __init__(self, library: Library, fight: Fight) -> None:
        fight.check_is_open()
        self._library = library
        self.fight = Fight(fight.battle, fight.campaign, units_of(fight.battle, fight.campaign, with_the_removed=True))
        self._aftermath = Aftermath(self.fight)
        self._party: Combatant | None = None
        """The party as a unit, with all that the last run gave it."""
        self._new_ids: dict[str, str] = {}
        """For guns and other parts that the library had lost, the id under which each has been put back."""

    def action(self, given: Mapping[str, Any]) -> Action:
        """Its inputs are those for the party that is given."""
        choices = self._choices(given)
        return Action(
            "end",
            _TITLE,
            lambda referee, **values: self._run(referee, choices.settled(values)),
            choices.inputs(),
            when=When.RUNNING_THE_TABLE,
            usual=lambda _chosen: {"share": choices.usual_sharers},
            narrowed=lambda chosen: self._choices(chosen).inputs_for_a_dialog(chosen),
        )

    def _choices(self, given: Mapping[str, Any]) -> EndingChoices:
        usual = EndingChoices(self._aftermath, None)
        if "party" not in given or "party" not in (inputs := usual.inputs()):
            return usual
        named = clean(form_of(_TITLE, {"party": inputs["party"]}), {"party": given["party"]})
        return EndingChoices(self._aftermath, named["party"])

    def _action_for(self, typed: Mapping[str, Any]) -> Action:
        action = self.action(typed)
        if refused := next((key for key in typed if key in _WHY_NOT_OFFERED and key not in action.inputs), None):
            raise Refusal(f"{refused}: {_WHY_NOT_OFFERED[refused]}")
        return action

    def preview(self, typed: Mapping[str, Any]) -> list[str]:
        self.fight.rehearse(None, self._action_for(typed), typed, referee := Referee())
        return lines_of(referee.events, self.fight.name_of)

    def played(self, typed: Mapping[str, Any]) -> Played:
        """Belongs in the transaction that logs it, since it stores the survivors."""
        action = self._action_for(typed)
        settled = self._choices(typed).settled(self.fight.checked(None, action, typed))
        self._new_ids = parts_put_back(self._library, self._parts_needed(settled))
        played = self.fight.perform(None, action, typed, Referee())
        played.action["kept"] = {f"part {old}": new for old, new in self._new_ids.items()}
        records = {each["id"]: each for each in played.records}
        kept = {each: self._keep(each, settled) for each in settled.new_individuals}
        for copy, record_id in kept.items():
            played = with_unit_kept(played, copy, record_id)
        if self._party:
            party, prizes = record_of(self._party), [kept.get(each, each.record["id"]) for each in settled.captured]
            records[party["id"]] = party | {"members": [*party["members"], *prizes]}
        for prize in (each for each in settled.captured if each.is_individual):
            self._take_from_its_owners(prize, settled, records)
        return played._replace(battle=played.battle | {"ended": True}, records=list(records.values()))

    def _run(self, referee: Referee, settled: Settlement) -> None:
        """It changes only units, so that it can be rehearsed."""
        for unit in self.fight.units.values():  # The roster notes changes only to units that it has handed out.
            unit.end_fight(referee)
        for prize in settled.captured:
            leave_its_fleet(prize)
        _share_xp(referee, settled)
        _tell_what_is_kept(referee, settled)
        for prize in settled.captured:
            for craft in self._places_in_fleets(prize):
                fleet = self._library.require(craft.fleet)["name"]
                referee.confide(None, "{prize} is taken off the list of {fleet}.", prize=prize, fleet=fleet)
        if party := settled.party:
            self._party = alone(party, self.fight.campaign)[party["id"]]
            # A copy's design is frozen with its guns on it, so it keeps their rounds as they were too.
            copies = {each: each.state for spoil in settled.taken for each in spoil.owners if not each.is_individual}
            for spoil in settled.taken:
                spoil.move_to(self._party, self._new_ids)
            for copy, state in copies.items():
                copy.take_state(state)
            add_to_journal(self._party, account := account_of(self.fight.battle, self._aftermath, settled))
            referee.confide(None, "In the journal, for day {day:,}: {account}", day=party["day"], account=account)
        else:
            referee.confide(None, "No party is in this battle, so there is no stash or journal to add to.")

    def _parts_needed(self, settled: Settlement) -> list[Record]:
        """The frozen records that the survivors and the spoils refer to."""
        needed = {part["id"]: part for copy in settled.new_individuals for part in parts_of(self.fight, copy)}
        for spoil in (each for each in settled.taken if not each.owners[0].is_individual):
            frozen = {each["id"]: each for each in parts_of(self.fight, spoil.owners[0])}
            wanted = spoil.thing.ids_used() if spoil.thing else []
            while wanted:
                if part := frozen.pop(wanted.pop(), None):
                    needed[part["id"]] = part
                    wanted += (used for _, used in references(part))
        return list(needed.values())

    def _keep(self, copy: Combatant, settled: Settlement) -> str:
        """Gives the id of its new record, which is not named as its design is."""
        record = as_individual(self._library, self.fight, copy, self._new_ids) | {"name": copy.name[:120]}
        if is_captured := copy in settled.captured:
            record = self._without_its_crew(copy, settled, record)
        if self._library.named(record["name"], [record["kind"]]):
            record = renamed(record, "(captured)" if is_captured else "(survivor)")
        return str(self._library.add(clean_record(record))["id"])

    def _take_from_its_owners(self, prize: Combatant, settled: Settlement, records: dict[str, Record]) -> None:
        """`records` has those that the ending changes, by id."""
        prize_id = prize.record["id"]
        records[prize_id] = self._without_its_crew(prize, settled, records.get(prize_id, prize.record))
        for party in (records.get(each["id"], each) for each in parties_of(prize_id, self.fight.campaign)):
            records[party["id"]] = party | {"members": [each for each in party["members"] if each != prize_id]}
        for craft in self._places_in_fleets(prize):
            records[craft.fleet] = without_line(records.get(craft.fleet) or self._library.require(craft.fleet), craft)

    def _places_in_fleets(self, prize: Combatant) -> list[Craft]:
        """Where a fleet deploys this very ship, and no copy of it."""
        if not prize.is_individual:
            return []
        prize_id = prize.record["id"]
        fleets = (self.fight.campaign.craft_of(each.id) for each in self._library.users_of(prize_id))
        return [craft[prize_id] for craft in fleets if prize_id in craft]

    def _without_its_crew(self, prize: Combatant, settled: Settlement, record: Record) -> Record:
        """Any of the party who have a place in it keep that."""
        own = {each.record["id"] for each in self._aftermath.members_here(settled.party)}
        stored = self.fight.stored_units[prize.id]
        people = crew_named_for(stored, self.fight.battle, self.fight.campaign) | people_by_place(record)
        return with_places_emptied(record, [place for place, person in people.items() if person not in own])


def _tell_what_is_kept(referee: Referee, settled: Settlement) -> None:
    for template, spoils in (("Into the stash: {things}.", settled.taken), ("Left behind: {things}.", settled.left)):
        if spoils:
            referee.confide(None, template, things=listed(names_of(spoils), most=_MOST_LISTED))
    if settled.captured:
        referee.confide(None, "Joining the party: {prizes}.", prizes=list(settled.captured))
    if settled.kept:
        referee.confide(None, "Kept in the library, as one of a kind: {kept}.", kept=list(settled.kept))


def _share_xp(referee: Referee, settled: Settlement) -> None:
    if settled.xp_each:
        for each in settled.sharers:
            each.gains.append(Gain("xp", settled.xp_each))
        referee.announce(None, "{xp:,} XP each to {sharers}.", xp=settled.xp_each, sharers=list(settled.sharers))
    if due := settled.due_a_level:
        referee.announce(None, "{due} can now gain a level.", due=due)
