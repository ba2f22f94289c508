"""The sheet of a species, class, feat, condition or item."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from sheets.core.blocks import Cell, Table, Text, Tiles
from sheets.core.cleaning import new_record
from sheets.core.schemas import schema_of
from sheets.core.value import fact, looked_up
from sheets.core.words import capitalised, in_sentence, listed, quoted, squash, suggestion
from sheets.engine.builder import Builder
from sheets.systems.d20.character.spell_lists import spell_row
from sheets.systems.d20.character.spells import CASTER_BONUSES
from sheets.systems.d20.compendium import wording
from sheets.systems.d20.compendium.entries import picked
from sheets.systems.d20.compendium.idle_effects import why_idle
from sheets.systems.d20.powers.shape import CHOSEN_RESISTANCE
from sheets.systems.d20.powers.wording import ability_at_any_level
from sheets.systems.d20.records import Class, Condition, Effect, Feat, Feature, Item, Species, Spell

_EFFECT = schema_of("feat").children["effects"].item.children
_TRAITS = schema_of("feat").children["traits"].item.choices
_CHOSEN = {"skill": {"chosen_skill": "The chosen skill"}, "school": {"chosen_school": "Save DCs in the chosen school"}}


def species(entry: Species, out: Builder) -> None:
    out.stat("base_speed", "Speed", looked_up(entry["base_speed"], "as typed"), "ft")
    languages = [("Speaks", f"{listed(entry['languages'])}.")] if entry["languages"] else []
    _card(entry, "base_speed", [("", f"{wording.species_figures(entry)}."), *languages], out)
    out.add(Text("", [(f"{each['name']}:", text) for each, text in _features(entry["features"], out)]))


def character_class(entry: Class, out: Builder) -> None:
    out.stat("hit_die", "Hit Die", fact(f"d{entry['hit_die']}"))
    skills = (wording.label_of("class", "class_skills", each) for each in entry["class_skills"])
    lines = [("", f"{wording.class_figures(entry)}."), ("Class skills:", f"{listed([*skills, 'Piloting'])}.")]
    _card(entry, "hit_die", [*lines, *_proficiencies(entry, "", out)], out)
    out.sheet.size = "small"
    rows: list[Sequence[Cell]] = [
        [_levels(each), each["name"], text] for each, text in _features(entry["features"], out)
    ]
    out.add(Table("Features", ["Levels", "Feature", "What it does"], rows, text_columns=(0, 1, 2), least_rows=1))
    for name, table in (("spells_per_day", entry["spells_per_day"]), ("spells_known", entry["spells_known"])):
        for at in (at for at, row in enumerate(table) if spell_row(row) is None):
            out.error(f"{name}.{at}", f"{quoted(table[at])} is not a row of spells. Use up to ten numbers or dashes.")
        title = schema_of("class").children[name].title
        out.add(Text(title, [(f"Level {at}:", row) for at, row in enumerate(table, 1)]))
    if entry["spells_per_day"] and "casts_with" not in entry:
        out.warn("casts_with", "The class has spells, and no ability to cast them with.")
    elif entry["spells_per_day"] and "spell_list" not in entry:
        out.hint("spell_list", "Say whose spell list it uses, so that its spells can be picked.")


def _levels(feature: Feature) -> str:
    again = [f"then every {feature['then_every']}"] if "then_every" in feature else []
    return ", ".join([*map(str, feature["levels"]), *again])


def feat(entry: Feat, out: Builder) -> None:
    out.stat("category", "Category", fact(wording.label_of("feat", "category", entry["category"])))
    for at, ref in enumerate(entry["needs"]["feats"]):
        picked("feat", ref, f"needs.feats.{at}", out)
    needs = [text for _, text in wording.prerequisites(entry, out.campaign)]
    lines = [("Needs", f"{listed(needs)}.")] if needs else []
    _card(entry, "category", [*lines, ("", _told(entry, "", out))], out)


def condition(entry: Condition, out: Builder) -> None:
    out.stat("use", "It is", fact("a condition" if entry["use"] == "condition" else "a switch"))
    setting = [("Set by", f"{in_sentence(entry['setting'])}.")] if entry["setting"] else []
    _card(entry, "use", [("", _told(entry, "", out)), *setting], out)


def item(entry: Item, out: Builder) -> None:
    out.typed("price", "Price", entry["price"])
    out.sheet.caption = wording.label_of("item", "category", entry["category"])
    ammunition = [("Ammunition:", f"{entry['ammunition'].replace('_', ' ')}.")] if entry["ammunition"] else []
    _card(entry, "price", [("", f"{wording.item_figures(entry)}."), *ammunition, ("", _told(entry, "", out))], out)


def spell(entry: Spell, out: Builder) -> None:
    out.stat("school", "School", fact(entry["school"].capitalize()))
    levels = []
    for name, prefix, after in (("levels", "level", ""), ("domains", "domain", " domain")):
        for key, level in cast(Mapping[str, Any], entry)[name].items():
            out.stat(f"{prefix}.{key}", "Level", looked_up(level, "as listed"), of=f"{key.capitalize()}{after}")
            levels.append(f"{key.capitalize()}{after} {level}")
    if not levels and not out.sheet.is_blank:
        out.warn("levels", "No class has it yet. Give it a level.")
    figures = {
        "Level:": ", ".join(levels),
        "Descriptors:": ", ".join(entry["descriptors"]),
        "Casting time:": entry["casting_time"],
        "Range:": entry["range"],
        "Duration:": entry["duration"],
        "Save:": entry["save"] or "None",
        "Spell resistance:": "Yes" if entry["meets_resistance"] else "No",
    }
    _card(entry, "school", [*figures.items(), ("In play:", _in_play(entry, out))], out)


def _in_play(entry: Spell, out: Builder) -> str:
    if not (does := ability_at_any_level(entry.get("ability"))):
        return "A reminder. Casting spends it, and the GM says what comes of it."
    lasting = {"effects": [], "traits": []} | entry["ability"]
    return f"{does}. {_told(lasting, 'ability.', out)}".strip()


def _card(entry: Mapping[str, Any], headline: str, lines: Sequence[tuple[str, str]], out: Builder) -> None:
    out.sheet.size = "card"
    out.headline(headline)
    out.add(Tiles("", out.pick(headline)), on_paper=out.sheet.is_blank)
    out.add(Text("", [each for each in [("", entry["summary"]), *lines] if each[1]], is_reminder=False))


def _features(features: Sequence[Feature], out: Builder) -> Iterator[tuple[Feature, str]]:
    for at, each in enumerate(features):
        free = picked("feat", each.get("feat"), f"features.{at}.feat", out)
        slot = "A bonus feat." if "bonus_feats" in each and not each["summary"] else ""
        unit = f"Its figure reads as 1 {each['unit']}." if each["unit"] not in ("", "+") else ""
        parts = [each["summary"], _told(each, f"features.{at}.", out), unit, free and f"{free['name']}, free.", slot]
        yield each, " ".join(filter(None, parts))


def _proficiencies(entry: Mapping[str, Any], path: str, out: Builder) -> list[tuple[str, str]]:
    labels = schema_of("class").children["proficiencies"].item.choices
    refs = enumerate(entry.get("proficiencies", ()))
    names = [
        labels.get(ref) or (picked("item", ref, f"{path}proficiencies.{at}", out) or {"name": ref})["name"]
        for at, ref in refs
    ]
    return [("Proficient with", f"{listed(map(in_sentence, names))}.")] if names else []


def _told(entry: Mapping[str, Any], path: str, out: Builder) -> str:
    """Its effects, traits, proficiencies and switch, as sentences."""
    targets = out.sheet.bonus_targets[f"{path}effects"] = _targets(out, bool(path), entry.get("takes", ""))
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
        sentences.append(_effect_told(each, titles.get(squash(each["to"]), each["to"].removeprefix("features."))))
    sentences += [_TRAITS[each] for each in entry.get("traits", ())]
    sentences += [f"{lead} {text[:-1]}" for lead, text in _proficiencies(entry, path, out)]
    if switch := picked("condition", entry.get("switch"), f"{path}switch", out):
        sentences.append(f"Can turn on {switch['name']}")
    return " ".join(f"{capitalised(each)}." for each in sentences)


def _effect_told(effect: Effect, title: str) -> str:
    what = in_sentence(title)
    change = {
        "add": f"{effect['amount']:+} to {what}",
        "halve": f"halves {what}",
        "limit": f"{what} is at most {effect['amount']}",
        "double_at_most": f"{effect['amount']:+} to {what}, doubling it at most",
    }
    every = f"for every {effect['every']} of" if effect["every"] > 1 else "times"
    parts = [
        change[effect["does"]],
        f" {every} {in_sentence(_EFFECT['by'].choices[effect['by']])}" if "by" in effect else "",
        " for each level" * effect["per_level"],
        f", and {effect['start']:+} besides" if effect.get("start") else "",
        f", {effect['least']:+} at least" if "least" in effect else "",
        f", {effect['most']:+} at most" if "most" in effect else "",
        f" ({effect['type']})" * bool(effect["type"]),
        *(f", {in_sentence(_EFFECT['when'].item.choices[each])}" for each in effect["when"]),
    ]
    return "".join(parts)


def _targets(out: Builder, is_feature: bool, takes: str) -> dict[str, str]:
    """Those of a plain character."""
    plain = out.campaign.sheet_of(new_record("character", id=" ", name="-") | {"id": " "})
    own = {"own": "Its own figure"} if is_feature else _CHOSEN.get(takes, {})
    every_skill = {
        f"skills.{key}": each.title for key, each in schema_of("character").children["skills"].children.items()
    }
    known = schema_of("class").children["class_skills"].item.choices
    every_skill |= {f"skills.{key}": title for key, title in known.items() if key.startswith("knowledge_")}
    late = {"feat_slots": "Feat slots", "skill_points": "Skill points"}
    late |= {"miss_chance": "Miss chance", CHOSEN_RESISTANCE: "Resistance to the chosen energy"}
    return own | plain.bonus_targets["bonuses"] | every_skill | late | CASTER_BONUSES
