"""What heavy gravity and thin air do to a creature each round."""

from sheets.core.dice import Dice
from sheets.core.value import Number
from sheets.engine.referee import Referee
from sheets.systems.d20 import environment
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.view import DEAD_AT
from sheets.systems.d20.defenses.creature_types import NEEDS_NO_AIR


def _saves_against(body: CreatureBody, referee: Referee, hardship: str, dc: int) -> bool:
    key = f"against_{hardship}"
    return body.save(referee, "fortitude", dc, body.figure(key) if key in body.sheet.stats else 0)


def bear_gravity(body: CreatureBody, referee: Referee) -> None:
    dc = environment.gravity_dc(environment.gravity_in(body.campaign))
    if not isinstance(dc, Number) or body.is_out or not body.is_living:
        return
    if not _saves_against(body, referee, "gravity", int(dc)):
        referee.note(body, "The gravity tells.", joins=True)
        damage = referee.total(Dice.of(1, 10), "for the gravity", body)
        body.take_without_dr(referee, damage, is_nonlethal=True, joins=True)


def breathe(body: CreatureBody, referee: Referee) -> None:
    if (
        body.is_out
        or body.values["suited"]
        or NEEDS_NO_AIR in body.sheet.traits
        or environment.air_in(body.campaign) >= 1
    ):
        return
    dc = environment.thin_air_dc(environment.air_in(body.campaign))
    if not (isinstance(dc, Number) and _saves_against(body, referee, "thin_air", int(dc))):
        body.put("hit_points", DEAD_AT)
        body.settle()
        referee.announce(body, "{unit} dies for want of air.")
