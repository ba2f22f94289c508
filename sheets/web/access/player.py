"""What a player or the TV may see and do."""

import os
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.action import Action, Who
from sheets.engine.events import Acted, Attacked, Note, Rolled, units_in
from sheets.engine.inputs import UnitRole
from sheets.engine.referee import Referee
from sheets.library.records import file_key
from sheets.library.sharing.privacy import NOT_PRINTED
from sheets.library.stores import PlayStore
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight
from sheets.play.log.entries import events_in
from sheets.play.log.knowledge import Viewer
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.headings import chase_line
from sheets.systems.battle.hidden_turns import turn_in_sight
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.turns import begin_once
from sheets.systems.battle.upkeep import TABLE_FIELDS
from sheets.systems.kinds import KINDS, PARTIES
from sheets.web.access import battle_view
from sheets.web.access.battle_view import OrderLine
from sheets.web.access.libraries import PlayerLibrary, author_of
from sheets.web.access.links import Link
from sheets.web.access.seen_battle import check_units_on_offer, without_hidden
from sheets.web.access.table_library import TableLibrary
from sheets.web.access.visitor import OUT_OF_ORDER, Visitor
from sheets.web.half_rolls import HalfRoll, key_of
from sheets.web.watcher import HALF_ROLL, LINKS_CHANGED, BattleCard, ChangedFile, Watcher


class Player(Visitor):
    """The TV counts as a player who has no records, and sees the one battle that the GM has put on it."""

    def __init__(self, link: Link, watcher: Watcher) -> None:
        self._granted = PlayerLibrary(watcher.library, author_of(link), watcher.links, link.secret)
        super().__init__(link, watcher, self._granted)
        self._known = {card.id: self._knowledge_of(card) for card in self.battles()}

    def takes_notice(self, changed: set[ChangedFile]) -> bool:
        reach, keys = self._granted.reach, {key for _, key in changed}
        is_in_reach = (
            LINKS_CHANGED in changed
            or self._has_joined_a_party(changed)
            or not keys.isdisjoint(map(file_key, reach.readable | reach.seated))
        )
        if is_in_reach:
            self._granted.forget_reach()
        earlier, cards = self._known, self.battles()
        self._known = {}
        for card in cards:
            is_unchanged = card.id in earlier and file_key(card.id) not in keys
            self._known[card.id] = earlier[card.id] if is_unchanged else self._knowledge_of(card)
        in_sight = {file_key(each) for card in cards for each in card.in_sight}
        is_in_sight = any(kind == "house_rules" or (kind != "play" and key in in_sight) for kind, key in changed)
        is_own_roll = (HALF_ROLL, key_of(self.link.name)) in changed
        return is_in_reach or is_in_sight or is_own_roll or self._known != earlier

    def _has_joined_a_party(self, changed: set[ChangedFile]) -> bool:
        if not any(kind in PARTIES for kind, _ in changed):
            return False
        before = self._granted.reach.parties
        self._granted.forget_reach()
        return self._granted.reach.parties != before

    def _knowledge_of(self, card: BattleCard) -> object:
        """What the player knows of the battle. Whatever only hidden units do leaves it unchanged."""
        with suppress(Refusal):
            battle = self._watcher.seen(card.id).battle
            return [battle[name] for name in ("name", "units", *TABLE_FIELDS)], self.revision(self.table(card.id))
        return None

    def words_for(self, refusal: Refusal) -> str:
        names_a_file = f"{self._watcher.library.folder}{os.sep}" in str(refusal)  # A damaged one, which it may quote.
        return OUT_OF_ORDER if names_a_file else refusal.in_words

    def may_open(self, record_id: str) -> bool:
        return record_id in self._granted.reach.shown

    def tabs_of(self, kind: str) -> dict[str, list[str]]:
        tabs = KINDS[kind].schema.schema["x-tabs"]
        return {title: [each for each in names if each not in NOT_PRINTED] for title, names in tabs.items()}

    def battles(self) -> list[BattleCard]:
        return [each for each in self._battles_open_or_ended() if not each.has_ended]

    def has_seen_the_end_of(self, battle_id: str) -> bool:
        return any(each.id == battle_id and each.has_ended for each in self._battles_open_or_ended())

    def _battles_open_or_ended(self) -> list[BattleCard]:
        own = self._granted.reach.own
        on_screen = self._watcher.links.on_screen if self.link.role == "screen" else ""
        cards = (each for each in self._watcher.battles() if each.id == on_screen or not own.isdisjoint(each.in_sight))
        return [each._replace(individuals=frozenset(each.in_sight)) for each in cards]

    def battle_on_sheet(self, record_id: str) -> BattleCard | None:
        """The sheet plays in the open battle that was started or played last, until its foes are beaten."""
        battles = [each for each in self.battles() if record_id in each.in_sight]
        if not (latest := max(battles, key=lambda each: each.recency, default=None)):
            return None
        fight, unit_id = self._watcher.seen(latest.id), latest.in_sight[record_id]
        return latest if unit_id in fight.units and not battle_view.has_no_foe_left(fight, unit_id) else None

    def half_rolls(self) -> list[HalfRoll]:
        rolls = self._watcher.waiting_rolls if self.link.role == "player" else []
        return [each for each in rolls if key_of(each.player) == key_of(self.link.name)]

    def roller_of(self, roll: HalfRoll) -> Visitor:
        return self

    def _play_library(self, table_id: str, is_battle: bool) -> PlayStore:
        return TableLibrary(self._watcher.library, self._granted, table_id, is_battle)

    def fight(self, table: PlayTable) -> Fight:
        if not table.IS_BATTLE:
            return table.fight()
        fight = Fight(self._watcher.seen(table.record_id).battle, self._granted.with_stand_ins(self._as_watched(table)))
        fight.units.known_people = own = self.own_units(fight.battle)
        turn = turn_in_sight(fight.units, fight.battle)
        if turn.unit in own and turn.unit != self._whole_fight(table).battle["turn"] and turn.unit in fight.units:
            begin_once(Referee(), fight.units[turn.unit], turn)  # The sheet is as the player's first deed will find it.
        return fight

    def revision(self, table: PlayTable) -> int:
        """In a battle, it is the revision of the last action that the player knows of, so no hidden one moves it."""
        if not table.IS_BATTLE:
            return super().revision(table)
        for count in (12, 96):
            for entry in reversed(self._watcher.actions(table.record_id, count)):
                if entry.get("actor") == self.library.author or self.told(table, [entry]):
                    return int(entry.get("revision", 0))
        return 0

    def own_units(self, battle: Record) -> list[str]:
        return battle_view.own_units(battle, self._granted.reach.own)

    def actions(self, fight: Fight, unit: Combatant | None) -> Sequence[Action]:
        return [each for each in fight.actions(unit) if each.by is Who.PLAYER]

    def may_type_dice(self, action: Action) -> bool:
        return action.rolls and not action.passes_the_turn

    def permitted(self, fight: Fight, unit_id: str | None, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        seen = without_hidden(fight)
        action = seen.action(None if unit_id is None else self.unit(seen, unit_id), name)
        if action.by is not Who.PLAYER:
            raise Refusal("Only the GM can do that.")
        if unit_id is None and seen.battle["turn"] not in self.own_units(fight.battle):
            raise Refusal("It is not your turn.")
        if seen.battle["turn"] != fight.battle["turn"]:  # A refusal to end that turn would tell of the hidden unit.
            fight.turn_shown_early = seen.battle["turn"]
        if unit_id is None or not fight.units.is_battle:
            return values
        seen.check_same_rule_set(seen.units[unit_id], action, values)
        check_units_on_offer(action, values)
        checked = seen.checked(seen.units[unit_id], action, values)
        for helper in action.units_named(checked, UnitRole.HELPER):
            if helper in fight.units:  # A party is not in the battle, and has no consent to give.
                self._check_consent(fight, fight.units[unit_id], fight.units[helper], name, checked)
        return checked

    def _check_consent(self, fight: Fight, unit: Combatant, helper: Combatant, name: str, values: Record) -> None:
        """A player cannot be treated by a foe, or get into a foe's vehicle, or take the wheel from anyone."""
        if helper.id in self.own_units(fight.battle):
            return
        is_willing = helper.side_in_sight == unit.side_in_sight or (helper.is_vehicle and not helper.side_in_sight)
        if not is_willing or fight.action(unit, name).displaces_another(values):
            raise Refusal(f"Ask the GM to do that with {helper.name}.")

    def check_may_take_back(self, entry: Record) -> None:
        if entry.get("actor") != self.library.author:
            raise Refusal("The last action was not yours. The GM can take it back.")
        events = events_in(entry)
        if any(isinstance(each, Attacked) and each.target for each in events):  # Retries would find its AC.
            raise Refusal("Only the GM can take back an attack.")
        actors = {each.unit for each in events if isinstance(each, Acted) and each.unit}
        # A player could retry until a roll by or against another unit suited, or could find what a foe shrugs off.
        rolled = {unit_id for each in events if isinstance(each, Rolled) for unit_id in units_in(each)}
        told_of = {each.unit for each in events if isinstance(each, Note) and each.unit}
        if actors and (entry["states"].keys() | rolled | told_of) - actors:
            raise Refusal("That reached another unit, so only the GM can take it back.")

    def units_known(self, battle_id: str) -> tuple[Roster[Combatant], Container[str]]:
        fight = self._watcher.seen(battle_id)
        return fight.units, self.own_units(fight.battle)

    def order(self, battle_id: str) -> list[OrderLine]:
        fight = self._watcher.seen(battle_id)
        own = self.own_units(fight.battle)
        order = self._watcher.order_from_outside(battle_id)
        return [battle_view.as_own(each, fight.units[each.id]) if each.id in own else each for each in order]

    def chase(self, battle_id: str) -> str:
        return chase_line(self._watcher.seen(battle_id).units)

    def absences(self, battle_id: str) -> list[str]:
        """A player is told only of own units whose records are missing."""
        fight = self._watcher.seen(battle_id)
        own = self.own_units(fight.battle)
        return [absence for unit_id, absence in fight.absences.items() if unit_id in own]

    def viewer_of(self, fight: Fight) -> Viewer:
        reach, units = self._granted.reach, fight.battle["units"]
        own = {each["id"] for each in units if each["individual"] in reach.own}
        crewed = {each["id"] for each in units if each["individual"] in reach.crewed}
        return replace(super().viewer_of(fight), own=own, crewed=crewed)
