"""Actions that units of any rule set can have: conditions, buffs, rest and repairs."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.words import slug, squash
from sheets.engine.action import Action, Shortcut, When, Who
from sheets.engine.effects import Effect
from sheets.engine.inputs import labelled, rare, text, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import roll_action
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.durations import ROUNDS
from sheets.systems.battle.group import Group
from sheets.systems.battle.handover import handover_actions
from sheets.systems.battle.repairs import repair_actions


def all_actions(unit: Combatant) -> Iterator[Action]:
    """Its own, and each shared one that it has no version of. `hit` is first, so finding it loads no other unit."""
    if isinstance(unit, Group):
        yield from unit.actions()
        yield from handover_actions(unit)
        return
    yield Action(
        "hit",
        "Take a hit",
        unit.hit,
        unit.hit_inputs(),
        when=When.HURT,
        by=Who.PLAYER,
        rolls=True,
        shortcut=Shortcut.DAMAGE,
    )
    yield from (own := unit.actions())
    rolls = unit.rolls()
    aliases = {alias: key for alias, key in unit.ROLL_ALIASES.items() if key in rolls}
    shared = [roll_action(unit, rolls, aliases)] if rolls else []
    shared += [_condition(unit), _buff(unit)]
    shared += repair_actions(unit) if unit.is_vehicle else [_rest(unit)]
    names = {each.name for each in own}
    yield from (each for each in shared if each.name not in names)
    yield from handover_actions(unit)


def _rest(unit: Combatant) -> Action:
    return Action(
        "rest",
        "Rest for a night",
        unit.rest,
        when=When.BETWEEN_FIGHTS,
        by=Who.PLAYER,
        takes_hours=True,
        shortcut=Shortcut.REST,
    )


def _id_for(name: str) -> str:
    """Symbols go by their code points, so that two which are named by symbols alone stay apart."""
    spelled = "".join(f" {ord(each):x} " if unicodedata.category(each) == "So" else each for each in name)
    return slug(spelled, "effect").replace("-", "_")


def held_condition(unit: Combatant, typed: str) -> Condition:
    held = (each for each in unit.conditions if squash(typed) in (squash(each.id), squash(unit.title_of(each))))
    if found := next(held, None):
        return found
    raise Refusal(f"{unit.name} is not under {typed}.")


def _condition(unit: Combatant) -> Action:
    """Where the rules list no conditions, one is a reminder by any name."""

    def change(referee: Referee, add: str | None, rounds: int | None, remove: str | None) -> None:
        if not (add or remove):
            raise Refusal("Give a condition to add, or one to remove.")
        if remove:
            unit.end_condition(referee, held_condition(unit, remove))
        if add:
            unit.add_condition(referee, Condition(_id_for(add), rounds, name=add))

    inputs = {"add": text("Add", "Any name. It is a reminder."), "rounds": ROUNDS, "remove": text("Remove")}
    return Action("condition", "Add or remove a condition", change, inputs, when=When.AFFECTED, by=Who.PLAYER)


def _buff(unit: Combatant) -> Action:
    def buff(referee: Referee, name: str, to: str, amount: int, type: str | None, rounds: int | None) -> None:
        held = unit.holds(_id_for(f"buff {name}")) or Condition(_id_for(f"buff {name}"), name=name)
        effects = (*(each for each in held.effects if each.to != to), Effect(to, amount, name, type or ""))
        unit.add_condition(
            referee, replace(held, rounds=rounds or held.rounds, effects=effects), keeps_its_time=not rounds
        )
        moves = ", ".join(f"{each.amount:+} {stats.get(each.to, each.to)}" for each in effects)
        referee.note(unit, "{moves}.", joins=True, moves=moves)

    stats = unit.sheet.bonus_targets["bonuses"]
    names = unit.sheet.everyday_names
    aliases = {"x-aliases": {name: key for name, key in names.items() if key in stats}}
    inputs = {
        "name": text("Name", "Use the same name again to have it move another stat too.", example="Bless"),
        "to": labelled("Stat", stats, example="attack_rolls" if "attack_rolls" in stats else next(iter(stats)))
        | aliases,
        "amount": whole("Amount", -1000, 1000, example=1),
        "type": rare(text("Type", "Such as morale. Bonuses of one type do not stack.")),
        "rounds": ROUNDS,
    }
    return Action("buff", "Make a buff or penalty", buff, inputs, when=When.AFFECTED, by=Who.PLAYER)
