"""Upgrades a character from format 1, whose sheets left some rules to their owners."""

import re

from sheets.core.paths import Path, Record, value_at, with_value
from sheets.core.schemas import schema_of
from sheets.core.words import squash
from sheets.systems.d20.character.build import USUAL_SPEED
from sheets.systems.d20.character.skills import SYNERGY_BONUS, ranks_of, synergies_for


def upgraded(record: Record) -> Record:
    """Format 1 wrote these two into every record, so they count as not typed."""
    record = {
        key: value for key, value in record.items() if (key, value) not in (("speed", USUAL_SPEED), ("size", "medium"))
    }
    bonuses = [path[:-1] for path, field, _ in schema_of("character").walk(record) if field.name == "source"]
    for path in bonuses:
        if _stands_in(record, path):
            record = with_value(record, (*path, "off"), True)
    return _without_typed_synergies(record, bonuses)


def _stands_in(record: Record, path: Path) -> bool:
    """Whether the bonus says that it does by hand what the sheet now does."""
    bonus, weapons = value_at(record, path), record["melee_weapons"]
    to, is_penalty = squash(bonus["to"]), bonus["amount"] < 0

    def says(words: str) -> bool:
        return bool(re.search(words, squash(bonus["source"] + bonus["type"])))

    if path[0] == "melee_weapons" and to == "attack" and is_penalty:
        weapon = value_at(record, path[:2])
        has_shield = any(
            each["type"] == "shield" and each["worn"] and each["check_penalty"] for each in record["armor"]
        )
        is_paired = any(each["grip"] == "off_hand" for each in weapons) and says("twoweapon|twf|offhand|dualwield")
        return is_paired or (weapon["finesse"] and has_shield and says("shield"))
    if to == "meleeattack":
        return is_penalty and any(each["grip"] == "off_hand" for each in weapons) and says("twoweapon|twf|dualwield")
    if to == "speed":
        return is_penalty and "speed" not in record and says("load|encumb")
    return (to == "skills.jump" and says("speed|slow|fastmovement")) or (
        to == "touchac" and is_penalty and says("enhanc")
    )


def _without_typed_synergies(record: Record, bonuses: list[Path]) -> Record:
    """A bonus that is called a synergy, or is named after a skill that gives one, yields what is now counted."""
    ranks = ranks_of(record)  # type: ignore[arg-type]
    for skill in ranks:
        givers = synergies_for(skill.key, ranks)
        others = [squash(each.name) for each in ranks if each.key not in (skill.key, *(giver.key for giver in givers))]
        counted = SYNERGY_BONUS * len(givers)
        for path in bonuses if givers else ():
            bonus = value_at(record, path)
            target = f"custom_skills.{path[1]}.ranks" if path[0] == "custom_skills" else bonus["to"]
            words = squash(bonus["source"] + bonus["type"])
            is_named = any(squash(each.name) in words for each in givers) and "focus" not in words
            is_synergy = is_named or ("synerg" in words and not any(each in words for each in others))
            if squash(target) == squash(skill.path) and is_synergy and (taken := min(bonus["amount"], counted)) > 0:
                counted -= taken
                change = {"off": True} if taken == bonus["amount"] else {"amount": bonus["amount"] - taken}
                record = with_value(record, path, bonus | change)
    return record
