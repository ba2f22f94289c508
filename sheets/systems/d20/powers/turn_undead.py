"""Turning: a check says how strong a creature can be turned, and a second roll how many Hit Dice of them."""

from collections.abc import Sequence

from sheets.core.dice import Dice
from sheets.engine.events import Rolled
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.creature import conditions
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.powers import outcomes
from sheets.systems.d20.scores import modifier_on

_TURNED = Condition("turned", rounds=10)


def strongest_turned(check: int, level: int) -> int:
    """Gives Hit Dice. A check of 10 to 12 gives the level, and each 3 more or less moves that by one, up to four."""
    return level + max(-4, min((check - 10) // 3, 4))


def turn(user: CreatureBody, referee: Referee, creature_type: str, level: int, targets: Sequence[Target]) -> None:
    """The targets are taken in the order named, which stands for the nearest first."""
    charisma = modifier_on(user.sheet, "cha")
    bonus = user.figure("turning_check") if "turning_check" in user.sheet.stats else charisma
    check = referee.roll(20, "for the turning check", user) + bonus
    referee.tell(Rolled(user.id, "a turning check", referee.last_die(), bonus))
    strongest = strongest_turned(check, level)
    throw = referee.throw(Dice.of(2, 6), "for how many Hit Dice are turned", user)
    referee.tell(Rolled(user.id, "the Hit Dice that are turned", throw, level + charisma))
    left = throw.total + level + charisma
    reach = "None may have more than {strongest} Hit Dice, and those of {weak} or fewer are destroyed."
    referee.note(user, reach, strongest=max(strongest, 0), weak=level // 2)
    for target in (each for each in targets if isinstance(each, CreatureBody) and not each.is_out):
        hit_dice = target.figure("level") + target.view.defenses.turn_resistance
        if target.holds(_TURNED.id):
            continue
        if target.creature_type != creature_type or hit_dice > min(strongest, left):
            referee.announce(target, "It does nothing to {unit}.")
            continue
        left -= hit_dice
        if 2 * hit_dice <= level:
            outcomes.kill(target, referee)
        else:
            referee.announce(target, "{unit} is turned, and flees.")
            conditions.give(target, referee, _TURNED)
