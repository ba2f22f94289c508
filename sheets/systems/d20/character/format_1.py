"""Upgrades a character from format 1, whose sheets left some rules to their owners."""

import re

from sheets.core.paths import Path, Record, value_at, with_value
from sheets.core.schemas import schema_of
from sheets.core.value import Number
from sheets.core.words import squash
from sheets.systems.d20.character.build import USUAL_SPEED
from sheets.systems.d20.character.skills import SYNERGY_BONUS, ranks_of, synergies_for
from sheets.systems.d20.character.speed import jump_modifier

_TWO_WEAPONS = "twoweapon|2weapon|twf|2wf|dualwield"
_SLOWED_BY = -10
_OF_ITEMS_AND_BIRTH = ("competence", "enhancement", "racial", "insight", "luck", "morale", "sacred", "profane", "size")
"""No synergy was ever typed in as a bonus of these types."""


def upgraded(record: Record) -> Record:
    """Drops format 1's automatic speed and size, and turns off the bonuses that the sheet now works out."""
    record = {
        key: value for key, value in record.items() if (key, value) not in (("speed", USUAL_SPEED), ("size", "medium"))
    }
    bonuses = [path[:-1] for path, field, _ in schema_of("character").walk(record) if field.name == "source"]
    stand_ins = [path for path in bonuses if _stands_in(record, path)]
    for path in bonuses:
        if (armor := _slowing_armor(record, path)) is not None:
            record = with_value(record, ("armor", armor, "bulk"), "medium")
            stand_ins.append(path)
    for path in stand_ins:
        record = with_value(record, (*path, "off"), True)
    return _without_typed_synergies(record, bonuses)


def _slowing_armor(record: Record, path: Path) -> int | None:
    """Finds the armor whose loss of speed this bonus is. As medium armor, it and a load slow the wearer only once."""
    bonus = value_at(record, path)
    if len(path) > 2 or (squash(bonus["to"]), bonus["amount"]) != ("speed", _SLOWED_BY) or "speed" in record:
        return None
    worn = ((at, each) for at, each in enumerate(record["armor"]) if each["worn"] and each["type"] == "armor")
    return next((at for at, each in worn if _has_words(bonus, "armou?r") or _names(bonus, each["name"])), None)


def _has_words(bonus: Record, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})(?![^\W\d])", f"{bonus['source']} {bonus['type']}", re.IGNORECASE))


def _names(bonus: Record, name: str) -> bool:
    words = re.findall(r"[^\W_]+", name)
    return bool(words) and _has_words(bonus, r"[\W_]*".join(map(re.escape, words)))


def _is_for_speed(record: Record, bonus: Record) -> bool:
    """Says whether a bonus to Jump is just what the character's speed now gives."""
    changes = (each["amount"] for each in record["bonuses"] if squash(each["to"]) == "speed")
    speed = record.get("speed", USUAL_SPEED) + sum(changes)
    if bonus["amount"] == int(jump_modifier(Number(speed))):
        worn = any(_names(bonus, each["name"]) for each in record["armor"])
        return worn or _has_words(bonus, r"speed|slow\w*|fast|movement|armou?r|load|encumb\w*")
    # The slowness may come from a load, and the player may have worked the figure out in another way.
    is_for_slowness = bonus["amount"] < 0 and speed <= USUAL_SPEED
    is_for_haste = bonus["amount"] > 0 and speed > USUAL_SPEED and not _has_words(bonus, "of speed")
    return (is_for_slowness or is_for_haste) and _has_words(bonus, r"speed|slow\w*")


def _stands_in(record: Record, path: Path) -> bool:
    """Says whether the bonus does by hand what the sheet now does."""
    bonus, weapons = value_at(record, path), record["melee_weapons"]
    to, is_penalty = squash(bonus["to"]), bonus["amount"] < 0

    def says(words: str) -> bool:
        return bool(re.search(words, squash(bonus["source"] + bonus["type"])))

    if path[0] == "melee_weapons" and to == "attack" and is_penalty:
        weapon = value_at(record, path[:2])
        has_shield = any(
            each["type"] == "shield" and each["worn"] and each["check_penalty"] for each in record["armor"]
        )
        is_paired = any(each["grip"] == "off_hand" for each in weapons) and says(f"{_TWO_WEAPONS}|offhand")
        return is_paired or (weapon["finesse"] and has_shield and says("shield"))
    if to == "meleeattack":
        return is_penalty and any(each["grip"] == "off_hand" for each in weapons) and says(_TWO_WEAPONS)
    if to == "speed":
        return is_penalty and "speed" not in record and says("load|encumb")
    if to == "skills.jump":
        return _is_for_speed(record, bonus)
    return to == "touchac" and is_penalty and says("enhanc")


def _without_typed_synergies(record: Record, bonuses: list[Path]) -> Record:
    """A bonus that is called a synergy, or is named after a skill that gives one, loses what the sheet now counts."""
    ranks = ranks_of(record)  # type: ignore[arg-type]
    for skill in ranks:
        givers = synergies_for(skill.key, ranks)
        others = [squash(each.name) for each in ranks if each.key not in (skill.key, *(giver.key for giver in givers))]
        counted = SYNERGY_BONUS * len(givers)
        for path in bonuses if givers else ():
            bonus = value_at(record, path)
            target = f"custom_skills.{path[1]}.ranks" if path[0] == "custom_skills" else bonus["to"]
            words = squash(bonus["source"] + bonus["type"])
            is_untyped = squash(bonus["type"]) not in _OF_ITEMS_AND_BIRTH
            is_named = is_untyped and any(_names(bonus, each.name) for each in givers) and "focus" not in words
            is_synergy = is_named or ("synerg" in words and not any(each in words for each in others))
            if squash(target) == squash(skill.path) and is_synergy and (taken := min(bonus["amount"], counted)) > 0:
                counted -= taken
                change = {"off": True} if taken == bonus["amount"] else {"amount": bonus["amount"] - taken}
                record = with_value(record, path, bonus | change)
    return record
