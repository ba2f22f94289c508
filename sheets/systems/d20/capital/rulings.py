"""Our readings of the rules for capital ships."""

from sheets.core.value import Ruling

MASS = Ruling(
    "Mass",
    "A ship weighs its eight kinds of component plus its capital weapons. Battle damage changes neither mass nor BPV.",
)
BPV = Ruling(
    "BPV and the 10% line",
    "Non-military tons past the 5 of each bridge are free, but only while all non-military tons, bridges too, "
    "come to a tenth of the mass or less. Silent Death weapons add their cost and weigh nothing.",
)
ALLOWANCE = Ruling("House rule: allowance", "Non-military tons past the bridges are free up to a tenth of the mass.")
SHIP_TPV = Ruling(
    "TPV of a capital ship",
    "Add the Gunnery of each gunner to BPV. Only Silent Death weapons have gunners, and torpedoes need none.",
)
SMALLEST_SHIP = Ruling(
    "The 19-point ship",
    "A bridge, plus a ton each of energy and life support in every section, comes to 19. "
    "The listed requirements allow less, so 19 is not enforced.",
)
POWER = Ruling(
    "Power",
    "A ton of energy runs 2 tons each of engines, shields, sensors and life support in its section, and fires "
    "2 ordnance a round. Any more sits idle. With no energy at all, no weapon there fires.",
)
THRUST = Ruling(
    "Thrust",
    "Only powered engines push, and only they come off the mass. The ship moves straight away from the section, "
    "and part of a hex is dropped.",
)
NEAREST_THRUST = Ruling("House rule: nearest thrust", "Thrust goes to the nearest hex, and a half goes up.")
TURNING = Ruling("Turning", "The powered engines of all four flank sections count together, and the result rounds up.")
SHIELDS = Ruling(
    "Shields",
    "The pool is every powered shield ton. Each round it regains a tenth of that total, however low it has fallen.",
)
TO_HIT = Ruling(
    "Capital weapons to hit",
    "The d% must be above 100 × hexes × target speed / powered sensors, with no rounding. A still target is always "
    "hit, and a section without powered sensors cannot fire. There are no arcs, and a weapon fires once a round.",
)
GROUND_FIRE = Ruling(
    "Ground fire",
    "A point of DR on a fighter or capital ship stops 10 ground damage. Each full 10 that remains is one hit box.",
)
