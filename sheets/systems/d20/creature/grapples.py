"""Starting a grapple, and the auction of initiative inside it."""

from functools import partial

from sheets.core.errors import Refusal
from sheets.core.words import capitalised, listed, squash
from sheets.engine.action import Action, Who
from sheets.engine.inputs import Role, flag, one_unit, text, whole
from sheets.engine.referee import Referee
from sheets.engine.unit import Combatant
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.creature.body import Body, clear_bids
from sheets.systems.d20.open_d20 import roll_open_d20


def grapple_actions(unit: Body) -> list[Action]:
    if "grapple" in unit.ties:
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


def _members(unit: Combatant) -> list[Combatant]:
    return unit.table.tied("grapple", unit.ties["grapple"])


def _start(unit: Body, referee: Referee, target: str, resists: bool) -> None:
    defender = unit.other(target)
    assert isinstance(defender, Body)
    unit.note_attack(defender)
    if "grapple" in defender.ties:
        unit.ties["grapple"] = defender.ties["grapple"]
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
        unit.ties["grapple"] = defender.ties["grapple"] = defender.id
        referee.say_openly(
            f"The grapple begins. It acts on {defender.name}'s count, and provokes all who are adjacent."
        )
    else:
        referee.say_openly("No grapple.", f"{rolled + bonus} does not beat {to_beat}. No grapple.")


def _left(unit: Combatant) -> int:
    return unit.tie_number("bid")


def _say_who_acts(unit: Combatant, referee: Referee) -> None:
    order = sorted(_members(unit), key=lambda each: (-_left(each), each.id != unit.ties["grapple"]))
    in_full = f"Initiative left: {listed(f'{each.name} {_left(each)}' for each in order)}. {order[0].name} acts."
    referee.say_openly(f"{unit.name} has {_left(unit)} initiative left. {order[0].name} acts.", in_full)


def _auction(unit: Body, referee: Referee) -> None:
    for each in _members(unit):
        clear_bids(each)
        if not each.is_helpless:
            each.ties["bid"] = str(max(referee.roll(20, f"for {each.name}'s initiative") + each.initiative_bonus, 0))
    _say_who_acts(unit, referee)


def _act(unit: Body, referee: Referee, cost: int, doing: str) -> None:
    if "bid" not in unit.ties:
        raise Refusal("Roll the grapple's initiative first.")
    done = f"did {squash(doing)}"
    price = cost + unit.tie_number(done)
    if price > _left(unit):
        raise Refusal(f"That costs {price}, and {unit.name} has {_left(unit)} left.")
    if ahead := [each.name for each in _members(unit) if _left(each) > _left(unit)]:
        referee.say(f"{listed(ahead)} had more initiative, and passed.")
    unit.ties |= {"bid": str(_left(unit) - price), done: str(unit.tie_number(done) + 1)}
    referee.say_openly(f"{capitalised(doing)} costs {price} of the grapple's initiative. The GM says what comes of it.")
    _say_who_acts(unit, referee)


def _release(unit: Body, referee: Referee) -> None:
    rest = _members(unit)[1:]
    unit.leave_grapple()
    referee.say_openly("The grapple goes on." if len(rest) > 1 else "The grapple ends.")
