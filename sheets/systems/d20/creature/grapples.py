"""Starting a grapple, and the auction of initiative inside it."""

from functools import partial

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.words import squash
from sheets.engine.action import Action, When, Who
from sheets.engine.events import Attacked, AttackRolled, Outcome, Rolled, Throw
from sheets.engine.inputs import UnitRole, flag, one_unit, rare, text, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, usual_target
from sheets.systems.d20.attacks.target import Approach, Target
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.ties import Grapple
from sheets.systems.d20.ground.tank_combat import TankUnit
from sheets.systems.d20.ground.tank_tracks import outwrestles
from sheets.systems.d20.open_d20 import roll_open_d20


def grapple_actions(unit: CreatureBody) -> list[Action]:
    release = Action("release", "Leave the grapple", partial(_release, unit), when=When.IN_A_TURN, by=Who.PLAYER)
    if unit.ties.holds_a_tank:
        return [release]
    if unit.is_grappling:
        spending = {
            "cost": whole("Cost", 0, 100, about="Its usual cost in initiative, as the GM sets it.", example=4),
            "doing": text("Doing", "Each repeat of the same thing in a round costs 1 more.", default="an action"),
        }
        return [
            Action(
                "auction",
                "Roll the grapple's initiative",
                partial(_auction, unit),
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                rolls=True,
            ),
            Action(
                "grapple-act",
                "Act in the grapple",
                partial(_act, unit),
                spending,
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                is_deed=True,
                is_quick=True,
                is_available=lambda: _grapple_of(unit).bid is not None,
            ),
            release,
        ]
    if not (targets := unit.in_sight(CreatureBody, TankUnit)):
        return []
    inputs = {
        "target": one_unit("Target", targets, UnitRole.TARGET, example=usual_target(unit, targets)),
        "resists": rare(flag("It resists", "It makes a Reflex save.", default=True)),
    }
    return [
        Action(
            "grapple",
            "Start or join a grapple",
            partial(_start, unit),
            inputs,
            when=When.ATTACKING,
            by=Who.PLAYER,
            rolls=True,
            is_deed=True,
            narrowed=lambda values: (
                {"target": inputs["target"]} if values.get("target") in unit.table.vehicles else inputs
            ),
        )
    ]


def _grapple_of(unit: CreatureBody) -> Grapple:
    assert unit.ties.grapple
    return unit.ties.grapple


def _set_grapple(unit: CreatureBody, grapple: Grapple) -> None:
    unit.ties = replace(unit.ties, grapple=grapple)


def _start(unit: CreatureBody, referee: Referee, target: str, resists: bool) -> None:
    defender = unit.other(target)
    note_attack(unit, defender)
    if not isinstance(defender, CreatureBody):
        _seize_a_tank(unit, referee, defender)
        return
    if defender.is_grappling and not defender.ties.holds_a_tank:
        _set_grapple(unit, Grapple(_grapple_of(defender).defender))
        referee.announce(unit, "{unit} joins the grapple with {defender}, which takes no roll.", defender=defender)
        return
    bonus, to_beat, throw = _grab(unit, referee, defender)
    if resists and not defender.is_defenseless:
        save = referee.roll(20, "for a Reflex save", defender) + defender.figure("reflex")
        referee.tell(Rolled(defender.id, "Reflex to resist", referee.last_die(), defender.figure("reflex")))
        to_beat = max(to_beat, save)
    is_held = throw.total > 1 and throw.total + bonus > to_beat
    referee.tell(AttackRolled(unit.id, defender.id, Outcome.HIT if is_held else Outcome.MISS, throw, bonus))
    if is_held:
        for each in (unit, defender):
            _set_grapple(each, Grapple(defender.id))
        begins = "The grapple begins. It acts on {defender}'s count, and provokes all who are adjacent."
        referee.announce(unit, begins, joins=True, defender=defender)
    else:
        referee.announce(unit, "No grapple.", joins=True)
        referee.confide(None, "It had to beat {to_beat}.", joins=True, to_beat=to_beat)


def _grab(unit: CreatureBody, referee: Referee, defender: Target) -> tuple[int, int, Throw]:
    """Gives the attack's bonus, the touch AC and the roll."""
    bonus, ac = unit.figure("melee_attack"), defender.as_target(Approach(unit, is_melee=True, is_touch=True)).ac or 0
    referee.tell(Attacked(unit.id, defender.id, "a grab", False, bonuses=(bonus,), defense=ac, defense_name="touch AC"))
    first = len(referee.faces)
    return bonus, ac, referee.thrown_since(first, roll_open_d20(referee, "to grab", unit))


def _seize_a_tank(unit: CreatureBody, referee: Referee, tank: Target) -> None:
    if not unit.sheet.stats["grapple"].applies:
        raise Refusal(f"{unit.name} has no grapple bonus to set against a tank.")
    bonus, ac, throw = _grab(unit, referee, tank)
    is_touched = throw.total > 1 and throw.total + bonus >= ac
    referee.tell(AttackRolled(unit.id, tank.id, Outcome.HIT if is_touched else Outcome.MISS, throw, bonus))
    if is_touched and outwrestles(unit, referee, tank):
        _set_grapple(unit, Grapple(tank.id, is_with_a_tank=True))
        referee.announce(unit, "{unit} has hold of {tank}, which cannot move until it breaks free.", tank=tank)


def _initiative_left(unit: CreatureBody) -> int:
    return _grapple_of(unit).bid or 0


def _say_who_acts(unit: CreatureBody, referee: Referee) -> None:
    order = sorted(unit.grapplers(), key=lambda each: (-_initiative_left(each), each.id != _grapple_of(unit).defender))
    for each in order:
        referee.note(
            each, "{unit} has {left} initiative left.", joins=each is not order[0], left=_initiative_left(each)
        )
    referee.announce(order[0], "{unit} acts.")


def _auction(unit: CreatureBody, referee: Referee) -> None:
    referee.announce(unit, "{unit} calls for the grapple's initiative.")
    for each in unit.grapplers():
        bid = None
        if not each.is_helpless:
            bid = max(referee.roll(20, "for the grapple's initiative", each) + each.initiative_bonus, 0)
        _set_grapple(each, Grapple(_grapple_of(each).defender, bid))
    _say_who_acts(unit, referee)


def _act(unit: CreatureBody, referee: Referee, cost: int, doing: str) -> None:
    grapple = _grapple_of(unit)
    if grapple.bid is None:
        raise Refusal("Roll the grapple's initiative first.")
    repeats = grapple.repeats.get(squash(doing), 0)
    price = cost + repeats
    if price > _initiative_left(unit):
        raise Refusal(f"That costs {price}, and {unit.name} has {_initiative_left(unit)} left.")
    if ahead := [each for each in unit.grapplers() if _initiative_left(each) > _initiative_left(unit)]:
        referee.confide(None, "{ahead} had more initiative, and passed.", ahead=ahead)
    _set_grapple(
        unit, replace(grapple, bid=grapple.bid - price, repeats={**grapple.repeats, squash(doing): repeats + 1})
    )
    referee.note(unit, "{unit} pays {price} of the grapple's initiative for {doing}.", price=price, doing=doing)
    referee.note(unit, "The GM says what comes of it.")
    _say_who_acts(unit, referee)


def _release(unit: CreatureBody, referee: Referee) -> None:
    goes_on = len(unit.grapplers()) > (1 if unit.ties.holds_a_tank else 2)
    unit.leave_grapple()
    referee.announce(unit, "{unit} leaves the grapple, which " + ("goes on." if goes_on else "ends."))
