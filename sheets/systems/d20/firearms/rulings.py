"""Our readings of the rules for firearms."""

from sheets.core.value import Ruling

RANGE = Ruling(
    "Range",
    "Each complete increment is -2, so a shot at exactly one increment already takes it. Ten increments are out of "
    "range. A vacuum doubles the increment first.",
)
SCOPE = Ruling(
    "Scopes",
    "A scope forgives one range increment, widens the threat range by one and multiplies the 30 ft of a sneak attack.",
)
THREAT = Ruling(
    "A gun's threat range",
    "Improved Critical doubles the gun's own range, and a scope then widens it by one.",
)
OWN_GUN = Ruling(
    "A gun of one's own",
    "A gun that is carried or mounted follows its design in whatever its holder has not changed. Its attachments start "
    "as the design's, and the first change makes the list its own. Masterwork and enhancement cost and count as for "
    "any weapon, and do nothing for a weapon that is slung under.",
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
