"""Starting a grapple, and the auction of initiative inside it."""

from dataclasses import replace
from functools import partial

from sheets.core.errors import Refusal
from sheets.core.words import capitalised, listed, squash
from sheets.engine.action import Action, Who
from sheets.engine.inputs import Role, flag, one_unit, text, whole
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.creature.body import Body
from sheets.systems.d20.creature.ties import Grapple
from sheets.systems.d20.open_d20 import roll_open_d20


def grapple_actions(unit: Body) -> list[Action]:
    if unit.is_grappling:
        spending = {
            "cost": whole("Cost", 0, 100, about="Its usual cost in initiative, as the GM sets it.", example=4),
            "doing": text("Doing", "Each repeat of the same thing in a round costs 1 more.", default="an action"),
        }
        return [
            Action("auction", "Roll the grapple's initiative", partial(_auction, unit), by=Who.PLAYER, rolls=True),
            Action(
                "grapple-act",
                "Act in the grapple",
                partial(_act, unit),
                spending,
                by=Who.PLAYER,
                is_deed=True,
                is_quick=True,
            ),
            Action("release", "Leave the grapple", partial(_release, unit), by=Who.PLAYER),
        ]
    if not (targets := unit.in_sight("character", "npc")):
        return []
    inputs = {
        "target": one_unit("Target", targets, Role.TARGET, example=unit.usual_target(targets)),
        "resists": flag("It resists", "It makes a Reflex save.", default=True),
    }
    return [
        Action(
            "grapple",
            "Start or join a grapple",
            partial(_start, unit),
            inputs,
            by=Who.PLAYER,
            rolls=True,
            is_deed=True,
        )
    ]


def _part_of(unit: Body) -> Grapple:
    assert unit.ties.grapple
    return unit.ties.grapple


def _take_part(unit: Body, grapple: Grapple) -> None:
    unit.ties = replace(unit.ties, grapple=grapple)


def _start(unit: Body, referee: Referee, target: str, resists: bool) -> None:
    defender = unit.other(target)
    assert isinstance(defender, Body)
    unit.note_attack(defender)
    if defender.is_grappling:
        _take_part(unit, Grapple(_part_of(defender).defender))
        referee.say_openly("Joining a grapple takes no roll.")
        return
    rolled, bonus = roll_open_d20(referee, "to grab"), unit.figure("melee_attack")
    to_beat = defender.mark(Approach(unit, is_melee=True, is_touch=True)).ac or 0
    opening = f"The attack is {rolled} {bonus:+}"
    referee.say_openly(f"{opening}.", f"{opening}, against touch AC {to_beat}.")
    if resists and not defender.is_defenseless:
        save = referee.roll(20, f"for the Reflex save of {defender.name}") + defender.figure("reflex")
        to_beat = max(to_beat, save)
        referee.add(f"It must also beat {defender.name}'s Reflex roll of {save}.")
    if rolled > 1 and rolled + bonus > to_beat:
        for each in (unit, defender):
            _take_part(each, Grapple(defender.id))
        referee.say_openly(
            f"The grapple begins. It acts on {defender.name}'s count, and provokes all who are adjacent."
        )
    else:
        referee.say_openly("No grapple.", f"{rolled + bonus} does not beat {to_beat}. No grapple.")


def _left(unit: Body) -> int:
    return _part_of(unit).bid or 0


def _say_who_acts(unit: Body, referee: Referee) -> None:
    order = sorted(unit.grapplers(), key=lambda each: (-_left(each), each.id != _part_of(unit).defender))
    in_full = f"Initiative left: {listed(f'{each.name} {_left(each)}' for each in order)}. {order[0].name} acts."
    referee.say_openly(f"{unit.name} has {_left(unit)} initiative left. {order[0].name} acts.", in_full)


def _auction(unit: Body, referee: Referee) -> None:
    for each in unit.grapplers():
        bid = None
        if not each.is_helpless:
            bid = max(referee.roll(20, f"for {each.name}'s initiative") + each.initiative_bonus, 0)
        _take_part(each, Grapple(_part_of(each).defender, bid))
    _say_who_acts(unit, referee)


def _act(unit: Body, referee: Referee, cost: int, doing: str) -> None:
    grapple = _part_of(unit)
    if grapple.bid is None:
        raise Refusal("Roll the grapple's initiative first.")
    repeats = grapple.repeats.get(squash(doing), 0)
    price = cost + repeats
    if price > _left(unit):
        raise Refusal(f"That costs {price}, and {unit.name} has {_left(unit)} left.")
    if ahead := [each.name for each in unit.grapplers() if _left(each) > _left(unit)]:
        referee.say(f"{listed(ahead)} had more initiative, and passed.")
    _take_part(unit, replace(grapple, bid=grapple.bid - price, repeats={**grapple.repeats, squash(doing): repeats + 1}))
    referee.say_openly(f"{capitalised(doing)} costs {price} of the grapple's initiative. The GM says what comes of it.")
    _say_who_acts(unit, referee)


def _release(unit: Body, referee: Referee) -> None:
    rest = unit.grapplers()[1:]
    unit.leave_grapple()
    referee.say_openly("The grapple goes on." if len(rest) > 1 else "The grapple ends.")
