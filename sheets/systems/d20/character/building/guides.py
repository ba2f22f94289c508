"""A character's guides."""

from sheets.engine.guides import FirstGuide, Guide, Workbench, altered
from sheets.engine.questions import Flow
from sheets.systems.d20.character.building import steps
from sheets.systems.d20.character.building.levelling import correcting_a_die, level_down, level_up
from sheets.systems.d20.character.building.linking import link
from sheets.systems.d20.character.building.shopping import shop

_STEPS = (steps.abilities, steps.species, steps.first_class, steps.skills, steps.feats, shop)


def _whole(bench: Workbench) -> Flow[None]:
    for number, step in enumerate(_STEPS, 1):
        bench.start_step()
        yield from altered(step(bench), title=f"Step {number} of {len(_STEPS)} · {{}}".format)


FOR_A_NEW_ONE = FirstGuide(
    "The guide goes through abilities, species, class, skills, feats and shopping. You can come back to it.",
    lambda character: not character["classes"],
    _whole,
)
GUIDES = (
    Guide("level-up", "Level up", level_up, "class, hit_die, ability, skill, feat, choice"),
    Guide("abilities", "Ability scores", steps.abilities, "method (roll, array or buy), best, budget"),
    Guide("species", "Species", steps.species, "species"),
    Guide("class", "First class", steps.first_class, "class"),
    Guide("skills", "Skills", steps.revisiting_skills, "skill"),
    Guide("feats", "Feats", lambda bench: steps.feats(bench, at_least_one=True), "feat, choice"),
    Guide("shop", "Shop", shop, "money, item, quality, enhancement, spell, count, debt, firearm, gun, attachment"),
    Guide("level-down", "Take a level back", level_down, "class"),
    Guide("hit-die", "Correct a Hit Die", correcting_a_die, "level, hit_die"),
    Guide("link", "Link typed names to the compendium", link, "link (drop, link or leave), choice"),
    Guide("build", "Every step from the start", _whole, "all of those from abilities to shop"),
)
