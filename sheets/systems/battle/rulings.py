"""Our readings of the rules in play."""

from sheets.core.value import Ruling

CAPITAL_HITS = Ruling(
    "Hits on a capital ship",
    "The GM names an outer section. One d8 places all the internal damage, and is rolled again for an empty line or a "
    "leftover. An ordnance explosion is finished before the leftover goes on. A weapon soaks one point; with several "
    "intact, a die picks one, capital weapons first.",
)
DESTROYED_SECTIONS = Ruling(
    "Destroyed sections",
    "With nothing left for the d8 to hit, a section is lost along with its armor and crew. Later damage skips armor "
    "on its way through the center to the far edge. Any such line of three, all lost, makes a hulk.",
)
BRIDGES = Ruling(
    "Bridges and air in battle",
    "A bridge stands while its section has 5 non-military tons and any crew. Without one the ship only fires. "
    "A section that is short of air loses half of all its crew, rounded up, each round.",
)
STRAFED = Ruling(
    "Fighters against the ground",
    "When the source of a hit on a ground unit is a fighter, the amount is in hit boxes, and a d10 is rolled for each.",
)
DYING = Ruling(
    "Dying d20 characters",
    "Hit points stop at -10. The end of a round takes none from the dying, and a save against high gravity is left "
    "to the GM. It does roll the save against thin air, for anyone marked as without a suit.",
)
FIRST_AID_WAIT = Ruling("The 24 hours of first aid", "Rounds do not count toward them. The GM lets hours pass.")
NONLETHAL = Ruling(
    "Nonlethal damage", "Healing removes as much of it as it restores, and each hour removes 1 for each level."
)
SPEED_OF_SHIPS = Ruling(
    "A capital ship's speed",
    "It is 0 until she first moves. It then stands until she moves again, or her engines can no longer give it.",
)
BURNING = Ruling("Burning in battle", "Fire does its damage at the end of the round, before any death save.")
