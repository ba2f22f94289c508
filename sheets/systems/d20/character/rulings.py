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
    "level, which gives at least 1. A roll stays with its level, and goes when that is lost. A typed total belongs to "
    "the levels held when it was typed: the first counts as full, and the others share the rest.",
)
ARMOR_CLASS = Ruling(
    "Armor class",
    "Armor and load cap the Dexterity bonus. Touch AC leaves out armor, shield, natural armor and their enhancement. "
    "Flat-footed AC leaves out a Dexterity bonus and dodge bonuses.",
)
LOAD = Ruling(
    "Load",
    "A medium load caps Dexterity at +3 with a -3 check penalty, and a heavy one at +1 with -6. Past that there is no "
    "Dexterity bonus to AC. Of armor and load, only the worse counts. Magic that changes size changes the load "
    "limits, and the weight of armor and weapons. Guns and gear weigh what they did.",
)
NPC_STRENGTH = Ruling(
    "An NPC's Strength",
    "When it changes, an attack's damage moves by the share of Strength that the attack says it has. If it does not "
    "say, the share is the one that gives its typed bonus exactly: once, one and a half times or half, and otherwise "
    "once. A lone natural attack prefers one and a half. A throw has it once, and a shot has none.",
)
SKILLS = Ruling(
    "Skills",
    "Ranks go up to level + 3, and only whole ranks count. Piloting goes by Dexterity, and gives one vehicle type for "
    "each whole rank. Swim takes the check penalty twice.",
)
TAKE_10 = Ruling(
    "Taking 10 in a craft",
    "A linked character is taken to know the craft, so the Piloting and Gunnery levels both come from a check of 10.",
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
SPEED = Ruling(
    "Speed",
    "Medium or heavy armor, or such a load, cuts speed to two thirds, rounded up to 5 ft. That includes an "
    "enhancement, except for Haste's. Overloaded, one staggers 5 ft. "
    "A typed speed is final. Each whole 10 ft under 30 is -6 to Jump, and each above it +4.",
)
TWO_WEAPONS = Ruling(
    "Two weapons",
    "An off-hand weapon has only its two-weapon attacks. The main weapon is the first in one hand, and keeps its own "
    "line for use alone. With nothing in the off hand, a double weapon's two ends are the pair, and count as a "
    "one-handed weapon and a light one. Of guns, only pistols pair, with each other or else with a melee weapon. A "
    "pistol counts as light, and fires single shots.",
)
FINESSE = Ruling(
    "Finesse",
    "Dexterity takes the place of Strength, less the check penalty of a shield. The feat uses whichever is better. "
    "A spell's melee touch is an unarmed attack, so the feat covers it.",
)
EPIC = Ruling(
    "Past level 20",
    "If every class is a pick, the first twenty levels as listed give base attack and saves. Each odd level after "
    "that adds 1 to attacks, and each even one 1 to saves. Features that grow in steps, such as sneak attack, go "
    "on growing. A class gives no more bonus feats.",
)
SKILL_POINTS = Ruling(
    "Skill points",
    "Levels are taken in the order of the list, each with the Intelligence of that time. A rank gained with "
    "a level costs what that level's class pays for it. A typed rank costs 1 if any of the classes has the skill. "
    "Piloting is everyone's class skill, and so is a custom skill that no list names.",
)
FEAT_SLOTS = Ruling(
    "Feat slots",
    "Only picked feats take a slot. A monk's feats and a ranger's combat style are bonus slots with no prerequisites. "
    "With both feats of a style's step, the one listed first is the one that armor takes away. "
    "Firearms need no proficiency, and a feat that names a weapon may name a type of firearm.",
)
SPELLS = Ruling(
    "Spells a day",
    "The list runs from spell level 0, with bonus spells wherever the class table has an entry. A domain slot or a "
    "specialist's comes on top. Past the table's last row, that row stands. A prepared spell that is cast stays spent "
    "until a rest, however many are then prepared. A cure takes the lowest prepared spell that will do, unless one is "
    "named, and never the one in the domain slot. Arcane spell failure is told, and is rolled at the table.",
)
NEGATIVE_LEVELS = Ruling(
    "Negative levels",
    "Each takes one spell slot of the highest level that is left in any class, and one caster level, down to 1. "
    "Healing and class features still go by the full level.",
)
PINNED = Ruling("Pinned", "It is -4 to AC against every attack, with no Dexterity bonus. The target is not helpless.")
LYING_DOWN = Ruling("Helpless and prone", "Their -4 to AC in melee counts once, however many of them hold.")
POINT_BUY = Ruling("Point buy", "Scores start at 8. A point up to 14 costs 1, up to 16 costs 2, and up to 18 costs 3.")
COMPANIONS = Ruling(
    "Companions",
    "A companion comes once to any battle with its master, on that side, and has its own turn. The master's sheet "
    "says what the effective level gives it, by the SRD's tables up to level 20. Its own figures stay as typed. "
    "A familiar is taken to be within arm's reach, so its master always has Alertness.",
)
