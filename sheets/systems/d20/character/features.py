"""The figures of a character's features, and what play needs to use them."""

from collections.abc import Mapping

from sheets.core.clean_values import clean
from sheets.core.schemas import schema_of
from sheets.core.value import Number, given, looked_up
from sheets.engine.builder import Builder
from sheets.systems.d20.character.benefits import HeldFeature
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.skills import synergies_with_features
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.powers.usable import dc_by_level
from sheets.systems.d20.records import Ability
from sheets.systems.d20.talents import DailyUse, UsableFeature, talents_of


def derive_features(build: Build, modifiers: Mapping[str, Number], out: Builder) -> None:
    talents, features = talents_of(out.sheet), build.benefits.features
    talents.sneak_attack_levels = sum(build.benefits.sneak_attack_levels.values())
    talents.uncanny_dodge_levels = sum(build.benefits.uncanny_dodge_levels.values())
    targets = {effect.to for effect in build.benefits.effects}
    out.affect(synergies_with_features(build.character) if targets else ())
    for key, feature in features.items():
        if f"features.{key}" in targets:
            _derive_figure(key, feature, out)
            talents.daily_uses += [DailyUse(key, feature.comes_back == "weekly")] if feature.comes_back else []
            talents.checks += [f"features.{key}"] if feature.is_rolled else []
    gauges = {each.feature: each.gauge for each in talents.daily_uses}
    spent_by_others = {each.spends for each in features.values()}
    for key, feature in features.items():
        gauge, ability = gauges.get(feature.spends or key, ""), _ability_of(feature)
        if is_automated(ability) or gauge:
            usable = UsableFeature(
                key,
                feature.name,
                feature.summary,
                ability,
                _level_of(feature, build, out),
                gauge,
                feature.is_in_points,
                feature.is_magic,
                is_only_a_pool=key in spent_by_others and not is_automated(ability),
                school=feature.school,
            )
            talents.features.append(usable)
            _derive_dc(usable, modifiers, out)
    if any(each.ability and "turns" in each.ability for each in talents.features):
        check = modifiers["cha"].plus_any(out.value("ability_checks"))
        out.number("turning_check", "Turning check", check, style="signed")


def _derive_figure(key: str, feature: HeldFeature, out: Builder) -> None:
    if feature.unit == "+" or feature.is_rolled:
        out.number(f"features.{key}", feature.name, looked_up(0, "none"), style="signed")
    else:
        out.number(f"features.{key}", feature.name, looked_up(0, "none"), feature.unit, least=0)


def _ability_of(feature: HeldFeature) -> Ability | None:
    """A feature that spends a use on a switch, and has no ability, gets one that turns the switch on."""
    if is_automated(feature.ability) or not (feature.switch and (feature.comes_back or feature.spends)):
        return feature.ability
    turning_on: Ability = clean(
        schema_of("feat").children["ability"], {"reaches": "self", "condition": feature.switch}, is_validated=True
    )
    return turning_on


def _level_of(feature: HeldFeature, build: Build, out: Builder) -> int:
    if f"features.{feature.level_from}" in out.sheet.stats:
        return int(out.value(f"features.{feature.level_from}"))
    return build.level if feature.is_a_feat else sum(feature.levels.values())


def _derive_dc(usable: UsableFeature, modifiers: Mapping[str, Number], out: Builder) -> None:
    ability = usable.ability
    if ability and "save" in ability and "dc" not in ability and "check" not in ability:
        modifier = modifiers[ability["dc_modifier"]] if "dc_modifier" in ability else None
        out.number(usable.dc_stat, f"{usable.name} DC", dc_by_level(given(usable.level, "level"), modifier))
