"""The three armor classes."""

from collections.abc import Iterator, Sequence

from sheets.core.value import Number, given, looked_up, total
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.systems.bonuses import WORN_TYPES
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.armor import Worn
from sheets.systems.d20.ground.blasts import strafing_dr
from sheets.systems.d20.sizes import ac_modifier

_NONE = looked_up(0, "none by nature")
IGNORED_BY_TOUCH = (*WORN_TYPES, "enhancement")
"""A plain enhancement to AC is one to natural armor."""
GASEOUS = "gaseous"
"""A creature with this trait has no good of worn or natural armor. Armor of force still counts."""
_ENHANCED = {"armorenhancement": "armor", "shieldenhancement": "shield"}


def loses_dexterity(circumstances: set[str]) -> bool:
    return "no_dex_to_ac" in circumstances or ("flat_footed" in circumstances and "uncanny_dodge" not in circumstances)


def modifiers_to_ac(bare: Sequence[Modifier], out: Builder) -> Iterator[Modifier]:
    """An enhancement to armor or a shield joins what is worn, which `bare` has without its own plus.

    Clothes are armor with no bonus.
    """
    for each in out.modifiers("ac"):
        if GASEOUS in out.circumstances and each.type in ("natural", "enhancement", *_ENHANCED):
            continue
        if not (sort := _ENHANCED.get(each.type)):
            yield each
        elif (pieces := [piece.amount for piece in bare if piece.type == sort]) or sort == "armor":
            yield Modifier(sort, (max(pieces) + each.amount).named(each.amount.label) if pieces else each.amount)


def derive_armor_class(size: str, worn: Sequence[Worn], out: Builder) -> None:
    worn = () if GASEOUS in out.circumstances else worn
    dexterity = out.value("modifiers.dex")
    if out["max_dex"].applies and dexterity > out.value("max_dex"):
        dexterity = dexterity.at_most(out.value("max_dex")).named("Dex, capped")
    bare = [Modifier(each.piece["type"], each.bonus - each.piece["enhancement"]) for each in worn]
    everything = [*(Modifier(each.piece["type"], each.bonus) for each in worn), *modifiers_to_ac(bare, out)]
    to_touch = [each for each in everything if each.type not in IGNORED_BY_TOUCH]
    is_ready = not loses_dexterity(out.circumstances)

    def record(key: str, label: str, modifiers: Sequence[Modifier], can_dodge: bool) -> None:
        agility = [dexterity] if can_dodge or dexterity < 0 else []
        base = total([given(10, "base"), *agility, ac_modifier(size)]).per(rulings.ARMOR_CLASS)
        base = base.noting("caught off guard") if not (can_dodge or is_ready) else base
        own = [] if key == "ac" else out.modifiers(key)
        out.number(key, label, base, instead=[each for each in (*modifiers, *own) if can_dodge or not is_dodge(each)])

    record("ac", "AC", everything, is_ready)
    record("touch_ac", "Touch AC", to_touch, is_ready)
    record("flat_footed_ac", "Flat-footed AC", everything, is_ready and "uncanny_dodge" in out.circumstances)
    suits = [each.bonus for each in worn if each.piece["type"] == "armor"]
    derive_other_defenses(max(suits) if suits else looked_up(0, "none is worn").named("armor"), out)


def is_dodge(modifier: Modifier) -> bool:
    return modifier.type == "dodge" and modifier.amount > 0


def derive_other_defenses(suit: Number, out: Builder, dr: Number = _NONE, resistance: Number = _NONE) -> None:
    out.number("ac_against_melee", "AC against melee", out.value("ac"))
    out.number("ac_against_ranged", "AC against shots", out.value("ac"))
    out.number("strafe_defense", "Defense against strafing", out.value("touch_ac"))
    out.number("strafe_dr", "DR against strafing", strafing_dr(suit), least=0)
    out.number("dr", "DR", dr, least=0)
    # Spell resistance never adds up, so the creature's own competes with any that magic gives.
    resistance = resistance.but(typed_bonuses=(("resistance", resistance.amount),))
    out.number("spell_resistance", "Spell resistance", resistance, least=0)
