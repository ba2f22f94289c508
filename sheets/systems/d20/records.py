"""Generated from schemas/ by scripts/generate_types.py. Do not edit."""

from typing import Any, NotRequired, TypedDict


class RanksGained(TypedDict):
    skill: str
    ranks: float


class LevelGains(TypedDict):
    level: int
    taken_at: NotRequired[int]
    roll: NotRequired[float]
    ranks: NotRequired[list[RanksGained]]
    feats: NotRequired[list[str]]
    spells: NotRequired[list[str]]


class ClassLevels(TypedDict):
    name: str
    ref: NotRequired[str]
    level: int
    hit_die: int
    attack: str
    good_saves: list[str]
    by_level: NotRequired[list[LevelGains]]
    levels_in_total: NotRequired[int]
    total_then: NotRequired[float]
    id: str


class Bonus(TypedDict):
    to: str
    amount: int
    source: str
    type: str
    off: NotRequired[bool]


class CustomSkill(TypedDict):
    name: str
    ability: str
    ranks: float
    armor_penalty: bool
    trained_only: bool
    bonuses: list[Bonus]
    id: str


class HeldFirearm(TypedDict):
    firearm: str
    name: NotRequired[str]
    attachments: NotRequired[list[str]]
    grip: NotRequired[str]
    masterwork: bool
    enhancement: int
    properties: list[str]
    bane_of: NotRequired[str]
    extra_damage: NotRequired[str]
    material: NotRequired[str]
    alignment: NotRequired[str]
    bonuses: list[Bonus]
    id: str


class MeleeWeapon(TypedDict):
    name: str
    ref: NotRequired[str]
    damage: str
    grip: str
    threat: int
    multiplier: int
    finesse: bool
    weight: float
    light: bool
    use: str
    range_increment: NotRequired[int]
    strength_rating: int
    masterwork: bool
    enhancement: int
    properties: list[str]
    bane_of: NotRequired[str]
    damage_types: list[str]
    extra_damage: NotRequired[str]
    material: NotRequired[str]
    alignment: NotRequired[str]
    bonuses: list[Bonus]
    id: str


class ArmorPiece(TypedDict):
    name: str
    ref: NotRequired[str]
    bonus: int
    max_dex: NotRequired[int]
    check_penalty: int
    type: str
    worn: bool
    weight: float
    bulk: str
    masterwork: bool
    enhancement: int
    bonuses: list[Bonus]
    id: str


class HeldFeat(TypedDict):
    name: str
    ref: NotRequired[str]
    notes: str
    choice: NotRequired[str]
    id: str


class Companion(TypedDict):
    npc: str
    bond: NotRequired[str]
    levels_less: int
    animal: NotRequired[str]
    id: str


class HeldSpell(TypedDict):
    name: str
    ref: NotRequired[str]
    prepared: int
    level: int
    cast_as: NotRequired[str]
    notes: str
    id: str


class GearItem(TypedDict):
    name: str
    ref: NotRequired[str]
    enhancement: NotRequired[int]
    spell: NotRequired[str]
    caster_level: NotRequired[int]
    quantity: int
    weight: float
    carried: bool
    notes: str
    id: str


class Abilities(TypedDict):
    str: int
    dex: int
    con: int
    int: int
    wis: int
    cha: int


class Skills(TypedDict):
    appraise: float
    balance: float
    bluff: float
    climb: float
    concentration: float
    craft: float
    craft_engineering: float
    decipher_script: float
    diplomacy: float
    disable_device: float
    disguise: float
    escape_artist: float
    forgery: float
    gather_information: float
    handle_animal: float
    heal: float
    hide: float
    intimidate: float
    jump: float
    knowledge: float
    listen: float
    move_silently: float
    open_lock: float
    perform: float
    piloting: float
    profession: float
    ride: float
    search: float
    sense_motive: float
    sleight_of_hand: float
    spellcraft: float
    spot: float
    survival: float
    swim: float
    tumble: float
    use_magic_device: float
    use_rope: float


class Character(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    player: str
    species_ref: NotRequired[str]
    species: str
    size: NotRequired[str]
    base_speed: NotRequired[int]
    speed: NotRequired[int]
    home_gravity: float
    abilities: Abilities
    ability_increases: list[str]
    point_buy: NotRequired[int]
    classes: list[ClassLevels]
    xp: int
    alignment: NotRequired[str]
    languages: list[str]
    description: str
    rolled_hit_points: NotRequired[float]
    skills: Skills
    custom_skills: list[CustomSkill]
    vehicles: list[str]
    firearms: list[HeldFirearm]
    melee_weapons: list[MeleeWeapon]
    armor: list[ArmorPiece]
    improved_critical: bool
    sneak_attack: NotRequired[str]
    favored_enemies: list[str]
    feats: list[HeldFeat]
    companions: list[Companion]
    spells: list[HeldSpell]
    domains: list[str]
    specialty: NotRequired[str]
    prohibited_schools: list[str]
    gear: list[GearItem]
    money: float
    currency: str
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


class NpcWeapon(TypedDict):
    name: str
    attack: int
    damage: NotRequired[str]
    ranged: bool
    touch: bool
    automatic: bool
    nonlethal: bool
    threat: int
    multiplier: int
    range_increment: NotRequired[int]
    thrown: bool
    full: list[int]
    routine: int
    effect: str
    damage_types: list[str]
    energy: NotRequired[str]
    extra_damage: NotRequired[str]
    material: NotRequired[str]
    alignment: NotRequired[str]
    magic: bool
    natural: bool
    strength: NotRequired[str]
    bonuses: list[Bonus]
    id: str


class Reduction(TypedDict):
    amount: int
    overcome_by: list[str]
    needs_all: bool
    id: str


class NpcSkill(TypedDict):
    name: str
    bonus: int
    notes: str
    id: str


class NpcGear(TypedDict):
    name: str
    quantity: int
    notes: str
    id: str


class GrowingAmount(TypedDict):
    base: NotRequired[str]
    more: NotRequired[str]
    every: int
    after: int
    most: NotRequired[int]
    modifier: NotRequired[str]


class Effect(TypedDict):
    to: str
    amount: int
    type: str
    does: str
    by: NotRequired[str]
    every: int
    start: NotRequired[int]
    least: NotRequired[int]
    most: NotRequired[int]
    bonus_only: bool
    per_level: bool
    when: list[str]


class Stage(TypedDict):
    most_hit_points: int
    duration: NotRequired[GrowingAmount]


class Ability(TypedDict):
    reaches: str
    is_harmless: bool
    attack: NotRequired[str]
    damage: NotRequired[GrowingAmount]
    damage_type: NotRequired[str]
    is_nonlethal: bool
    is_half_untyped: bool
    untyped_damage: NotRequired[GrowingAmount]
    picks_targets: bool
    others_take_half: bool
    leaves_a_hit_point: bool
    feeds_its_user: bool
    blast_radius: NotRequired[int]
    shots: NotRequired[GrowingAmount]
    healing: NotRequired[GrowingAmount]
    temporary: NotRequired[GrowingAmount]
    save: NotRequired[str]
    save_does: str
    damage_on_save: NotRequired[GrowingAmount]
    condition_on_save: NotRequired[str]
    duration_on_save: NotRequired[GrowingAmount]
    dc: NotRequired[int]
    dc_modifier: NotRequired[str]
    check: NotRequired[str]
    condition: NotRequired[str]
    setting: NotRequired[GrowingAmount]
    effects: list[Effect]
    enchants: NotRequired[str]
    hinders_foes: bool
    traits: list[str]
    duration: NotRequired[GrowingAmount]
    duration_in: str
    stages: list[Stage]
    removes: list[str]
    dispels: NotRequired[str]
    same_as: NotRequired[str]
    stopped_by: NotRequired[str]
    kills: bool
    turns: NotRequired[str]
    only: list[str]
    only_creatures: bool
    only_the_living: bool
    most_hit_dice: NotRequired[int]
    hit_dice_in_all: NotRequired[int]
    most_hit_points: NotRequired[int]
    natures: list[str]
    other_types_save_at: NotRequired[int]
    meant_for: NotRequired[str]
    worse_for: list[str]
    worse_damage: NotRequired[GrowingAmount]


class SpecialAbility(TypedDict):
    name: str
    spell: NotRequired[str]
    uses: NotRequired[int]
    recharge: NotRequired[str]
    level: NotRequired[int]
    dc: NotRequired[int]
    summary: str
    ability: NotRequired[Ability]
    id: str


class Abilities1(TypedDict):
    str: NotRequired[int]
    dex: NotRequired[int]
    con: NotRequired[int]
    int: NotRequired[int]
    wis: NotRequired[int]
    cha: NotRequired[int]


class Resistances(TypedDict):
    acid: NotRequired[int]
    cold: NotRequired[int]
    electricity: NotRequired[int]
    fire: NotRequired[int]
    sonic: NotRequired[int]


class Npc(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    size: str
    type: str
    creature_type: str
    subtypes: list[str]
    alignment: NotRequired[str]
    hit_points: int
    level: int
    ac: int
    touch_ac: int
    flat_footed_ac: int
    armor: int
    natural_armor: int
    fortitude: int
    reflex: int
    will: int
    lacks_saves: list[str]
    initiative: int
    speed: int
    other_speeds: str
    abilities: Abilities1
    base_attack: int
    grapple: NotRequired[int]
    weapons: list[NpcWeapon]
    ranged_attack: NotRequired[int]
    firearms: list[HeldFirearm]
    sneak_attack: NotRequired[str]
    dr: int
    dr_overcome_by: list[str]
    dr_needs_all: bool
    dr_beaten_by: str
    more_dr: list[Reduction]
    spell_resistance: int
    resistances: Resistances
    immune_to: list[str]
    vulnerable_to: list[str]
    fast_healing: int
    regeneration: int
    regeneration_beaten_by: list[str]
    regeneration_needs_all: bool
    turn_resistance: int
    traits: list[str]
    skills: list[NpcSkill]
    feats: str
    gear: list[NpcGear]
    money: float
    special: str
    special_abilities: list[SpecialAbility]
    challenge: str
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


class Firearm(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    type: str
    damage: str
    range_increment: int
    clip: int
    modes: list[str]
    rate_of_fire: int
    spread: int
    attack_bonus: int
    threat: int
    multiplier: int
    blast_radius: int
    price: float
    weight: float
    attachments: list[str]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Attachment(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    type: str
    magnification: int
    capacity: int
    listen_dc: int
    firearm: NotRequired[str]
    price: float
    weight: float
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class MountedFirearm(TypedDict):
    firearm: str
    name: NotRequired[str]
    attachments: NotRequired[list[str]]
    grip: NotRequired[str]
    masterwork: bool
    enhancement: int
    extra_damage: NotRequired[str]
    material: NotRequired[str]
    alignment: NotRequired[str]
    operator: NotRequired[str]
    attack: int
    base_attack: int
    improved_critical: bool
    bonuses: list[Bonus]
    id: str


class Automotive(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    bicycle: bool
    tons: float
    top_speed: int
    driver: NotRequired[str]
    driver_name: str
    piloting: int
    strength_modifier: int
    turn_die: NotRequired[str]
    size: str
    squares: int
    seats: int
    firearms: list[MountedFirearm]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


class Tank(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    hp: int
    strength: int
    speed: int
    dr: int
    crew: int
    size: str
    squares: int
    accuracy: int
    gunner: NotRequired[str]
    gunner_name: str
    gunnery: int
    shell: str
    shell_damage: NotRequired[str]
    blast_radius: int
    range_increment: NotRequired[int]
    shells: NotRequired[int]
    firearms: list[MountedFirearm]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


class NavalGun(TypedDict):
    accuracy_die: NotRequired[str]
    damage_die: NotRequired[str]


class ShipComponent(TypedDict):
    name: str
    size: str
    hp: int
    gun: NavalGun
    notes: str
    bonuses: list[Bonus]
    id: str


class Ship(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    size: str
    speed: int
    turn_rate: int
    hardness: int
    max_water: int
    dive_speed: NotRequired[int]
    rise_speed: NotRequired[int]
    components: list[ShipComponent]
    firearms: list[MountedFirearm]
    bonuses: list[Bonus]
    tags: list[str]
    notes: str
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


class CrewMember(TypedDict):
    role: str
    name: str
    piloting: int
    gunnery: int
    character: NotRequired[str]
    familiar: bool
    station: int
    attack_die: NotRequired[str]
    turn_die: NotRequired[str]
    bonuses: list[Bonus]
    id: str


class FighterWeapon(TypedDict):
    name: str
    dice: NotRequired[str]
    damage: str
    to_hit: int
    range: str
    arc: str
    station: NotRequired[int]
    ammo: NotRequired[int]
    bonuses: list[Bonus]
    id: str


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
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


class Mount(TypedDict):
    weapon: str
    bonuses: list[Bonus]
    id: str


class MountedFighterWeapon(TypedDict):
    name: str
    cost: int
    gunnery: NotRequired[int]
    torpedo: bool
    attack_die: NotRequired[str]
    dice: NotRequired[str]
    damage: str
    to_hit: int
    range: str
    notes: str
    bonuses: list[Bonus]
    id: str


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
    secret_notes: str
    individual: bool
    state: NotRequired[dict[str, Any]]
    ancestry: NotRequired[dict[str, Any]]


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
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Unit(TypedDict):
    design: str
    count: int
    label: str
    crew: list[CrewMember]
    bonuses: list[Bonus]
    written_off: NotRequired[list[int]]
    id: str


class Fleet(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    budget: NotRequired[int]
    units: list[Unit]
    bonuses: list[Bonus]
    individual: bool
    state: NotRequired[dict[str, Any]]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Feature(TypedDict):
    name: str
    levels: list[int]
    then_every: NotRequired[int]
    summary: str
    unit: str
    comes_back: NotRequired[str]
    in_points: bool
    spends: NotRequired[str]
    is_rolled: bool
    effects: list[Effect]
    traits: list[str]
    proficiencies: list[str]
    feat: NotRequired[str]
    bonus_feats: NotRequired[str]
    feat_choices: list[str]
    switch: NotRequired[str]
    companion: NotRequired[str]
    ability: NotRequired[Ability]
    school: NotRequired[str]
    level_from: NotRequired[str]
    with_feat: NotRequired[str]
    needs_light_armor: bool
    only_for_building: bool


class Adjustments(TypedDict):
    str: int
    dex: int
    con: int
    int: int
    wis: int
    cha: int


class Species(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    summary: str
    size: str
    creature_type: str
    subtypes: list[str]
    base_speed: int
    adjustments: Adjustments
    languages: list[str]
    familiar_weapons: list[str]
    features: list[Feature]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Class(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    summary: str
    hit_die: int
    attack: str
    good_saves: list[str]
    skill_points: int
    starting_money: NotRequired[str]
    alignments: list[str]
    class_skills: list[str]
    proficiencies: list[str]
    features: list[Feature]
    casts_with: NotRequired[str]
    spell_list: NotRequired[str]
    half_caster_level: bool
    domain_slot: bool
    trades_for_cures: bool
    has_a_spellbook: bool
    is_arcane: bool
    spells_per_day: list[str]
    spells_known: list[str]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Needs(TypedDict):
    str: NotRequired[int]
    dex: NotRequired[int]
    con: NotRequired[int]
    int: NotRequired[int]
    wis: NotRequired[int]
    cha: NotRequired[int]
    base_attack: NotRequired[int]
    level: NotRequired[int]
    caster_level: NotRequired[int]
    in_class: NotRequired[str]
    class_level: int
    skill: NotRequired[str]
    ranks: int
    trait: NotRequired[str]
    proficiency: bool
    feats: list[str]


class Feat(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    summary: str
    category: str
    takes: NotRequired[str]
    repeats: bool
    needs: Needs
    effects: list[Effect]
    ability: NotRequired[Ability]
    uses: NotRequired[GrowingAmount]
    traits: list[str]
    proficiencies: list[str]
    switch: NotRequired[str]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Condition(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    summary: str
    use: str
    setting: str
    most: NotRequired[str]
    stacks: bool
    damages: NotRequired[str]
    leads_to: NotRequired[str]
    sequel_lasts_for_the_fight: NotRequired[bool]
    sequel_spared_by: NotRequired[str]
    worsens_to: NotRequired[str]
    ends: NotRequired[str]
    only_against: NotRequired[str]
    excludes: list[str]
    against_one_foe: bool
    effects: list[Effect]
    traits: list[str]
    kept_off_by: NotRequired[str]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Grade(TypedDict):
    enhancement: int
    price: float


class Item(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    summary: str
    category: str
    price: float
    weight: float
    sized: bool
    ammunition: str
    rounds: int
    training: str
    use: str
    heft: str
    damage: str
    threat: int
    multiplier: int
    range_increment: NotRequired[int]
    finesse: bool
    other_end: NotRequired[str]
    other_multiplier: NotRequired[int]
    damage_types: list[str]
    extra_damage: NotRequired[str]
    material: NotRequired[str]
    alignment: NotRequired[str]
    monk_weapon: bool
    bonus: int
    max_dex: NotRequired[int]
    check_penalty: int
    bulk: str
    spell_failure: int
    effects: list[Effect]
    traits: list[str]
    feat: NotRequired[str]
    worn_on: NotRequired[str]
    grades: list[Grade]
    spent: NotRequired[str]
    uses: int
    ability: NotRequired[Ability]
    spell: NotRequired[str]
    caster_level: NotRequired[int]
    holds: NotRequired[str]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


class Levels(TypedDict):
    bard: NotRequired[int]
    cleric: NotRequired[int]
    druid: NotRequired[int]
    paladin: NotRequired[int]
    ranger: NotRequired[int]
    sorcerer: NotRequired[int]
    wizard: NotRequired[int]
    adept: NotRequired[int]


class Domains(TypedDict):
    air: NotRequired[int]
    animal: NotRequired[int]
    chaos: NotRequired[int]
    death: NotRequired[int]
    destruction: NotRequired[int]
    earth: NotRequired[int]
    evil: NotRequired[int]
    fire: NotRequired[int]
    good: NotRequired[int]
    healing: NotRequired[int]
    knowledge: NotRequired[int]
    law: NotRequired[int]
    luck: NotRequired[int]
    magic: NotRequired[int]
    plant: NotRequired[int]
    protection: NotRequired[int]
    strength: NotRequired[int]
    sun: NotRequired[int]
    travel: NotRequired[int]
    trickery: NotRequired[int]
    war: NotRequired[int]
    water: NotRequired[int]


class Spell(TypedDict):
    kind: str
    format: int
    id: str
    name: str
    summary: str
    school: str
    descriptors: list[str]
    levels: Levels
    domains: Domains
    casting_time: str
    range: str
    duration: str
    save: str
    meets_resistance: bool
    ability: NotRequired[Ability]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]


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
    tank_disabled: str
    matching_dice: str
    starting_level: NotRequired[int]
    starting_money: NotRequired[int]
    hidden: list[str]
    tags: list[str]
    notes: str
    secret_notes: str
    ancestry: NotRequired[dict[str, Any]]
