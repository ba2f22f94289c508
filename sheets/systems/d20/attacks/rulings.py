"""Our readings of the rules for attacks in play."""

from sheets.core.value import Ruling

DICE_ORDER = Ruling(
    "The dice of an attack",
    "Shot by shot: the d20 and its rerolls; d% if the target cannot be seen; on a threat, the confirming d20; on a "
    "hit, the damage, with a set for each multiple of a critical; sneak attack dice; and a d20 for each body behind. "
    "Every declared shot is fired, against the AC that the target had at the first: one who drops part way is "
    "not helpless until the action is over.",
)
COVER = Ruling(
    "Cover",
    "It is +4. An automotive gives it to those inside, and a shot that only this stops still hits, with DR 10. "
    "Nobody inside a tank or a fighter can be aimed at.",
)
ERRANT_SHOTS = Ruling(
    "Bodies behind",
    "A bullet goes on with 8 less than it dealt. Each body behind faces a bare d20 with the same range and cover, "
    "which cannot be a critical. A body that it misses takes nothing off it.",
)
OBJECTS = Ruling("Vehicles as targets", "They take no criticals, sneak attacks or nonlethal damage.")
CHAIN_FIRE = Ruling(
    "Chain fire in play",
    "Each target is in a square of its own. A failed Strength check fires nothing. A vehicle's mount is as steady as "
    "a tripod.",
)
LASER = Ruling(
    "Holding fire",
    "With a laser sight, a miss costs no bullet. In burst or auto fire, the first roll decides for all of them.",
)
SHELLS = Ruling(
    "Blasts",
    "The target takes it in full. Others in it take the same damage, or half on Reflex DC 15, and DR counts for all. A "
    "vehicle multiplies it by its squares, up to those that the blast covers (4, 12, 24 and 44 for 5, 10, 15 and 20 "
    "ft), unless fewer are given. A ship's must be given, and a simulation takes all. A spacecraft has one unless more "
    "are given. A cone, a line or another area with no radius covers one square of a vehicle, unless more are given.",
)
MASSIVE_DAMAGE = Ruling(
    "Massive damage",
    "At 50 or more from one hit, the log calls for the Fortitude save. It is not among the dice of the attack, so roll "
    "it yourself, and on a failure correct the target to dead.",
)
GUNNERS = Ruling(
    "Gunners",
    "A vehicle's gun uses the ranged attack and base attack of whoever is at it, conditions included. Feats that name "
    "a weapon are not counted, so type them in as the gun's bonuses.",
)
SEATS = Ruling(
    "Seats",
    "Whoever is in a seat gives the vehicle their figures as they now are, and shares its fate. The vehicle is on its "
    "driver's side. One who climbs in as a gunner serves every gun of a car, tank or ship that has nobody with a sheet "
    "at it, but only one station of a spacecraft. An NPC with no Piloting uses Dexterity. A seat that is left "
    "shows the record's own figures, and cannot be used until someone takes it. But a gun goes back to its nameless "
    "crew when one who climbed in leaves it. A crash hurts a Neg or Heresies character as a blast would.",
)
THROWING = Ruling(
    "Bows and thrown weapons",
    "As with guns, the limit itself is out of range: ten increments for a bow, and five for a throw. Rapid Shot costs "
    "-2 only in a full attack that it adds a shot to.",
)
DODGE = Ruling("Dodge", "The sheet counts it while it is on. In a battle, once a foe is named, only that foe meets it.")
SPENT_STAYS_SPENT = Ruling(
    "Spent stays spent",
    "No edit reloads, repairs or restores anything. A larger clip adds no rounds, and a smaller one returns what does "
    "not fit to the gear, if any is counted there. If none is, a gun that is full stays full. A vehicle or a part that "
    "play has destroyed stays so, however sturdy it is made, until it is repaired.",
)
GEAR_AMMUNITION = Ruling(
    "Ammunition in gear",
    "A character who carries a picked entry of a weapon's ammunition has only that. Otherwise it never runs out.",
)
