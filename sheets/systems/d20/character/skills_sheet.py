"""How a character's skills are arranged, each with its parts."""

from collections import defaultdict
from collections.abc import Sequence

from sheets.core.blocks import Cell, Table
from sheets.core.panels import Panel
from sheets.core.terms import Term, terms_of
from sheets.core.value import show
from sheets.core.words import capitalised
from sheets.engine.builder import Builder
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.skill_points import is_class_skill
from sheets.systems.d20.character.skills import Skill, synergies_at_times
from sheets.systems.d20.compendium.entry_words import amount_text

_HEADS = ("Skill", "Check", "Ranks", "Ability", "Other")
_OWN_SKILLS_ON_A_BLANK = 3
_MOST_NAMED = 12


def skill_table(build: Build, skills: Sequence[Skill], out: Builder) -> Table:
    by_name = sorted(skills, key=lambda skill: skill.ranks.name.casefold())
    if out.sheet.is_blank:
        return _blank_table(by_name)
    rows: list[Sequence[Cell]] = []
    moved: dict[Term, list[str]] = defaultdict(list)
    for skill in (each for each in by_name if each.check.applies or each.ranks.amount):
        in_own_columns = [Term(each.amount, each.label) for each in (skill.ranks.whole, skill.modifier)]
        others = [each for each in terms_of(skill.check.value) if each not in in_own_columns]
        for term in others:
            moved[term].append(skill.ranks.name)
        is_marked = build.knows_every_class and is_class_skill(build, skill.ranks)
        rows.append(
            [
                skill.ranks.name + ("\u00a0•" if is_marked else ""),
                skill.check,
                amount_text(skill.ranks.amount) if skill.ranks.amount else "",
                f"{skill.ability.capitalize()}\u00a0{show(skill.modifier.amount, signed=True)}",
                show(sum(each.amount for each in others), signed=True) if others else "",
            ]
        )
    notes = [
        f"{capitalised(term.label)} {show(term.amount, signed=True)}: "
        f"{', '.join(names) if len(names) <= _MOST_NAMED else f'{len(names)} skills'}."
        for term, names in moved.items()
    ]
    notes += [f"+2 synergy at times: {'; '.join(at_times)}."] if (at_times := list(synergies_at_times(skills))) else []
    legend = "Class skills have a\u00a0•." if build.knows_every_class else ""
    notes += filter(None, [legend, "Any that is not listed needs a rank."])
    return Table(
        "Skills",
        _HEADS,
        rows,
        " ".join(notes),
        pencil_columns=[2, 3, 4],
        is_dense=True,
        legend=legend,
        panel=Panel.SKILLS,
    )


def _blank_table(skills: Sequence[Skill]) -> Table:
    rows: list[Sequence[Cell]] = [
        [each.ranks.name + ("*" if not each.check.applies else ""), "", "", each.ability.capitalize(), ""]
        for each in skills
    ]
    least = len(rows) + _OWN_SKILLS_ON_A_BLANK
    return Table("Skills", _HEADS, rows, "* needs a rank.", text_columns=(0, 3), least_rows=least, is_dense=True)
