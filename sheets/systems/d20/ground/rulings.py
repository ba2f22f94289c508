"""Our readings of the rules for automotives and tanks."""

from sheets.core.value import Ruling

SPEEDS = Ruling(
    "Speeds",
    "The rules' conversions between MPH and squares disagree, so each sort of vehicle keeps its own: 8 squares for "
    "5 MPH in a car, 22 for a ship's movement point, and 210 for a fighter's point of drive.",
)
AREA_DAMAGE = Ruling("Area damage", "Multiply by the squares covered, and then take DR off once.")
AREA_PER_SQUARE = Ruling("House rule: per square", "DR comes off the damage to each square.")
DRIVER = Ruling(
    "Drivers",
    "An automotive's Reflex uses the whole Piloting bonus. For the hard-turn die, the driver takes 10.",
)
POOLS = Ruling(
    "Automotive hit points", "Fractions of a ton count. Part of a hit point is dropped, but there is always one."
)
BICYCLE = Ruling(
    "Bicycles",
    "A bicycle has 10 hit points, AC 11 and no engine. Unless a top speed is typed in, "
    "its sheet shows the speed for a Strength check of 10 plus the modifier.",
)
SPEED_CHANGE = Ruling(
    "Changing speed",
    "The squares left are the unused part of the round at the new speed. From a standstill, all of it is unused.",
)
TURN_RADIUS = Ruling("Turning a car", "The speed is in MPH, and the radius is in squares.")
VEERING = Ruling(
    "Veering", "The car holds its line unless the result is at least 1. A Reflex save with no stated DC is DC 15."
)
TANK_THRESHOLDS = Ruling(
    "Tank thresholds",
    "The 1% and 5% are of full hit points, rounded up, and are met by one hit after DR. At half its hit points or "
    "less a tank is immobile. A disabled tank cannot move, but its turret works.",
)
TANK_GUNNERY = Ruling("Tank gunnery", "Gunnery is the 1-10 level, as in a fighter.")
TANK_GRAPPLE = Ruling(
    "Tank grapples",
    "A tank has no base attack, so it adds only Strength and size. Anyone may try: a touch attack, and then opposed "
    "grapple checks on the grappler's own count. A tie goes to the higher bonus, or is rolled again. Whenever the tank "
    "wins, the loser takes 10d10 and lets go. A tank that is held cannot move until it has won against each holder.",
)
TANK_MOVES = Ruling(
    "Moving a tank",
    "It has its speed once in each round, for moving and turning. In a chase it gains its squares as it moves. "
    "One who is run over rolls Reflex DC 10, and on a failure takes 10d10. One who takes the attack of opportunity "
    "instead has no save. DR is no help against crushing.",
)
CHASES = Ruling(
    "Chases",
    "A car travels its round's squares when the round ends, at the speed that it has then. With its driver helpless "
    "it cannot speed up, brake or turn until someone takes the wheel. One who jumps clear before a crash takes the "
    "damage for jumping out. A driver without a sheet reacts with no initiative bonus.",
)
