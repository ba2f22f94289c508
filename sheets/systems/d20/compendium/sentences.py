"""What an entry changes and what it does in play, as sentences. What could never work is a problem."""

from collections.abc import Mapping
from typing import Any, cast

from sheets.core.clean_values import clean
from sheets.core.schemas import schema_of
from sheets.core.words import capitalised, in_sentence, listed, quoted, squash, suggestion
from sheets.engine.builder import Builder
from sheets.engine.effects import EFFECT_SORTS
from sheets.systems.d20.character.spells import CASTER_BONUSES
from sheets.systems.d20.compendium.entries import picked
from sheets.systems.d20.compendium.idle_effects import why_idle
from sheets.systems.d20.powers.ability_facts import CHOSEN_RESISTANCE
from sheets.systems.d20.powers.ability_words import ability_at_any_level
from sheets.systems.d20.powers.faults import faults_of
from sheets.systems.d20.records import Ability, Effect

_EFFECT = schema_of("feat").children["effects"].item.children
_TRAITS = schema_of("feat").children["traits"].item.choices
_CHOSEN = {"skill": {"chosen_skill": "The chosen skill"}, "school": {"chosen_school": "Save DCs in the chosen school"}}


def ability_told(ability: Ability | None, path: str, out: Builder) -> str:
    """The text is empty for a reminder. `path` is that of the ability, with a dot after it."""
    lasting = changes_told({"effects": []} | (ability or {}), path, out)
    if ability is None:
        return ""
    for name in ("condition", "condition_on_save"):
        picked("condition", cast(Mapping[str, str], ability).get(name), path + name, out)
    for at, ref in enumerate(ability["removes"]):
        picked("condition", ref, f"{path}removes.{at}", out)
    for name, fault in faults_of(ability):
        out.warn(path + name, fault)
    does = ability_at_any_level(ability)
    return f"{does}. {lasting}".strip() if does else ""


def proficiency_lines(entry: Mapping[str, Any], path: str, out: Builder) -> list[tuple[str, str]]:
    labels = schema_of("class").children["proficiencies"].item.choices
    refs = enumerate(entry.get("proficiencies", ()))
    names = [
        labels.get(ref) or (picked("item", ref, f"{path}proficiencies.{at}", out) or {"name": ref})["name"]
        for at, ref in refs
    ]
    return [("Proficient with", f"{listed(map(in_sentence, names))}.")] if names else []


def changes_told(entry: Mapping[str, Any], path: str, out: Builder) -> str:
    """Words the entry's effects, traits, proficiencies and switch as sentences."""
    targets = out.sheet.bonus_targets[f"{path}effects"] = _targets(
        out, path.startswith("features.") and "ability" not in path, entry.get("takes", "")
    )
    titles = {squash(key): title for key, title in targets.items()}
    sentences = []
    for at, each in enumerate(entry["effects"]):
        if squash(each["to"]) not in titles and not each["to"].startswith("features."):
            advice = suggestion(each["to"], targets)
            out.error(
                f"{path}effects.{at}.to", f"An effect does nothing: there is no stat {quoted(each['to'])}.{advice}"
            )
        elif reason := why_idle(each, entry.get("takes") == "weapon"):
            out.error(f"{path}effects.{at}.when", f"An effect does nothing: {reason}")
        feature = each["to"].removeprefix("features.").replace("_", " ")
        sentences.append(effect_told(each, titles.get(squash(each["to"]), feature)))
    sentences += [_TRAITS[each] for each in entry.get("traits", ())]
    sentences += [f"{lead} {text[:-1]}" for lead, text in proficiency_lines(entry, path, out)]
    if switch := picked("condition", entry.get("switch"), f"{path}switch", out):
        sentences.append(f"Can turn on {switch['name']}")
    return " ".join(f"{capitalised(each)}." for each in sentences)


def effect_told(effect: Effect, title: str) -> str:
    every = f"for every {effect['every']} of" if effect["every"] > 1 else "times"
    parts = [
        EFFECT_SORTS[effect["does"]].wording.format(stat=in_sentence(title), amount=effect["amount"]),
        f" {every} {in_sentence(_EFFECT['by'].choices[effect['by']])}" if "by" in effect else "",
        " for each level" if effect["per_level"] else "",
        f", and {effect['start']:+} besides" if effect.get("start") else "",
        f", {effect['least']:+} at least" if "least" in effect else "",
        f", {effect['most']:+} at most" if "most" in effect else "",
        f" ({effect['type']})" if effect["type"] else "",
        *(f", {in_sentence(_EFFECT['when'].item.choices[each])}" for each in effect["when"]),
    ]
    return "".join(parts)


def _targets(out: Builder, is_feature: bool, takes: str) -> dict[str, str]:
    """Gives the stats that an effect may name, which are those of a plain character and a few more."""
    nobody = clean(schema_of("character"), {"kind": "character", "name": "-"}, is_validated=True)
    plain = out.campaign.sheet_of(nobody | {"id": " "})
    own = {"own": "Its own figure"} if is_feature else _CHOSEN.get(takes, {})
    every_skill = {
        f"skills.{key}": each.title for key, each in schema_of("character").children["skills"].children.items()
    }
    known = schema_of("class").children["class_skills"].item.choices
    every_skill |= {f"skills.{key}": title for key, title in known.items() if key.startswith("knowledge_")}
    late = {"feat_slots": "Feat slots", "skill_points": "Skill points", "turning_check": "Turning check"}
    late |= {"miss_chance": "Miss chance", CHOSEN_RESISTANCE: "Resistance to the chosen energy"}
    return own | plain.bonus_targets["bonuses"] | every_skill | late | CASTER_BONUSES
