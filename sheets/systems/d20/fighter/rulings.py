"""Our readings of the rules for fighters."""

from sheets.core.value import Ruling

FLIGHT_LEVELS = Ruling(
    "Piloting and Gunnery",
    "Both are levels from 1 to 10: a Piloting check divided by 5, rounded up. A pilot has both, and a gunner has "
    "only Gunnery. Each level costs a point of TPV.",
)
FLIGHT_DICE = Ruling(
    "Silent Death dice",
    "Attack and hard-turn dice by level come from a second-hand account of Silent Death, "
    "so a record can give its own die for either.",
)
FIGHTER_REFLEX = Ruling("Fighter Reflex", "It uses the 1-10 Piloting level and the current drive, not the skill bonus.")
OVERKILL = Ruling(
    "Overkill",
    "Count the damage past the last box. More than half the craft's boxes disintegrates it. Short of that, 3 or less "
    "leaves it intact and anything else is a wreck. Use the drive it had before the hit.",
)
PARACHUTE = Ruling(
    "Parachutes",
    "A fall deals 1d6 for each 10 ft, without limit. An open parachute needs 50 ft for each point of drive, "
    "then takes off a die for each further 5 ft.",
)
CANNON = Ruling(
    "Cannon",
    "Roll the weapon's dice and then the gunner's, and add its to-hit, with +1 at short range and -1 at long. It hits "
    "on the defensive value or more. The same dice give the damage: the Low, Medium or High one with any that match "
    "it, or All of them, and then the weapon's figure. Of an even number, Medium is the lower of the middle two. "
    "The -1 and the matching dice are not confirmed by any source that we have.",
)
CREW_FIRE = Ruling(
    "Firing a fighter's cannon",
    "Each of the crew fires one weapon: the first that reaches. A wing is the copies of one design under one label. "
    "Missiles against craft, torpedoes, and cannon whose figures cannot be read are rolled at the table.",
)
GROUND_ATTACKS = Ruling(
    "Strafing runs and missiles",
    "A run rolls against each target and takes one shot of ammunition, or two for a double strafe. A missile's blast "
    "covers all of a target's squares, unless fewer are given. For a ship they must be.",
)
