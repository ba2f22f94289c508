"""Generated from schemas/ by scripts/generate_types.py. Do not edit."""

from __future__ import annotations

from typing import NotRequired, TypedDict


class Bonus(TypedDict):
    to: str
    amount: int
    source: str
    type: str


class CrewMember(TypedDict):
    role: str
    name: str
    piloting: int
    gunnery: int
    attack_die: NotRequired[str]
    turn_die: NotRequired[str]
    bonuses: list[Bonus]


class FighterWeapon(TypedDict):
    name: str
    dice: NotRequired[str]
    damage: str
    to_hit: int
    range: str
    arc: str
    fired_by: int
    ammo: NotRequired[int]
    bonuses: list[Bonus]


class TrackStep(TypedDict):
    box: int
    drive: NotRequired[int]
    dr: NotRequired[int]
    note: str


class Fighter(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    bpv: int
    drive: int
    defensive_value: int
    dr: int
    hit_boxes: int
    crew: list[CrewMember]
    weapons: list[FighterWeapon]
    missiles: int
    missile_type: str
    torpedoes: int
    torpedo_type: str
    track: list[TrackStep]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str


class Mount(TypedDict):
    weapon: str
    bonuses: list[Bonus]


class MountedFighterWeapon(TypedDict):
    name: str
    cost: int
    gunnery: NotRequired[int]
    torpedo: bool
    attack_die: NotRequired[str]
    notes: str
    bonuses: list[Bonus]


class Section(TypedDict):
    armor: int
    ordnance: int
    shields: int
    engines: int
    life_support: int
    sensors: int
    energy: int
    non_military: int
    crew: int
    bridge: bool
    weapons: list[Mount]
    fighter_weapons: list[MountedFighterWeapon]


class Sections(TypedDict):
    front: Section
    front_left: Section
    front_right: Section
    center: Section
    rear_left: Section
    rear_right: Section
    rear: Section


class CapitalShip(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    class_name: str
    hexes: int
    sections: Sections
    bonuses: list[Bonus]
    tags: list[str]
    notes: str


class CapitalWeapon(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    mass: int
    damage: str
    ordnance: int
    bonuses: list[Bonus]
    tags: list[str]
    notes: str


class Unit(TypedDict):
    design: str
    count: int
    label: str
    crew: list[CrewMember]
    bonuses: list[Bonus]


class Fleet(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    budget: NotRequired[int]
    units: list[Unit]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str


class HouseRules(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    auto_fire: str
    scope: str
    non_military: str
    thrust_rounding: str
    energy_hit: str
    area_damage: str
    tags: list[str]
    notes: str
