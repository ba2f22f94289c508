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
PSYCHIC = Ruling(
    "Psychic attacks",
    "They use Cha and the psychic group, or a psychic weapon's own group, against Psychic defense. Cover and position "
    "do not help. The text gives no damage, so it is the weapon's or is typed in. Mental damage gets past armor and a "
    "block, and any other type meets them as usual.",
)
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
BRACE = Ruling(
    "Bracing",
    "Each brace takes a turn. The first gives shots +2, and each adds 2 to the range offset and 1 to the autofire "
    "offset, for up to five turns. The text has no table of either penalty, so they are typed in, and an offset only "
    "cancels its penalty. Moving, being pushed, dodging, parrying, blocking, a snap shot or a blow breaks the brace.",
)
SPRAY = Ruling(
    "Spray fire",
    "The table says who is in the cone. Each is attacked once, in the order named, less the weapon's autofire penalty.",
)
BLOCK = Ruling(
    "Blocking",
    "How much the item can take is typed in. That comes off the next hit before armor does, and the block is then "
    "over. Unused, it lasts until the next turn.",
)
PUSHING = Ruling(
    "Charge through and bull rush",
    "Any weapon strikes first, as in a charge. The pusher then rolls Str before the target does, and a tie is a halt. "
    "The run-up counts against the move. A bull rush rolls again for each 5 ft, with the same bonus. With no weapon, "
    "the attack on one who avoids it is Dex and base offense, less 1 for each 5 ft of run-up.",
)
WAITING = Ruling(
    "Held and readied actions",
    "Either lasts until it is taken or the next turn comes, and moves nobody's count. Rivals roll combat sense on the "
    "open d20. One who is dropped by a rival still acts, unless that rival's roll was 10 or more higher.",
)
