"""What a character's picks give: effects, traits, proficiencies, features and feat slots."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sheets.core.words import slug, squash
from sheets.engine.effects import Effect
from sheets.systems.d20.compendium.effects import Holding, effects_of, weapon_tag
from sheets.systems.d20.powers.ability_facts import is_spent
from sheets.systems.d20.records import Ability, Feature


@dataclass
class HeldFeature:
    name: str
    summary: str = ""
    unit: str = ""
    comes_back: str = ""
    is_in_points: bool = False
    is_rolled: bool = False
    is_magic: bool = False
    gives_feat_slots: bool = False
    is_only_for_building: bool = False
    is_from_the_species: bool = False
    is_a_feat: bool = False
    ability: Ability | None = None
    spends: str = ""
    level_from: str = ""
    """These two are the keys of other features."""
    switch: str | None = None
    companion: str = ""
    """This is the sort of companion that the feature gives."""
    school: str = ""
    levels: dict[str, int] = field(default_factory=dict)
    """This has the character's level in each class or species that gives the feature."""

    def join(self, feature: Feature) -> None:
        """Takes in one more feature of this name. What the later one says replaces what an earlier one said."""
        self.summary = feature["summary"] or self.summary
        self.unit = feature["unit"] or self.unit
        self.ability = feature.get("ability", self.ability)
        self.switch = feature.get("switch", self.switch)
        self.companion = feature.get("companion", self.companion)
        self.school = feature.get("school", self.school)
        self.is_in_points |= feature["in_points"]
        self.is_rolled |= feature["is_rolled"]
        self.is_only_for_building |= feature["only_for_building"]
        self.gives_feat_slots |= "bonus_feats" in feature
        if is_spent(feature):
            self.comes_back = feature["comes_back"]
        if "spends" in feature:
            self.spends = feature_key(feature["spends"])
        if "level_from" in feature:
            self.level_from = feature_key(feature["level_from"])


class BonusSlot(NamedTuple):
    takes: str
    listed: Sequence[str]
    source: str
    is_idle: bool = False
    """The character's armor keeps the feat in this slot from working."""


@dataclass
class Benefits:
    effects: list[Effect] = field(default_factory=list)
    traits: set[str] = field(default_factory=set)
    """A trait that holds for a single weapon has that weapon's tag after it."""
    proficiencies: set[str] = field(default_factory=set)
    """The names have been through `squash`."""
    switches: list[str] = field(default_factory=list)
    features: dict[str, HeldFeature] = field(default_factory=dict)
    feats: set[str] = field(default_factory=set)
    """These are the ids of all the feats that work, whatever gives them."""
    free_feats: list[str] = field(default_factory=list)
    bonus_slots: list[BonusSlot] = field(default_factory=list)
    sneak_attack_levels: dict[str, int] = field(default_factory=dict)
    uncanny_dodge_levels: dict[str, int] = field(default_factory=dict)
    """These two have the level in each class or species that gives it."""

    def take(self, entry: Mapping[str, Any], holding: Holding) -> None:
        self.effects += effects_of(entry["effects"], holding)
        for_one = f" {weapon_tag(holding.choice)}" if entry.get("takes") == "weapon" else ""
        self.traits |= {each + for_one for each in entry.get("traits", ())}
        self.proficiencies |= {
            squash(holding.choice if each == "chosen" else each) for each in entry.get("proficiencies", ())
        }
        self.switches += [entry["switch"]] if "switch" in entry else []

    def has(self, trait: str, weapon_tags: Iterable[str] = ()) -> bool:
        return trait in self.traits or any(f"{trait} {tag}" in self.traits for tag in weapon_tags)


def feature_key(name: str) -> str:
    """Features of one name add up to one."""
    return slug(name, "feature").replace("-", "_")
