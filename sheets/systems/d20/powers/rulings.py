"""Our readings of the rules for spells, features and items in play."""

from sheets.core.value import Ruling

DICE_ORDER = Ruling(
    "The dice of an ability",
    "Any skill check; the attack roll and its confirmation; each roll against spell resistance; the damage or healing, "
    "once for all in an area; and then each target's save, in the order named. A duration is rolled after the save. "
    "Each ray or missile is rolled by itself, and they are dealt out among the targets in turn. Nobody dodges, "
    "resists or saves against a harmless one.",
)
SNEAKING_SPELLS = Ruling(
    "Sneak attacks with spells",
    "A ray or a touch that deals damage takes a sneak attack as a weapon does, but only on its first attack roll. "
    "The dice come after its damage and are of the same type. The GM judges the 30 ft. A blast or a flask takes none.",
)
NO_TARGET = Ruling(
    "With no target",
    "What is harmless falls on its user, and so does a potion. Anything else is rolled for a target that is not at "
    "the table, and the log gives its DC. Ranges and the number of targets are for the GM to judge.",
)
HEALING_THE_UNDEAD = Ruling(
    "Positive and negative energy",
    "Healing by positive energy is damage to the undead, with its attack and save, and negative energy heals them. "
    "Neither does anything to a construct or a vehicle.",
)
TWICE = Ruling(
    "The same spell twice",
    "It does not add up, whether it comes from a caster, a potion or a name. The later takes the place of the "
    "earlier, and lasts until the longer of the two would end.",
)
FINE_PRINT = Ruling(
    "The fine print of spells",
    "Harm leaves the last hit point whether or not its target saves, and so does Heal on the undead. Of two spells "
    "that dispel each other, such as Haste and Slow, the later ends the earlier and does nothing more. A creature "
    "with no alignment on its sheet is taken to be what a smite or a holy spell is meant for. Growing changes the "
    "dice of weapons, but not of guns, thrown weapons or an NPC's shots. An unarmed blow that works only on the "
    "living, such as a quivering palm, also needs a target that can take a critical. Of several spell resistances, "
    "the best counts.",
)
TURNING = Ruling(
    "Turning",
    "The check is a plain d20, and then come the 2d6. Targets count in the order named, and one that is too strong "
    "for what is left is skipped. Rebuking is rolled in the same way, and the GM says what the undead then do.",
)
WEEKLY = Ruling("Uses a week", "They all come back with the seventh night's rest after the first was spent.")
WORN_ITEMS = Ruling(
    "Worn items",
    "Of the carried items in one place on the body only the first counts, or the first two rings. An enchanted suit "
    "of armor takes the place of a robe. An item that has grades is of the lowest, unless it says which.",
)
STORED_SPELLS = Ruling(
    "Potions, wands and scrolls",
    "Each is as a cleric, a druid or a wizard makes it, at the least caster level, unless only another class can. "
    "One whose user lacks the spell names the check that it takes, and then works: the GM says if the check failed. "
    "A potion reaches one creature. No rest or edit gives back a charge.",
)
WEAPON_PROPERTIES = Ruling(
    "Weapon properties",
    "Guns take them as other weapons do. Their dice come after a weapon's typed extra dice, with those of every hit "
    "first. A burst needs a confirmed critical. Holy and its kin go by the target's alignment or subtype. The "
    "wielder's negative level, and the deafness from thundering, are left to the GM.",
)
