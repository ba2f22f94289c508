"""Our readings of the rules for ships and submarines."""

from sheets.core.value import Ruling

SHIP_AC = Ruling(
    "Ship AC",
    "Add the d20 size modifier to 5, so that the largest ships are the easiest to hit. It doubles with each plus past "
    "Colossal. A component uses its own size.",
)
NAVAL_GUNS = Ruling(
    "Naval guns",
    "The total must be above the distance. One roll serves for the component and then the hull. "
    "Huge and smaller add nothing.",
)
FLOODING = Ruling(
    "Flooding",
    "Hardness comes off each hit, and the hull has a leak in place of hit points. At the end of a round below 200 ft "
    "all hull damage doubles. Then the damage from earlier rounds lets in water. A ship lists from half its max water. "
    "Its -4 is counted for d20 creatures aboard. For Neg and Heresies characters, the GM gives it as a modifier.",
)
SHIP_SPEED = Ruling(
    "Ship speed",
    "The movement rate that a turn needs is the turn rate, in points, and points carry over between rounds. "
    "Half of a speed rounds up.",
)
SUBMERGED = Ruling(
    "Submerged boats",
    "The text gives no figures for fighting through water. A boat at any depth fires and is hit as on the surface, "
    "with a reminder before the roll, so that the GM can give a modifier or forbid the shot.",
)
