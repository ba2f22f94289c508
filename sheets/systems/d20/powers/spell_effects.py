"""Putting someone under a spell by its name, with no caster at the table."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from sheets.core.errors import Refusal
from sheets.engine.campaign import Campaign
from sheets.engine.referee import Referee
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.powers.ability_facts import chooses_an_energy
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.powers.use import Use
from sheets.systems.d20.records import Spell


def _lasts(spell: Mapping[str, Any]) -> bool:
    return any(spell.get("ability", {}).get(name) for name in ("effects", "traits", "condition", "temporary"))


@cache
def _built_in_that_last() -> list[Mapping[str, Any]]:
    return list(filter(_lasts, built_in_entries("spell").values()))


def lasting_spells(campaign: Campaign) -> dict[str, str]:
    """Gives the name of each spell that lasts, by its id. The GM's own come first."""
    own = filter(None, (entry_of("spell", each, campaign) for each in campaign.list_ids(["spell"])))
    spells = (*filter(_lasts, own), *_built_in_that_last())
    return {each["id"]: each["name"] for each in spells if not campaign.hides(each)}


def least_caster_level(spell: Spell) -> int:
    """This is the level of a wizard or a cleric who has just learned the spell."""
    levels: Any = spell["levels"]
    domains: Any = spell["domains"]
    full = [levels[each] for each in ("wizard", "cleric", "druid") if each in levels]
    return max(2 * min(full or [*levels.values(), *domains.values()] or [1]) - 1, 1)


def put_under(
    unit: CreatureBody,
    referee: Referee,
    spell: str,
    level: int | None,
    rounds: int | None,
    type: str | None = None,
    weapon: str | None = None,
) -> None:
    """The spell has taken hold already, so there is no attack, resistance, save or damage."""
    entry = entry_of("spell", spell, unit.table.campaign)
    if chooses_an_energy(entry["ability"]) and not type:
        raise Refusal(f"Say which energy {entry['name']} is against, such as type=fire.")
    usable = Usable(entry["id"], entry["name"], level=level or least_caster_level(entry), is_magic=True)
    ability = entry["ability"]
    if rounds:
        ability = ability | {"duration": {"base": str(rounds), "every": 1, "after": 0}, "duration_in": "rounds"}
    energy = type if type and chooses_an_energy(ability) else ""
    Use(unit, referee, usable, ability | {"kills": False}, usable.level, energy, weapon or "").take_hold(unit)
    if entry["summary"]:
        referee.note(unit, "{summary}", summary=entry["summary"])
