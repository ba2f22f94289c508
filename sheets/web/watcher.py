"""Notices what has changed in the library, whoever changed it, and keeps what every screen would work out alike."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.library.history.battle_log import BattleLog
from sheets.library.library import Library
from sheets.library.records import file_key
from sheets.library.storage.stamps import FileStamp
from sheets.play.fight import Fight
from sheets.systems.battle.units import is_hidden, is_removed
from sheets.web.access.battle_view import OrderLine, from_outside, order_of, with_public_sides
from sheets.web.access.links import Links
from sheets.web.access.seen_battle import without_hidden
from sheets.web.half_rolls import HalfRoll, HalfRolls

ChangedFile: TypeAlias = tuple[str, str]
"""A kind and a file key."""
LINKS_CHANGED: ChangedFile = ("links", "")
HALF_ROLL = "half roll"
"""It takes the place of the kind, when the file that changed is a half roll."""


class BattleCard(NamedTuple):
    id: str
    name: str
    individuals: frozenset[str]
    in_sight: Mapping[str, str]
    """By record id, the unit of each individual who is not hidden."""
    has_turn: str
    """The record of the individual whose turn the players are shown, if any."""
    recency: tuple[int, int]
    """When it was started or last played. Then comes its file's time, for battles from formats 1 and 2."""
    has_ended: bool


class Watcher:
    """A tap's own change shows here as soon as it is saved. Another program's shows after the next `poll`."""

    def __init__(self, library: Library, links: Links) -> None:
        self.library, self.links = library, links
        self.half_rolls = HalfRolls(library.local_notes)
        self._waiting_rolls: list[HalfRoll] = []
        self._commits_seen = library.commits
        self._unreported: set[ChangedFile] = set()
        self._stamps: dict[ChangedFile, FileStamp] = {}
        self._links_stamp: object = None
        self._cards: dict[str, BattleCard] = {}
        self._battles: dict[str, tuple[Record, BattleLog]] = {}
        self._fights: dict[str, Fight] = {}
        self._seen: dict[str, Fight] = {}
        self._orders: dict[str, list[OrderLine]] = {}
        self._logs: dict[tuple[str, int], list[Record]] = {}
        self._earlier_logs: dict[tuple[str, int], list[Record]] = {}
        self._last_read: dict[str, Record] = {}
        self._campaign = library.campaign().around(self._record)
        self.poll()

    @property
    def campaign(self) -> Campaign:
        """The records as they have stood since the last change. Each is read once, for all the screens."""
        self._follow_own_saves()
        return self._campaign

    @property
    def waiting_rolls(self) -> list[HalfRoll]:
        self._follow_own_saves()
        return self._waiting_rolls

    def poll(self) -> set[ChangedFile]:
        """What has changed since the last poll."""
        self._look()
        changed, self._unreported = self._unreported, set()
        return changed

    def _follow_own_saves(self) -> None:
        if self.library.commits != self._commits_seen:
            self._look()

    def _look(self) -> None:
        self._commits_seen = self.library.commits
        before, now, links_stamp = self._stamps, self.library.stamps(), self.links.stamp
        now |= {(HALF_ROLL, key): stamp for key, stamp in self.half_rolls.stamps().items()}
        if (now, links_stamp) == (before, self._links_stamp):
            return
        changed = {key for key, _ in before.items() ^ now.items()}
        if links_stamp != self._links_stamp:
            changed.add(LINKS_CHANGED)
        self._stamps, self._links_stamp = now, links_stamp
        self._unreported |= changed
        self.forget_what_was_read()
        if any(kind == HALF_ROLL for kind, _ in changed):
            self._waiting_rolls = self.half_rolls.all()
        if battle_keys := {key for kind, key in changed if kind == "battle"}:
            self._read_battles(battle_keys)

    def forget_what_was_read(self) -> None:
        self._battles.clear()
        self._fights.clear()
        self._seen.clear()
        self._orders.clear()
        self._earlier_logs, self._logs = self._logs or self._earlier_logs, {}
        self._campaign = self.library.campaign().around(self._record)

    def _read_battles(self, changed_keys: set[str]) -> None:
        earlier, self._cards = self._cards, {}
        for battle_id in self.library.list_ids(["battle"]):
            if ("battle", file_key(battle_id)) not in self._stamps:
                continue  # It is newer than this look, and waits for the next.
            with suppress(Refusal):
                is_known = battle_id in earlier and file_key(battle_id) not in changed_keys
                self._cards[battle_id] = earlier[battle_id] if is_known else self._card(battle_id)

    def _card(self, battle_id: str) -> BattleCard:
        battle, log = self._opened(battle_id)
        recency = log.played_ns, self._stamps["battle", file_key(battle_id)].modified_ns
        units = [each for each in battle["units"] if each["individual"] and not is_removed(each)]
        in_sight = {each["individual"]: each["id"] for each in units if not is_hidden(each)}
        turn = self.seen(battle_id).battle["turn"]
        has_turn = next((each["individual"] for each in units if each["id"] == turn), "")
        individuals = frozenset(each["individual"] for each in units)
        individuals |= {each["craft"]["fleet"] for each in battle["units"] if "craft" in each and not is_removed(each)}
        return BattleCard(battle_id, battle["name"], individuals, in_sight, has_turn, recency, battle["ended"])

    def battles(self) -> list[BattleCard]:
        self._follow_own_saves()
        return list(self._cards.values())

    def fight(self, battle_id: str) -> Fight:
        """The whole battle, to be looked at and never played."""
        self._follow_own_saves()
        if battle_id not in self._fights:
            self._fights[battle_id] = Fight(self._opened(battle_id)[0], self._campaign)
        return self._fights[battle_id]

    def seen(self, battle_id: str) -> Fight:
        """As much of the battle as the players know."""
        self._follow_own_saves()
        if battle_id not in self._seen:
            self._seen[battle_id] = without_hidden(self.fight(battle_id))
        return self._seen[battle_id]

    def order_from_outside(self, battle_id: str) -> list[OrderLine]:
        """The order as it looks to someone who has no unit in the battle."""
        self._follow_own_saves()
        if battle_id not in self._orders:
            order = order_of(self.seen(battle_id), from_outside)
            self._orders[battle_id] = with_public_sides(order, self.fight(battle_id).battle)
        return self._orders[battle_id]

    def _record(self, record_id: str) -> Record | None:
        record = self.library.get(record_id)
        return record and self._sharing_what_is_unchanged(record)

    def _sharing_what_is_unchanged(self, record: Record) -> Record:
        """An open dialog holds the battle as it was, and would otherwise keep its own copy of every record in it."""
        earlier = self._last_read.get(record["id"], {})
        shared = {
            name: earlier[name] if name in earlier and earlier[name] == value else value
            for name, value in record.items()
        }
        self._last_read[record["id"]] = shared
        return shared

    def _opened(self, battle_id: str) -> tuple[Record, BattleLog]:
        if battle_id not in self._battles:
            battle, log = self.library.open_battle(battle_id)
            self._battles[battle_id] = self._sharing_what_is_unchanged(battle), log
        return self._battles[battle_id]

    def actions(self, battle_id: str, most: int) -> list[Record]:
        """The latest in the log, oldest first. After one more action, only its file and the one before are read."""
        self._follow_own_saves()
        if (key := (battle_id, most)) not in self._logs:
            log, earlier = self._opened(battle_id)[1], self._earlier_logs.get(key, [])
            last_two = log.latest(most=2)
            has_grown_by_one = len(last_two) == 2 and earlier[-1:] == last_two[:1]
            self._logs[key] = [*earlier, last_two[1]][-most:] if has_grown_by_one else log.latest(most=most)
        return self._logs[key]
