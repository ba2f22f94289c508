"""The gear that a character can use in play, and the check that a wand or a scroll may take."""

from collections.abc import Iterator

from sheets.engine.builder import Builder
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.compendium.wares import Ware
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.talents import UsableItem

_USE_MAGIC_DEVICE_DC = 20


def usable_gear(build: Build, out: Builder) -> Iterator[UsableItem]:
    """The spells must be derived first, since a scroll goes by its user's caster level."""
    for at in build.gear_in_use:
        entry, ware = build.character["gear"][at], build.wares[at]
        assert ware
        if ware.stored or "spent" in ware.item or is_automated(ware.item.get("ability")):
            each_has = 1 if ware.item.get("spent") == "used_up" else ware.item["uses"]
            count = entry["quantity"] * each_has
            yield UsableItem(at, entry["id"], entry["name"], ware, count, _check_needed(build, ware, out))


def _check_needed(build: Build, ware: Ware, out: Builder) -> str:
    holder, stored = ware.item.get("holds"), ware.stored
    if not stored or holder not in ("wand", "scroll"):
        return ""
    classes = [each.key for each in build.casters if (own := each.as_its_own(stored.spell)) and not own.why_beyond]
    if not classes:
        dc = _USE_MAGIC_DEVICE_DC + (stored.caster_level if holder == "scroll" else 0)
        return f"It takes a Use Magic Device check, DC {dc}."
    levels = (int(out.value(key)) for each in classes if (key := f"caster_level.{each}") in out.sheet.stats)
    if holder == "scroll" and max(levels, default=0) < stored.caster_level:
        return f"It takes a caster level check, DC {stored.caster_level + 1}."
    return ""
