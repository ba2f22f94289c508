"""What each type and subtype of creature has by nature."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class InbornDefenses:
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
    "construct": InbornDefenses((*_OF_THE_LIFELESS, "mental_ability_damage"), traits=(NO_VITALS, NEEDS_NO_AIR)),
    "dragon": InbornDefenses(("sleep", "paralysis")),
    "elemental": InbornDefenses(_OF_NO_ANATOMY, traits=(NO_VITALS, CANNOT_BE_FLANKED, NEEDS_NO_AIR)),
    "ooze": InbornDefenses((*_OF_NO_ANATOMY, "mind"), traits=(NO_VITALS, CANNOT_BE_FLANKED)),
    "plant": InbornDefenses((*_OF_NO_ANATOMY, "mind"), traits=(NO_VITALS,)),
    "undead": InbornDefenses(_OF_THE_LIFELESS, traits=(NO_VITALS, NEEDS_NO_AIR)),
    "vermin": InbornDefenses(("mind",)),
}
SUBTYPES = {
    "angel": InbornDefenses(("acid", "cold", "petrification"), resistances={"electricity": 10, "fire": 10}),
    "archon": InbornDefenses(("electricity", "petrification")),
    "cold": InbornDefenses(("cold",), ("fire",)),
    "fire": InbornDefenses(("fire",), ("cold",)),
    INCORPOREAL: InbornDefenses(traits=(INCORPOREAL,)),
    SWARM: InbornDefenses(traits=(NO_VITALS, CANNOT_BE_FLANKED)),
}


def inborn_defenses(creature_type: str, subtypes: list[str]) -> list[InbornDefenses]:
    return list(filter(None, [TYPES.get(creature_type), *map(SUBTYPES.get, subtypes)]))
