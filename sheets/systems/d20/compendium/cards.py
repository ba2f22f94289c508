"""The sheet of a species, class, feat, condition or item."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from sheets.core.blocks import Cell, Table, Text, Tiles
from sheets.core.growing_amounts import amount_text
from sheets.core.schemas import schema_of
from sheets.core.value import fact, looked_up
from sheets.core.words import counted, in_sentence, listed, quoted
from sheets.engine.builder import Builder
from sheets.systems.d20.character.spell_lists import spell_row
from sheets.systems.d20.compendium import entry_words
from sheets.systems.d20.compendium.entries import picked
from sheets.systems.d20.compendium.sentences import ability_told, changes_told, proficiency_lines
from sheets.systems.d20.compendium.wares import prices_by_grade
from sheets.systems.d20.powers.ability_facts import is_spent
from sheets.systems.d20.records import Ability, Class, Condition, Feat, Feature, Item, Species, Spell

_REMINDER = "A reminder. The GM says what comes of it."


def species(entry: Species, out: Builder) -> None:
    out.stat("base_speed", "Speed", looked_up(entry["base_speed"], "as typed"), "ft")
    languages = [("Speaks", f"{listed(entry['languages'])}.")] if entry["languages"] else []
    _card(entry, "base_speed", [("", f"{entry_words.species_figures(entry)}."), *languages], out)
    out.add(Text("", [(f"{each['name']}:", text) for each, text in _features(entry["features"], out)]))


def character_class(entry: Class, out: Builder) -> None:
    out.stat("hit_die", "Hit Die", fact(f"d{entry['hit_die']}"))
    skills = (entry_words.label_of("class", "class_skills", each) for each in entry["class_skills"])
    lines = [("", f"{entry_words.class_figures(entry)}."), ("Class skills:", f"{listed([*skills, 'Piloting'])}.")]
    _card(entry, "hit_die", [*lines, *proficiency_lines(entry, "", out)], out)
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
    out.stat("category", "Category", fact(entry_words.label_of("feat", "category", entry["category"])))
    for at, ref in enumerate(entry["needs"]["feats"]):
        picked("feat", ref, f"needs.feats.{at}", out)
    needs = [text for _, text in entry_words.prerequisites(entry, out.campaign)]
    lines = [("Needs", f"{listed(needs)}.")] if needs else []
    does = ability_told(entry.get("ability"), "ability.", out) or (_REMINDER if "uses" in entry else "")
    often = [("Uses a day:", f"{amount_text(entry['uses'])}.")] if "uses" in entry else []
    _card(entry, "category", [*lines, ("", changes_told(entry, "", out)), ("In play:", does), *often], out)


def condition(entry: Condition, out: Builder) -> None:
    out.stat("use", "It is", fact("a condition" if entry["use"] == "condition" else "a switch"))
    setting = [("Set by", f"{in_sentence(entry['setting'])}.")] if entry["setting"] else []
    _card(entry, "use", [("", changes_told(entry, "", out)), *setting], out)


def item(entry: Item, out: Builder) -> None:
    out.typed("price", "Price", min(prices_by_grade(entry).values(), default=entry["price"]))
    out.sheet.caption = entry_words.label_of("item", "category", entry["category"])
    ammunition = [("Ammunition:", f"{entry['ammunition'].replace('_', ' ')}.")] if entry["ammunition"] else []
    grades = [f"+{grade} for {entry_words.amount_text(price)}" for grade, price in prices_by_grade(entry).items()]
    lines = [
        ("", f"{entry_words.item_figures(entry)}."),
        *ammunition,
        ("Worn on:", f"{entry['worn_on']}." if "worn_on" in entry else ""),
        ("Grades:", f"{listed(grades)}." if grades else ""),
        ("For each point:" if grades else "", changes_told(entry, "", out)),
        ("In play:", _item_in_play(entry, out)),
    ]
    _card(entry, "price", lines, out)


def _item_in_play(entry: Item, out: Builder) -> str:
    does = ability_told(entry.get("ability"), "ability.", out)
    if as_spell := picked("spell", entry.get("spell"), "spell", out):
        does = f"It works as {as_spell['name']}."
    elif "holds" in entry:
        does = "It works as the spell that it holds."
    if entry["category"] != "gear" and does:
        out.warn("ability", "Only gear is used in play. Make this an item of its own, with the category Gear.")
    if "spent" not in entry:
        return does and f"{does} At will."
    limits = {
        "used_up": "It is used up.",
        "charges": f"{counted(entry['uses'], 'charge')}.",
        "daily": f"{counted(entry['uses'], 'use')} a day.",
    }
    return f"{does or _REMINDER} {limits[entry['spent']]}"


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
        "Save:": entry["save"] or _save_of(entry.get("ability")),
        "Spell resistance:": "Yes" if entry["meets_resistance"] else "No",
    }
    does = ability_told(entry.get("ability"), "ability.", out)
    in_play = does or "A reminder. Casting spends it, and the GM says what comes of it."
    _card(entry, "school", [*figures.items(), ("In play:", in_play)], out)


def _save_of(ability: Ability | None) -> str:
    return f"{ability['save'].capitalize()} {ability['save_does']}" if ability and "save" in ability else "None"


def _card(entry: Mapping[str, Any], headline: str, lines: Sequence[tuple[str, str]], out: Builder) -> None:
    out.sheet.size = "card"
    out.headline(headline)
    out.add(Tiles("", out.pick(headline)), on_paper=out.sheet.is_blank)
    out.add(Text("", [each for each in [("", entry["summary"]), *lines] if each[1]], is_reminder=False))


def _features(features: Sequence[Feature], out: Builder) -> Iterator[tuple[Feature, str]]:
    counted_features = {each["name"] for each in features if any(effect["to"] == "own" for effect in each["effects"])}
    for at, each in enumerate(features):
        free = picked("feat", each.get("feat"), f"features.{at}.feat", out)
        slot = "A bonus feat." if "bonus_feats" in each and not each["summary"] else ""
        unit = f"Its figure reads as 1 {each['unit']}." if each["unit"] not in ("", "+") else ""
        does = ability_told(each.get("ability"), f"features.{at}.ability.", out)
        has_a_cost = is_spent(each) or "spends" in each
        in_play = f"In play: {does or _REMINDER}" if does or (has_a_cost and "switch" not in each) else ""
        if is_spent(each) and each["name"] not in counted_features:
            advice = 'Add an effect on "Its own figure", with how many.'
            out.warn(f"features.{at}.effects", f"{each['name']} has no uses to spend. {advice}")
        changes = changes_told(each, f"features.{at}.", out)
        parts = [each["summary"], changes, unit, in_play, free and f"{free['name']}, free.", slot]
        yield each, " ".join(filter(None, parts))
