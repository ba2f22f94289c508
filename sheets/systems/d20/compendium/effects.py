"""Turns the effects that an entry lists into those that its holder has."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sheets.core.schemas import schema_of
from sheets.core.words import squash
from sheets.engine.effects import Effect
from sheets.systems.d20.records import Effect as Listed
from sheets.systems.d20.scores import SCORES

OF_A_WEAPON = frozenset(
    {"chosen_weapon", "proficient", "melee", "one_handed", "two_handed", "unarmed"}
    | {"ranged", "thrown", "bow", "sling", "firearm"}
)
"""The circumstances that hold for one weapon, and never for its whole holder."""
_SHARED_ATTACKS = {squash("attack_rolls"): (), squash("melee_attack"): ("melee",), squash("ranged_attack"): ("ranged",)}


class Holding(NamedTuple):
    """What an entry's effects need to know about the one who holds it."""

    source: str
    level: int = 1
    """This is the holder's level in the class that gives the entry, or else the holder's whole level."""
    times: int = 1
    choice: str = ""
    setting: int = 1
    own_key: str = ""
    other_levels: int = 0
    """These are the holder's levels in all other classes."""

    @property
    def multipliers(self) -> dict[str, int]:
        """These are the values of an effect's `by` that are known before the sheet is worked out."""
        levels = {"class_level": self.level, "caster_level": self.level, "other_levels": self.other_levels}
        return levels | {"setting": self.setting}


def effects_of(listed: Iterable[Listed], holding: Holding) -> Iterator[Effect]:
    for each in listed:
        (to, when), by = on_each_weapon(each["to"], each["when"]), each.get("by", "")
        when = [weapon_tag(holding.choice) if name == "chosen_weapon" else name for name in when]
        if to == "chosen_skill":
            key = schema_of("character").children["skills"].spellings.get(squash(holding.choice))
            to, when = (f"skills.{key}", when) if key else ("skills", [*when, skill_tag(holding.choice)])
        if to == "chosen_school":
            to = f"spell_focus.{squash(holding.choice)}"
        known = holding.multipliers
        amount = each["amount"] * holding.times
        if each["per_level"]:
            amount *= holding.level
        if by in known:
            amount *= known[by] // each["every"]
        amount += each.get("start", 0)
        amount = max(amount, each.get("least", amount))
        amount = min(amount, each.get("most", amount))
        # The sheet multiplies by a level or a modifier later, once it has worked that stat out.
        stat = f"modifiers.{by}" if by in SCORES else by
        is_by_a_stat = bool(by) and by not in known
        yield Effect(
            holding.own_key if to == "own" else to,
            amount,
            holding.source,
            each["type"],
            by=stat if is_by_a_stat else "",
            every=each["every"] if is_by_a_stat else 1,
            when=tuple(when),
            bonus_only=each["bonus_only"],
            does=each["does"],
        )


def on_each_weapon(to: str, when: Sequence[str]) -> tuple[str, list[str]]:
    """All weapons start from one attack bonus. So an effect that holds for only some goes to their own attacks."""
    if squash(to) in _SHARED_ATTACKS and OF_A_WEAPON.intersection(when):
        return "weapon_attacks", [*when, *_SHARED_ATTACKS[squash(to)]]
    return to, list(when)


def weapon_tag(name: str) -> str:
    """Names the circumstance of attacking with this weapon, or with this sort of firearm."""
    return f"weapon:{squash(name)}"


def entry_tag(list_name: str, entry_id: str) -> str:
    """The circumstance of attacking with this one entry of a list of weapons, whatever it is called."""
    return f"{list_name}:{entry_id}"


def skill_tag(name: str) -> str:
    return f"skill:{squash(name)}"
