"""A fighter's attacks on the ground: strafing and missiles."""

from collections.abc import Sequence
from functools import partial

from sheets.core.errors import Refusal
from sheets.core.words import counted
from sheets.engine.action import Action, Who, attack_action
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.inputs import (
    UnitRole,
    flag,
    labelled,
    one_unit,
    rare,
    several_units,
    whole,
)
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, usual_target
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.target import REFLEX_HALF
from sheets.systems.d20.fighter.combat import FighterCraft

_DODGING_DC = 20
_MOST_MISSILES = 10


def ground_actions(fighter: FighterCraft) -> list[Action]:
    if not (targets := fighter.in_sight(Armed)):
        return []
    target = one_unit("Target", targets, UnitRole.TARGET, example=usual_target(fighter, targets))
    actions = []
    if fighter.view.cannon:
        strafing = {
            "target": target,
            "others": several_units("Also", targets, "The others under its run of 3 by 5 squares.", in_order=True),
            "double": rare(flag("Double strafe", "A second 3 by 5, behind the first.")),
            "weapon": labelled(
                "Weapon",
                {key: each.name for key, each in fighter.view.cannon.items()},
                default=next(iter(fighter.view.cannon)),
            ),
        }
        actions.append(attack_action("strafe", "Strafe", partial(strafe, fighter), strafing, by=Who.PLAYER))
    if "missiles" in fighter.view.stores:
        launching = {
            "target": target,
            "others": several_units("Also", targets, "The others within 25 ft.", in_order=True),
            "count": whole("How many", 1, _MOST_MISSILES, default=1),
            "cover": rare(flag("Can dive for cover", "It sees the launch, and has total cover within 5 ft.")),
            "squares": whole("Squares", 1, 100_000, about="Of each, in the blast. Empty is all. A ship needs it."),
        }
        actions.append(
            attack_action("missile", "Fire missiles at the ground", partial(_launch, fighter), launching, by=Who.PLAYER)
        )
    return actions


def defense_against_strafing(victim: Armed) -> int:
    return victim.figure("ac" if victim.is_vehicle else "strafe_defense")


def strafe(
    fighter: FighterCraft, referee: Referee, target: str, others: Sequence[str], double: bool, weapon: str
) -> None:
    fighter.check_manned(weapon)
    shots = 2 if double else 1
    fighter.spend(f"{weapon}.ammo", shots)
    note_attack(fighter, fighter.table[target])
    cannon, manner = fighter.view.cannon[weapon], "double strafe" if double else "strafe"
    for victim in map(fighter.other, dict.fromkeys([target, *others])):
        assert isinstance(victim, Armed)
        defense = defense_against_strafing(victim)
        if referee.is_listening:
            name = "AC" if victim.is_vehicle else "strafing defense"
            referee.tell(
                Attacked(fighter.id, victim.id, cannon.name, manner=manner, defense=defense, defense_name=name)
            )
            victim.remind_of_its_surroundings(referee)
        if (boxes := cannon.roll(referee, fighter, victim, defense, 0, fighter.view.adds_matches)) is not None:
            victim.hit(referee, boxes, source="fighter")
    fighter.tell_what_is_left(referee, f"{weapon}.ammo", shots)


def _launch(
    fighter: FighterCraft,
    referee: Referee,
    target: str,
    others: Sequence[str],
    count: int,
    cover: bool,
    squares: int | None,
) -> None:
    caught = [fighter.other(each) for each in dict.fromkeys([target, *others])]
    if not squares and (ship := next((each for each in caught if not each.squares), None)):
        raise Refusal(f"Say how many squares of {ship.name} are within the 25 ft of the blast.")
    fighter.spend("missiles", count)
    victim = fighter.other(target)
    note_attack(fighter, victim)
    referee.tell(Attacked(fighter.id, victim.id, counted(count, "missile")))
    victim.remind_of_its_surroundings(referee)
    has_dodged = cover and not victim.is_helpless and victim.reflex_save(referee, _DODGING_DC)
    if has_dodged:
        referee.announce(victim, "{unit} is behind cover in time, and the lock is lost.")
    hits = 0 if has_dodged else count
    for number in range(1, hits + 1):
        label = f"Missile {number}" if count > 1 else ""
        referee.tell(AttackRolled(fighter.id, victim.id, Outcome.HIT, None, label=label))
        throw = referee.throw(fighter.sheet.dice("missile_damage"), "for the missile", fighter)
        referee.tell(DamageRolled(fighter.id, throw.total, throw, joins=True))
        for each in caught:
            each.take_impact(referee, throw.total, REFLEX_HALF, squares or each.squares or 1)
    fighter.tell_what_is_left(referee, "missiles", count)
