"""Generated from schemas/ by scripts/generate_types.py. Do not edit."""

from typing import Any, NotRequired, TypedDict


class WeaponGroup(TypedDict):
    name: str
    level: int


class Bonus(TypedDict):
    to: str
    amount: int
    source: str
    type: str
    off: NotRequired[bool]


class NegWeapon(TypedDict):
    name: str
    damage: str
    group: NotRequired[str]
    adjustment: int
    damage_type: NotRequired[str]
    ranged: bool
    psychic: NotRequired[bool]
    two_handed: bool
    automatic: bool
    autofire_penalty: int
    armor_piercing: bool
    precision: NotRequired[str]
    notes: str
    bonuses: list[Bonus]
    id: str


class NegSkill(TypedDict):
    name: str
    levels: int
    adjustment: NotRequired[str]
    other: int
    adds_size: NotRequired[bool]
    is_combat_sense: NotRequired[bool]
    bonuses: list[Bonus]
    id: str


class NegAbility(TypedDict):
    name: str
    notes: str
    id: str


class NegGear(TypedDict):
    name: str
    notes: str
    id: str


class Adjustments(TypedDict):
    str: int
    dex: int
    cha: int
    ego: int


class Armor(TypedDict):
    physical: int
    energy: int
    piercing: NotRequired[int]
    blunt: NotRequired[int]
    slashing: NotRequired[int]
    acid: NotRequired[int]
    thermal: NotRequired[int]
    fire: NotRequired[int]
    cold: NotRequired[int]
    electricity: NotRequired[int]
    eyon: NotRequired[int]


class NegCharacter(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    player: str
    adjustments: Adjustments
    base_offense: int
    defense_levels: int
    combat_sense: NotRequired[int]
    health: NotRequired[int]
    movement: NotRequired[int]
    height_ft: float
    action_rank: int
    seconds: list[int]
    weapon_groups: list[WeaponGroup]
    psychic_group: NotRequired[str]
    weapons: list[NegWeapon]
    armor_name: str
    armor_defense: int
    mental_armor: int
    armor: Armor
    skills: list[NegSkill]
    abilities: list[NegAbility]
    gear: list[NegGear]
    money: float
    xp: int
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]
