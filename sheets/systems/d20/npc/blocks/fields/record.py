"""Puts together the NPC of one creature, with its notes and doubts."""

import re

from sheets.core.clean_values import new_record
from sheets.core.errors import Refusal
from sheets.core.words import counted, quoted
from sheets.engine.kinds import ReadBlock
from sheets.systems.d20.npc.blocks.fields import figures
from sheets.systems.d20.npc.blocks.fields.alignments import read_alignment, read_allegiances
from sheets.systems.d20.npc.blocks.fields.attacks import ANY_RANGED_WEAPON
from sheets.systems.d20.npc.blocks.fields.breath import BREATH, read_breath
from sheets.systems.d20.npc.blocks.fields.creature_types import read_size_and_type
from sheets.systems.d20.npc.blocks.fields.defenses import LISTS, SPECIALS, read_defenses
from sheets.systems.d20.npc.blocks.fields.gear import read_gear
from sheets.systems.d20.npc.blocks.fields.skills import languages_among_skills, read_feats, read_skills
from sheets.systems.d20.npc.blocks.fields.weapon_qualities import weapon_words_read
from sheets.systems.d20.npc.blocks.fields.weapons import read_weapons
from sheets.systems.d20.npc.blocks.phrases import is_nothing
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

LONGEST_ROW = 20_000
_ANOTHERS_SAVES = re.compile(r"(?m)^[ \t]*(?:Saves:?\s+)?Fort \S+ Ref \S+ Will \S+")
_TWO_RATINGS = re.compile(r"[\d/½]+ \d+")  # "1/2 3"
_FOR_THE_NOTES = (
    *("Space/Reach", "Environment", "Organization", "Treasure", "Alignment", "Advancement", "Level Adjustment"),
    *("XP", "Space", "Reach", "CMB", "CMD", "Racial Modifiers", "Spellbook"),
    *("Massive damage", "Allegiances", "Action points", "Reputation", "Wealth", "Occupation"),
)
"""These rows are understood, but say more than an NPC has fields for."""


def read_npc(printed: PrintedCreature) -> ReadBlock:
    for label, row in printed.rows.items():
        if len(row) > LONGEST_ROW:
            raise Refusal(f"{label}: It is longer than {LONGEST_ROW:,} characters.")
    fields = figures.hit_points(printed) | figures.armor_class(printed) | figures.saves(printed)
    fields |= read_size_and_type(printed) | figures.speeds(printed) | figures.base_attack(printed)
    fields |= read_defenses(printed, fields["type"])
    fields |= read_alignment(printed.row("Alignment")) | read_allegiances(printed.row("Allegiances"))
    scores = figures.abilities(printed)
    fields |= figures.grapple_for_maneuvers(printed, fields, scores)
    weapons, unrolled = read_weapons(printed)
    if spare := next((each for each in weapons if each["name"] == ANY_RANGED_WEAPON), None):
        fields["ranged_attack"], weapons = spare["attack"], [each for each in weapons if each is not spare]
    fields["challenge"] = _challenge(printed)
    if missed := _ANOTHERS_SAVES.search(printed.other_text):
        printed.doubts.append(
            f"Its notes have another creature, with {quoted(missed[0])}, which is not added. "
            'A block starts with a line such as "Hit Dice: 2d8+4 (13 hp)" or "Init +2; Senses".'
        )
    fields |= {
        "name": printed.name,
        "abilities": scores,
        "initiative": figures.initiative(printed, scores),
        "weapons": [weapon_words_read(each) for each in weapons],
        "special_abilities": read_breath(printed),
        "skills": read_skills(printed),
        **read_gear(printed),
        "feats": read_feats(printed),
        "special": "\n".join([*(f"Attack: {each}" for each in unrolled), *_reminders(printed)]),
    }
    doubts = list(dict.fromkeys(printed.doubts))
    record = new_record("npc", **fields, notes=_notes(printed, doubts))
    if other := [each for each in printed.other_text.splitlines() if each.strip()]:
        is_partly_read = not printed.is_ours and (record["special_abilities"] or record["regeneration_beaten_by"])
        none = "No more figures" if is_partly_read else "No figures"
        doubts.append(f"{none} were taken from {counted(len(other), 'other line')}, from {quoted(other[0])}.")
    return ReadBlock(record, doubts)


def _challenge(printed: PrintedCreature) -> str:
    text = printed.row("Challenge Rating")
    if len(text) > 200:
        printed.doubt("Challenge Rating", text, "is too long for its field")
        return ""
    if _TWO_RATINGS.fullmatch(text):
        printed.doubt("Challenge Rating", text, "has two figures, and is kept as it is")
    return "" if is_nothing(text) else text


def _reminders(printed: PrintedCreature) -> list[str]:
    rows = {label: printed.row(label) for label in (*SPECIALS, *LISTS, "Senses", "Aura", "Languages")}
    rows["Languages"] = rows["Languages"] or languages_among_skills(printed)
    lines = [text if label == "Talents" else f"{label}: {text}" for label, text in rows.items() if not is_nothing(text)]
    return [*lines, *printed.row("Special").splitlines()]


def _notes(printed: PrintedCreature, doubts: list[str]) -> str:
    labels = list(_FOR_THE_NOTES)
    if not printed.is_ours:
        labels = ["Initiative", "Hit Dice", "Armor Class", *labels, "Defenses", BREATH]
    if "Hit Dice" not in printed.rows:
        labels.insert(0, "Hit Points")
    titles = {"Initiative": "Initiative by Dexterity"}
    kept = [f"{titles.get(each, each)}: {printed.row(each)}" for each in labels if not is_nothing(printed.row(each))]
    to_check = ["To check:", *doubts] if doubts else []
    return "\n\n".join(filter(None, ["\n".join(to_check), "\n".join(kept), printed.other_text]))
