"""Worn armor, and the three armor classes."""

from collections.abc import Sequence

from sheets.core.value import Number, given, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.systems.bonuses import WORN_TYPES
from sheets.systems.d20.character import rulings
from sheets.systems.d20.ground.blasts import strafing_dr
from sheets.systems.d20.records import Character
from sheets.systems.d20.sizes import ac_modifier

_LOAD_LIMITS = {"medium": (3, -3), "heavy": (1, -6), "overloaded": (0, -6)}
"""The most Dexterity, and the check penalty."""


def derive_armor_class(character: Character, out: Builder) -> None:
    worn: list[Modifier] = []
    caps, penalties = [], []
    for index, piece in enumerate(character["armor"]):
        stats = out.item(f"armor.{index}", piece["name"], piece["bonuses"])
        bonus = stats.typed("bonus", "AC bonus", piece["bonus"], style="signed").named(piece["name"])
        penalty = stats.number(
            "check_penalty", "Check penalty", given(-abs(piece["check_penalty"]), "check penalty"), most=0
        )
        cap = stats.typed("max_dex", "Max Dex", piece["max_dex"]) if "max_dex" in piece else None
        if piece["worn"]:
            if any(each.type == piece["type"] for each in worn):
                stats.warn("worn", f"Only the best {piece['type']} adds to AC. Take off {piece['name']} or the other.")
            worn.append(Modifier(piece["type"], bonus))
            penalties.append(penalty.named(piece["name"]))
            caps += [] if cap is None else [cap.named(f"{piece['name']}'s max Dex")]
    penalty, load = total(penalties, "no armor"), out["load"].figure
    if load in _LOAD_LIMITS:
        load_cap, load_penalty = (
            looked_up(each, out["load"].value).named(f"{load} load") for each in _LOAD_LIMITS[load]
        )
        caps.append(load_cap)
        penalty = load_penalty if load_penalty < penalty else penalty
    out.number("check_penalty", "Check penalty", penalty.per(rulings.LOAD), most=0)
    out.stat("max_dex", "Max Dex", min(caps) if caps else undefined("Nothing limits it."), style="signed")
    _three_classes(character["size"], worn, out)
    suits = [each.amount for each in worn if each.type == "armor"]
    suit = max(suits) if suits else looked_up(0, "none is worn").named("armor")
    out.number("strafe_defense", "Defense against strafing", out.value("touch_ac"))
    out.number("strafe_dr", "DR against strafing", strafing_dr(suit), least=0)


def _three_classes(size: str, worn: Sequence[Modifier], out: Builder) -> None:
    dexterity = out.value("modifiers.dex")
    if out["max_dex"].applies and dexterity > out.value("max_dex"):
        dexterity = dexterity.at_most(out.value("max_dex")).named("Dex, capped")

    def base(*more: Number) -> Number:
        return total([given(10, "base"), *more, ac_modifier(size)]).per(rulings.ARMOR_CLASS)

    everything = [*worn, *out.modifiers("ac")]
    to_touch = [each for each in everything if each.type not in WORN_TYPES]
    unready = [each for each in everything if each.type != "dodge" or each.amount < 0]
    out.number("ac", "AC", base(dexterity), modifiers=worn)
    out.number("touch_ac", "Touch AC", base(dexterity), modifiers=to_touch)
    out.number("flat_footed_ac", "Flat-footed AC", base(dexterity) if dexterity < 0 else base(), modifiers=unready)
