"""One holder of a link, and all that she may see and do."""

import hmac
import os
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.action import Action, Who
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.engine.events import Acted, Attacked, Rolled
from sheets.engine.inputs import Role
from sheets.formats.declaring import Document, WriteRequest
from sheets.formats.known import pdf_of
from sheets.library.library import Library
from sheets.library.records import file_key
from sheets.library.sharing.outgoing import Departure
from sheets.library.sharing.privacy import NOT_PRINTED
from sheets.library.stores import PlayStore, RecordStore
from sheets.play.battles import OwnTable, Table
from sheets.play.fight import Fight
from sheets.play.log.entries import Told, events_in, told_to, without_idle_turns
from sheets.play.log.knowledge import Viewer
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.headings import chase_line
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.turns import by_initiative
from sheets.systems.battle.units import is_hidden
from sheets.systems.battle.upkeep import TABLE_FIELDS
from sheets.systems.kinds import KINDS
from sheets.web.access import battle_view
from sheets.web.access.battle_view import Standing
from sheets.web.access.libraries import NotHere, PlayerLibrary, SignedLibrary, TableLibrary
from sheets.web.access.links import Link
from sheets.web.access.seen_battle import PlayersTable, check_units_on_offer, without_hidden
from sheets.web.half_rolls import HalfRoll, key_of
from sheets.web.watching import HALF_ROLL, LINKS_CHANGED, BattleCard, Change, Watcher

OUT_OF_ORDER = "The library cannot be used just now. Tell the GM."


class Visitor:
    """It grants nothing. `GameMaster` and `Player` each say what they may see and do."""

    IS_ASKED_FOR_EACH_DIE = True
    """If not, the visitor may try dice in the preview."""
    _BATTLE_TABLE: type[Table] = PlayersTable

    def __init__(self, link: Link, watcher: Watcher, library: RecordStore) -> None:
        self.link, self._watcher, self.library = link, watcher, library

    def whole_library(self) -> Library:
        raise NotHere

    def takes_notice(self, changed: set[Change]) -> bool:
        """Whether the visitor's screens should look again."""
        return False

    def words_for(self, refusal: Refusal) -> str:
        return OUT_OF_ORDER

    def may_open(self, record_id: str) -> bool:
        return False

    def record(self, record_id: str) -> Record:
        if not self.may_open(record_id) or self.library.kind_of(record_id) in (None, "battle"):
            raise NotHere
        return self.library.require(record_id)

    def record_to_edit(self, record_id: str) -> Record:
        if not self.library.may_change(record_id):
            raise NotHere
        return self.record(record_id)

    def record_to_print(self, record_id: str) -> Record:
        return self.record(record_id)

    def pdf(self, record_id: str) -> Document:
        """It is made from the visitor's own records. The whole library only notes that they have left."""
        chosen, whole = Chosen(self.record_to_print(record_id), self.library.campaign()), self._watcher.library
        return pdf_of(Departure(whole), WriteRequest([chosen], paper=whole.settings.paper))

    def tabs_of(self, kind: str) -> dict[str, list[str]]:
        """The fields that the visitor may see and set."""
        return {}

    def battles(self) -> list[BattleCard]:
        return []

    def battle_on_sheet(self, record_id: str) -> BattleCard | None:
        """The battle that the record's sheet plays in. With None, it plays by itself."""
        return None

    def turn_in(self, fight: Fight) -> str:
        """The round, and a token for the turn, by which a tap names it. It tells no id, and nothing of hidden units."""
        battle = (fight if self.link.role == "gm" else without_hidden(fight)).battle
        turn, key = f"{battle['second']} {battle['turn']}", self._watcher.links.gm.secret
        return f"{battle['round']}.{hmac.new(key.encode(), turn.encode(), 'sha256').hexdigest()[:8]}"

    def half_rolls(self) -> list[HalfRoll]:
        return []

    def roller_of(self, roll: HalfRoll) -> "Visitor":
        """The player whose action it is."""
        raise NotHere

    def table(self, record_id: str) -> Table:
        """A battle's, or a record's own."""
        if any(each.id == record_id for each in self.battles()):
            return self._BATTLE_TABLE(self._play_library(record_id, is_battle=True), record_id, self.library.author)
        record_id = self.record_to_edit(record_id)["id"]
        return OwnTable(self._play_library(record_id, is_battle=False), record_id, self.library.author)

    def _play_library(self, table_id: str, is_battle: bool) -> PlayStore:
        raise NotHere

    def fight(self, table: Table) -> Fight:
        """For showing and choosing."""
        raise NotHere

    def revision(self, table: Table) -> int:
        """A page carries it, so that Undo takes back only what the visitor has seen."""
        return int((self._watcher.fight(table.record_id) if table.IS_BATTLE else table.fight()).battle["revision"])

    def _as_watched(self, table: Table) -> Campaign:
        """The table's campaign, with the records that the watcher has read already."""
        return table.library.campaign().around(self._watcher.campaign.find)

    def own_units(self, battle: Record) -> list[str]:
        return []

    def unit(self, fight: Fight, unit_id: str) -> Combatant:
        if unit_id not in fight.units or unit_id not in self.own_units(fight.battle):
            raise NotHere
        return fight.units[unit_id]

    def actions(self, fight: Fight, unit: Combatant | None) -> Sequence[Action]:
        return []

    def may_type_dice(self, action: Action) -> bool:
        return False

    def permitted(self, fight: Fight, unit_id: str | None, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        """Called under the lock, with the whole fight. Gives the inputs to use, or refuses."""
        raise NotHere

    def viewer_of(self, fight: Fight) -> Viewer:
        """The fight is the whole one."""
        hidden = frozenset(each["id"] for each in fight.battle["units"] if is_hidden(each))
        return Viewer(own=(), hidden=hidden)

    def check_may_take_back(self, entry: Record) -> None:
        raise NotHere

    def units_known(self, battle_id: str) -> tuple[Roster, Container[str]]:
        """The units that the visitor can see, and the ids of those whose whole state the visitor may know."""
        raise NotHere

    def order(self, battle_id: str) -> list[Standing]:
        return []

    def chase(self, battle_id: str) -> str:
        return ""

    def absences(self, battle_id: str) -> list[str]:
        return []

    def log(self, table: Table, most: int) -> list[Told]:
        """It reads further back while too few of the entries are hers to see."""
        for count in (most, 8 * most, 64 * most):
            entries = self._watcher.actions(table.record_id, count) if table.IS_BATTLE else table.actions(count)
            if len(found := without_idle_turns(self.told(table, entries))) >= most or len(entries) < count:
                break
        return found[:most]

    def told(self, table: Table, entries: Sequence[Record]) -> list[Told]:
        """Newest first."""
        if not entries:
            return []
        return [told for told in map(self._teller(table), reversed(entries)) if told]

    def _teller(self, table: Table) -> Callable[[Record], Told | None]:
        """Gives as much of a log entry as the visitor may know."""
        fight = self._whole_fight(table)
        return partial(told_to, self.viewer_of(fight), name_of=fight.name_of)

    def _whole_fight(self, table: Table) -> Fight:
        return self._watcher.fight(table.record_id) if table.IS_BATTLE else table.fight()


class GameMaster(Visitor):
    IS_ASKED_FOR_EACH_DIE = False
    _BATTLE_TABLE = Table

    def __init__(self, link: Link, watcher: Watcher) -> None:
        self._whole = SignedLibrary(watcher.library, link.name)
        super().__init__(link, watcher, self._whole)

    def whole_library(self) -> Library:
        return self._whole

    def takes_notice(self, changed: set[Change]) -> bool:
        return True

    def words_for(self, refusal: Refusal) -> str:
        return str(refusal)

    def may_open(self, record_id: str) -> bool:
        return True

    def record_to_print(self, record_id: str) -> Record:
        return self.library.require(record_id)

    def tabs_of(self, kind: str) -> dict[str, list[str]]:
        tabs: dict[str, list[str]] = KINDS[kind].schema.schema["x-tabs"]
        return tabs

    def battles(self) -> list[BattleCard]:
        return self._watcher.battles()

    def half_rolls(self) -> list[HalfRoll]:
        return self._watcher.waiting_rolls

    def roller_of(self, roll: HalfRoll) -> Visitor:
        for link in self._watcher.links.players:
            if key_of(link.name) == key_of(roll.player):
                return Player(link, self._watcher)
        raise Refusal(f"{roll.player} is no longer invited, so that can only be dropped.")

    def _play_library(self, table_id: str, is_battle: bool) -> PlayStore:
        return self._whole

    def fight(self, table: Table) -> Fight:
        if not table.IS_BATTLE:
            return table.fight()
        return Fight(self._watcher.fight(table.record_id).battle, self._as_watched(table))

    def actions(self, fight: Fight, unit: Combatant | None) -> Sequence[Action]:
        return fight.actions(unit)

    def may_type_dice(self, action: Action) -> bool:
        return action.rolls

    def permitted(self, fight: Fight, unit_id: str | None, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        return values

    def own_units(self, battle: Record) -> list[str]:
        return [each["id"] for each in battle["units"]]

    def check_may_take_back(self, entry: Record) -> None:
        pass

    def units_known(self, battle_id: str) -> tuple[Roster, Container[str]]:
        units = self._watcher.fight(battle_id).units
        return units, units

    def order(self, battle_id: str) -> list[Standing]:
        return [battle_view.in_full(each) for each in by_initiative(self._watcher.fight(battle_id).units)]

    def chase(self, battle_id: str) -> str:
        return chase_line(self._watcher.fight(battle_id).units)

    def absences(self, battle_id: str) -> list[str]:
        return list(self._watcher.fight(battle_id).absences.values())

    def _teller(self, table: Table) -> Callable[[Record], Told | None]:
        return self._whole_fight(table).told


class Player(Visitor):
    """The TV is one too, with no records and the one battle that the GM has put on it."""

    def __init__(self, link: Link, watcher: Watcher) -> None:
        self._hers = PlayerLibrary(watcher.library, f"player {link.name}", watcher.links, link.secret)
        super().__init__(link, watcher, self._hers)
        self._known = {card.id: self._knowledge_of(card) for card in self.battles()}

    def takes_notice(self, changed: set[Change]) -> bool:
        reach, keys = self._hers.reach, {key for _, key in changed}
        is_hers = LINKS_CHANGED in changed or not keys.isdisjoint(map(file_key, reach.readable | reach.seated))
        if is_hers:
            self._hers.forget_reach()
        earlier, cards = self._known, self.battles()
        self._known = {
            card.id: earlier[card.id]
            if card.id in earlier and file_key(card.id) not in keys
            else self._knowledge_of(card)
            for card in cards
        }
        in_sight = {file_key(each) for card in cards for each in card.in_sight}
        is_in_sight = any(kind == "house_rules" or (kind != "play" and key in in_sight) for kind, key in changed)
        is_her_roll = (HALF_ROLL, key_of(self.link.name)) in changed
        return is_hers or is_in_sight or is_her_roll or self._known != earlier

    def _knowledge_of(self, card: BattleCard) -> object:
        """It stays the same through whatever only hidden units do."""
        with suppress(Refusal):
            battle = self._watcher.seen(card.id).battle
            return [battle[name] for name in ("name", "units", *TABLE_FIELDS)], self.revision(self.table(card.id))
        return None

    def words_for(self, refusal: Refusal) -> str:
        names_a_file = f"{self._watcher.library.folder}{os.sep}" in str(refusal)  # A damaged one, which it may quote.
        return OUT_OF_ORDER if names_a_file else str(refusal)

    def may_open(self, record_id: str) -> bool:
        return record_id in self._hers.reach.own | self._hers.reach.open

    def tabs_of(self, kind: str) -> dict[str, list[str]]:
        tabs = KINDS[kind].schema.schema["x-tabs"]
        return {title: [each for each in names if each not in NOT_PRINTED] for title, names in tabs.items()}

    def battles(self) -> list[BattleCard]:
        own, on_screen = self._hers.reach.own, self._watcher.links.on_screen if self.link.role == "screen" else ""
        cards = (each for each in self._watcher.battles() if each.id == on_screen or not own.isdisjoint(each.in_sight))
        return [each._replace(individuals=frozenset(each.in_sight)) for each in cards]

    def battle_on_sheet(self, record_id: str) -> BattleCard | None:
        """Nothing ends a battle, so it is the one that was started or played last, until its foes are beaten."""
        battles = [each for each in self.battles() if record_id in each.in_sight]
        if not (latest := max(battles, key=lambda each: each.played_ns, default=None)):
            return None
        fight, unit_id = self._watcher.seen(latest.id), latest.in_sight[record_id]
        return latest if unit_id in fight.units and not battle_view.looks_won(fight, unit_id) else None

    def half_rolls(self) -> list[HalfRoll]:
        rolls = self._watcher.waiting_rolls if self.link.role == "player" else []
        return [each for each in rolls if key_of(each.player) == key_of(self.link.name)]

    def roller_of(self, roll: HalfRoll) -> Visitor:
        return self

    def _play_library(self, table_id: str, is_battle: bool) -> PlayStore:
        return TableLibrary(self._watcher.library, self._hers, table_id, is_battle)

    def fight(self, table: Table) -> Fight:
        if not table.IS_BATTLE:
            return table.fight()
        fight = Fight(self._watcher.seen(table.record_id).battle, self._hers.with_stand_ins(self._as_watched(table)))
        fight.units.known_people = self.own_units(fight.battle)
        return fight

    def revision(self, table: Table) -> int:
        """In a battle, that of the last action that the player knows of. Hidden ones must not move it."""
        if not table.IS_BATTLE:
            return super().revision(table)
        for count in (12, 96):
            for entry in reversed(self._watcher.actions(table.record_id, count)):
                if entry.get("actor") == self.library.author or self.told(table, [entry]):
                    return int(entry.get("revision", 0))
        return 0

    def own_units(self, battle: Record) -> list[str]:
        return battle_view.own_units(battle, self._hers.reach.own)

    def actions(self, fight: Fight, unit: Combatant | None) -> Sequence[Action]:
        return [each for each in fight.actions(unit) if each.by is Who.PLAYER]

    def may_type_dice(self, action: Action) -> bool:
        return action.rolls and not action.passes_the_turn

    def permitted(self, fight: Fight, unit_id: str | None, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        seen = without_hidden(fight)
        action = seen.action(None if unit_id is None else self.unit(seen, unit_id), name)
        if action.by is not Who.PLAYER:
            raise Refusal("Only the GM can do that.")
        if unit_id is None and fight.battle["turn"] not in self.own_units(fight.battle):
            raise Refusal("It is not your turn.")
        if unit_id is None or not fight.units.is_battle:
            return values
        check_units_on_offer(action, values)
        checked = seen.checked(seen.units[unit_id], action, values)
        for helper in action.units_named(checked, Role.HELPER):
            self._check_consent(fight, fight.units[unit_id], fight.units[helper], name, checked)
        return checked

    def _check_consent(self, fight: Fight, unit: Combatant, helper: Combatant, name: str, values: Record) -> None:
        """A player cannot have a foe treat her, or get into a foe's vehicle, or take the wheel from anyone."""
        if helper.id in self.own_units(fight.battle):
            return
        is_willing = helper.side == unit.side or (helper.is_vehicle and not helper.side)
        if not is_willing or fight.action(unit, name).displaces_another(values):
            raise Refusal(f"Ask the GM to do that with {helper.name}.")

    def check_may_take_back(self, entry: Record) -> None:
        if entry.get("actor") != self.library.author:
            raise Refusal("The last action was not yours. The GM can take it back.")
        events = events_in(entry)
        if any(isinstance(each, Attacked) and each.target for each in events):  # She could try until she knew its AC.
            raise Refusal("Only the GM can take back an attack.")
        actors = {each.unit for each in events if isinstance(each, Acted) and each.unit}
        rollers = {each.unit for each in events if isinstance(each, Rolled)}
        if actors and (entry["states"].keys() | rollers) - actors:  # Or until another's roll suited her.
            raise Refusal("That reached another unit, so only the GM can take it back.")

    def units_known(self, battle_id: str) -> tuple[Roster, Container[str]]:
        fight = self._watcher.seen(battle_id)
        return fight.units, self.own_units(fight.battle)

    def order(self, battle_id: str) -> list[Standing]:
        fight = self._watcher.seen(battle_id)
        own = self.own_units(fight.battle)
        return [
            battle_view.from_outside(each)._replace(state=each.vitals, is_own=True)
            if each.id in own
            else battle_view.from_outside(each)
            for each in by_initiative(fight.units)
        ]

    def chase(self, battle_id: str) -> str:
        return chase_line(self._watcher.seen(battle_id).units)

    def absences(self, battle_id: str) -> list[str]:
        """Only of the player's own units."""
        fight = self._watcher.seen(battle_id)
        own = self.own_units(fight.battle)
        return [absence for unit_id, absence in fight.absences.items() if unit_id in own]

    def viewer_of(self, fight: Fight) -> Viewer:
        reach, units = self._hers.reach, fight.battle["units"]
        own = {each["id"] for each in units if each["individual"] in reach.own}
        crewed = {each["id"] for each in units if each["individual"] in reach.crewed}
        return replace(super().viewer_of(fight), own=own, crewed=crewed)


def visitor_for(link: Link, watcher: Watcher) -> Visitor:
    return GameMaster(link, watcher) if link.role == "gm" else Player(link, watcher)
