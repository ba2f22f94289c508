"""A character's skill checks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from sheets.core.schemas import schema_of
from sheets.core.stat import Stat
from sheets.core.value import Number, Value, given, total, undefined
from sheets.core.words import squash
from sheets.engine.builder import Builder
from sheets.engine.effects import Effect
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.speed import jump_modifier
from sheets.systems.d20.compendium.effects import skill_tag
from sheets.systems.d20.records import Character
from sheets.systems.d20.sizes import hide_modifier

_BY_ABILITY = {
    "str": "climb jump swim",
    "dex": "balance escape_artist hide move_silently open_lock piloting ride sleight_of_hand tumble use_rope",
    "con": "concentration",
    "int": "appraise craft craft_engineering decipher_script disable_device forgery knowledge search spellcraft",
    "wis": "heal listen profession sense_motive spot survival",
    "cha": "bluff diplomacy disguise gather_information handle_animal intimidate perform use_magic_device",
}
ABILITY_OF = {skill: ability for ability, skills in _BY_ABILITY.items() for skill in skills.split()}
_PENALTY_TIMES = dict.fromkeys(
    ("balance", "climb", "escape_artist", "hide", "jump", "move_silently", "sleight_of_hand", "tumble"), 1
) | {"swim": 2}
TRAINED_ONLY = {
    *("decipher_script", "disable_device", "handle_animal", "knowledge", "open_lock"),
    *("profession", "sleight_of_hand", "spellcraft", "tumble", "use_magic_device"),
}
SYNERGY_RANKS, SYNERGY_BONUS = 5, 2
_SYNERGIES = {
    "bluff": "diplomacy intimidate sleight_of_hand",
    "handle_animal": "ride",
    "jump": "tumble",
    "knowledge_arcana": "spellcraft",
    "knowledge_local": "gather_information",
    "knowledge_nobility": "diplomacy",
    "sense_motive": "diplomacy",
    "survival": "knowledge_nature",
    "tumble": "balance jump",
}
_SYNERGIES_WITH_FEATURES = {
    "handle_animal": "features.wild_empathy",
    "knowledge_history": "features.bardic_knowledge",
    "knowledge_religion": "turning_check",
}
_SYNERGIES_AT_TIMES = {
    "bluff": "Disguise to act a part",
    "craft": "Appraise for that craft",
    "decipher_script": "Use Magic Device with scrolls",
    "escape_artist": "Use Rope to bind",
    "knowledge_architecture": "Search for hidden doors",
    "knowledge_dungeoneering": "Survival underground",
    "knowledge_geography": "Survival to keep a course",
    "knowledge_nature": "Survival in the open",
    "knowledge_the_planes": "Survival on other planes",
    "search": "Survival to track",
    "spellcraft": "Use Magic Device with scrolls",
    "use_magic_device": "Spellcraft to read scrolls",
    "use_rope": "Climb and Escape Artist with ropes",
}


class Ranks(NamedTuple):
    key: str
    """A custom skill has the key of the usual skill or field of knowledge that its name stands for, if any."""
    name: str
    path: str
    amount: float

    @property
    def whole(self) -> Number:
        ranks = given(self.amount, "ranks")
        return ranks if ranks.amount.denominator == 1 else ranks.round_down().per(rulings.SKILLS).named("whole ranks")


class Skill(NamedTuple):
    ranks: Ranks
    ability: str
    modifier: Number
    check: Stat


def key_of_own_skill(name: str) -> str:
    words: list[str] = re.findall(r"[^\W_]+", name.casefold())
    family, *rest = words or [""]
    fields = schema_of("class").children["class_skills"].item.choices
    if family == "knowledge":
        known = (key for key in fields if key.startswith("knowledge_") and key.rpartition("_")[2] in rest)
        return next(known, "knowledge_other")
    if family in ("craft", "perform", "profession"):
        return family
    return next((key for key in fields if squash(key) == squash(name)), "")


def ranks_of(character: Character) -> list[Ranks]:
    typed, fields = cast(Mapping[str, float], character["skills"]), schema_of("character").children["skills"].children
    usual = [Ranks(key, field.title, f"skills.{key}", typed[key]) for key, field in fields.items()]
    own = enumerate(character["custom_skills"])
    return usual + [
        Ranks(key_of_own_skill(e["name"]), e["name"], f"custom_skills.{at}.ranks", e["ranks"]) for at, e in own
    ]


def synergies_for(key: str, ranks: Sequence[Ranks]) -> list[Ranks]:
    """Finds the skills that give this one a bonus at all times."""
    givers = (each for each in ranks if each.amount >= SYNERGY_RANKS and key in _SYNERGIES.get(each.key, "").split())
    return list({each.key: each for each in givers}.values())


def synergies_with_features(character: Character) -> list[Effect]:
    givers = {each.key: each.name for each in ranks_of(character) if each.amount >= SYNERGY_RANKS}
    return [
        Effect(stat, SYNERGY_BONUS, givers[key], "synergy")
        for key, stat in _SYNERGIES_WITH_FEATURES.items()
        if key in givers
    ]


def synergies_at_times(skills: Sequence[Skill]) -> Iterator[str]:
    keys = (each.ranks.key for each in skills if each.ranks.amount >= SYNERGY_RANKS)
    return iter(dict.fromkeys(_SYNERGIES_AT_TIMES[key] for key in keys if key in _SYNERGIES_AT_TIMES))


def derive_skills(
    character: Character, modifiers: Mapping[str, Number], untrained: Number, out: Builder
) -> list[Skill]:
    """`untrained` is the penalty of armor that the character is not proficient with."""
    all_ranks = ranks_of(character)

    def check(held: Ranks, ability: str, penalty_times: int, trained_only: bool, *more: Number) -> Value:
        if trained_only and held.amount < 1:
            return undefined("It cannot be used without a rank.")
        penalty = out.value("check_penalty")
        if penalty_times == 2:
            penalties = [(2 * penalty).per(rulings.SKILLS).named("check penalty, twice")]
        elif penalty_times:
            penalties = [penalty]
        else:
            penalties = [untrained] if untrained and ability in ("str", "dex") else []
        givers = synergies_for(held.key, all_ranks)
        synergies = (given(SYNERGY_BONUS, f"synergy with {each.name}") for each in givers)
        return total([held.whole, modifiers[ability], *penalties, *more, *synergies])

    skills = []
    for held in all_ranks[: len(ABILITY_OF)]:
        key, ability = held.key, ABILITY_OF[held.key]
        more = [hide_modifier(character["size"])] if key == "hide" else []
        more += [jump_modifier(out.value("speed"))] if key == "jump" else []
        value = check(held, ability, _PENALTY_TIMES.get(key, 0), key in TRAINED_ONLY, *more)
        skills.append(Skill(held, ability, modifiers[ability], out.stat(held.path, held.name, value, style="signed")))
    for index, (own, held) in enumerate(zip(character["custom_skills"], all_ranks[len(ABILITY_OF) :], strict=True)):
        stats = out.item(f"custom_skills.{index}", own["name"], own["bonuses"])
        stats.circumstances.add(skill_tag(own["name"]))
        value = check(held, own["ability"], own["armor_penalty"], own["trained_only"])
        if isinstance(value, Number) and held.key.startswith("knowledge_"):
            stats.number("check", "Check", value, style="signed", modifiers=out.own_modifiers(f"skills.{held.key}"))
        else:
            stats.stat("check", "Check", value, style="signed")
        skills.append(Skill(held, own["ability"], modifiers[own["ability"]], stats["check"]))
    out.number("ranks_spent", "Ranks in all", total((given(each.amount, each.name) for each in all_ranks), "none"))
    return skills
