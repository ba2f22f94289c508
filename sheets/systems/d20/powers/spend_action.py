"""The action that casts a spell or uses a feature or an item, and the buttons for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sheets.core.errors import Refusal
from sheets.engine.action import Action, When, Who
from sheets.engine.controls import Control
from sheets.engine.inputs import Schema, UnitRole, choice, labelled, one_unit, several_units, when_empty, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, usual_target
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.attack_inputs import SQUARES
from sheets.systems.d20.attacks.harm import ENERGIES
from sheets.systems.d20.attacks.melee import strike
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.conditions import entry_for
from sheets.systems.d20.powers.ability_facts import chooses_an_energy, fills_an_area, is_for_friends
from sheets.systems.d20.powers.ability_words import ability_in_brief
from sheets.systems.d20.powers.amounts import dice_of
from sheets.systems.d20.powers.enchanted_weapon import weapon_field, weapon_input, weapons_to_enchant
from sheets.systems.d20.powers.lasting_part import sheet_under
from sheets.systems.d20.powers.outcomes import conditions_of
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.powers.use import Use

ENERGY = choice("Energy", ENERGIES, "The one that it guards against.")
_SQUARES_OF_A_CONE = SQUARES | {"description": "Of each vehicle, which takes the damage for each. Leave empty for one."}
_SQUARES_OF_ANY_AREA = SQUARES | {"description": "Of each vehicle. Leave empty for all in a blast, and otherwise one."}
_ASKED_ABOVE = 9
"""A reminder with more uses than this asks how many are spent."""


def spend_actions(unit: CreatureBody, usables: Sequence[Usable]) -> list[Action]:
    if not usables:
        return []
    by_key, in_reach = {each.key: each for each in usables}, _in_reach(unit)
    first = next((each for each in usables if each.is_offered), usables[0])
    inputs = {
        "what": labelled("Use", {key: each.name for key, each in by_key.items()}, default=first.key)
        | {"x-aliases": _spoken_names(usables)},
        "target": one_unit(
            "Target", in_reach, UnitRole.TARGET, "If it is left empty, what is harmless falls on its user."
        ),
        "targets": several_units("Targets", in_reach, "With commas between, the nearest first.", True),
        "amount": whole("How many", 1, 1000, default=1),
        "type": ENERGY,
    }
    reaches_a_vehicle = any(each.is_vehicle for each in unit.table.values() if each.id in in_reach)
    if reaches_a_vehicle and any(map(_damages_an_area, usables)):
        inputs["squares"] = _SQUARES_OF_ANY_AREA
    if trades := {key: name for each in usables for key, name in each.cost.trades(unit).items()}:
        inputs["giving_up"] = when_empty(
            "The least that will do", labelled("Giving up", trades, "If it is left empty, the least that will do goes.")
        )
    if any(each.ability and "enchants" in each.ability for each in usables):
        allies = (_weapons_of(unit, each, "any") for each in in_reach)
        inputs |= weapon_input({tag: name for names in allies for tag, name in names.items()})
    offered = labelled("Use", {each.key: each.name for each in usables if each.is_offered}, default=first.key)

    def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
        usable = by_key[chosen.get("what") or first.key]
        if not usable.ability or usable.is_a_reminder or usable.ability["reaches"] == "self":
            return {}
        energy = {"type": "fire"} if chooses_an_energy(usable.ability) else {}
        if _falls_on_its_user(usable):
            return energy | {"target": unit.id, "targets": [unit.id]}
        # Damage is all that an ability can do to a vehicle.
        foes = unit.in_sight(Armed if usable.ability.get("damage") else CreatureBody)
        return {"target": usual_target(unit, foes), "targets": [usual_target(unit, foes)]} if foes else {}

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        asked = _asked_for(unit, usable := by_key[values.get("what") or first.key])
        what = (offered if usable.is_offered else inputs["what"]) | {"description": _explained(unit, usable)}
        shown = {"what": what | {"x-always-described": True}} | {name: inputs[name] for name in asked}
        if usable.ability and _damages_an_area(usable) and "squares" in inputs:
            shown["squares"] = SQUARES if "blast_radius" in usable.ability else _SQUARES_OF_A_CONE
        if usable.ability and (sort := usable.ability.get("enchants")):
            shown |= weapon_field(_weapons_of(unit, values.get("target") or unit.id, sort))
        if own_trades := usable.cost.trades(unit):
            shown["giving_up"] = labelled("Giving up", own_trades, default=next(iter(own_trades)))
        # Ticking is easier than typing, and only a turning or a string of rays goes by the order.
        return shown | ({"targets": several_units("Targets", in_reach)} if "targets" in asked else {})

    def run(
        referee: Referee,
        what: str,
        target: str | None,
        targets: list[str],
        amount: int,
        type: str | None,
        giving_up: str | None = None,
        squares: int | None = None,
        weapon: str | None = None,
    ) -> None:
        named = list(dict.fromkeys(filter(None, [target, *targets])))
        usable = replace(by_key[what], cost=by_key[what].cost.giving_up(giving_up)) if giving_up else by_key[what]
        use(unit, referee, usable, named, amount, type or "", squares, weapon or "")

    title = (
        "Use a spell, a feature or an item" if any(each.is_magic for each in usables) else "Use a feature or an item"
    )
    action = Action(
        "spend",
        title,
        run,
        inputs,
        when=When.IN_A_TURN,
        by=Who.PLAYER,
        rolls=True,
        is_deed=True,
        is_quick=True,
        usual=usual,
        narrowed=narrowed,
        is_available=lambda: first.is_offered,
        verb="Use it",
    )
    return [action]


def _damages_an_area(usable: Usable) -> bool:
    return bool(usable.ability and "damage" in usable.ability and fills_an_area(usable.ability))


def _explained(unit: CreatureBody, usable: Usable) -> str:
    return _with_summary(_in_brief(unit, usable), usable)


def _in_brief(unit: CreatureBody, usable: Usable) -> str:
    ability = usable.ability
    if not (ability and ability["reaches"] == "self" and "modifier" in ability.get("duration", {})):
        return ability_in_brief(usable, unit.sheet)
    setting = dice_of(ability["setting"], usable.level, unit.sheet).modifier if "setting" in ability else 1
    lasting = conditions_of(usable, ability, unit, usable.level, max(setting, 1), energy="")
    return ability_in_brief(usable, unit.sheet, sheet_under(unit, lasting))


def _with_summary(does: str, usable: Usable) -> str:
    return f"{does}. {usable.summary}".strip() if does else usable.summary


def _spoken_names(usables: Sequence[Usable]) -> dict[str, str]:
    """The lists have "Heroism, Greater", and a player says "Greater Heroism"."""
    return {" ".join(reversed(each.name.rsplit(", ", 1))): each.key for each in usables if ", " in each.name}


def _in_reach(unit: CreatureBody) -> dict[str, str]:
    return unit.in_sight(Armed) | dict(unit.table.companions) | {unit.id: unit.name}


def _weapons_of(unit: CreatureBody, holder_id: str, sort: str) -> dict[str, str]:
    """A foe's weapons are never listed."""
    holder = unit.table[holder_id]
    is_a_friend = holder.side_in_sight == unit.side_in_sight
    return weapons_to_enchant(holder, sort) if isinstance(holder, CreatureBody) and is_a_friend else {}


def _falls_on_its_user(usable: Usable) -> bool:
    return usable.is_for_its_user or not usable.ability or is_for_friends(usable.ability, usable.meets_resistance)


def _asked_for(unit: CreatureBody, usable: Usable) -> list[str]:
    """Gives the names of the inputs that make a difference to this usable."""
    if not usable.ability or usable.is_a_reminder:
        return ["amount"] if usable.cost.most(unit) > 1 else []
    is_alone = len(unit.table) == 1 and not unit.table.companions
    is_asked = {
        "target": usable.ability["reaches"] == "one" and not is_alone,
        "targets": usable.ability["reaches"] == "several" and not is_alone,
        "amount": usable.is_in_points,
        "type": chooses_an_energy(usable.ability),
    }
    return [name for name in is_asked if is_asked[name]]


def use(
    unit: CreatureBody,
    referee: Referee,
    usable: Usable,
    named: Sequence[str],
    amount: int = 1,
    energy: str = "",
    squares: int | None = None,
    to_enchant: str = "",
) -> None:
    ability = None if usable.is_a_reminder else usable.ability
    if len(named) == 1 and named[0] != unit.id and _readies_a_blow(unit, usable):
        use(unit, referee, usable, [], amount)
        last = unit.ties.last_blow
        weapon = last.weapon if last and last.weapon in unit.weapons else None
        strike(unit, unit.routines(), referee, weapon, False, named[0])
        return
    if ability:
        _refuse_bad_inputs(unit, usable, named, amount, energy)
    targets = [unit.other(each) for each in named] or ([unit] if _falls_on_its_user(usable) else [])
    if others := [each for each in targets if each is not unit]:
        referee.announce(unit, usable.told + " on {others}.", what=usable.name, others=targets)
        if not _falls_on_its_user(usable):
            note_attack(unit, others[0])
    else:
        referee.announce(unit, usable.told + ".", what=usable.name)
    usable.cost.pay(unit, referee, amount)
    if ability:
        level = amount if usable.is_in_points else usable.level
        energy = energy if chooses_an_energy(ability) else ""
        Use(unit, referee, usable, ability, level, energy, to_enchant).run(targets, squares)
    elif usable.summary:
        referee.note(unit, "The GM says what comes of it. {summary}", summary=usable.summary)
    usable.cost.afterwards(unit, referee)


def _readies_a_blow(unit: CreatureBody, usable: Usable) -> bool:
    """Such a usable, as a smite is, helps the next blow. If it is given a target, its user strikes at once."""
    ability = usable.ability
    entry = entry_for(unit, ability["condition"]) if ability and "condition" in ability else None
    is_armed = any(each.is_melee for each in unit.weapons.values())
    return bool(ability and ability["reaches"] == "self" and entry and entry.get("ends") == "next_blow" and is_armed)


def _refuse_bad_inputs(unit: CreatureBody, usable: Usable, named: Sequence[str], amount: int, energy: str) -> None:
    assert usable.ability
    reaches = usable.ability["reaches"]
    if reaches == "self" and set(named) - {unit.id}:
        raise Refusal(f"{usable.name} works only on its user.")
    if reaches == "one" and len(named) > 1 and "shots" not in usable.ability:
        raise Refusal(f"{usable.name} has one target.")
    if reaches == "self" and unit.holds(usable.ability.get("condition", "")):
        raise Refusal(f"{usable.name} is on already.")
    if amount > 1 and not usable.is_in_points:
        raise Refusal(f"{usable.name} is used one at a time.")
    if chooses_an_energy(usable.ability) and not energy:
        raise Refusal(f"Say which energy {usable.name} is against, such as type=fire.")


def use_controls(unit: CreatureBody, usables: Sequence[Usable]) -> Iterator[Control]:
    """A usable whose switch is on has that switch's button instead."""
    for each in (each for each in usables if each.has_a_button):
        if each.ability and each.ability["reaches"] == "self" and unit.holds(each.ability.get("condition", "")):
            continue
        does = _in_brief(unit, each)
        asks = bool(_asked_for(unit, each)) if does else each.cost.most(unit) > _ASKED_ABOVE
        asks = asks or bool(each.cost.trades(unit)) or "enchants" in (each.ability or {})
        yield Control(
            each.panel,
            each.name,
            each.cost.figure(unit),
            "spend",
            {"what": each.key},
            asks=asks,
            is_highlighted=each.cost.is_partly_spent(unit),
            note=_with_summary(does, each),
            group=each.group,
            pool=each.cost.pool(unit),
            group_pool=each.group_pool,
            rolls_at_once=bool(does) and not asks,
        )
