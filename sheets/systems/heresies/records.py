"""Generated from schemas/ by scripts/generate_types.py. Do not edit."""

from typing import Any, NotRequired, TypedDict


class Bonus(TypedDict):
    to: str
    amount: int
    source: str
    type: str
    off: NotRequired[bool]


class HeresiesWeapon(TypedDict):
    name: str
    damage: str
    ammo_die: NotRequired[str]
    melee: bool
    traits: list[str]
    wound_damage: NotRequired[str]
    targets: NotRequired[int]
    notes: str
    bonuses: list[Bonus]
    id: str


class HeresiesSkill(TypedDict):
    name: str
    level: int
    attribute: str
    medical: NotRequired[bool]
    bonuses: list[Bonus]
    id: str


class Quirk(TypedDict):
    name: str
    notes: str
    id: str


class Injury(TypedDict):
    name: str
    notes: str
    id: str


class HeresiesGear(TypedDict):
    name: str
    notes: str
    id: str


class PsychicPower(TypedDict):
    name: str
    notes: str
    id: str


class Attributes(TypedDict):
    strength: int
    dexterity: int
    toughness: int
    intelligence: int
    willpower: int
    fellowship: int


class HeresiesCharacter(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    player: str
    career: str
    level: NotRequired[int]
    xp: int
    psychic: bool
    attributes: Attributes
    guts: NotRequired[int]
    blood: NotRequired[int]
    attack_bonus: int
    armor_bonus: int
    armor_name: str
    weapons: list[HeresiesWeapon]
    skills: list[HeresiesSkill]
    quirks: list[Quirk]
    injuries: list[Injury]
    gear: list[HeresiesGear]
    credits: int
    powers: list[PsychicPower]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]
