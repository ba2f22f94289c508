"""Our readings of Heresies Without Number."""

from sheets.core.value import Ruling

MODIFIERS = Ruling(
    "Attribute modifiers",
    "They follow a table in another of the author's posts: -3 up to a score of 3, -2 to 5, -1 to 8, none to 12, "
    "+1 to 15, +2 to 17, and then +3.",
)
ARMOR_CLASS = Ruling(
    "Heresies AC", "It rises from 10. Armor and Dexterity are kept apart, as Power weapons ignore armor."
)
ATTACKS = Ruling(
    "Heresies attacks",
    "Melee adds Strength to hit and to damage, and ranged adds Dexterity to both. "
    "A psychic with a Force weapon uses Willpower for Strength, even if it is worse.",
)
SAVES = Ruling("Saves and skills", "A save is a d20 at or under the score. A skill check is 2d6 + skill + modifier.")
BLEEDING = Ruling(
    "Bleeding out",
    "Damage takes Guts and then Blood. With no injury table to go by, bleeding out is the GM's call. "
    "Death saves need not come in a row, and first aid is a pass on top of the round's save. "
    "Each bout of bleeding out starts with none counted.",
)
FLAME = Ruling(
    "Flame",
    "Look at the bare die, or the first of several. It steps down through d20, d12, d10, d8, d6 and d4, "
    "and a d4 never sets or keeps anything alight.",
)
PLASMA = Ruling("Plasma", "It overheats on a bare 18, 19 or 20, and the attack still counts.")
AMMO = Ruling("Ammo dice", "They step down as Flame dice do, and a gun runs dry after its shot, not before.")
DICE_ORDER = Ruling(
    "Heresies attacks in play",
    "Roll the d20, or each target's save; then the damage; then any overheating; then the ammo die. One damage roll "
    "serves for all who are caught in a blast.",
)
