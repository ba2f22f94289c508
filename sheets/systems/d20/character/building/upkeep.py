"""Keeps what a character's levels brought, and the grips of that character's pistols, in step with each edit."""

from fractions import Fraction
from typing import Any

from sheets.core.numbers import as_stored
from sheets.core.paths import Record, with_value
from sheets.engine.campaign import Campaign
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.hit_dice import hit_dice, usual_die, with_total_for_every_level
from sheets.systems.d20.character.level_gains import (
    Level,
    gains_at,
    noted_levels,
    ranks_gained,
    skill_id,
    with_gains,
    with_ranks_noted,
)
from sheets.systems.d20.character.skills import ranks_of
from sheets.systems.d20.firearms.second_pistol import with_pistols_paired


def after_edit(before: Any, after: Any, campaign: Campaign) -> Any:
    return _with_levels_in_step(before, with_pistols_paired(before, after, campaign), campaign)


def _with_levels_in_step(before: Any, after: Any, campaign: Campaign) -> Any:
    if all(before.get(name) == after.get(name) for name in ("classes", "rolled_hit_points", "skills", "custom_skills")):
        return after
    after = _without_lowered_ranks(before, _without_lost_levels(after))
    is_new_total = before.get("rolled_hit_points") != after.get("rolled_hit_points")
    repicked = _repicked_with_another_die(before, after, campaign)
    for level in noted_levels(after):
        if is_new_total or after["classes"][level.place]["id"] in repicked:
            after = with_gains(after, level, roll=None)
    if is_new_total:
        return with_total_for_every_level(after)
    if "rolled_hit_points" in after and before["classes"] and before["classes"] != after["classes"]:
        return with_total_for_every_level(_with_total_recounted(before, after, repicked, campaign))
    return after


def _without_lost_levels(character: Record) -> Record:
    for place, held in enumerate(character["classes"]):
        kept = [each for each in held.get("by_level", ()) if each["level"] <= held["level"]]
        character = with_value(character, ("classes", place, "by_level"), kept or None)
    return character


def _without_lowered_ranks(before: Any, after: Any) -> Any:
    """The ranks that were gained last are the first to go."""
    lost: dict[str, float] = {}
    for character, sign in ((before, 1), (after, -1)):
        amounts = [(skill_id(character, each), each.amount) for each in ranks_of(character)]
        for skill, amount in [*amounts, *((skill, -ranks) for _, skill, ranks in ranks_gained(character))]:
            lost[skill] = lost.get(skill, 0) + sign * amount
    for level, skill, ranks in reversed(list(ranks_gained(after))):
        if (fewer := min(ranks, lost[skill])) > 0:
            after = with_ranks_noted(after, level, skill, -fewer)
            lost[skill] -= fewer
    return after


def _repicked_with_another_die(before: Any, after: Any, campaign: Campaign) -> set[str]:
    """Gives the ids of the entries that now pick a class with another Hit Die, so that their rolls no longer count."""
    picks = {each["id"]: each["ref"] for each in before["classes"] if "ref" in each}
    ids = {
        each["id"] for each in after["classes"] if "ref" in each and picks.get(each["id"], each["ref"]) != each["ref"]
    }
    if not ids:
        return ids
    old, new = (
        {e["id"]: e["hit_die"] for e in build_of(each, campaign).character["classes"]} for each in (before, after)
    )
    return {each for each in ids if old[each] != new[each]}


def _with_total_recounted(before: Any, after: Any, repicked: set[str], campaign: Campaign) -> Record:
    """A new level adds its die to the total, and a lost one takes its die along."""
    old_dice = {
        (before["classes"][each.level.place]["id"], each.level.number): each
        for each in hit_dice(build_of(before, campaign).character)
    }
    total = Fraction(0)
    for place, held in enumerate(build_of(after, campaign).character["classes"]):
        for level in (Level(place, number) for number in range(1, held["level"] + 1)):
            old, roll = old_dice.get((held["id"], level.number)), gains_at(after, level).get("roll")
            if old and held["id"] not in repicked and roll == gains_at(before, old.level).get("roll"):
                amount, is_share = old.amount, old.sort == "share"
            else:
                amount, is_share = Fraction(str(roll or usual_die(level, held["hit_die"]).amount)), False
            total += amount
            after = with_gains(after, level, roll=None if is_share else as_stored(amount))
    # Shares of a total need not be whole, and an average die leaves no more than a half.
    is_same = total == Fraction(str(after["rolled_hit_points"]))
    rounded = as_stored(total if is_same else max(Fraction(round(2 * total), 2), Fraction(1)))
    record: Record = with_value(after, ("rolled_hit_points",), rounded if after["classes"] else None)
    return record
