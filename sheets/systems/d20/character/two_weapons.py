"""Fighting with a weapon in each hand, for characters and NPCs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sheets.core.value import Number, Value, fact, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.d20.character import rulings
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.wielded_gun import OffHand, Wielded
from sheets.systems.d20.talents import talents_of


class Hand(NamedTuple):
    """A weapon that may be one of a pair."""

    stats: Scope
    grip: str
    is_light: bool
    is_pistol: bool = False


class TwoWeapons:
    def __init__(self, traits: Collection[str], base_attack: Number, buckler: Number, out: Builder) -> None:
        """`buckler` is the penalty of a buckler while that arm is fighting."""
        self._traits, self._base_attack, self._buckler, self._out = traits, base_attack, buckler, out
        self.off_hand_attacks = 1 + sum(each in traits for each in ("second_off_hand", "third_off_hand"))

    def penalties(self, is_light: bool) -> tuple[Number, Number]:
        """Gives the penalty of the main hand, and that of the off hand."""
        has_feat = "two_weapon_fighting" in self._traits
        main, off = (-4, -4) if has_feat else (-6, -10)
        weapon, feat = "a light" if is_light else "no light", "with" if has_feat else "without"
        why = f"{weapon} weapon in the off hand, {feat} the feat"
        first, second = (
            looked_up(each + (2 if is_light else 0), why).per(rulings.TWO_WEAPONS).named("two weapons")
            for each in (main, off)
        )
        return first, second

    @property
    def with_a_pistol(self) -> OffHand:
        return OffHand(self.penalties(is_light=True)[1].plus_any(self._buckler), self.off_hand_attacks)

    def pair(self, melee: Sequence[Hand], guns: Sequence[Wielded], double: Scope | None = None) -> tuple[str, str]:
        """Records both hands' attacks, and gives the paths of their weapons. `double` is a weapon with two ends."""
        pistols = [Hand(each.stats, each.own.grip, True, True) for each in guns if each.own and each.own.is_pistol]
        if off := next((each for each in (*melee, *pistols) if each.grip == "off_hand"), None):
            like_first = (*pistols, *melee) if off.is_pistol else (*melee, *pistols)
            main = next((each for each in like_first if each.grip == "one_handed"), None)
            penalty = self.penalties(off.is_light)[0].plus_any(self._buckler)
            first = self._main_attacks(main, penalty) if main else undefined("No weapon is in one hand.")
            lines, paths = (first, off.stats["attacks"].value), (main.stats.path if main else "", off.stats.path)
        elif double:
            main_end, other_end = (double.value("attack") + each for each in self.penalties(is_light=True))
            first = range_and_modes.further_attacks(
                main_end, self._base_attack, range_and_modes.extra_attacks(self._out.circumstances)
            )
            lines = first, range_and_modes.off_hand_attacks(other_end, self.off_hand_attacks)
            paths = double.path, f"{double.path}.other_end"
        else:
            lines, paths = (undefined("No weapon is in the off hand."),) * 2, ("", "")
        for key, label, line in zip(("main", "off"), ("Main hand", "Off hand"), lines, strict=True):
            self._out.stat(f"two_weapons.{key}", label, line, style="signed", of="Two weapons")
        if all(line.amount is not None for line in lines):
            talents_of(self._out.sheet).paired_weapons = paths
        return paths

    def _main_attacks(self, main: Hand, penalty: Number) -> Value:
        attack = main.stats.value("attack") + penalty
        if main.is_pistol and main.stats.value("clip") <= 1:
            return fact((int(attack),), attack, ", once")
        extra = range_and_modes.extra_attacks(
            self._out.circumstances | main.stats.circumstances, is_ranged=main.is_pistol
        )
        return range_and_modes.further_attacks(attack, self._base_attack, extra)
