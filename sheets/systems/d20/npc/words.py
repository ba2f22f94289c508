"""Fills in an NPC's type and defenses from its own words, where it has no fields for them yet."""

import re
from typing import Any

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.engine.kinds import ReadFromWords
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.firearms.second_pistol import with_pistols_paired
from sheets.systems.d20.npc.blocks.fields.alignments import read_alignment
from sheets.systems.d20.npc.blocks.fields.creature_types import follows_its_words, read_type, type_in_words
from sheets.systems.d20.npc.blocks.fields.qualities import qualities_in_words, read_qualities
from sheets.systems.d20.npc.blocks.fields.reductions import printed_reductions, read_reductions, reductions_in_words
from sheets.systems.d20.npc.blocks.fields.weapon_qualities import renamed_weapon, weapon_words_read

_NOTED_ALIGNMENT = re.compile(r"(?m)^Alignment:(.*)")
_OF_ITS_ATTACKS = re.compile(r"(?m)^(?:Special Attacks|Attack):.*")


def read_words(npc: Record) -> ReadFromWords:
    """A field that has a value keeps it."""
    qualities = "; ".join(_OF_ITS_ATTACKS.sub("", npc["special"]).splitlines())
    found = read_type(npc["type"], qualities) | read_qualities(qualities, f"{npc['special']}\n\n{npc['notes']}")
    fields = {key: value for key, value in found.items() if key == "creature_type" or not npc[key]}
    if "alignment" not in npc and (noted := _NOTED_ALIGNMENT.search(npc["notes"])):
        fields |= read_alignment(noted[1])
    reductions = {} if npc["dr_overcome_by"] or npc["more_dr"] else _reductions(npc, qualities)
    read: Record = npc | fields | reductions | {"weapons": [weapon_words_read(each) for each in npc["weapons"]]}
    is_plain = read["creature_type"] == "humanoid" and read["subtypes"] == npc["subtypes"]
    told = [] if is_plain else [type_in_words(read).casefold()]
    if any(read[key] != npc[key] for key in reductions):
        told += [f"DR {each}" for each in reductions_in_words(read, read["dr"])]
    told += [each for each in qualities_in_words(read) if each not in qualities_in_words(npc)]
    told += [
        f"{after['name']} plus {after['extra_damage']}"
        for before, after in zip(npc["weapons"], read["weapons"], strict=True)
        if "extra_damage" in after and "extra_damage" not in before
    ]
    return ReadFromWords({key: value for key, value in read.items() if value != npc.get(key)}, told)


def destroyed_if_fallen(npc: Record, state: Record) -> Record:
    """An earlier format let the undead lie dying. Unless they are marked, their wounds would pass for an edit's."""
    has_fallen = 0 < npc["hit_points"] <= state.get("spent", {}).get("hit_points", 0)
    is_destroyed = has_fallen and Defenses(npc["creature_type"], tuple(npc["subtypes"])).is_destroyed_at_zero
    return state | {"dead": 1} if is_destroyed else state


def _reductions(npc: Record, qualities: str) -> Record:
    """The DR that is typed in stands first, and its own words say what beats it."""
    printed = printed_reductions(qualities)
    if npc["dr"]:
        own = npc["dr_beaten_by"] or next((text for amount, text in printed[:1] if amount == npc["dr"]), "")
        printed = [(npc["dr"], own), *printed[1:]]
    return read_reductions(printed) if npc["dr"] or not npc["dr_beaten_by"] else {}


def after_edit(before: Any, after: Any, campaign: Campaign) -> Any:
    """An NPC's creature type and its weapons' qualities follow their names, until someone picks others."""
    is_untouched = all(before[key] == after[key] for key in ("creature_type", "subtypes"))
    if before["type"] != after["type"] and is_untouched and follows_its_words(before):
        after = after | read_type(after["type"])
    if before["weapons"] != after["weapons"]:
        names = {each["id"]: each["name"] for each in before["weapons"]}
        weapons = [
            each if names.get(each["id"]) == each["name"] else renamed_weapon(each, names.get(each["id"], ""))
            for each in after["weapons"]
        ]
        after = after | {"weapons": weapons}
    return with_pistols_paired(before, after, campaign)
