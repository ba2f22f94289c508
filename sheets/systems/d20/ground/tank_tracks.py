"""What a tank's tracks do: move it, run people over, and crush whoever loses a grapple with it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.words import counted
from sheets.engine.action import Action, When, Who
from sheets.engine.events import DamageRolled, Rolled
from sheets.engine.inputs import UnitRole, flag, one_unit, rare, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, usual_target
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.creature.ties import CreatureTies
from sheets.systems.d20.open_d20 import roll_open_d20

_FEET_A_SQUARE, _FEET_A_TURN = 5, 10
_GETTING_CLEAR_DC = 10


def track_actions(tank: Target) -> Iterator[Action]:
    deed = partial(Action, when=When.IN_A_TURN, by=Who.PLAYER, is_deed=True, is_quick=True)
    is_chasing = any(tank.table[each].progress is not None for each in tank.table.vehicles)
    moving = {
        "feet": whole("Distance", 0, 100_000, "ft", "Leave empty to use all that is left this round."),
        "turns": whole("Quarter turns", 0, 100, about=f"Each takes {_FEET_A_TURN} ft of its move.", default=0),
        "chase": rare(flag("Along the chase", "The distance counts toward its place in a chase.", default=is_chasing)),
    }
    yield deed("move", "Move", partial(_move, tank), moving)
    on_the_ground = map(tank.other, tank.in_sight(Armed))
    if targets := {each.id: each.name for each in on_the_ground if each.CAN_BE_RUN_OVER and not each.vehicle}:
        inputs = {
            "target": one_unit("Target", targets, UnitRole.TARGET, example=usual_target(tank, targets)),
            "dodges": rare(
                flag("It tries to get clear", "If not, it has an attack of opportunity instead.", default=True)
            ),
        }
        yield deed("run-over", "Run someone over", partial(_run_over, tank), inputs, rolls=True)
    if holders_of(tank):
        yield deed("grapple", "Break free of a grapple", partial(_break_free, tank), rolls=True)


def holders_of(tank: Target) -> list[Target]:
    held_by = tank.table.tied(lambda ties: isinstance(ties, CreatureTies) and ties.is_grappling(tank.id))
    return [each for each in held_by if isinstance(each, Target)]


def let_go(holder: Target) -> None:
    assert isinstance(holder.ties, CreatureTies)
    holder.ties = replace(holder.ties, grapple=None)


def _check_can_move(tank: Target) -> None:
    if tank.derived()["immobile"] or not tank.figure("speed"):
        raise Refusal(f"{tank.name} cannot move.")
    if (driver := tank.driver) and driver.is_helpless:
        raise Refusal(f"Nobody who can act is at the controls of {tank.name}.")
    if holders_of(tank):
        raise Refusal(f"{tank.name} is held in a grapple, and must break free first.")


def _move(tank: Target, referee: Referee, feet: int | None, turns: int, chase: bool) -> None:
    _check_can_move(tank)
    used = tank.values["moved"]
    left, turning = max(tank.figure("speed") - used, 0), turns * _FEET_A_TURN
    feet = max(left - turning, 0) if feet is None else feet
    if not left:
        raise Refusal(f"{tank.name} has used all its move this round, and a tank cannot run or move twice.")
    if feet + turning > left:
        raise Refusal(f"That takes {feet + turning:,} ft, and {tank.name} has {left:,} ft left this round.")
    if not (feet or turns):
        raise Refusal("Give a distance, or a turn.")
    tank.put("moved", used + feet + turning)
    if not turns:
        template = "{unit} moves {feet:,} ft."
    else:
        template = "{unit} moves {feet:,} ft, with {turns}." if feet else "{unit} makes {turns}."
    referee.announce(tank, template, feet=feet, turns=counted(turns, "quarter turn"))
    referee.note(tank, "It has {left:,} ft left this round.", joins=True, left=left - feet - turning)
    if chase:
        tank.lose("travelled", used // _FEET_A_SQUARE - (used + feet) // _FEET_A_SQUARE)
        referee.note(tank, "It is {squares:,} squares along the chase.", joins=True, squares=tank.values["travelled"])


def _run_over(tank: Target, referee: Referee, target: str, dodges: bool) -> None:
    _check_can_move(tank)
    victim = tank.other(target)
    note_attack(tank, victim)
    referee.announce(tank, "{unit} drives at {victim}.", victim=victim)
    victim.refresh()
    if not dodges:
        referee.announce(victim, "{unit} stands fast, and may make an attack of opportunity.")
    elif victim.reflex_save(referee, _GETTING_CLEAR_DC):
        referee.announce(victim, "{unit} gets clear.", joins=True)
        return
    _crush(tank, referee, victim)


def _crush(tank: Target, referee: Referee, victim: Target) -> None:
    if victim.slips_through(referee, Harm(0), tank):
        return
    referee.announce(victim, "{unit} is crushed under the tracks.")
    throw = referee.throw(tank.sheet.dice("crush_damage"), "for crushing", tank)
    referee.tell(DamageRolled(tank.id, throw.total, throw, joins=True))
    victim.take_damage(referee, throw.total)


def outwrestles(person: Target, referee: Referee, tank: Target) -> bool:
    """Opposed grapple checks, the person's first. One who loses is crushed, and no longer has hold of the tank."""
    lead = 0
    while not lead:
        own, tanks = _grapple_check(person, referee), _grapple_check(tank, referee)
        lead = own - tanks or person.figure("grapple") - tank.figure("grapple")
    if lead < 0:
        let_go(person)
        referee.announce(tank, "{unit} wins the grapple.")
        _crush(tank, referee, person)
    return lead > 0


def _grapple_check(unit: Target, referee: Referee) -> int:
    first, bonus = len(referee.faces), unit.figure("grapple")
    throw = referee.thrown_since(first, roll_open_d20(referee, "for a grapple check", unit))
    referee.tell(Rolled(unit.id, "a grapple check", throw, bonus))
    return throw.total + bonus


def _break_free(tank: Target, referee: Referee) -> None:
    referee.announce(tank, "{unit} tries to break free.")
    for holder in holders_of(tank):
        if outwrestles(holder, referee, tank):
            referee.announce(holder, "{unit} keeps hold of it.")
