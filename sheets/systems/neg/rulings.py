"""Our readings of the Neg rules."""

from sheets.core.value import Ruling

OPEN_20 = Ruling("The open 20", "A natural 20 counts as 20 and is rolled again, without limit.")
INITIATIVE = Ruling(
    "Neg initiative",
    "Combat sense decides, or Dex without it, and the highest goes first. "
    "The text also has a half-written rule in which movement starts with the lowest.",
)
SIZE = Ruling(
    "Size",
    "Between two rows of the size chart, use the largest that is reached. It adds to Defense, Stealth and Camouflage.",
)
PSYCHIC = Ruling("Psychic attacks", "They use Cha and the weapon group named psychic.")
STRENGTH = Ruling(
    "Strength damage",
    "Str counts once, one and a half times with two hands, and twice or three times in a haymaker. "
    "With any charge bonus, it is never more than the weapon's best roll. A penalty counts just once.",
)
CRITICALS = Ruling(
    "Neg criticals",
    "Each full 10 over the target adds 1d6. On the chart of critical misses, the second band runs from -6 to -10.",
)
ARMOR = Ruling(
    "Armor by type",
    "A type without its own figure uses the thermal one for fire and cold, and otherwise the physical or energy one. "
    "Acid is physical. Armor piercing and Ey'on halve armor only once, and a figure against Ey'on itself is not "
    "halved by Ey'on.",
)
DAMAGE = Ruling(
    "Damage through armor",
    "Armor comes off the ordinary damage first, and then off precision damage. "
    "Location and surprise multiply only the ordinary damage that gets through.",
)
POSITION = Ruling(
    "Cover and position",
    "Only the best one adds to Defense. Kneeling also halves a Dex bonus. Flanking adds to the attack, "
    "and bracing includes the bonus for aiming.",
)
ATTACKS = Ruling(
    "Neg attacks in play",
    "Roll the open d20, then the weapon's dice, the critical dice and any precision dice. A natural 1 misses, and "
    "rolls on the chart of critical misses. What a maneuver does to Defense lasts until the next turn. A "
    "dodge's +6 is spent on the first melee attack.",
)
