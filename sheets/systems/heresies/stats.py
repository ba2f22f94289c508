"""A Heresies Without Number character."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from sheets.core.blocks import Block, Boxes, Cell, Stats, Table, Text, Tiles, in_panel
from sheets.core.panels import Panel
from sheets.core.stat import BLANK, whole_percent
from sheets.core.value import Number, given, looked_up, total
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.engine.pencil_tables import field_now, field_text, noted_list, running_totals, with_notes
from sheets.engine.scope import Scope
from sheets.systems.bonuses import WORN_TYPES
from sheets.systems.heresies import odds, rulings
from sheets.systems.heresies.records import HeresiesCharacter
from sheets.systems.heresies.weapons import derive_weapon, trait_effects

_LOWEST_SCORES = (4, 6, 9, 13, 16, 18)
"""The lowest score that gives each modifier, from -2 up."""

BLEEDING_OUT = (
    "Bleeding out:",
    "helpless, with a Toughness save each round. Three passes steady you and three failures kill. A hit is a failure.",
)
FIRST_AID = ("First aid:", "a whole round and 6+ on a skill check, or sure with supplies. It adds a pass.")
ON_FIRE = ("On fire:", "spend a round rolling on the ground to put it out. It may take a Willpower save not to panic.")


def modifier_for(score: Number) -> Number:
    return looked_up(bisect_right(_LOWEST_SCORES, score.amount) - 3, "for ", score).per(rulings.MODIFIERS)


def derive(character: HeresiesCharacter, out: Builder) -> None:
    for name, typed in cast(Mapping[str, int], character["attributes"]).items():
        score = out.typed(f"attributes.{name}", name.capitalize(), typed)
        out.number(f"modifiers.{name}", f"{name.capitalize()} modifier", modifier_for(score), style="signed")
        out.number(f"saves.{name}", f"{name.capitalize()} save", score.per(rulings.SAVES))
    out.optional("guts", "Guts", character.get("guts"))
    out.optional("blood", "Blood", character.get("blood"))
    out.typed("attack_bonus", "Attack bonus", character["attack_bonus"], style="signed")
    _defenses(character, out)
    weapons = [derive_weapon(index, character, out) for index in range(len(character["weapons"]))]
    for index, skill in enumerate(character["skills"]):
        modifier = out.value(f"modifiers.{skill['attribute']}").named(skill["attribute"].capitalize())
        check = total([given(skill["level"], "level"), modifier]).per(rulings.SAVES)
        out.item(f"skills.{index}", skill["name"], skill["bonuses"]).number("check", "Check", check, style="signed")
    _lay_out(character, weapons, out)


def _defenses(character: HeresiesCharacter, out: Builder) -> None:
    armor = out.typed("armor_bonus", "Armor", character["armor_bonus"], style="signed")
    bare = (10 + out.value("modifiers.dexterity").named("Dexterity")).per(rulings.ARMOR_CLASS)
    out.number("ac", "AC", bare, modifiers=[Modifier("armor", armor)])
    not_armor = [each for each in out.modifiers("ac") if each.type not in WORN_TYPES]
    out.number("ac_against_power", "AC against Power", bare, modifiers=not_armor)
    out.number("blast_save", "Blast save", out.value("saves.dexterity"))
    death_save = out.number("death_save", "Death save", out.value("saves.toughness"))
    chance = odds.survival_chance(odds.save_chance(death_save).named("a save"))
    out.number("survival_chance", "Chance to survive bleeding out", chance, style="chance")


def _lay_out(character: HeresiesCharacter, weapons: Sequence[Scope], out: Builder) -> None:
    career = f"{character['career'] or 'Level'} {character['level']}" if "level" in character else character["career"]
    out.sheet.caption = " · ".join(
        filter(None, ["Heresies", career, ("psychic" if character["psychic"] else ""), character["player"]])
    )
    out.headline("ac", "guts", "blood")
    out.add(
        Tiles("", out.pick("guts", "blood", "ac", "ac_against_power", "attack_bonus"), ["guts", "blood"], large=True)
    )
    names = list(character["attributes"])
    rows: list[Sequence[Cell]] = [
        [label, *(out[f"{key}.{name}"] for name in names)]
        for label, key in (("Score", "attributes"), ("Modifier", "modifiers"), ("Save", "saves"))
    ]
    armor = f"{character['armor_name'] or 'Armor'} {out['armor_bonus'].figure}."
    note = (
        f"Save on d20 at or under. {armor} Blast save {out['blast_save'].figure}. Damage takes Guts first, then Blood."
    )
    attributes = Table("Attributes", ["", *(name[:3].capitalize() for name in names)], rows, note)
    chance = BLANK if out.sheet.is_blank else whole_percent(out.value("survival_chance").amount)
    alone = f"Pass on {out['death_save'].figure} or under. Unaided, {chance} survive."
    saves = Table(
        "Death saves",
        [],
        [["Passed", Boxes(3, ("passes",)), "Failed", Boxes(3, ("failures",))]],
        alone,
        (1, 3),
        pencil_columns=range(4),
    )
    wounds = running_totals("Wounds", {"guts": "Guts", "blood": "Blood"}, 7)
    out.columns((1, [attributes]), (1, [wounds, saves]))
    out.add(*in_panel(Panel.ATTACKS, _weapon_tables(character, weapons)))
    skills: list[Sequence[Cell]] = [
        [field_text(skill, f"skills.{index}"), skill["attribute"].capitalize(), out[f"skills.{index}.check"]]
        for index, skill in enumerate(character["skills"])
    ]
    checks = Table(
        "Skills",
        ["Skill", "Attribute", "2d6 +"],
        skills,
        text_columns=(0, 1),
        least_rows=max(len(skills) + 2, 7),
        spare_columns=[1],
        panel=Panel.SKILLS,
    )
    is_psychic = character["powers"] or character["psychic"] or out.sheet.is_blank
    powers = [noted_list("Psychic powers", "powers", character["powers"], 1, 5)] if is_psychic else []
    quirks = noted_list("Quirks", "quirks", character["quirks"], 1)
    injuries = noted_list("Injuries", "injuries", character["injuries"], 1)
    out.typed("credits", "Credits", character["credits"])
    out.typed("xp", "XP", character["xp"])
    gear = noted_list("Gear", "gear", character["gear"], 2, 8)
    purse: list[Block] = [Stats("", out.pick("credits", "xp"))]
    purse += [] if out.sheet.is_blank else [field_now("Credits now", "credits"), field_now("XP now", "xp")]
    hurt = Text("Hurt", [BLEEDING_OUT, FIRST_AID, ON_FIRE])
    out.columns((1, [checks, *powers, quirks]), (1, [*in_panel(Panel.GEAR, [gear, *purse]), injuries, hurt]))


def _weapon_tables(character: HeresiesCharacter, weapons: Sequence[Scope]) -> Iterator[Block]:
    armed = list(zip(character["weapons"], weapons, strict=True))
    rows: list[Sequence[Cell]] = [
        [
            with_notes(weapon, stats.path),
            *stats.pick("attack", "damage"),
            " ".join(trait_effects(weapon, character["psychic"], stats)),
        ]
        for weapon, stats in armed
    ]
    yield Table("Weapons", ["Weapon", "Attack", "Damage", "Traits"], rows, text_columns=(0, 3), least_rows=2)
    rows = []
    for at, (weapon, stats) in enumerate(armed):
        if "ammo_die" in weapon:
            full = int(weapon["ammo_die"][1:])
            rungs: list[Cell] = [Boxes(1, (f"spent.{at}.{each}",)) if each <= full else "" for each in odds.LADDER]
            rows.append(
                [
                    field_text(weapon, stats.path),
                    "" if stats.sheet.is_blank else weapon["ammo_die"],
                    stats["expected_shots"],
                    *rungs,
                ]
            )
    heads = ["Weapon", "Full", "Shots to expect", *(f"d{sides}" for sides in odds.LADDER)]
    note = (
        "Roll the highest die left with each shot, and cross it off on a 1. After the d4 you are out, until you top up."
    )
    yield Table("Ammo dice", heads, rows, note, pencil_columns=range(3, len(heads)))
