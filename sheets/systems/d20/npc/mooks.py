"""Builds a plain, legal character from a class, a level and a gun."""

from collections.abc import Iterator

from sheets.core.clean_values import new_record
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.d20.character.level_gains import LEVELS_AN_INCREASE
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.records import Class

_SCORES = (13, 12, 11, 10, 9, 8)
_SKILLS = ("spot", "listen", "intimidate", "hide", "move_silently", "climb", "concentration", "piloting")
_WITH_A_GUN = ("point_blank_shot", "precise_shot", "far_shot", "dodge")
_WITHOUT_A_GUN = ("power_attack", "cleave", "great_cleave")
_FOR_ANYONE = ("improved_initiative", "alertness", "iron_will", "great_fortitude", "lightning_reflexes", "blind_fight")


def mook(entry: Class, level: int, gun: Record | None, campaign: Campaign) -> Record:
    best = [entry["casts_with"]] if "casts_with" in entry else []
    physical = ("dex", "con", "str") if gun else ("str", "con", "dex")
    order = list(dict.fromkeys([*best, *physical, "wis", "int", "cha"]))
    record = _cleaned(
        {
            "name": "Mook",
            "species_ref": "human",
            "classes": [{"ref": entry["id"], "level": level}],
            "abilities": dict(zip(order, _SCORES, strict=True)),
            "ability_increases": order[:1] * (level // LEVELS_AN_INCREASE),
            "firearms": [gun["id"]] if gun else [],
        }
    )
    is_hampered = entry["is_arcane"] or "light_armor" not in entry["proficiencies"]
    record = _with_first_that_fits(record, "armor", () if is_hampered else ("light_vest", "leather"), campaign)
    record = _with_first_that_fits(
        record, "melee_weapons", ("knife", "club") if gun else ("longsword", "club"), campaign
    )
    focus = gun["type"] if gun else next((each["ref"] for each in record["melee_weapons"]), "unarmed_strike")
    record = _with_skills(record, entry, campaign)
    for feat in _feats(gun is not None, focus, campaign):
        sheet = campaign.derive(record)
        if not sheet.number("feats_left") > 0:
            break
        more = _cleaned(record | {"feats": [*record["feats"], feat]})
        if len(campaign.derive(more).problems) <= len(sheet.problems):
            record = more
    return record


def _cleaned(fields: Record) -> Record:
    return new_record(**{"kind": "character", **fields, "id": None}) | {"id": ""}


def _with_first_that_fits(record: Record, field: str, refs: tuple[str, ...], campaign: Campaign) -> Record:
    troubles = len(campaign.derive(record).problems)
    tries = (_cleaned(record | {field: [{"ref": ref}]}) for ref in refs)
    return next((each for each in tries if len(campaign.derive(each).problems) <= troubles), record)


def _with_skills(record: Record, entry: Class, campaign: Campaign) -> Record:
    sheet, own = campaign.derive(record), [*entry["class_skills"], "piloting"]
    points, most, ranks = int(sheet.number("skill_points_left")), int(sheet.number("max_ranks")), {}
    for skill in dict.fromkeys(each for each in (*_SKILLS, *own) if each in own and each in record["skills"]):
        ranks[skill] = min(points, most)
        points -= ranks[skill]
    return _cleaned(record | {"skills": ranks})


def _feats(has_gun: bool, focus: str, campaign: Campaign) -> Iterator[Record]:
    """The feats in the order that a mook wants them. The mook will not qualify for all of them."""
    on_offer = {each["id"] for each in offered("feat", campaign)}
    wanted: list[Record] = [{"ref": ref} for ref in (*(_WITH_A_GUN if has_gun else _WITHOUT_A_GUN), *_FOR_ANYONE)]
    wanted[:0] = [{"ref": "weapon_focus", "choice": focus}, {"ref": "toughness"}]
    wanted[4:4] = [{"ref": ref, "choice": focus} for ref in ("weapon_specialization", "improved_critical")]
    wanted += [
        {"ref": ref} for ref in ("rapid_shot", "improved_grapple", "combat_reflexes", "improved_trip", "manyshot")
    ]
    return (each for each in [*wanted, *[{"ref": "toughness"}] * 8] if each["ref"] in on_offer)
