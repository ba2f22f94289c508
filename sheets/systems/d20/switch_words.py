"""What a switch does for one creature, worded from its effects."""

from collections.abc import Iterator, Sequence

from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.core.words import capitalised, in_sentence, listed
from sheets.engine.campaign import Campaign
from sheets.engine.effects import Modifier
from sheets.systems.d20.compendium.effects import OF_A_WEAPON, Holding, effects_of
from sheets.systems.d20.compendium.sentences import effect_told
from sheets.systems.d20.powers.amounts import dice_of
from sheets.systems.d20.records import Ability, Condition, Effect
from sheets.systems.d20.talents import UsableFeature, talents_of

_WITH_A_WEAPON = {"melee": "in melee", "one_handed": "in one hand", "two_handed": "in two hands", "unarmed": "unarmed"}
_TITLES = {"melee_attack": "melee attacks", "ranged_attack": "ranged attacks", "damage_rolls": "damage"}


def switch_told(entry: Condition, sheet: Sheet, campaign: Campaign, setting: int | None = None) -> str:
    """Gives words such as "+4 strength, -2 AC.", and then the summary.

    With no setting, it says what each point gives.
    """
    setting = setting or setting_from_feature(entry, sheet)
    holds = [each for each in entry["effects"] if all(e in OF_A_WEAPON or e in sheet.traits for e in each["when"])]
    by_the_point = [each for each in holds if each.get("by") == "setting" and setting is None]
    fixed = [each for each in holds if each not in by_the_point]
    holding = Holding(entry["name"], int(sheet.number("level")), setting=setting or 1)
    always, each_point = (", ".join(_changes(some, holding, sheet, campaign)) for some in (fixed, by_the_point))
    lead = f"Each point, up to {most_points(entry, sheet)}" if "most" in entry else "Each point"
    sentences = [always and f"{capitalised(always)}.", each_point and f"{lead}: {each_point}.", entry["summary"]]
    return " ".join(filter(None, sentences))


def most_points(entry: Condition, sheet: Sheet) -> int:
    if "most" not in entry:
        return 1000
    base = int(sheet.number("base_attack"))
    return base if entry["most"] == "base_attack" else min(base, 5)


def feature_behind(entry: Condition, sheet: Sheet) -> tuple[UsableFeature, Ability] | None:
    """Finds the feature that turns the switch on, with its ability."""
    features = talents_of(sheet).features
    return next(((e, e.ability) for e in features if e.ability and e.ability.get("condition") == entry["id"]), None)


def setting_from_feature(entry: Condition, sheet: Sheet) -> int | None:
    """A smite is set by the paladin's level, for example. Gives None where the player chooses, or nothing is set."""
    if not (entry["setting"] and (found := feature_behind(entry, sheet))):
        return None
    feature, ability = found
    return dice_of(ability["setting"], feature.level, sheet).maximum if "setting" in ability else 1


def _changes(effects: Sequence[Effect], holding: Holding, sheet: Sheet, campaign: Campaign) -> Iterator[str]:
    """The effects on one stat are stacked, so that a greater rage reads +6 and not +4 and +2."""
    stacking = campaign.catalog.stacking
    modifiers: dict[tuple[str, str], list[Modifier]] = {}
    for written, held in zip(effects, effects_of(effects, holding), strict=True):
        title = _title_of(written["to"], sheet)
        if held.does != "add" or (written.get("by") == "setting" and written["every"] > holding.setting):
            yield effect_told(written, title)
        else:
            weapons = (_WITH_A_WEAPON.get(e, f"({e.replace('_', ' ')})") for e in written["when"] if e in OF_A_WEAPON)
            modifiers.setdefault((title, " ".join(weapons)), []).append(stacking.modifier(held, sheet))
    weapons_by_change: dict[str, list[str]] = {}
    for (title, weapon), own in modifiers.items():
        if amount := int(stacking.stacked(Number(0), own)):
            weapons_by_change.setdefault(f"{amount:+} {title}", []).append(weapon)
    for change, each in weapons_by_change.items():
        if "" in each:
            yield change
        if any(each):
            yield f"{change} {listed(filter(None, each), 'or')}"


def _title_of(key: str, sheet: Sheet) -> str:
    spelled_out = key.replace("_", " ").replace(".", " ")
    title = sheet.group_titles.get(key) or sheet.bonus_targets["bonuses"].get(key, spelled_out)
    return _TITLES.get(key) or in_sentence(title)
