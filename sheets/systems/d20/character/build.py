"""A character whose picks are looked up: what they fill in on the record, and all that they give."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.words import squash
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.effects import Effect
from sheets.systems.d20.character import item_sizes
from sheets.systems.d20.character.benefits import Benefits, BonusSlot, HeldFeature, feature_key
from sheets.systems.d20.character.gear import gear_in_use
from sheets.systems.d20.character.spell_lists import Caster, own_spell
from sheets.systems.d20.compendium.domains import domain_of
from sheets.systems.d20.compendium.effects import Holding, effects_of, weapon_tag
from sheets.systems.d20.compendium.entries import entry_of, picked
from sheets.systems.d20.compendium.wares import Ware, ware_of
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.powers.amounts import dice_of
from sheets.systems.d20.records import Character, Class, Feat, Feature, Item, Species, Spell
from sheets.systems.d20.scores import SCORES

USUAL_SPEED = 30
_LEAST_INTELLIGENCE = 3


class Build:
    def __init__(self, typed: Character, out: Builder) -> None:
        self.typed, self.benefits, self._out = typed, Benefits(), out
        self.level = sum(each["level"] for each in typed["classes"])
        self.species: Species | None = picked("species", typed.get("species_ref"), "species_ref", out)
        self.size = typed.get("size") or (self.species["size"] if self.species else "medium")
        self.classes: list[Class | None] = self._picks("classes", "class")
        self.feats: list[Feat | None] = self._picks("feats", "feat")
        self.weapons: list[Item | None] = self._picks("melee_weapons", "item")
        self.armor: list[Item | None] = self._picks("armor", "item")
        self.gear: list[Item | None] = self._picks("gear", "item")
        self.spells: list[Spell | None] = self._picks("spells", "spell")
        self.casters = [Caster(*each, typed) for each in self.class_levels.values() if "casts_with" in each[0]]
        self.own_spells = [
            own_spell(at, held, pick, self.casters)
            for at, (held, pick) in enumerate(zip(typed["spells"], self.spells, strict=True))
        ]
        """There is one for each entry of the spells."""
        held = zip(self.gear, typed["gear"], strict=True)
        self.wares = [item and ware_of(item, entry, out.campaign) for item, entry in held]
        self.character = self._filled()
        """This is the record with every field that a pick leaves out filled in."""
        self.gear_in_use = list(gear_in_use(self.character, self.wares, out))
        self._gather()

    @property
    def knows_every_class(self) -> bool:
        """A typed class may be anything, so the rules for building are not applied to its holder."""
        return bool(self.classes) and all(self.classes)

    @property
    def class_levels(self) -> dict[str, tuple[Class, int]]:
        """Gives each picked class and its level, by id. A class that is listed twice has the sum of its levels."""
        levels: dict[str, tuple[Class, int]] = {}
        for entry, held in zip(self.classes, self.typed["classes"], strict=True):
            if entry:
                levels[entry["id"]] = entry, held["level"] + levels.get(entry["id"], (entry, 0))[1]
        return levels

    @property
    def adjustments(self) -> dict[str, int]:
        """No species takes Intelligence below that of a thinking being."""
        found = dict(cast(Mapping[str, int], self.species["adjustments"])) if self.species else {}
        room = min(_LEAST_INTELLIGENCE - self.typed["abilities"]["int"], 0)
        return dict.fromkeys(SCORES, 0) | found | {"int": max(found.get("int", 0), room)}

    @property
    def suit_bulks(self) -> set[str]:
        return {each["bulk"] for each in self.character["armor"] if each["worn"] and each["type"] == "armor"}

    @property
    def idle_feats(self) -> dict[int, BonusSlot]:
        """Gives the slots that armor has put out of use, by the place in the list of the feat that fills each."""
        found = {}
        for slot in (each for each in self.benefits.bonus_slots if each.is_idle):
            places = (at for at, feat in enumerate(self.feats) if feat and feat["id"] in slot.listed)
            if (place := next(places, None)) is not None:
                found[place] = slot
        return found

    @property
    def _working_wares(self) -> list[Ware]:
        held = (self.wares[at] for at in self.gear_in_use if self.character["gear"][at]["quantity"])
        return [ware for ware in held if ware]

    def _picks(self, name: str, kind: str) -> list[Any]:
        entries = cast(Mapping[str, Any], self.typed)[name]
        wanted = schema_of("character").children[name].item.children["ref"].schema.get("x-categories")
        found = [picked(kind, each.get("ref"), f"{name}.{at}.ref", self._out) for at, each in enumerate(entries)]
        for at, entry in enumerate(found):
            if entry and wanted and entry["category"] not in wanted:
                self._out.error(f"{name}.{at}.ref", f"{entry['name']} is no {wanted[0]}. List it elsewhere.")
                found[at] = None
        return found

    def _filled(self) -> Character:
        species, typed = self.species, cast(Mapping[str, Any], self.typed)
        inherited: dict[str, list[Any]] = {
            "classes": self.classes,
            "feats": [each and {"name": each["name"], "notes": each["summary"]} for each in self.feats],
            "melee_weapons": [each and item_sizes.as_weapon(each, self.size) for each in self.weapons],
            "armor": [each and item_sizes.as_armor(each, self.size) for each in self.armor],
            "gear": [each and item_sizes.as_gear(each.item, self.size) | {"name": each.name} for each in self.wares],
            "spells": [{"name": each.name, "level": each.level} for each in self.own_spells],
        }
        lists = {
            name: [with_pick(name, entry, pick or {}) for entry, pick in zip(typed[name], picks, strict=True)]
            for name, picks in inherited.items()
        }
        own = {
            "size": self.size,
            "base_speed": typed.get("base_speed", species["base_speed"] if species else USUAL_SPEED),
            "species": typed["species"] or (species["name"] if species else ""),
        }
        return cast(Character, {**typed, **lists, **own})

    def _gather(self) -> None:
        benefits, character = self.benefits, self.character
        if species := self.species:
            adjustments = self.adjustments
            benefits.effects += [
                Effect(f"abilities.{key}", adjustments[key], species["name"]) for key in SCORES if adjustments[key]
            ]
            self._take_features(species["features"], species["name"], max(self.level, 1))
            for feature in benefits.features.values():
                feature.is_from_the_species = True
        for key in SCORES:
            if count := character["ability_increases"].count(key):
                benefits.effects.append(Effect(f"abilities.{key}", count, "from levels"))
        for entry, level in self.class_levels.values():
            benefits.proficiencies |= set(map(squash, entry["proficiencies"]))
            self._take_features(entry["features"], entry["name"], level, "casts_with" in entry)
        if priest := next((each for each in self.casters if each.domains), None):
            for domain in map(domain_of, priest.domains):
                self._take_features(domain.features, f"{domain.name} domain", priest.level, is_magic=True)
        if len(benefits.uncanny_dodge_levels) > 1:
            benefits.traits.add("improved_uncanny_dodge")
        self._take_feats()
        self._take_items()

    def _take_feats(self) -> None:
        lent = (ware.item["feat"] for ware in self._working_wares if "feat" in ware.item)
        free = (entry_of("feat", ref, self._out.campaign) for ref in (*self.benefits.free_feats, *lent))
        feats, idle = [(feat, "") for feat in free if feat], self.idle_feats
        for at, (feat, held) in enumerate(zip(self.feats, self.character["feats"], strict=True)):
            if feat and at not in idle:
                feats.append((feat, held.get("choice", "")))
        seen = set()
        for feat, choice in feats:
            self.benefits.feats.add(feat["id"])
            if (feat["repeats"] and "takes" not in feat) or (feat["id"], squash(choice)) not in seen:
                self.benefits.take(feat, Holding(feat["name"], self.level, choice=choice))
                self._take_usable_feat(feat)
            seen.add((feat["id"], squash(choice)))

    def _take_items(self) -> None:
        benefits, character = self.benefits, self.character
        for item, piece in zip(self.armor, character["armor"], strict=True):
            if item and piece["worn"]:
                benefits.take(item, Holding(item["name"], self.level))
        for ware in self._working_wares:
            benefits.take(ware.item, Holding(ware.name, self.level, times=ware.grade or 1))
        for weapon in {each["id"]: each for each in self.weapons if each}.values():
            benefits.effects += (
                _for_itself(each, weapon) for each in effects_of(weapon["effects"], Holding(weapon["name"], self.level))
            )

    def _take_usable_feat(self, feat: Feat) -> None:
        """The feat joins any class feature of its name, and its own uses then go by the levels in other classes."""
        if not (is_automated(feat.get("ability")) or "uses" in feat):
            return
        held = self.benefits.features.setdefault(key := feature_key(feat["name"]), HeldFeature(feat["name"]))
        held.summary, held.ability, held.is_a_feat = feat["summary"], feat.get("ability"), True
        if "uses" in feat:
            held.comes_back, held.unit = "daily", "a day"
            count = int(dice_of(feat["uses"], self.level - sum(held.levels.values()), None).average)
            self.benefits.effects.append(Effect(f"features.{key}", count, feat["name"]))

    def _take_features(self, features: Sequence[Feature], source: str, level: int, is_magic: bool = False) -> None:
        benefits, feats = self.benefits, {each["id"] for each in self.feats if each}
        for feature in sorted(features, key=lambda each: min(each["levels"], default=0)):
            if not (times := _times_gained(feature, level)) or feature.get("with_feat") not in (None, *feats):
                continue
            key = feature_key(feature["name"])
            held = benefits.features.setdefault(key, HeldFeature(feature["name"]))
            held.join(feature)
            held.is_magic |= is_magic
            held.levels[source] = level
            if "uncanny_dodge" in feature["traits"]:
                benefits.uncanny_dodge_levels[source] = level
            if any(squash(each["to"]) == squash("sneak_attack_dice") for each in feature["effects"]):
                benefits.sneak_attack_levels[source] = level
            is_idle = feature["needs_light_armor"] and not self.suit_bulks <= {"light"}
            if not is_idle:
                holding = Holding(feature["name"], level, times, own_key=f"features.{key}")
                benefits.take(feature, holding._replace(other_levels=self.level - level))
            benefits.free_feats += [feature["feat"]] if "feat" in feature else []
            if "bonus_feats" in feature:
                slot = BonusSlot(feature["bonus_feats"], feature["feat_choices"], source, is_idle)
                benefits.bonus_slots += [slot] * times


def _times_gained(feature: Feature, level: int) -> int:
    beyond = max(level - max(feature["levels"], default=level), 0)
    again = beyond // feature["then_every"] if "then_every" in feature else 0
    return sum(each <= level for each in feature["levels"]) + again


def with_pick(name: str, entry: Mapping[str, Any], pick: Mapping[str, Any]) -> Mapping[str, Any]:
    if "ref" not in entry:
        return entry
    fields = {
        key: each for key, each in schema_of("character").children[name].item.children.items() if each.is_from_pick
    }
    defaults = {key: each.schema["default"] for key, each in fields.items() if "default" in each.schema}
    return defaults | {"name": entry["ref"]} | {key: pick[key] for key in fields if key in pick} | dict(entry)


def _for_itself(effect: Effect, weapon: Item) -> Effect:
    """A weapon's effect on attacks or damage counts only for that weapon."""
    to = "weapon_attacks" if effect.to == "attack_rolls" else effect.to
    if to not in ("weapon_attacks", "damage_rolls"):
        return effect
    return replace(effect, to=to, when=(*effect.when, weapon_tag(weapon["id"])))


def build_of(character: Character, campaign: Campaign) -> Build:
    return Build(character, Builder(Sheet("", "character", "", ""), campaign))
