"""The records around a sheet."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.engine.crew import Crew
from sheets.engine.effects import Stacking
from sheets.engine.kind_facts import KindFacts
from sheets.engine.sheet_memory import Derived, SheetMemory
from sheets.engine.state import Condition

if TYPE_CHECKING:
    from sheets.engine.craft import Craft


class Catalog(NamedTuple):
    """All that a campaign is told of the games. `catalog_of` in `kinds.py` makes it from their declarations."""

    kinds: Mapping[str, KindFacts]
    stacking: Stacking
    derive: Callable[[Mapping[str, Any], "Campaign", Sequence[Condition], Crew], Sheet]
    craft_of: Callable[[Record, "Campaign"], Mapping[str, "Craft"]]
    for_paper: Callable[[str], Callable[[Sheet, Any, "Campaign", tuple[Condition, ...]], Sheet] | None]
    """Takes the name of a kind, and gives its `Rules.for_paper`."""
    unit_class: Callable[[str], type | None]
    """Takes the name of a kind, and gives None for one that is not played."""


class Campaign:
    """The records around a sheet, as they stand at one moment."""

    def __init__(
        self,
        catalog: Catalog,
        find: Callable[[str], Record | None],
        house_rules: Callable[[], Record | None],
        list_ids: Callable[[Sequence[str]], list[str]] = lambda _kinds: [],
        memory: SheetMemory | None = None,
    ) -> None:
        self.catalog, self.list_ids, self._memory = catalog, list_ids, memory
        self.surroundings: Mapping[str, float] = {}
        """In a battle, those of its fields that can move stats."""
        self.house_rules_are_damaged = False
        self.is_blank = False
        self._find, self._house_rules = find, house_rules
        self._records: dict[str, Record | None] = {}
        self._unreadable: set[str] = set()
        self._sheets: dict[tuple[str, tuple[Condition, ...], Crew], Sheet] = {}
        self._variants: dict[tuple[str, str], Sheet] = {}
        self._craft: dict[str, Mapping[str, Craft]] = {}

    @cached_property
    def own_house_rules(self) -> Record | None:
        try:
            return self._house_rules()
        except Refusal:
            self.house_rules_are_damaged = True
            return None

    @property
    def hidden(self) -> Sequence[str]:
        """The ids of the entries, and the groups of them, that its house rules leave out."""
        return tuple((self.own_house_rules or {}).get("hidden", ()))

    @property
    def starting_level(self) -> int:
        return int((self.own_house_rules or {}).get("starting_level", 1))

    @property
    def starting_money(self) -> int | None:
        """None if the GM has not said."""
        return (self.own_house_rules or {}).get("starting_money")

    def hides(self, entry: Mapping[str, Any]) -> bool:
        """By its id, by one of its tags, or by its kind, as every spell is hidden with magic."""
        if not (hidden := self.hidden):
            return False
        groups = [f"all_{tag}" for tag in entry.get("tags", ())]
        return any(each in hidden for each in (entry.get("id"), *groups, schema_of(entry["kind"]).hidden_with))

    def is_out_of_date(self) -> bool:
        """Whether anything that it has read has changed since."""
        now = Campaign(self.catalog, self._find, self._house_rules)
        for record_id in (*self._records, *self._unreadable):
            with suppress(Refusal):
                now.find(record_id)
        return now._records != self._records or now.own_house_rules != self.own_house_rules

    def around(self, find: Callable[[str], Record | None]) -> "Campaign":
        """Other records, under the same house rules."""
        own = self.own_house_rules
        house_rules = self._house_rules if self.house_rules_are_damaged else lambda: own
        return Campaign(self.catalog, find, house_rules, self.list_ids, self._memory)

    def at_rest(self) -> "Campaign":
        """The same, outside any battle."""
        return self.around(self.find)

    def house_rule(self, name: str) -> str:
        chosen = self.own_house_rules or {}
        return str(chosen.get(name, schema_of("house_rules").children[name].schema["default"]))

    def find(self, record_id: str) -> Record | None:
        if record_id not in self._records:
            self._unreadable.add(record_id)
            self._records[record_id] = self._find(record_id)
            self._unreadable.remove(record_id)
        return self._records[record_id]

    def craft_of(self, fleet_id: str) -> Mapping[str, "Craft"]:
        """By key. It is empty for a record that is missing or is no fleet."""
        if fleet_id not in self._craft:
            fleet = self.find(fleet_id)
            self._craft[fleet_id] = self.catalog.craft_of(fleet, self) if fleet else {}
        return self._craft[fleet_id]

    def derive(self, record: Mapping[str, Any], conditions: tuple[Condition, ...] = (), crew: Crew = ()) -> Sheet:
        return self.catalog.derive(record, self, conditions, crew)

    def sheet_of(self, record: Mapping[str, Any], conditions: tuple[Condition, ...] = (), crew: Crew = ()) -> Sheet:
        """The sheet of an unchanged record of this campaign, derived once."""
        if (key := (record["id"], conditions, crew)) not in self._sheets:
            self._sheets[key] = self.recalled(record, conditions, crew=crew)
        return self._sheets[key]

    def sheet_of_variant(self, record: Mapping[str, Any], changes: Mapping[str, Any]) -> Sheet:
        """The sheet that a record of this campaign would have with some fields changed, derived once."""
        if all(record[name] == value for name, value in changes.items()):
            return self.sheet_of(record)
        if (key := (record["id"], repr(changes))) not in self._variants:
            self._variants[key] = self.recalled({**record, **changes}, (), repr(changes))
        return self._variants[key]

    def recalled(
        self, record: Mapping[str, Any], conditions: tuple[Condition, ...] = (), variant: str = "", crew: Crew = ()
    ) -> Sheet:
        """The sheet may come from the memory, so the caller must not change it."""
        if not self._memory or self.is_blank or self.catalog.kinds[record["kind"]].lists_units:
            return self.derive(record, conditions, crew)
        house_rules = self.own_house_rules
        key = record["id"], variant, conditions, crew, tuple(self.surroundings.items()), self.house_rules_are_damaged
        if not (sheet := self._memory.recall(key, record, house_rules, self.find)):
            # A new campaign has read nothing, so afterwards it holds just the records that the sheet needs.
            reading = self.around(self.find)
            reading.surroundings = self.surroundings
            sheet = reading.derive(record, conditions, crew)
            if not reading._unreadable:
                self._memory.keep(key, Derived(sheet, record, house_rules, dict(reading._records)))
        return sheet
