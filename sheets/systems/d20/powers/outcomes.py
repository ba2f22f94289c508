"""What an ability does to a target that it has reached, besides damage."""

from collections.abc import Sequence
from dataclasses import replace

from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.compendium.effects import Holding, effects_of
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.creature import conditions
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.defenses.creature_types import NO_VITALS
from sheets.systems.d20.powers.ability_facts import CHOSEN_RESISTANCE, picks_targets
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.records import Ability, Stage

MOST_ROUNDS = 1_000_000
_OPPOSED = {"good": "evil", "evil": "good", "lawful": "chaotic", "chaotic": "lawful"}


def can_be_affected(target: Target, ability: Ability, is_reversed: bool) -> bool:
    """`is_reversed` says that the ability's healing harms this target, or that its damage heals it."""
    if not isinstance(target, CreatureBody):
        is_for_creatures = any(ability.get(each) for each in ("only", "only_creatures", "only_the_living", "natures"))
        return (
            "damage" in ability and not is_for_creatures and ability.get("damage_type") not in ("positive", "negative")
        )
    if is_reversed:
        return True
    needs_life = ability["only_the_living"] or ability.get("damage_type") == "negative"
    needs_life |= ability.get("damage_type") == "positive" and "healing" in ability
    needs_life |= ability.get("save") == "fortitude" and not (ability["is_harmless"] or "damage" in ability)
    needs_vitals = ability["only_the_living"] and ability.get("attack") == "unarmed"
    if target.view.defenses.is_swarm and picks_targets(ability) and "mind" not in ability["natures"]:
        return False
    return not (
        (needs_life and not target.is_living)
        or (needs_vitals and NO_VITALS in target.sheet.traits)
        or (ability["only"] and target.creature_type not in ability["only"])
        or target.figure("level") > ability.get("most_hit_dice", target.figure("level"))
        or target.values["hit_points"] > ability.get("most_hit_points", target.values["hit_points"])
        or (ability["stages"] and not stage_of(target, ability))
        or _OPPOSED.get(ability.get("meant_for", "")) in target.view.defenses.leanings
        or _is_stopped(target, ability)
        or target.is_immune_to(ability["natures"])
    )


def _is_stopped(target: CreatureBody, ability: Ability) -> bool:
    return "stopped_by" in ability and bool(target.holds(effects_condition_id(ability["stopped_by"])))


def stage_of(target: CreatureBody, ability: Ability) -> Stage | None:
    return next((each for each in ability["stages"] if target.values["hit_points"] <= each["most_hit_points"]), None)


def is_neutral_to(target: Target, ability: Ability) -> bool:
    """The ability has reached the target already, so the target is not of the opposed alignment."""
    return (
        "meant_for" in ability
        and isinstance(target, CreatureBody)
        and target.view.defenses.is_not(ability["meant_for"])
    )


def weakest_first(targets: Sequence[Target], hit_dice: int) -> list[Target]:
    """Gives the targets that so many Hit Dice are enough for."""
    taken: list[Target] = []
    creatures = (each for each in targets if isinstance(each, CreatureBody))
    for each in sorted(creatures, key=lambda each: each.figure("level")):
        hit_dice -= max(each.figure("level"), 1)
        if hit_dice >= 0:
            taken.append(each)
    return taken


def heal(target: Target, referee: Referee, amount: int) -> None:
    if isinstance(target, CreatureBody):
        target.heal(referee, amount)


def kill(target: CreatureBody, referee: Referee) -> None:
    target.put("dead", True)
    target.settle()
    referee.stands(target)


def remove(target: CreatureBody, referee: Referee, condition_ids: Sequence[str]) -> None:
    for held in filter(None, map(target.holds, condition_ids)):
        target.end_condition(referee, held)


def own_condition(usable: Usable) -> Condition:
    """Gives the condition of being under the usable, with no effects or duration yet."""
    return Condition(effects_condition_id(usable.effect_id or usable.key), name=usable.effect_name or usable.name)


def conditions_of(
    usable: Usable, ability: Ability, target: CreatureBody, level: int, setting: int, energy: str
) -> list[Condition]:
    """Gives the listed condition, and one that holds the ability's own effects. Neither has its duration yet."""
    found = []
    if "condition" in ability and (entry := conditions.entry_for(target, ability["condition"])):
        found.append(conditions.held_from(target, entry, setting if entry["setting"] else 1))
    if ability["effects"] or ability["traits"] or ("temporary" in ability and "duration" in ability):
        own = own_condition(usable)
        if spell := entry_of("spell", ability.get("same_as"), target.table.campaign):
            if _is_stopped(target, spell.get("ability", {})):
                return found
            own = Condition(effects_condition_id(spell["id"]), name=spell["name"])
        name, own_id = own.name, own.id
        listed = effects_of(ability["effects"], Holding(name, level, setting=setting))
        effects = tuple(
            replace(each, to=f"resistance.{energy}") if each.to == CHOSEN_RESISTANCE else each for each in listed
        )
        if energy:
            name, own_id = f"{name} ({energy})", f"{own_id}_{energy}"
        found.append(Condition(own_id, effects=effects, traits=tuple(ability["traits"]), name=name))
    return found


def hinders(ability: Ability, user: Target, target: Target) -> bool:
    return ability["hinders_foes"] and target.side != user.side


def turned_against(helpful: Condition) -> Condition:
    """The opposite condition has an id of its own, so that a target can be under both sides' spells at once."""
    name = f"A foe's {helpful.name}"
    effects = tuple(replace(each, amount=-each.amount, type="", source=name) for each in helpful.effects)
    return replace(helpful, id=f"{helpful.id[:110]}_of_a_foe", effects=effects, name=name)


def effects_condition_id(effect_id: str) -> str:
    """The condition that holds an ability's own effects has a prefix, as a spell may share its id with a listed one."""
    return f"under_{effect_id}"[:120]


def give(target: CreatureBody, referee: Referee, new: Condition) -> None:
    if target.is_immune_to((), new.id):
        referee.announce(target, "It does nothing to {unit}.")
        return
    earlier = target.holds(new.id)
    if earlier and target.adds_up(new.id) and bool(earlier.rounds) != bool(new.rounds):
        # One condition has one duration, and the dice have been rolled, so this cannot be refused.
        new = replace(new, rounds=earlier.rounds)
        referee.note(target, "It joins what {unit} has of it, and lasts as that does. The GM keeps its own time.")
    conditions.give(target, referee, new)
