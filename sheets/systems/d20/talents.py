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
THROWN_ATTACK = "thrown_attack"
"""The stat for throwing an item. A sheet has it only if that differs from any other ranged attack."""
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
    """The gauge is empty if the feature is used at will."""
    is_in_points: bool
    is_magic: bool
    is_only_a_pool: bool
    """Other features spend this one's uses, and it does nothing itself."""
    school: str
    """Only a feature that works as a spell has a school."""

    @property
    def dc_stat(self) -> str:
        return f"feature_dcs.{self.key}"


@dataclass(frozen=True)
class SpellSlots:
    """The slots of one class at one spell level."""

    class_key: str
    class_name: str
    level: int
    count: int
    reserved_for: str
    """One of the slots is kept for this: "domain", or a specialist's school. The text is empty if none is kept."""

    @property
    def gauge(self) -> str:
        return f"{_SLOTS}.{self.class_key}.{self.level}"

    @property
    def open_mark(self) -> str:
        """This is the key, on a sheet, of the boxes for the slots that hold no prepared pick."""
        return f"spent.open_{self.gauge}"

    @property
    def title(self) -> str:
        return f"{self.class_name} level {self.level} slots"


class OwnSpell(NamedTuple):
    """A spell as one class of a character has it. Entries that pick the same spell for the same slots make one."""

    place: int
    """This is the place of the spell's first entry in the character's list."""
    name: str
    notes: str
    pick: Spell | None
    """The pick is None for a spell that is typed in."""
    class_key: str
    """The key is empty if none of the character's classes has the spell."""
    level: int
    slot_level: int
    prepared: int
    fits_a_plain_slot: bool = True
    fits_a_reserved_slot: bool = False
    why_beyond: str = ""
    """If the character cannot cast the spell, this sentence says why."""

    @property
    def gauge(self) -> str:
        """Only a prepared pick has a gauge. It goes by the spell, so listing the spell anew gives nothing back."""
        assert self.pick
        return f"{_PREPARED}.{self.class_key}.{self.slot_level}.{self.pick['id']}"


@dataclass(frozen=True)
class Casting:
    """One class's spellcasting."""

    entry: Class
    slots: dict[int, SpellSlots]
    """The slots are listed by spell level."""
    known: tuple[int, ...]
    """This is how many spells the class may know at each level. It is empty for a class that prepares."""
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
    """This counts the doses, charges or daily uses of the entry's whole quantity."""
    check_needed: str
    """If the character needs a check to use the item, this sentence says which."""

    @property
    def is_used_up(self) -> bool:
        return self.ware.item.get("spent") == "used_up"

    @property
    def gauge(self) -> str:
        """The gauge is empty if the item is used at will."""
        return f"{_prefix_for(self.ware.item)}gear.{self.place}.left" if "spent" in self.ware.item else ""

    @property
    def stored_as(self) -> str:
        return key_of_uses(self.ware.item, self.entry_id)


def key_of_uses(item: Item, entry_id: str) -> str:
    """A state stores what has been spent of an entry of the gear under this name."""
    return _prefix_for(item) + key_of_doses(entry_id)


def key_of_doses(entry_id: str) -> str:
    """This is `key_of_uses` for an item that is used up."""
    return f"item {entry_id}"


def _prefix_for(item: Item) -> str:
    return f"{_USES}." if item.get("spent") == "daily" else ""


@dataclass
class Talents:
    switches: list[str] = field(default_factory=list)
    """These are the ids of the switches that feats and features give."""
    daily_uses: list[DailyUse] = field(default_factory=list)
    features: list[UsableFeature] = field(default_factory=list)
    items: list[UsableItem] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    """These are the keys of the stats of the features that are rolled."""
    trained_skills: set[str] = field(default_factory=set)
    """These are the keys of the stats of the skills that have ranks."""
    castings: dict[str, Casting] = field(default_factory=dict)
    """The castings are listed by the id of the class."""
    classless_spells: list[OwnSpell] = field(default_factory=list)
    feat_titles: list[str] = field(default_factory=list)
    class_feature_names: list[str] = field(default_factory=list)
    """These two are a character's, as a short account lists them."""
    finesse_gain: int = 0
    """Weapon Finesse adds this much to the melee attack bonus, for a touch."""
    sneak_attack_levels: int = 0
    uncanny_dodge_levels: int = 0
    """These two add up the levels of the classes that give each. They decide who can flank whom."""
    defenses: Defenses = NO_DEFENSES
    wards: Wards = field(default_factory=dict)
    favored_enemies: dict[str, int] = field(default_factory=dict)
    """This has the bonus against each favored enemy."""
    repeating_weapons: set[str] = field(default_factory=set)
    """The keys of the bows and thrown weapons that can attack more than once in a round."""
    spared_rapid_shot: set[str] = field(default_factory=set)
    """The keys of the weapons whose lines leave out the penalty of Rapid Shot, since it gives them no shot."""
    paired_weapons: tuple[str, ...] = ()
    """These are the keys of the weapons in the main hand and the off hand, if there is one in each."""

    @property
    def spell_slots(self) -> list[SpellSlots]:
        return [slots for casting in self.castings.values() for slots in casting.slots.values()]

    @property
    def preparing(self) -> list[Casting]:
        """Gives the classes that have slots to prepare spells in."""
        return [each for each in self.castings.values() if each.prepares and each.slots]

    @property
    def prepared_spells(self) -> list[OwnSpell]:
        """Gives the picked spells that are prepared."""
        preparing = (each for each in self.castings.values() if each.prepares)
        spells = (each for casting in preparing for each in casting.spells)
        return [each for each in spells if each.pick and each.prepared]


def talents_of(sheet: Sheet) -> Talents:
    """A vehicle has no talents."""
    return sheet.for_play if isinstance(sheet.for_play, Talents) else Talents()


def comes_back_daily(stored_name: str) -> bool:
    """It goes by the name in a state, since an edit or a drain may have taken away the gauge that was spent from."""
    return stored_name.partition(".")[0] in (_SLOTS, _PREPARED, _USES)


def comes_back_weekly(stored_name: str) -> bool:
    return stored_name.partition(".")[0] in (_WEEKLY, NIGHTS)
