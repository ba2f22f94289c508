"""How much of its Strength an NPC's attack has in its typed damage, and so what a change of Strength does to it."""

from fractions import Fraction

from sheets.core.dice import Dice
from sheets.core.value import Number, given
from sheets.systems.d20.character import rulings
from sheets.systems.d20.records import Npc, NpcWeapon
from sheets.systems.d20.scores import ability_modifier

_SHARES = {"once": Fraction(1), "one_and_a_half": Fraction(3, 2), "half": Fraction(1, 2)}


def change_of_damage(weapon: NpcWeapon, npc: Npc, shift: Number) -> Number:
    """`shift` is how far the Strength modifier has moved from the one that the typed damage counts."""
    if not shift or "damage" not in weapon:
        return Number(0)
    typed = ability_modifier(given(npc["abilities"]["str"], "Strength as typed"))
    share = weapon.get("strength") or _likely_share(weapon, npc, typed)
    if share == "none":
        return Number(0)
    change = _in_damage(typed + shift, share) - _in_damage(typed, share)
    return change.per(rulings.NPC_STRENGTH).named("change of Str")


def _in_damage(modifier: Number, share: str) -> Number:
    """A penalty counts in full."""
    return (modifier * _SHARES[share]).round_down() if modifier > 0 and share != "once" else modifier


def _likely_share(weapon: NpcWeapon, npc: Npc, modifier: Number) -> str:
    if weapon["ranged"]:
        return "once" if weapon["thrown"] else "none"
    bonus = Dice.parse(weapon["damage"]).modifier
    fitting = [share for share in _SHARES if int(_in_damage(modifier, share)) == bonus]
    is_its_only_attack = weapon["natural"] and len(npc["weapons"]) == 1 and len(weapon["full"]) <= 1
    if is_its_only_attack and "one_and_a_half" in fitting:
        return "one_and_a_half"
    return next(iter(fitting), "once")
