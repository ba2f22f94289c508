"""A spell in a potion, a wand or a scroll: its level there, its caster level, its DC and its price."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, cast

from sheets.core.numbers import as_exact
from sheets.systems.d20.records import Item, Spell

HIGHEST_LEVEL = {"potion": 3, "wand": 4, "scroll": 9}
_USUAL_MAKERS = ("cleric", "druid", "wizard")
_AS_A_WIZARD = (1, 1, 3, 5, 7, 9, 11, 13, 15, 17)
_AS_A_PALADIN = (2, 2, 4, 5, 7)
_LEAST_CASTER_LEVELS = {
    "sorcerer": (1, 1, 4, 6, 8, 10, 12, 14, 16, 18),
    "bard": (1, 2, 4, 7, 10, 13, 16),
    "adept": (1, 1, 4, 8, 12, 16),
    "paladin": _AS_A_PALADIN,
    "ranger": _AS_A_PALADIN,
}
"""Each row has a caster level for each spell level, from 0."""
_SLOW_CASTING = ("min", "hour")
_SPELLS_BY_COST = {
    5: "project_image",
    10: "magic_mouth",
    25: "arcane_lock augury bless_water curse_water divination fire_trap programmed_image",
    50: "consecrate continual_flame desecrate illusory_script nondetection phantom_trap wall_of_iron",
    100: "identify restoration",
    200: "glyph_of_warding",
    250: "animate_dead false_vision legend_lore stoneskin true_seeing",
    300: "transformation",
    500: "circle_of_death commune planar_ally_lesser protection_from_spells sepia_snake_sigil temporal_stasis "
    "undeath_to_death vision",
    600: "create_greater_undead demand",
    700: "create_undead",
    750: "planar_ally",
    1000: "clone instant_summons symbol_of_fear symbol_of_pain symbol_of_sleep teleportation_circle",
    1045: "astral_projection",
    1250: "awaken",
    1500: "limited_wish refuge sympathy",
    2500: "atonement planar_ally_greater restoration_greater",
    3000: "forbiddance",
    5000: "gate hallow raise_dead simulacrum symbol_of_death symbol_of_insanity symbol_of_persuasion "
    "symbol_of_stunning symbol_of_weakness unhallow",
    5500: "binding",
    9000: "permanency",
    10000: "resurrection trap_the_soul",
    21500: "forcecage",
    25000: "miracle true_resurrection wish",
}
_COMPONENT_COSTS = {ref: cost for cost, refs in _SPELLS_BY_COST.items() for ref in refs.split()}
"""What the materials and XP of one casting add, as in the SRD's prices for scrolls."""


class StoredSpell(NamedTuple):
    spell: Spell
    level: int
    least_caster_level: int
    caster_level: int

    @property
    def dc(self) -> int:
        """Its maker is taken to have had just the score that the spell needs."""
        return 10 + self.level + self.level // 2

    def price_in(self, item: Item) -> Fraction:
        castings = item["uses"] if item.get("spent") == "charges" else 1
        base = as_exact(item["price"]) * (self.level or Fraction(1, 2)) * self.caster_level
        return base + castings * _COMPONENT_COSTS.get(self.spell["id"], 0)

    def is_too_high_for(self, item: Item) -> bool:
        return "holds" in item and self.level > HIGHEST_LEVEL[item["holds"]]

    def why_too_high_for(self, item: Item) -> str:
        limit = f"A {item['holds']} holds a spell of up to level {HIGHEST_LEVEL[item['holds']]}"
        return f"{limit}, and {self.spell['name']} is of level {self.level}."

    @property
    def caster_level_fault(self) -> str:
        if self.caster_level >= self.least_caster_level:
            return ""
        return f"{self.spell['name']} needs caster level {self.least_caster_level} or more."

    def is_unfit_for(self, item: Item) -> bool:
        """No potion is brewed of a spell that is only for its caster, or that takes a minute or more."""
        is_slow = any(each in self.spell["casting_time"] for each in _SLOW_CASTING)
        return item.get("holds") == "potion" and (is_slow or self.spell["range"].casefold() == "personal")


def stored_in(item: Item, spell: Spell, caster_level: int | None = None) -> StoredSpell:
    """A cleric, a druid or a wizard is taken to have made the item. Another class stands in if none of those can."""
    highest = HIGHEST_LEVEL[item.get("holds", "scroll")]
    levels, domains = cast(Mapping[str, int], spell["levels"]), cast(Mapping[str, int], spell["domains"])
    makers = [*levels.items(), *(("domain", level) for level in domains.values())] or [("wizard", 1)]
    ways = (
        (level > highest, maker not in _USUAL_MAKERS, level, _least_caster_level(maker, level))
        for maker, level in makers
    )
    *_, level, least = min(ways)
    return StoredSpell(spell, level, least, caster_level or least)


def _least_caster_level(maker: str, spell_level: int) -> int:
    table = _LEAST_CASTER_LEVELS.get(maker, _AS_A_WIZARD)
    return (table if spell_level < len(table) else _AS_A_WIZARD)[spell_level]
