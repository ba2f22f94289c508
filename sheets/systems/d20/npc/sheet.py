"""How an NPC's figures are arranged."""

from collections.abc import Iterator, Mapping, Sequence

from sheets.core.blocks import Cell, Table, Text, Tiles
from sheets.core.panels import Panel
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_text, running_totals
from sheets.engine.scope import Scope
from sheets.systems.d20.compendium.entries import picked
from sheets.systems.d20.compendium.entry_words import label_of
from sheets.systems.d20.compendium.sentences import ability_told
from sheets.systems.d20.defenses.defense_words import defense_lines, in_words
from sheets.systems.d20.firearms.gun_sheet import add_guns
from sheets.systems.d20.firearms.wielded_gun import Wielded
from sheets.systems.d20.powers.ability_words import ability_in_brief
from sheets.systems.d20.powers.special_abilities import special_abilities_of
from sheets.systems.d20.records import Npc, NpcGear, NpcWeapon
from sheets.systems.d20.scores import SCORES
from sheets.systems.d20.sizes import size_title
from sheets.systems.d20.talents import talents_of


def lay_out(
    npc: Npc, weapons: Sequence[Scope], guns: Sequence[Wielded], skills: Mapping[str, str], out: Builder
) -> None:
    what = f"{size_title(npc['size'])} {npc['type']}".strip() if npc["type"] or npc["size"] != "medium" else "NPC"
    out.sheet.caption = " · ".join(filter(None, [what, npc["challenge"] and f"CR {npc['challenge']}"]))
    out.sheet.size = "small"
    out.headline("hit_points", "ac", "initiative")
    out.add(Tiles("", out.pick("hit_points", "ac", "touch_ac", "flat_footed_ac", "initiative"), ["hit_points"], True))
    resistances = (each for each in out.pick("dr", "spell_resistance") if each.value.amount or out.sheet.is_blank)
    out.add(Tiles("", [*out.pick("fortitude", "reflex", "will", "base_attack", "grapple", "speed"), *resistances]))
    scores: list[Sequence[Cell]] = [
        [label, *(out[f"{group}.{key}"] for key in SCORES)]
        for label, group in (("Score", "abilities"), ("Modifier", "modifiers"))
    ]
    abilities = Table("Abilities", ["", *(key.capitalize() for key in SCORES)], scores)
    out.columns(
        (1, [abilities]), (1, [running_totals("Wounds", {"hit_points": "Hit points", "nonlethal": "Nonlethal"}, 7)])
    )
    rows: list[Sequence[Cell]] = [
        [field_text(each, stats.path), *stats.pick("attack", "attacks", "damage", "critical"), _remarks(npc, each)]
        for each, stats in zip(npc["weapons"], weapons, strict=True)
    ]
    heads = ["Attack", "To hit", "Full", "Damage", "Critical", "Notes"]
    out.add(
        Table(
            "Attacks",
            heads,
            rows,
            text_columns=(0, 5),
            least_rows=3 if out.sheet.is_blank else 0,
            spare_columns=[4, 2],
            panel=Panel.ATTACKS,
        )
    )
    add_guns(guns, out)
    if talents_of(out.sheet).paired_weapons:
        out.add(Tiles("With two weapons", out.pick("two_weapons.main", "two_weapons.off"), panel=Panel.ATTACKS))
    out.sheet.in_brief = _particulars(npc, skills, out)
    out.add(Text("", out.sheet.in_brief, is_reminder=False))


def _remarks(npc: Npc, weapon: NpcWeapon) -> str:
    others = [
        each["name"]
        for each in npc["weapons"]
        if each is not weapon and weapon["routine"] and each["routine"] == weapon["routine"]
    ]
    remarks = [weapon.get("energy", ""), f"plus {weapon['extra_damage']}" if "extra_damage" in weapon else ""]
    remarks += ["thrown" if weapon["thrown"] else "ranged"] if weapon["ranged"] else []
    remarks += [name for name in ("touch", "nonlethal", "magic") if weapon.get(name)]
    remarks += [in_words(weapon.get("material", "")), weapon.get("alignment", "")]
    remarks += [f"{weapon['range_increment']} ft"] if weapon["ranged"] and "range_increment" in weapon else []
    return ", ".join(filter(None, [*remarks, weapon["effect"], f"with {' and '.join(others)}" if others else ""]))


def _particulars(npc: Npc, skills: Mapping[str, str], out: Builder) -> list[tuple[str, str]]:
    listed = (f"{out[key].label} {out[key].figure}" + (f" ({note})" if note else "") for key, note in skills.items())
    lines = [
        ("Also moves:", npc["other_speeds"]),
        *defense_lines(talents_of(out.sheet).defenses),
        ("DR is beaten by", npc["dr_beaten_by"]),
        ("Sneak attack:", npc.get("sneak_attack", "")),
        ("Skills:", ", ".join(listed)),
        ("Feats:", npc["feats"]),
        ("Gear:", ", ".join(_counted(each) for each in npc["gear"] if each["quantity"])),
        ("Money:", f"{npc['money']:,}" if npc["money"] else ""),
        ("Traits:", "; ".join(label_of("npc", "traits", each) for each in npc["traits"])),
        *_special_abilities(npc, out),
        *(("", each) for each in npc["special"].splitlines()),
    ]
    return [each for each in lines if each[1]]


def _counted(thing: NpcGear) -> str:
    return thing["name"] + (f" ×{thing['quantity']:,}" if thing["quantity"] > 1 else "")


def _special_abilities(npc: Npc, out: Builder) -> Iterator[tuple[str, str]]:
    usables = special_abilities_of(npc, out.sheet, out.campaign)
    for at, (entry, usable) in enumerate(zip(npc["special_abilities"], usables, strict=True)):
        picked("spell", entry.get("spell"), f"special_abilities.{at}.spell", out)
        if "spell" not in entry:
            ability_told(entry.get("ability"), f"special_abilities.{at}.ability.", out)
        often = [f"{entry['uses']} a day"] if "uses" in entry else []
        often += [f"every {entry['recharge']} rounds"] if "recharge" in entry else []
        does = ability_in_brief(usable, out.sheet) or "A reminder"
        yield f"{usable.name} ({', '.join(often) or 'at will'}):", f"{does}. {usable.summary}".strip()
