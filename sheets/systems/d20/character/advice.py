"""What a character has yet to choose, and the lesser rules of building one."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from sheets.core.paths import undotted
from sheets.core.schemas import schema_of
from sheets.core.value import Number, fact, given, looked_up, total, undefined
from sheets.core.words import counted, listed, squash
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.classes import xp_for
from sheets.systems.d20.character.level_gains import LEVELS_AN_INCREASE
from sheets.systems.d20.compendium.entries import entry_of, is_built_in
from sheets.systems.d20.compendium.entry_words import amount_text
from sheets.systems.d20.firearms.second_pistol import unpaired_pistol
from sheets.systems.d20.records import Character
from sheets.systems.d20.scores import SCORES

LOWEST_BOUGHT = 8
_COSTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16)
_LISTS = ("classes", "feats", "melee_weapons", "armor", "gear", "spells")


class Namesake(NamedTuple):
    """A typed name that the compendium has too."""

    path: tuple[str, int] | tuple[str]
    name: str
    ref: str


def namesakes(character: Character) -> Iterator[Namesake]:
    fields, record = schema_of("character").children, cast(Mapping[str, Any], character)
    if "species_ref" not in character and (ref := fields["species_ref"].spellings.get(squash(character["species"]))):
        yield Namesake(("species",), character["species"], ref)
    for name in _LISTS:
        for at, entry in enumerate(record[name]):
            if "ref" not in entry:
                spellings = fields[name].item.children["ref"].spellings
                bare_name = entry["name"].partition("(")[0]
                if ref := spellings.get(squash(entry["name"])) or spellings.get(squash(bare_name)):
                    yield Namesake((name, at), entry["name"], ref)


def advise(build: Build, out: Builder) -> None:
    character = build.character
    if not character["classes"]:
        out.warn("classes", "There is no class yet. Add one.")
    is_typed = (squash(each["name"]) == "improvedcritical" and "ref" not in each for each in character["feats"])
    if not character["improved_critical"] and any(is_typed):
        out.warn("improved_critical", "If Improved Critical is for firearms, tick it under Combat.")
    for entry, _ in build.class_levels.values():
        if entry["alignments"] and character.get("alignment", entry["alignments"][0]) not in entry["alignments"]:
            allowed = listed((each.replace("_", " ") for each in entry["alignments"]), "or")
            out.warn("alignment", f"{entry['name']} is for those who are {allowed}.")
    if character["money"] < 0:
        out.warn("money", f"{character['name']} is in debt by {amount_text(-character['money'])}.")
    if (at := unpaired_pistol(character, out.campaign)) is not None:
        out.hint(f"firearms.{at}.grip", "Two pistols fight together once the Grip of one is Off hand.")
    _idle_effects(build, out)
    _increases(build, out)
    _point_buy(character, out)
    _experience(character, out)
    spoken = dict.fromkeys([*(build.species["languages"] if build.species else ()), *character["languages"]])
    out.stat(
        "languages",
        "Languages",
        fact(", ".join(spoken), "of the species, and as typed") if spoken else undefined("None is typed in."),
    )
    if found := list(namesakes(build.typed)):
        names = listed((each.name for each in found), most=3)
        out.hint(".".join(map(str, found[0].path)), f"The compendium has {names}. The guide can link typed names.")


def _idle_effects(build: Build, out: Builder) -> None:
    """A homebrew entry's own sheet finds its idle effects.

    The holder's sheet repeats them, as the holder goes without.
    """
    lists: list[list[Any]] = [build.classes, build.feats, build.weapons, build.armor, build.gear, build.spells]
    picks = zip(_LISTS, lists, strict=True)
    held: list[tuple[str, Any]] = [("species_ref", build.species)]
    held += [(f"{name}.{at}.name", entry) for name, entries in picks for at, entry in enumerate(entries)]
    held += [("name", entry_of("condition", each.id, out.campaign)) for each in out.conditions if not each.effects]
    for path, entry in held:
        if entry and not is_built_in(entry["kind"], entry["id"]):
            for problem in out.campaign.sheet_of(entry).problems:
                if "effects" in undotted(problem.path):
                    out.warn(path, f"{entry['name']}: {problem.message}")


def increases_due(build: Build) -> int:
    return build.level // LEVELS_AN_INCREASE - len(build.character["ability_increases"])


def _increases(build: Build, out: Builder) -> None:
    if build.knows_every_class and (due := increases_due(build)) < 0:
        out.error("ability_increases", f"{counted(-due, 'ability increase')} too many for level {build.level}.")
    elif build.knows_every_class and due:
        out.hint("ability_increases", f"{counted(due, 'ability point')} to add.")


def _point_buy(character: Character, out: Builder) -> None:
    if "point_buy" not in character:
        return
    scores, costs = cast(Mapping[str, int], character["abilities"]), []
    for key in SCORES:
        if not 0 <= (step := scores[key] - LOWEST_BOUGHT) < len(_COSTS):
            out.error(
                f"abilities.{key}", f"Point buy gives scores from 8 to 18, and {key.capitalize()} is {scores[key]}."
            )
        costs.append(
            looked_up(_COSTS[max(0, min(step, len(_COSTS) - 1))], f"a score of {scores[key]}").named(key.capitalize())
        )
    left = given(character["point_buy"], "budget") - total(costs).per(rulings.POINT_BUY).named("spent")
    if (points := int(out.number("ability_points_left", "Ability points left", left))) < 0:
        out.error("abilities", f"The scores cost {counted(-points, 'point')} more than the budget.")
    elif points:
        out.hint("abilities", f"{counted(points, 'point')} of the budget to spend on scores.")


def _experience(character: Character, out: Builder) -> None:
    xp: Number = out.typed("xp", "XP", character["xp"])
    if out.number("next_level_xp", "Next level at", xp_for(out.value("level") + 1), "XP") <= xp and xp:
        out.hint("xp", "There is enough XP to level up.")
