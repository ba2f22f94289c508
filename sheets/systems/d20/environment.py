"""Gravity and air."""

from sheets.core.value import Number, Value, given, undefined
from sheets.engine.campaign import Campaign
from sheets.engine.effects import Effect
from sheets.systems.d20.character.rulings import GRAVITY, VACUUM


def dexterity_change(gravity: Number, home: Number) -> Number:
    return (-1 * (gravity - home).round_down().at_least(0)).per(GRAVITY)


def gravity_dc(gravity: Number) -> Value:
    if gravity <= 8:
        return undefined("Up to 8 G needs no save.")
    return ((gravity - 8) * (gravity - 8)).round_up().per(GRAVITY)


def thin_air_dc(density: Number) -> Value:
    if not density:
        return undefined("With no air at all there is no save: death comes in the next round.").per(VACUUM)
    return (1 / density).round_up().per(VACUUM) if density < 1 else undefined("Normal air needs no save.").per(VACUUM)


def gravity_in(campaign: Campaign) -> Number:
    """Outside a battle, gravity counts as 0 and changes nothing."""
    return given(campaign.surroundings.get("gravity", 0), "G")


def air_in(campaign: Campaign) -> Number:
    return given(campaign.surroundings.get("air", 1), "air")


def gravity_effects(home_gravity: float, campaign: Campaign) -> list[Effect]:
    change = int(dexterity_change(gravity_in(campaign), given(home_gravity, "G")))
    return [Effect("abilities.dex", change, "Gravity")] if change else []


def increment_in(campaign: Campaign, increment: Number) -> Number:
    return increment if air_in(campaign) or not increment else in_vacuum(increment)


def in_vacuum(increment: Number) -> Number:
    return (2 * increment).noting("doubled in a vacuum")
