"""How a character's figures are arranged: all that is used in play first, and then belongings and particulars."""

from collections.abc import Sequence
from dataclasses import replace

from sheets.core.blocks import Band, Block, Cell, Stats, Table, Tiles, WriteIn, in_panel
from sheets.core.panels import Panel
from sheets.core.terms import terms_text
from sheets.engine.builder import Builder
from sheets.systems.d20.character.belongings_sheet import about, possessions, usable_items
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.companions import derive_companions
from sheets.systems.d20.character.piloting_and_care import care, piloting
from sheets.systems.d20.character.skills import Skill
from sheets.systems.d20.character.skills_sheet import skill_table
from sheets.systems.d20.character.spells_sheet import (
    blank_spell_table,
    slot_tables,
    spell_tables,
    spells_in_brief,
    typed_spells,
)
from sheets.systems.d20.character.talents_sheet import daily_uses, feat_title, feats, features, switches
from sheets.systems.d20.character.weapons_sheet import weapon_blocks
from sheets.systems.d20.compendium.entries import is_magic_hidden
from sheets.systems.d20.defenses.defense_words import defense_lines
from sheets.systems.d20.firearms.gun_sheet import guns_in_a_column
from sheets.systems.d20.firearms.wielded_gun import Wielded
from sheets.systems.d20.scores import SCORES
from sheets.systems.d20.sizes import size_title
from sheets.systems.d20.talents import talents_of

_DEFENSES = ("ac", "touch_ac", "flat_footed_ac")
_ROLLS = ("fortitude", "reflex", "will", "attacks", "melee_attack", "ranged_attack", "grapple")
_SHORT = {"dexterity modifier": "Dex", "base save": "base", "base attack": "base"}


def lay_out(
    build: Build, skills: Sequence[Skill], guns: Sequence[Wielded], paired: Sequence[str], out: Builder
) -> None:
    """`paired` has the paths of the weapons in the main hand and the off hand."""
    character, is_blank = build.character, out.sheet.is_blank
    classes = " / ".join(f"{each['name']} {each['level']}" for each in character["classes"])
    size = size_title(build.size) if build.size != (build.species["size"] if build.species else "medium") else ""
    who = " ".join(filter(None, [size, character["species"], classes])) or out.sheet.caption
    out.sheet.caption = " · ".join(filter(None, [who, character["player"]]))
    out.headline("level", "hit_points", "ac", "initiative")
    _name_talents(build, out)
    out.sheet.in_brief = _in_brief(skills, out)

    if is_blank:
        heads = ["Classes and levels", "Species", "Size", "Alignment", "Player"]
        out.add(Table("", heads, [[""] * len(heads)], text_columns=(0, 1, 4)))
        out.add(Tiles("", out.pick("hit_points", *_DEFENSES, "attacks", "speed", "damage_threshold"), ["hit_points"]))
    else:
        lead = out.pick("hit_points", *_DEFENSES, "initiative")
        out.add(Tiles("", lead, ["hit_points"], large=True, parts=_parts([*_DEFENSES, "initiative"], out)))
        out.add(Tiles("", out.pick(*_ROLLS, "speed", "damage_threshold"), parts=_parts(_ROLLS, out)))
    fighting = [_abilities(out), *(_working_out() if is_blank else ()), _wounds()]
    fighting += [
        *in_panel(Panel.ATTACKS, weapon_blocks(build, guns[:1] if is_blank else guns, paired, out)),
        *in_panel(Panel.SPELLS, slot_tables(build, out)),
        daily_uses(out),
        usable_items(out),
    ]
    out.columns((5, fighting), (3, [skill_table(build, skills, out)]))
    talents = [switches(build, out), feats(build, out), typed_spells(build), *features(build, out)]
    talents += [derive_companions(build, out)] if character["companions"] else []
    out.sheet.bands.append(Band([talents], [1], keep_together=True, fills_gaps=True))
    if tables := in_panel(Panel.SPELLS, spell_tables(out)):
        out.add(*tables, keep_together=True)
    owned = [*in_panel(Panel.GEAR, possessions(character, out)), *piloting(character, out)]
    spells = [blank_spell_table()] if is_blank and not is_magic_hidden(out.campaign) else []
    rest = [*spells, *guns_in_a_column(guns[1:], {}, out)] if is_blank else [care(out)]
    out.columns((1, owned), (1, [*about(build, out), *rest]), keep_together=True)
    out.add(Stats("When strafed", out.pick("strafe_defense", "strafe_dr")), on_paper=False)


def _parts(keys: Sequence[str], out: Builder) -> dict[str, str]:
    return {key: terms_text(out[key].value, _SHORT) for key in keys}


def _name_talents(build: Build, out: Builder) -> None:
    talents = talents_of(out.sheet)
    talents.feat_titles = [feat_title(each, out) for each in build.character["feats"]]
    # The feats speak for a feature that only gave their slots.
    features = (each for each in build.benefits.features.values() if not each.gives_feat_slots)
    talents.class_feature_names = [each.name for each in features if not each.is_from_the_species]


def _in_brief(skills: Sequence[Skill], out: Builder) -> list[tuple[str, str]]:
    talents = talents_of(out.sheet)
    lines = {
        "Skills:": [f"{each.ranks.name} {each.check.figure}" for each in skills if each.ranks.amount],
        "Feats:": talents.feat_titles,
        "Features:": talents.class_feature_names,
        "Sneak attack:": [out["sneak_attack"].figure] if out["sneak_attack"].applies else [],
    }
    defenses = defense_lines(talents.defenses)
    return [*((lead, ", ".join(parts)) for lead, parts in lines.items() if parts), *spells_in_brief(out), *defenses]


def _abilities(out: Builder) -> Tiles:
    scores = [replace(out[f"abilities.{key}"], label=key.capitalize()) for key in SCORES]
    modifiers = {f"abilities.{key}": out[f"modifiers.{key}"] for key in SCORES}
    return Tiles("", scores, large=not out.sheet.is_blank, seconds=modifiers)


def _wounds() -> Table:
    rows: list[Sequence[Cell]] = [
        ["Hit points", *[WriteIn("hit_points")] * 7],
        ["Nonlethal", *[WriteIn("nonlethal")] * 4, "Temporary", *[WriteIn("temporary")] * 2],
    ]
    return Table("", [], rows, text_columns=(), pencil_columns=range(8), is_dense=True)


def _working_out() -> list[Block]:
    """A blank sheet has boxes for the parts of each figure."""
    heads = ["", "Armor", "Shield", "Dex", "Size", "Natural", "Deflect", "Dodge", "Other"]
    armor_class = Table("", heads, [["AC is 10 +", *[WriteIn()] * (len(heads) - 1)]], is_dense=True)
    names = (
        "Fortitude (Con)",
        "Reflex (Dex)",
        "Will (Wis)",
        "Initiative (Wis)",
        "Melee (Str)",
        "Ranged (Dex)",
        "Grapple (Str)",
    )
    rows: list[Sequence[Cell]] = [[name, *[WriteIn()] * 6] for name in names]
    return [armor_class, Table("", ["", "Total", "Base", "Ability", "Size", "Magic", "Other"], rows, is_dense=True)]
