"""A character's figures under each switch, for paper, where ticking one works nothing out."""

from collections.abc import Iterator
from dataclasses import replace

from sheets.core.blocks import Block, Table, Text
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.words import counted
from sheets.engine.campaign import Campaign
from sheets.engine.state import Condition
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.powers.amounts import dice_of
from sheets.systems.d20.records import Character
from sheets.systems.d20.records import Condition as Entry
from sheets.systems.d20.switch_words import feature_behind, setting_from_feature
from sheets.systems.d20.talents import talents_of

_FIGURES = ("hit_points", "ac", "touch_ac", "flat_footed_ac", "initiative", "fortitude", "reflex", "will", "grapple")


def with_switched_figures(
    sheet: Sheet, character: Character, campaign: Campaign, under: tuple[Condition, ...]
) -> Sheet:
    """Only a switch that moves a score gets figures, since what follows from a score is too much to do in the head.

    `under` are the conditions that the sheet's figures already count.
    """
    entries = filter(None, (entry_of("condition", ref, campaign) for ref in talents_of(sheet).switches))
    lines = []
    for entry in entries:
        is_on = any(each.id == entry["id"] for each in under)
        if not is_on and any(each["to"].startswith("abilities.") for each in entry["effects"]):
            held = Condition(entry["id"], amount=setting_from_feature(entry, sheet) or 1)
            switched = campaign.sheet_of(character, (*under, held))
            if figures := [*_duration(entry, switched), *_moved(sheet, switched)]:
                at = " at 1" if entry["setting"] and not feature_behind(entry, sheet) else ""
                lines.append((f"With {entry['name']}{at}:", f"{'; '.join(figures)}."))

    def with_lines(block: Block) -> list[Block]:
        return [block, Text("", lines)] if isinstance(block, Table) and block.panel is Panel.SWITCHES else [block]

    bands = [
        replace(band, columns=[[new for old in column for new in with_lines(old)] for column in band.columns])
        for band in sheet.bands
    ]
    return replace(sheet, bands=bands) if lines else sheet


def _duration(entry: Entry, switched: Sheet) -> Iterator[str]:
    if found := feature_behind(entry, switched):
        feature, ability = found
        if "duration" in ability:
            dice = dice_of(ability["duration"], feature.level, switched)
            unit = ability["duration_in"]
            yield f"{dice} {unit}" if dice.terms else counted(max(dice.modifier, 1), unit.removesuffix("s"))


def _moved(usual: Sheet, switched: Sheet) -> Iterator[str]:
    def has_moved(key: str) -> bool:
        return usual.stats[key].figure != switched.stats[key].figure

    yield from (f"{switched.stats[key].label} {switched.stats[key].figure}" for key in _FIGURES if has_moved(key))
    paths = [f"firearms.{at}" for at in range(len(usual.filled["firearms"]))]
    for at in range(len(usual.filled["melee_weapons"])):
        paths += [f"melee_weapons.{at}", f"melee_weapons.{at}.thrown"]
    for path in paths:
        attacks, damage = f"{path}.attacks", f"{path}.damage"
        if attacks in usual.stats and (has_moved(attacks) or has_moved(damage)):
            name = switched.stats[attacks].title.rpartition(": ")[0]
            yield f"{name} {switched.stats[attacks].figure} for {switched.stats[damage].figure}"
