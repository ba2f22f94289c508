"""The actions that put a creature under a condition or a spell, and take it off."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.engine.action import Action, When, Who
from sheets.engine.inputs import InputsOnDemand, Schema, labelled, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.durations import ROUNDS
from sheets.systems.d20.compendium.entries import entry_of, is_magic_hidden, offered
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.conditions import give, held_from, lessen
from sheets.systems.d20.powers.ability_facts import chooses_an_energy
from sheets.systems.d20.powers.enchanted_weapon import weapon_field, weapon_input, weapons_to_enchant
from sheets.systems.d20.powers.outcomes import effects_condition_id
from sheets.systems.d20.powers.spell_effects import lasting_spells, put_under
from sheets.systems.d20.powers.spend_action import ENERGY
from sheets.systems.d20.records import Ability
from sheets.systems.d20.records import Condition as Entry

_AMOUNT = whole("Amount", 1, 1000, about="Points or levels. When removing, all if it is left empty.")
_CASTER_LEVEL = whole("Caster level", 1, 100, about="If it is left empty, the least that could cast it.")
_SPELLS_OWN_TIME = ROUNDS | {"description": "Leave empty to have it last as long as the spell does."}


def condition_actions(unit: CreatureBody) -> list[Action]:
    """The inputs list the spells, which are not loaded until one of these actions is used."""
    has_spells = not is_magic_hidden(unit.table.campaign)
    return [_condition_action(unit), *([_spell_action(unit)] if has_spells else [])]


def _condition_action(unit: CreatureBody) -> Action:
    campaign = unit.table.campaign
    known = {each["id"]: each for each in offered("condition", campaign) if each["use"] == "condition"}
    held = {each.id: unit.title_of(each) for each in unit.conditions}
    names = {key: each["name"] for key, each in known.items()}

    def inputs() -> dict[str, Schema]:
        """A script may name a spell here too."""
        spells = {
            effects_condition_id(key): name
            for key, name in lasting_spells(campaign).items()
            if name not in names.values()
        }
        add, remove = labelled("Add", names), labelled("Remove", names | held)
        if spells:
            add = labelled("Add", names | spells) | {"x-allowed": f"{add['x-allowed']}, or a spell that lasts"}
        return {"add": add, "amount": _AMOUNT, "rounds": ROUNDS, "remove": remove} | (
            _spell_choices(unit) if spells else {}
        )

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        if (added := values.get("add")) and added not in known:  # It is a spell, which was picked by its name.
            spell = entry_of("spell", _spell_behind(unit, added), campaign)
            add = labelled("Add", {added: spell["name"]} | names)
            return {"add": add, "amount": _CASTER_LEVEL, "rounds": _SPELLS_OWN_TIME} | _choices_for(
                unit, spell["ability"]
            )
        entry = known.get(values.get("add") or values.get("remove") or "")
        shown = {"add": labelled("Add", names), **({"amount": _AMOUNT} if entry and entry["setting"] else {})}
        return shown | {"rounds": ROUNDS} | ({"remove": labelled("Remove", held)} if held else {})

    run = partial(_change, unit, known)
    return Action(
        "condition",
        "Add or remove a condition",
        run,
        InputsOnDemand(inputs),
        when=When.AFFECTED,
        by=Who.PLAYER,
        rolls=True,
        narrowed=narrowed,
    )


def _spell_action(unit: CreatureBody) -> Action:
    def inputs() -> dict[str, Schema]:
        spells = lasting_spells(unit.table.campaign)
        spell = labelled("Spell", spells, example="bless" if "bless" in spells else next(iter(spells), ""))
        return {"spell": spell, "level": _CASTER_LEVEL, "rounds": _SPELLS_OWN_TIME} | _spell_choices(unit)

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        spell = entry_of("spell", values.get("spell"), unit.table.campaign)
        shown = {name: all_inputs[name] for name in ("spell", "level", "rounds")}
        return shown | (_choices_for(unit, spell["ability"]) if spell else {})

    all_inputs, run = InputsOnDemand(inputs), partial(put_under, unit)
    return Action(
        "under", "Put under a spell", run, all_inputs, when=When.AFFECTED, by=Who.PLAYER, rolls=True, narrowed=narrowed
    )


def _spell_choices(unit: CreatureBody) -> dict[str, Schema]:
    """All that any spell may ask."""
    return {"type": ENERGY} | weapon_input(weapons_to_enchant(unit))


def _choices_for(unit: CreatureBody, ability: Ability) -> dict[str, Schema]:
    energy = {"type": ENERGY} if chooses_an_energy(ability) else {}
    return energy | (weapon_field(weapons_to_enchant(unit, ability["enchants"])) if "enchants" in ability else {})


def _spell_behind(unit: CreatureBody, condition_id: str) -> str:
    return next(each for each in lasting_spells(unit.table.campaign) if effects_condition_id(each) == condition_id)


def _change(
    unit: CreatureBody,
    known: Mapping[str, Entry],
    referee: Referee,
    add: str | None,
    amount: int | None,
    rounds: int | None,
    remove: str | None,
    type: str | None = None,
    weapon: str | None = None,
) -> None:
    if not (add or remove):
        raise Refusal("Give a condition to add, or one to remove.")
    if remove:
        if not (held := unit.holds(remove)):
            raise Refusal(f"{unit.name} is not under {known[remove]['name']}.")
        lessen(unit, referee, held, held.amount if add or amount is None else amount)
    if add and add not in known:
        put_under(unit, referee, _spell_behind(unit, add), amount, rounds, type, weapon)
    elif add:
        entry = known[add]
        if amount and not entry["setting"]:
            raise Refusal(f"{entry['name']} takes no amount.")
        give(unit, referee, held_from(unit, entry, amount or 1, rounds))
        if entry["summary"]:
            referee.note(unit, "{summary}", summary=entry["summary"])
