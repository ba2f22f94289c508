"""What a character carries."""

from functools import lru_cache

from sheets.core.value import Number, fact, given, looked_up, show, total
from sheets.engine.builder import Builder
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.item_sizes import weight_factor
from sheets.systems.d20.firearms.own_gun import own_guns
from sheets.systems.d20.records import Character
from sheets.systems.d20.sizes import carrying_factor, size_title

_HEAVIEST_FROM_11 = (115, 130, 150, 175, 200, 230, 260, 300, 350, 400)


def derive_load(character: Character, size_now: str, out: Builder) -> None:
    def weight_now(name: str, weight: float, category: str) -> Number:
        """Magic that changes a character's size changes that of the armor and weapons too."""
        factor = weight_factor(category, size_now) / weight_factor(category, character["size"])
        usual = given(weight, name)
        return usual if factor == 1 else (usual * looked_up(factor, size_title(size_now))).named(name)

    guns = own_guns(character["firearms"], out.campaign).values()
    gun_weights = [gun.sheet.number("weight").named(gun.sheet.name) for gun in guns]
    items = [weight_now(each["name"], each["weight"], "armor") for each in character["armor"]]
    items += [weight_now(each["name"], each["weight"], "weapon") for each in character["melee_weapons"]]
    carried = (each for each in character["gear"] if each["carried"])
    gear = [_line_weight(each["name"], each["quantity"], each["weight"]) for each in carried]
    weight = out.number("weight", "Weight carried", total([*items, *gun_weights, *gear], "nothing"), "lb", least=0)
    limits = _derive_limits(size_now, out)
    heavy = limits["heavy"]
    load = next((name for name, limit in limits.items() if weight <= limit), "overloaded")
    out.stat("load", "Load", fact(load, weight, " against ", limits.get(load, heavy)).per(rulings.LOAD))
    out.circumstances |= {"light": {"light_load", "not_heavy_load"}, "medium": {"not_heavy_load"}}.get(load, set())
    if load == "overloaded":
        out.warn("gear", f"Overloaded by {show((weight - heavy).amount)} lb. Drop or stow some gear.")


def _derive_limits(size_now: str, out: Builder) -> dict[str, Number]:
    """The table's limits are whole pounds, so they are rounded before size or great Strength multiplies them."""
    strength, multiplier = out.value("abilities.str"), carrying_factor(size_now)
    row = strength
    if tens_past_the_table := max(int(strength) - 20, 0) // 10:
        row = strength - 10 * tens_past_the_table
        times = looked_up(4 ** min(tens_past_the_table, 20), "four times for each full ten from 20 to ", strength)
        multiplier *= times.named("for Strength past 29")
    by_strength = looked_up(_heaviest_in_table(int(row)), "the load for ", row).named("by Strength")
    heavy = out.number("heavy_load", "Heavy load", by_strength * multiplier, "lb", least=0)

    def share_of_heavy(thirds: int) -> Number:
        if multiplier.amount == 1:  # Most characters' working is plainer without it.
            return (heavy * thirds / 3).round_down()
        return (heavy / multiplier * thirds / 3).round_down() * multiplier

    medium = out.number("medium_load", "Medium load", share_of_heavy(2), "lb")
    light = out.number("light_load", "Light load", share_of_heavy(1), "lb")
    return {"light": light, "medium": medium, "heavy": heavy}


@lru_cache(maxsize=2048, typed=True)  # An editor derives up to 1,000 lines again on every key.
def _line_weight(name: str, quantity: int, weight: float) -> Number:
    return (given(quantity, "carried") * given(weight, "lb each")).named(name)


def _heaviest_in_table(score: int) -> int:
    if score > 20:
        return 4 * _heaviest_in_table(score - 10)
    return 10 * score if score <= 10 else _HEAVIEST_FROM_11[score - 11]
