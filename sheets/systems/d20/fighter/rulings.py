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
