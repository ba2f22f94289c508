"""Our readings of the rules for firearms."""

from sheets.core.value import Ruling

RANGE = Ruling(
    "Range",
    "Each complete increment is -2, so a shot at exactly one increment already takes it. Ten increments are out of "
    "range. A vacuum doubles the increment first.",
)
SCOPE = Ruling(
    "Scopes",
    "A scope forgives one range increment, threatens on 19 and multiplies the 30 ft of a sneak attack. "
    "Improved Critical widens the threat by one more, with or without a scope.",
)
HALVED_RANGE = Ruling("House rule: halve", "With a scope, each range increment costs -1.")
BURST = Ruling("Burst fire", "All three shots are at -1.")
AUTO_FIRE = Ruling("Auto fire", "The first bullet is at -2, the second at -4, and so on.")
FIRST_FREE = Ruling("House rule: first free", "The first bullet has no penalty, the second is at -2, and so on.")
FLAT_FIRE = Ruling("House rule: flat", "In a string of N bullets, every one is at -2N.")
CHAIN_FIRE = Ruling(
    "Chain fire",
    "Each square gets rate / spread bullets, rounded down, and its auto-fire penalty starts afresh. "
    "The cone is as deep as the square root of the spread.",
)
PENETRATION = Ruling(
    "Penetration",
    "Each body takes all that reaches it and passes on 8 less. Range and cover still count against the errant shot.",
)
ATTACHMENTS = Ruling(
    "Attachments",
    "A gun takes one of each type, and the first that fits counts. A tripod needs a machine gun. An underslung weapon "
    "is a launcher or shotgun on an assault rifle, with one round. An extended clip holds more than the gun's own, and "
    "at most double. One that does not fit has no effect. The roll for a laser sight is the attack roll.",
)
