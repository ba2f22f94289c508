"""What a character's level gives each companion. The linked NPC's own figures stay as they are typed."""

from collections.abc import Iterator
from typing import NamedTuple

from sheets.core.blocks import Text
from sheets.core.schemas import schema_of
from sheets.core.value import Number, given, looked_up, total
from sheets.core.words import in_sentence
from sheets.engine.builder import Builder
from sheets.engine.effects import Effect
from sheets.engine.scope import Scope
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.compendium.effects import Holding, effects_of
from sheets.systems.d20.compendium.entries import entry_of

ANIMAL, FAMILIAR, MOUNT = "animal_companion", "familiar", "special_mount"
_HIGHEST_IN_THE_TABLES = 20
_MOUNT_STEPS = (5, 8, 11, 15)
_POWERS = {
    ANIMAL: {1: "link, share spells", 3: "evasion", 6: "devotion", 9: "Multiattack", 15: "improved evasion"},
    FAMILIAR: {
        1: "Alertness for its master, improved evasion, share spells, empathic link",
        3: "deliver touch spells",
        5: "speak with its master",
        7: "speak with its kind",
        13: "scrying on it",
    },
    MOUNT: {
        5: "empathic link, improved evasion, share spells, share saves",
        8: "+10 ft speed",
        11: "command its kind",
    },
}
"""Each companion's powers are listed by the level at which they come."""
_TO_THE_MASTER = {
    "bat": ("skills.listen", 3),
    "cat": ("skills.move_silently", 3),
    "lizard": ("skills.climb", 3),
    "rat": ("fortitude", 2),
    "raven": ("skills.appraise", 3),
    "snake": ("skills.bluff", 3),
    "toad": ("hit_points", 3),
    "weasel": ("reflex", 2),
}
_SPOTS_BETTER = {"hawk": "in bright light", "owl": "in shadows"}


class _Figure(NamedTuple):
    key: str
    label: str
    value: Number
    is_added: bool = True


def bond_titles() -> dict[str, str]:
    return dict(schema_of("character").children["companions"].item.children["bond"].choices)


def bonds_of(build: Build) -> list[str]:
    """Gives the sorts of companion that the character's features allow."""
    return list(dict.fromkeys(each.companion for each in build.benefits.features.values() if each.companion))


def bond_of(entry_bond: str | None, build: Build) -> str:
    """An entry that names no bond has the first that a feature gives."""
    return entry_bond or next(iter(bonds_of(build)), "")


def gifts_of_a_familiar(build: Build, out: Builder) -> Iterator[Effect]:
    """Gives the effects of the first familiar on its master. It is taken to be within arm's reach."""
    familiars = [each for each in build.character["companions"] if bond_of(each.get("bond"), build) == FAMILIAR]
    if not familiars or FAMILIAR not in bonds_of(build):
        return
    alertness = entry_of("feat", "alertness", out.campaign)
    if alertness["id"] not in build.benefits.feats:
        yield from effects_of(alertness["effects"], Holding("Alertness, from a familiar"))
    if gift := _TO_THE_MASTER.get(animal := familiars[0].get("animal", "")):
        yield Effect(*gift, f"{animal} familiar")


def derive_companions(build: Build, out: Builder) -> Text:
    lines, seen = [], set()
    for at, entry in enumerate(build.character["companions"]):
        if not (npc := out.linked(entry["npc"], f"companions.{at}.npc", "npc")):
            continue
        if npc["id"] in seen:
            out.warn(f"companions.{at}.npc", f"{npc['name']} is listed twice, and comes only once.")
            continue
        seen.add(npc["id"])
        stats, bond = out.item(f"companions.{at}", npc["name"]), bond_of(entry.get("bond"), build)
        title = in_sentence(bond_titles().get(bond, "Companion"))
        if bond not in bonds_of(build):
            if bond in _POWERS and build.knows_every_class:
                stats.hint("bond", f"No feature gives {npc['name']} anything as your {title}.")
            lines.append((f"{npc['name']}:", f"{title}."))
            continue
        level = _level(bond, build, out)
        level = (
            level - given(entry["levels_less"], "for its kind") if entry["levels_less"] and bond == ANIMAL else level
        )
        level = stats.number("level", "Effective level", level.per(rulings.COMPANIONS), least=0)
        if not level:
            stats.warn("levels_less", f"{npc['name']} is beyond your level.")
            continue
        light = _SPOTS_BETTER.get(entry.get("animal", "")) if bond == FAMILIAR else None
        gifts = _gifts(bond, level, stats, out) + (f" Add 3 to your Spot {light}." if light else "")
        if bond != ANIMAL and npc["creature_type"] == "animal":
            gifts += " Set its type to magical beast."
        lines.append((f"{npc['name']}:", f"{title}, at level {int(level)}. {gifts}"))
        if bond == FAMILIAR and not out.conditions and npc["hit_points"] != (due := int(stats.value("hit_points"))):
            stats.hint("npc", f"{npc['name']} should have {due} hit points. Its own sheet has {npc['hit_points']}.")
    return Text("Companions", lines, is_reminder=False)


def _level(bond: str, build: Build, out: Builder) -> Number:
    """A mount goes by class level, since its feature's figure counts hours."""
    levels = []
    for key, feature in build.benefits.features.items():
        if feature.companion == bond and bond != MOUNT and f"features.{key}" in out.sheet.stats:
            levels.append(out.value(f"features.{key}"))
        elif feature.companion == bond:
            levels += [given(level, source) for source, level in feature.levels.items()]
    return total(levels)


def _gifts(bond: str, level: Number, stats: Scope, out: Builder) -> str:
    for each in (figures := list(_figures(bond, level, out))):
        stats.number(each.key, each.label, each.value, style="signed" if each.is_added else "plain")
    shown = ", ".join(f"{each.label} {stats[each.key].figure}" for each in figures if stats.value(each.key))
    powers = ", ".join(names for least, names in _POWERS[bond].items() if int(level) >= least)
    return " ".join(filter(None, [shown and f"For its own sheet: {shown}.", powers and f"It has {powers}."]))


def _figures(bond: str, level: Number, out: Builder) -> Iterator[_Figure]:
    row = min(int(level), _HIGHEST_IN_THE_TABLES)

    def from_the_table(amount: int) -> Number:
        return looked_up(amount, "at level ", level)

    if bond == ANIMAL:
        step = row // 3
        yield _Figure("hit_dice", "Hit Dice", from_the_table(2 * step))
        yield _Figure("natural_armor", "natural armor", from_the_table(2 * step))
        yield _Figure("strength_and_dexterity", "Str and Dex", from_the_table(step))
        yield _Figure("tricks", "tricks", from_the_table(step + 1))
    elif bond == MOUNT and (step := sum(row >= each for each in _MOUNT_STEPS)):
        yield _Figure("hit_dice", "Hit Dice", from_the_table(2 * step))
        yield _Figure("natural_armor", "natural armor", from_the_table(2 * step + 2))
        yield _Figure("strength", "Str", from_the_table(step))
        yield _Figure("intelligence", "Int", from_the_table(step + 5), is_added=False)
    elif bond == FAMILIAR:
        step = (row + 1) // 2
        yield _Figure("hit_points", "hit points", (out.value("hit_points") / 2).round_down().at_least(1), False)
        yield _Figure("base_attack", "base attack", out.value("base_attack"), is_added=False)
        yield _Figure("natural_armor", "natural armor", from_the_table(step))
        yield _Figure("intelligence", "Int", from_the_table(step + 5), is_added=False)
    if (bond == FAMILIAR and row >= 11) or (bond == MOUNT and row >= 15):
        yield _Figure("spell_resistance", "spell resistance", level + 5, is_added=False)
