"""What each type and subtype of creature has by nature."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Nature:
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    resistances: dict[str, int] = field(default_factory=dict)
    traits: tuple[str, ...] = ()


NO_VITALS, CANNOT_BE_FLANKED, NEEDS_NO_AIR = "no_vitals", "cannot_be_flanked", "needs_no_air"
INCORPOREAL, SWARM = "incorporeal", "swarm"
LIFELESS_TYPES = ("construct", "undead")

_OF_NO_ANATOMY = ("poison", "sleep", "paralysis", "stunning")
_OF_THE_LIFELESS = (*_OF_NO_ANATOMY, "mind", "disease", "death", "fatigue", "energy_drain", "physical_ability_damage")
TYPES = {
    "construct": Nature((*_OF_THE_LIFELESS, "mental_ability_damage"), traits=(NO_VITALS, NEEDS_NO_AIR)),
    "dragon": Nature(("sleep", "paralysis")),
    "elemental": Nature(_OF_NO_ANATOMY, traits=(NO_VITALS, CANNOT_BE_FLANKED, NEEDS_NO_AIR)),
    "ooze": Nature((*_OF_NO_ANATOMY, "mind"), traits=(NO_VITALS, CANNOT_BE_FLANKED)),
    "plant": Nature((*_OF_NO_ANATOMY, "mind"), traits=(NO_VITALS,)),
    "undead": Nature(_OF_THE_LIFELESS, traits=(NO_VITALS, NEEDS_NO_AIR)),
    "vermin": Nature(("mind",)),
}
SUBTYPES = {
    "angel": Nature(("acid", "cold", "petrification"), resistances={"electricity": 10, "fire": 10}),
    "archon": Nature(("electricity", "petrification")),
    "cold": Nature(("cold",), ("fire",)),
    "fire": Nature(("fire",), ("cold",)),
    INCORPOREAL: Nature(traits=(INCORPOREAL,)),
    SWARM: Nature(traits=(NO_VITALS, CANNOT_BE_FLANKED)),
}


def natures_of(creature_type: str, subtypes: list[str]) -> list[Nature]:
    return list(filter(None, [TYPES.get(creature_type), *map(SUBTYPES.get, subtypes)]))
