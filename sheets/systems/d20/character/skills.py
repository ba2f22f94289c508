"""A character's skills."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from sheets.core.schemas import schema_of
from sheets.core.stat import Stat
from sheets.core.value import Number, Value, given, show, total, undefined
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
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
_ABILITY_OF = {skill: ability for ability, skills in _BY_ABILITY.items() for skill in skills.split()}
_PENALTY_TIMES = dict.fromkeys(
    ("balance", "climb", "escape_artist", "hide", "jump", "move_silently", "sleight_of_hand", "tumble"), 1
) | {"swim": 2}
_TRAINED_ONLY = {
    *("decipher_script", "disable_device", "handle_animal", "knowledge", "open_lock"),
    *("profession", "sleight_of_hand", "spellcraft", "tumble", "use_magic_device"),
}


@dataclass(frozen=True)
class Skill:
    name: str
    ability: str
    ranks: Number
    check: Stat


def derive_skills(character: Character, modifiers: Mapping[str, Number], out: Builder) -> list[Skill]:
    cap = out.number("max_ranks", "Most ranks", (out.value("level") + 3).per(rulings.SKILLS))

    def check(ranks: Number, ability: str, penalty_times: int, trained_only: bool, *more: Number) -> Value:
        if trained_only and ranks < 1:
            return undefined("It cannot be used without a rank.")
        whole = ranks if ranks.amount.denominator == 1 else ranks.round_down().per(rulings.SKILLS).named("whole ranks")
        penalty = out.value("check_penalty")
        penalties = (
            [(2 * penalty).per(rulings.SKILLS).named("check penalty, twice")] if penalty_times == 2 else [penalty]
        )
        return total([whole, modifiers[ability], *penalties * bool(penalty_times), *more])

    skills = []

    def record(path: str, skill: Skill) -> None:
        skills.append(skill)
        if skill.ranks > cap:
            out.error(path, f"{skill.name} has {show(skill.ranks.amount)} ranks, and this level allows {int(cap)}.")

    typed = cast(Mapping[str, float], character["skills"])
    for key, field in schema_of("character").children["skills"].children.items():
        ranks, ability = given(typed[key], "ranks"), _ABILITY_OF[key]
        size = [hide_modifier(character["size"])] if key == "hide" else []
        value = check(ranks, ability, _PENALTY_TIMES.get(key, 0), key in _TRAINED_ONLY, *size)
        record(
            f"skills.{key}",
            Skill(field.title, ability, ranks, out.stat(f"skills.{key}", field.title, value, style="signed")),
        )
    for index, own in enumerate(character["custom_skills"]):
        ranks, stats = given(own["ranks"], "ranks"), out.item(f"custom_skills.{index}", own["name"], own["bonuses"])
        value = check(ranks, own["ability"], own["armor_penalty"], own["trained_only"])
        record(
            f"custom_skills.{index}.ranks",
            Skill(own["name"], own["ability"], ranks, stats.stat("check", "Check", value, style="signed")),
        )
    out.number("ranks_spent", "Ranks in all", total((skill.ranks.named(skill.name) for skill in skills), "none"))
    return skills
