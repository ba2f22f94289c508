"""Our readings of the rules for characters, and the base-game facts that they lean on."""

from sheets.core.value import Ruling

NATURAL_20 = Ruling(
    "Natural 20",
    "A 20 counts as 19 plus another roll, as often as it comes up. An attack stops rolling once it hits, and threatens "
    "if that last die is in its threat range. A first die of 1 misses. Jump, saves, initiative and Strength checks "
    "never roll again.",
)
INITIATIVE = Ruling("Initiative", "Wisdom takes the place of Dexterity.")
THRESHOLD = Ruling("Damage threshold", "It is 10 plus the Constitution modifier, even a negative one, plus bonuses.")
CLASSES = Ruling("Several classes", "Base attack and base saves are rounded down class by class, and then added.")
HIT_POINTS = Ruling(
    "Hit points",
    "The first Hit Die is full and the rest are average, with only the total rounded down. Constitution adds to each "
    "level, which gives at least 1. A rolled total takes the place of the dice, and Constitution is still added.",
)
ARMOR_CLASS = Ruling(
    "Armor class",
    "Armor and load cap the Dexterity bonus. Touch AC leaves out armor, shield and natural armor. "
    "Flat-footed AC leaves out a Dexterity bonus and dodge bonuses.",
)
LOAD = Ruling(
    "Load",
    "A medium load caps Dexterity at +3 with a -3 check penalty, and a heavy one at +1 with -6. Past that she has no "
    "Dexterity bonus to AC. Of armor and load, only the worse counts.",
)
SKILLS = Ruling(
    "Skills",
    "Ranks go up to level + 3, and only whole ranks count. Piloting goes by Dexterity, and gives one vehicle type for "
    "each whole rank. Swim takes the check penalty twice.",
)
TAKE_10 = Ruling(
    "Taking 10 in a craft",
    "A linked character is taken to know the craft, so her Piloting and Gunnery levels both come from a check of 10.",
)
STRENGTH_DAMAGE = Ruling(
    "Strength and damage",
    "Two hands add one and a half times a Strength bonus, and the off hand half. A penalty applies in full.",
)
STRAFING = Ruling("Strafing", "Only worn armor gives DR, not a shield, and it comes off after the d10s are rolled.")
HEALING = Ruling(
    "First aid and surgery",
    "Surgery heals level × Constitution modifier (at least 1) × the margin over 20, so exactly 20 heals nothing. "
    "A medical kit helps only first aid.",
)
GRAPPLE = Ruling(
    "Grapples",
    "The rules list no action costs, so they are typed in. The attacker must beat both numbers, not just equal them.",
)
GRAVITY = Ruling(
    "Gravity",
    "Each whole G above home takes 1 off the Dexterity score. Past 8 G the Fortitude DC is the excess squared, "
    "rounded up.",
)
VACUUM = Ruling("Thin air", "Round the DC up. Nobody saves in air as thick as home's, and nobody survives in none.")
