"""What a creature can turn on, spend or pair in play. The rules derive these, and the layout and the unit read them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sheets.core.sheet import Sheet
from sheets.systems.d20.compendium.wares import Ware
from sheets.systems.d20.defenses.protection import NO_DEFENSES, Defenses
from sheets.systems.d20.defenses.wards import Wards
from sheets.systems.d20.records import Ability, Class, Item, Spell

_SLOTS, _PREPARED, _USES, _WEEKLY = "spell_slots", "prepared", "uses", "weekly_uses"
NIGHTS = "nights_rested"
"""The gauge that counts toward the return of what comes back weekly."""
LEVELLING = "level-up"
"""The name of the guide that gains a level."""
PREPARING = "prepare"
"""The name of the guide that prepares spells."""


class DailyUse(NamedTuple):
    """A feature whose figure is spent, and comes back with rest."""

    feature: str
    is_weekly: bool = False

    @property
    def stat(self) -> str:
        return f"features.{self.feature}"

    @property
    def gauge(self) -> str:
        return f"{_WEEKLY if self.is_weekly else _USES}.{self.feature}"


class UsableFeature(NamedTuple):
    """A feature or a feat that is spent, or that does something in play."""

    key: str
    name: str
    summary: str
    ability: Ability | None
    level: int
    gauge: str
    """It is empty if the feature is used at will."""
    is_in_points: bool
    is_magic: bool
    is_only_a_pool: bool
    """Other features spend it, and it does nothing itself."""

    @property
    def dc_stat(self) -> str:
        return f"feature_dcs.{self.key}"


@dataclass(frozen=True)
class SpellSlots:
    """Those of one class at one spell level."""

    class_key: str
    class_name: str
    level: int
    count: int
    reserved_for: str
    """What one of the count is kept for: "domain", or a specialist's school. It is empty if none is."""

    @property
    def gauge(self) -> str:
        return f"{_SLOTS}.{self.class_key}.{self.level}"

    @property
    def open_mark(self) -> str:
        """On a sheet, the key of the boxes for the slots that hold no prepared pick."""
        return f"spent.open_{self.gauge}"

    @property
    def title(self) -> str:
        return f"{self.class_name} level {self.level} slots"


@dataclass(frozen=True)
class OwnSpell:
    """A spell as one class of a character has it. Entries that pick the same spell for the same slots make one."""

    place: int
    """Of its first entry, in the character's list."""
    name: str
    notes: str
    pick: Spell | None
    """None for one that is typed in."""
    class_key: str
    """It is empty if none of the character's classes has it."""
    level: int
    slot_level: int
    prepared: int
    fits_a_plain_slot: bool = True
    fits_a_reserved_slot: bool = False
    why_beyond: str = ""
    """The sentence that says why the character cannot cast it, if she cannot."""

    @property
    def gauge(self) -> str:
        """For a pick that is prepared. It goes by the spell, so that no new entry for it is a fresh one."""
        assert self.pick
        return f"{_PREPARED}.{self.class_key}.{self.slot_level}.{self.pick['id']}"


@dataclass(frozen=True)
class Casting:
    """One class's spellcasting."""

    entry: Class
    slots: dict[int, SpellSlots]
    """By spell level."""
    known: tuple[int, ...]
    """How many spells it may know at each level. It is empty for a class that prepares."""
    spells: list[OwnSpell] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.entry["id"]

    @property
    def prepares(self) -> bool:
        return not self.entry["spells_known"]

    def spells_at(self, slot_level: int) -> list[OwnSpell]:
        return [each for each in self.spells if each.slot_level == slot_level]


@dataclass(frozen=True)
class UsableItem:
    """An entry of the gear that is spent, or that does something in play."""

    place: int
    entry_id: str
    name: str
    ware: Ware
    count: int
    """The doses, charges or daily uses of all of them together."""
    check_needed: str
    """A sentence, for one who cannot simply use it."""

    @property
    def is_used_up(self) -> bool:
        return self.ware.item.get("spent") == "used_up"

    @property
    def gauge(self) -> str:
        """It is empty if the item is used at will."""
        return f"{_prefix_for(self.ware.item)}gear.{self.place}.left" if "spent" in self.ware.item else ""

    @property
    def stored_as(self) -> str:
        return key_of_uses(self.ware.item, self.entry_id)


def key_of_uses(item: Item, entry_id: str) -> str:
    """The name under which a state stores what has been spent of an entry of the gear."""
    return f"{_prefix_for(item)}item {entry_id}"


def _prefix_for(item: Item) -> str:
    return f"{_USES}." if item.get("spent") == "daily" else ""


@dataclass
class Talents:
    switches: list[str] = field(default_factory=list)
    """The ids of those that its feats and features give."""
    daily_uses: list[DailyUse] = field(default_factory=list)
    features: list[UsableFeature] = field(default_factory=list)
    items: list[UsableItem] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    """The stats of the features that are rolled."""
    trained_skills: set[str] = field(default_factory=set)
    """The keys of their stats."""
    castings: dict[str, Casting] = field(default_factory=dict)
    """By the id of the class."""
    classless_spells: list[OwnSpell] = field(default_factory=list)
    sneak_attack_levels: int = 0
    uncanny_dodge_levels: int = 0
    """These two add up the levels of the classes that give each. They decide who can flank whom."""
    defenses: Defenses = NO_DEFENSES
    wards: Wards = field(default_factory=dict)
    favored_enemies: dict[str, int] = field(default_factory=dict)
    """The bonus against each."""
    repeating_weapons: set[str] = field(default_factory=set)
    """The keys of the bows and thrown weapons that can attack more than once in a round."""
    paired_weapons: tuple[str, ...] = ()
    """The keys of those in the main hand and the off hand. It is empty unless there is one in each."""

    @property
    def spell_slots(self) -> list[SpellSlots]:
        return [slots for casting in self.castings.values() for slots in casting.slots.values()]

    @property
    def preparing(self) -> list[Casting]:
        """The classes that have slots to prepare spells in."""
        return [each for each in self.castings.values() if each.prepares and each.slots]

    @property
    def prepared_spells(self) -> list[OwnSpell]:
        """The picks among them."""
        preparing = (each for each in self.castings.values() if each.prepares)
        spells = (each for casting in preparing for each in casting.spells)
        return [each for each in spells if each.pick and each.prepared]


def talents_of(sheet: Sheet) -> Talents:
    """A vehicle has none."""
    return sheet.for_play if isinstance(sheet.for_play, Talents) else Talents()


def comes_back_daily(stored_name: str) -> bool:
    """By the name in a state, since an edit or a drain may have taken away the gauge that it was spent from."""
    return stored_name.partition(".")[0] in (_SLOTS, _PREPARED, _USES)


def comes_back_weekly(stored_name: str) -> bool:
    return stored_name.partition(".")[0] in (_WEEKLY, NIGHTS)
