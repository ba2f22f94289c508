"""Our readings of the rules in play."""

from collections.abc import Iterable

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
INDIVIDUALS = Ruling(
    "Individuals",
    "An individual has one state, which every battle shows. Wounds are kept as damage taken, so a change of "
    "Constitution or level moves current hit points too. Undo takes back only what that action did to her, and "
    "is refused if later play has left no exact way to do so. While her record is missing, she is out of play.",
)
LOST_CRAFT = Ruling(
    "Lost craft",
    "A fleet that is one of a kind keeps each craft's damage. A fighter with no hit boxes left, or a hulk, is lost: "
    "it is listed, but is neither deployed nor counted in the fleet's points until it is mended or replaced.",
)
TURNS = Ruling(
    "Turns",
    "Each unit has one turn a round. The next goes to the highest count among those that have not had theirs. A tie "
    "goes to the higher bonus, and then to whoever was deployed first. A unit's own initiative roll is its count if "
    "it has none, and until then it acts on 0. Rolling initiative leaves a unit "
    "flat-footed until its first turn. A vehicle takes its driver's count. One who delays and steps in keeps that "
    "place. Acting out of turn, or twice, is allowed, and the log says so.",
)
DURATIONS = Ruling(
    "Durations",
    "One that begins in a turn counts down just before that count in each later round, even if nobody is on it any "
    "more. Among those on one count, it waits for the unit whose turn it was. One that began before initiative, or "
    "outside this battle, counts down at the end of the round. A rage, or the fatigue after it, ends when an hour "
    "passes, or when its battle is ended or deleted.",
)
ENDING = Ruling(
    "The end of a battle",
    "XP is shared evenly, rounded down, among the party's player characters who were in it. The dead and those who "
    "left the table have a share, and so do another party's on the same side. NPCs, companions and vehicles have none. "
    "With no party, it goes to the player characters who are one of a kind. The fallen are helpless foes, and "
    "anyone who is dead. Of two parties, the one with more members on their feet gets the loot and the account, "
    "unless the GM picks the other. A rage ends, and leaves no fatigue. Any other condition that counts rounds keeps "
    "what is left of them. A car with nobody in it who can act does not keep its side in the fight, unless a nameless "
    "crew has driven it or fired from it.",
)
DISTANCES = Ruling(
    "A shot's distance",
    "In a chase it is the gap, and nobody in the chase is passing by. Otherwise it is as it last was. With none "
    "known, the shot has no penalty for range and no bonus for point blank.",
)
SECONDS = Ruling(
    "Ten-second rounds",
    "A Neg character has a turn in each second that her sheet lists. Everyone else acts in the first.",
)
DYING = Ruling(
    "Dying d20 characters",
    "Hit points stop at -10. At the end of a round, each dying character rolls d%: 10 or "
    "less is stable, and otherwise she loses a hit point. Any healing makes her stable, and so does a Heal check of "
    "15. The saves against high gravity and thin air come last. No edit kills: after one that lowers hit points, "
    "Constitution or level too far, it takes more damage or more drain.",
)
TEMPORARY = Ruling(
    "Temporary hit points",
    "They go first. New ones replace the old only if they are more. What is left of them ends with the spell or "
    "effect that gave them, or with a night's rest if that has no duration.",
)
FIRST_AID_WAIT = Ruling("The 24 hours of first aid", "Rounds do not count toward them. The GM lets hours pass.")
NONLETHAL = Ruling(
    "Nonlethal damage", "Healing removes as much of it as it restores, and each hour removes 1 for each level."
)
SPEED_OF_SHIPS = Ruling(
    "A capital ship's speed",
    "It is 0 until she first moves. It then stands until she moves again, or her engines can no longer give it.",
)
REPAIRS = Ruling(
    "Repairs",
    "Any part of a vehicle is mended by any amount, at no cost and in no time. Only a fighter that is a wreck or has "
    "disintegrated is past repair. A capital ship's lost section takes no armor, ordnance or crew until something "
    "inside it is mended. An amount for a whole section goes to its systems, then its weapons at 1 each, then "
    "its armor.",
)
SELLING = Ruling(
    "Selling",
    "A sale gives half the price, and money keeps its fractions. A gun's price includes its attachments and quality, "
    "but not its rounds. A wand or a pack that has been begun is worth the share that is left. What has no price "
    "needs one typed in.",
)
HANDING_OVER = Ruling(
    "Changing hands",
    "It takes no time and is no deed. A thing keeps its rounds and charges, and of a stack the one that has been begun "
    "goes last. A picked weapon or suit is made for whoever holds it. An NPC's attack that is named for a weapon is "
    "that weapon. The bonuses on an NPC's gun are its skill, and stay with it. Money is the same in every rule set.",
)
BURNING = Ruling("Burning in battle", "Fire does its damage at the end of the round, before any death save.")


def rulings_in_play(own: Iterable[Ruling | None] = ()) -> list[Ruling]:
    """A unit's own, and then all of these."""
    return list(dict.fromkeys(each for each in (*own, *globals().values()) if isinstance(each, Ruling)))
