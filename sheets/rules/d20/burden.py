"""What a character wears and carries, and the armor class that results."""

from collections.abc import Sequence
from fractions import Fraction

from sheets.core.value import Number, fact, given, looked_up, show, total, undefined
from sheets.rules.builder import Builder
from sheets.rules.d20 import character_rulings as rulings
from sheets.rules.d20.records import Character
from sheets.rules.d20.sizes import ac_modifier, carrying_factor
from sheets.rules.scope import Modifier

_HEAVIEST_FROM_11 = (115, 130, 150, 175, 200, 230, 260, 300, 350, 400)
_LOAD_LIMITS = {"medium": (3, -3), "heavy": (1, -6), "overloaded": (0, -6)}
"""The most Dexterity, and the check penalty."""


def derive_load(character: Character, gun_weights: Sequence[Number], out: Builder) -> None:
    items = [given(each["weight"], each["name"]) for each in character["armor"]]
    items += [given(each["weight"], each["name"]) for each in character["melee_weapons"]]
    carried = (each for each in character["gear"] if each["carried"])
    gear = [
        (given(each["quantity"], "carried") * given(each["weight"], "lb each")).named(each["name"]) for each in carried
    ]
    weight = out.number("weight", "Weight carried", total([*items, *gun_weights, *gear], "nothing"), "lb", least=0)
    heaviest = (_heaviest_load(out.value("abilities.str")) * carrying_factor(character["size"])).round_down()
    heavy = out.number("heavy_load", "Heavy load", heaviest, "lb", least=0)
    medium = out.number("medium_load", "Medium load", (heavy * 2 / 3).round_down(), "lb")
    light = out.number("light_load", "Light load", (heavy / 3).round_down(), "lb")
    limits = {"light": light, "medium": medium, "heavy": heavy}
    load = next((name for name, limit in limits.items() if weight <= limit), "overloaded")
    out.stat("load", "Load", fact(load, weight, " against ", limits.get(load, heavy)).per(rulings.LOAD))
    if load == "overloaded":
        out.warn("gear", f"Overloaded by {show((weight - heavy).amount)} lb. Drop or stow some gear.")


def _heaviest_load(strength: Number) -> Number:
    score = int(strength)
    tens, step = divmod(score - 11, 10)
    pounds = 10 * score if score <= 10 else _HEAVIEST_FROM_11[step] * Fraction(4) ** min(tens, 20)
    return looked_up(pounds, "the load for ", strength).named("by Strength")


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
    out.number("strafe_dr", "DR against strafing", (2 * suit).per(rulings.STRAFING), least=0)


def _three_classes(size: str, worn: Sequence[Modifier], out: Builder) -> None:
    dexterity = out.value("modifiers.dex")
    if out["max_dex"].applies and dexterity > out.value("max_dex"):
        dexterity = dexterity.at_most(out.value("max_dex")).named("Dex, capped")

    def base(*more: Number) -> Number:
        return total([given(10, "base"), *more, ac_modifier(size)]).per(rulings.ARMOR_CLASS)

    everything = [*worn, *out.modifiers("ac")]
    to_touch = [each for each in everything if each.type not in ("armor", "shield", "natural")]
    unready = [each for each in everything if each.type != "dodge" or each.amount < 0]
    out.number("ac", "AC", base(dexterity), modifiers=worn)
    out.number("touch_ac", "Touch AC", base(dexterity), modifiers=to_touch)
    out.number("flat_footed_ac", "Flat-footed AC", base(dexterity) if dexterity < 0 else base(), modifiers=unready)
