"""An ability in one line, for a button, a sheet or a card."""

from collections.abc import Callable

from sheets.core.sheet import Sheet
from sheets.core.words import capitalised, in_sentence, listed
from sheets.systems.d20.compendium.entries import built_in_entries
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.powers.amounts import dice_of
from sheets.systems.d20.powers.usable import Usable, given_dc, save_dc
from sheets.systems.d20.records import Ability, GrowingAmount

_ATTACKS = {"touch": "melee touch", "ranged_touch": "ranged touch", "ranged": "ranged", "unarmed": "unarmed strike"}


def ability_in_brief(usable: Usable, sheet: Sheet, once_used: Sheet | None = None) -> str:
    """Words it with its user's figures, such as "5d6 fire, Reflex DC 16 half". The text is empty for a reminder.

    `once_used` is the user's sheet under the ability, if the duration goes by that.
    """
    ability = usable.ability
    if not ability or not is_automated(ability):
        return ""
    dc = given_dc(usable) if "check" in ability else save_dc(usable, sheet)
    if usable.is_in_points:
        return _described(ability, lambda amount: _by_level(amount, "point"), dc)

    def show(amount: GrowingAmount) -> str:
        is_duration = amount is ability.get("duration")
        return str(dice_of(amount, usable.level, once_used if once_used and is_duration else sheet))

    return _described(ability, show, dc)


def ability_at_any_level(ability: Ability | None) -> str:
    """Words it for a card, such as "1d6 a level (up to 10 times) fire, Reflex half".

    The text is empty for a reminder.
    """
    return _described(ability, _by_level, ability.get("dc")) if ability and is_automated(ability) else ""


def _by_level(amount: GrowingAmount, step: str = "level") -> str:
    parts = [amount["base"]] if "base" in amount else []
    if "more" in amount:
        one_step = "a level" if step == "level" else f"for each {step}"
        every = one_step if amount["every"] == 1 else f"every {amount['every']} {step}s"
        past = f" past {amount['after']}" if amount["after"] else ""
        most = f" (up to {amount['most']} times)" if "most" in amount else ""
        parts.append(f"{amount['more']} {every}{past}{most}")
    parts += [amount["modifier"].capitalize()] if "modifier" in amount else []
    return " + ".join(parts) or "0"


def _condition_name(condition_id: str) -> str:
    entry = built_in_entries("condition").get(condition_id)
    return in_sentence(entry["name"]) if entry else condition_id.replace("-", " ")


def _described(ability: Ability, show: Callable[[GrowingAmount], str], dc: int | None) -> str:
    parts = [f"turns {ability['turns'].replace('_', ' ')}"] if "turns" in ability else []
    parts += [f"a {ability['check'].replace('_', ' ').title()} check"] if "check" in ability else []
    if "attack" in ability and not ability["is_harmless"]:
        parts.append(_ATTACKS[ability["attack"]])
    if "damage" in ability:
        shots = f"{show(ability['shots'])} × " if "shots" in ability else ""
        sort = ability.get("damage_type") or ("nonlethal" if ability["is_nonlethal"] else "damage")
        parts += [f"{show(ability['untyped_damage'])} damage"] if "untyped_damage" in ability else []
        parts.append(f"{shots}{show(ability['damage'])} {'half of it ' if ability['is_half_untyped'] else ''}{sort}")
    parts += [f"{ability['blast_radius']} ft blast"] if "blast_radius" in ability else []
    parts += [f"heals {show(ability['healing'])}"] if "healing" in ability else []
    parts += [f"{show(ability['temporary'])} temporary HP"] if "temporary" in ability else []
    parts += ["kills"] if ability["kills"] else []
    parts += [f"ends {listed(map(_condition_name, ability['removes']), most=3)}"] if ability["removes"] else []
    lasting = _condition_name(ability["condition"]) if "condition" in ability else ""
    lasting += f" {show(ability['setting'])}" if lasting and "setting" in ability else ""
    if lasting or ability["effects"] or ability["traits"]:
        parts.append(" ".join(filter(None, [lasting, _lasting(ability, show, is_named=bool(lasting))])))
    if "save" in ability and not ability["is_harmless"]:
        parts.append(f"{ability['save'].capitalize()} {'' if dc is None else f'DC {dc} '}{ability['save_does']}")
    return capitalised(", ".join(filter(None, parts)))


def _lasting(ability: Ability, show: Callable[[GrowingAmount], str], is_named: bool) -> str:
    if ability["stages"]:
        return "for a time that goes by its hit points"
    if "duration" not in ability:
        return "" if is_named else "lasts until it is taken off"
    count, unit = show(ability["duration"]), ability["duration_in"]
    time = f"{count} {unit.removesuffix('s') if count == '1' else unit}" if " " not in count else f"{unit}: {count}"
    return f"for {time}" if is_named else f"lasts {time}"
