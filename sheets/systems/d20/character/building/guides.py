"""A character's guides."""

from sheets.engine.guides import FirstGuide, Guide, StepsInOrder, Workbench
from sheets.engine.questions import Flow
from sheets.systems.d20.character.building import spell_choices, steps
from sheets.systems.d20.character.building.companions import any_companion, missing_companions
from sheets.systems.d20.character.building.level_guides import STAGES, correcting_a_die, level_down, level_up
from sheets.systems.d20.character.building.prepared_spells import prepare, prepares_spells
from sheets.systems.d20.character.building.shop import shop
from sheets.systems.d20.character.building.starting_feats import feats
from sheets.systems.d20.character.building.starting_levels import classes_and_levels
from sheets.systems.d20.character.building.typed_picks import link
from sheets.systems.d20.talents import LEVELLING, PREPARING


def _classes_and_spells(bench: Workbench) -> Flow[None]:
    yield from spell_choices.with_levels(bench, (yield from classes_and_levels(bench)))
    if prepares_spells(bench.sheet):
        yield from prepare(bench)
    yield from missing_companions(bench)


_WHOLE = StepsInOrder(
    {
        "Scores": steps.abilities,
        "Species": steps.species,
        "Class": _classes_and_spells,
        "Skills": steps.skills,
        "Feats": feats,
        "Shop": shop,
    }
).as_guide("level, levels (after a class), and those above")

FOR_A_NEW_ONE = FirstGuide(
    "The guide goes through abilities, species, level and class, skills, feats and shopping. You can come back to it.",
    lambda character: not character["classes"],
    _WHOLE,
)
GUIDES = (
    Guide(
        LEVELLING,
        "Level up",
        level_up,
        "class, hit_die, ability, favored_enemy, skill, feat, choice, learn, companion",
        stages=STAGES,
    ),
    Guide(
        PREPARING, "Prepare spells", prepare, 'prepare (a spell, "drop SPELL" or clear), instead_of', prepares_spells
    ),
    Guide("abilities", "Ability scores", steps.abilities, "method (roll, array or buy), best, budget"),
    Guide("species", "Species", steps.species, "species"),
    Guide("class", "First class", steps.first_class, "class, favored_enemy"),
    Guide("skills", "Skills", steps.revisiting_skills, "skill"),
    Guide("feats", "Feats", lambda bench: feats(bench, at_least_one=True), "feat, choice, anyway"),
    Guide("spells", "Learn spells", spell_choices.spells, "learn", spell_choices.learns_spells),
    Guide("domains", "Domains", spell_choices.domains, "domain", spell_choices.has_domains),
    Guide("specialty", "Specialty", spell_choices.specialty, "specialty, prohibited", spell_choices.has_a_spellbook),
    Guide("companion", "A companion or familiar", any_companion, 'companion (an NPC, or such as "new owl")'),
    Guide(
        "shop",
        "Shop",
        shop,
        "money, item, quality, property, foe, enhancement, spell, count, debt, firearm, gun, attachment",
    ),
    Guide("level-down", "Take a level back", level_down, "class"),
    Guide("hit-die", "Correct a Hit Die", correcting_a_die, "level, hit_die"),
    Guide("link", "Link typed names to the compendium", link, "link (drop, link or leave), choice"),
    _WHOLE,
)
