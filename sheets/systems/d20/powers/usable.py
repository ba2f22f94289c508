"""Something that a creature can cast or use: what it does, at what level, and what it costs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.engine.state import Pool
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.records import Ability
from sheets.systems.d20.scores import modifier_on
from sheets.systems.d20.talents import UsableFeature

if TYPE_CHECKING:  # A sheet words its usables, and should not load the code of play for that.
    from sheets.engine.referee import Referee
    from sheets.systems.battle.combatant import Combatant


class Cost:
    """What using something takes. This base class takes nothing, so the thing can be used at will."""

    def figure(self, unit: "Combatant") -> str:
        """Says what is left, for the usable's button."""
        return ""

    def pool(self, unit: "Combatant") -> Pool | None:
        """Gives what is left as numbers, if it counts down from a full amount."""
        return None

    def most(self, unit: "Combatant") -> int:
        """Gives the most that could be spent at once, when nothing has been used."""
        return 1

    def is_partly_spent(self, unit: "Combatant") -> bool:
        return False

    def trades(self, unit: "Combatant") -> Mapping[str, str]:
        """Gives the names of the things that could be given up to pay, by key."""
        return {}

    def giving_up(self, key: str) -> "Cost":
        raise Refusal("Nothing is given up for that.")

    def pay(self, unit: "Combatant", referee: "Referee", amount: int) -> None:
        """Refuses if there is too little left."""

    def afterwards(self, unit: "Combatant", referee: "Referee") -> None:
        """Pays any part of the cost that is rolled. It comes last, so that the ability's own dice come first."""


@dataclass(frozen=True)
class FromGauge(Cost):
    key: str

    def figure(self, unit: "Combatant") -> str:
        return f"{unit.values[self.key]}/{unit.gauges[self.key].most}"

    def pool(self, unit: "Combatant") -> Pool | None:
        return Pool(unit.values[self.key], unit.gauges[self.key].most)

    def most(self, unit: "Combatant") -> int:
        return unit.gauges[self.key].most

    def is_partly_spent(self, unit: "Combatant") -> bool:
        return unit.values[self.key] < unit.gauges[self.key].most

    def pay(self, unit: "Combatant", referee: "Referee", amount: int) -> None:
        gauge = unit.gauges[self.key]
        if amount > unit.values[self.key]:
            raise Refusal(f"{gauge.title}: {unit.values[self.key] or 'none'} left.")
        unit.lose(self.key, amount)
        referee.spent(unit, gauge.title, amount, unit.values[self.key], gauge.most)


@dataclass(frozen=True)
class Usable:
    key: str
    """The key tells this usable from the creature's others, and outlasts a renaming."""
    name: str
    cost: Cost = field(default_factory=Cost)
    ability: Ability | None = None
    summary: str = ""
    level: int = 1
    """The caster level, the class level or the Hit Dice."""
    dc: int | None = None
    """A save goes by this DC, unless the ability has one of its own."""
    effect_id: str = ""
    effect_name: str = ""
    """These two are for the condition that it leaves.

    A spell and its potion have the same id, so they do not add up.
    """
    is_a_feature: bool = False
    """Turning on the switch that a feature gives spends a use of the feature."""
    is_magic: bool = False
    is_thrown: bool = False
    """Any ranged attack that it makes is a throw, as with a flask or a grenade."""
    meets_resistance: bool = False
    school: str = ""
    """Only a spell has a school, whether it is cast or comes from an item or a feature."""
    is_in_points: bool = False
    """Its user says how many to spend, and its amounts go by those in place of the level."""
    is_for_its_user: bool = False
    """With no target given it falls on its user even if it is harmful, as a potion does."""
    told: str = "{unit} uses {what}"
    panel: Panel = Panel.USES
    group: str = ""
    """The usable's button stands under this heading in its panel."""
    group_pool: Pool | None = None
    has_a_button: bool = True
    is_offered: bool = True
    """A usable that is not offered, such as an unprepared spell, is in no dialog.

    A script that names it is told why.
    """

    @property
    def is_a_reminder(self) -> bool:
        return not is_automated(self.ability)


def usable_feature(feature: UsableFeature, sheet: Sheet) -> Usable:
    return Usable(
        f"uses.{feature.key}",
        feature.name,
        FromGauge(feature.gauge) if feature.gauge else Cost(),
        feature.ability,
        feature.summary,
        feature.level,
        dc=int(sheet.number(feature.dc_stat)) if feature.dc_stat in sheet.stats else None,
        effect_id=feature.key,
        is_a_feature=True,
        is_magic=feature.is_magic or bool(feature.school),
        meets_resistance=bool(feature.school),
        school=feature.school,
        is_in_points=feature.is_in_points,
        has_a_button=not feature.is_only_a_pool,
    )


def dc_by_level(level: Number, modifier: Number | None) -> Number:
    dc = 10 + (level / 2).round_down()
    return dc if modifier is None else dc + modifier


def given_dc(usable: Usable) -> int | None:
    """Gives None if the DC goes by level, as it does for a spell whose ability names a modifier of its own."""
    ability = usable.ability
    if ability and ("dc" in ability or ("dc_modifier" in ability and usable.meets_resistance)):
        return ability.get("dc")
    return usable.dc


def save_dc(usable: Usable, sheet: Sheet) -> int:
    """The sheet is the user's. An ability with a skill check has the check's result as its DC instead."""
    if (given := given_dc(usable)) is not None:
        return given
    score = usable.ability.get("dc_modifier") if usable.ability else None
    return int(dc_by_level(Number(usable.level), Number(modifier_on(sheet, score)) if score else None))
