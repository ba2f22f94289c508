"""What a creature can turn on, spend or pair in play. The rules derive these, and the layout and the unit read them."""

from dataclasses import dataclass, field

from sheets.core.sheet import Sheet
from sheets.systems.d20.records import Ability

_SLOTS, _USES, _WEEKLY = "spell_slots", "uses", "weekly_uses"
NIGHTS = "nights_rested"
"""The gauge that counts toward the return of what comes back weekly."""


@dataclass(frozen=True)
class DailyUse:
    """A feature whose figure is spent, and comes back with rest."""

    feature: str
    is_weekly: bool = False

    @property
    def stat(self) -> str:
        return f"features.{self.feature}"

    @property
    def gauge(self) -> str:
        return f"{_WEEKLY if self.is_weekly else _USES}.{self.feature}"


@dataclass(frozen=True)
class UsableFeature:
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
    has_domain_slot: bool
    """It is one of the count."""

    @property
    def gauge(self) -> str:
        return f"{_SLOTS}.{self.class_key}.{self.level}"

    @property
    def title(self) -> str:
        return f"{self.class_name} level {self.level} slots"


@dataclass
class Talents:
    switches: list[str] = field(default_factory=list)
    """The ids of those that its feats and features give."""
    daily_uses: list[DailyUse] = field(default_factory=list)
    features: list[UsableFeature] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    """The stats of the features that are rolled."""
    spell_slots: list[SpellSlots] = field(default_factory=list)
    levels_with: dict[str, int] = field(default_factory=dict)
    """For each feature that goes by level, the levels in the classes that give it."""
    paired_weapons: tuple[str, ...] = ()
    """The keys of those in the main hand and the off hand. It is empty unless there is one in each."""


def talents_of(sheet: Sheet) -> Talents:
    """A vehicle has none."""
    return sheet.for_play if isinstance(sheet.for_play, Talents) else Talents()


def is_spent_by_the_day(stored_name: str) -> bool:
    """By the name in a state, since an edit or a drain may have taken away the gauge that it was spent from."""
    return stored_name.partition(".")[0] in (_SLOTS, _USES)


def is_spent_by_the_week(stored_name: str) -> bool:
    return stored_name.partition(".")[0] in (_WEEKLY, NIGHTS)
