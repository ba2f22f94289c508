"""What people type into a field, going by its schema."""

NAMES = ("Old Bess", "Number two", "Zoë's own", "Spare, the", "<b>Bold</b>", "Łucja", "Long Tom", "X")
_DICE = ("1d4", "2d6", "1d8+2", "d3")
_SLIPS = ("", "lots", "-1", "1e99", "9" * 30, "2d", "½")


def any_name(chance):
    return chance.choice(NAMES)


def any_value(chance, field, now=None):
    """Nearly always one that fits, and that is near what the field holds now."""
    if field.type == "boolean":
        return chance.random() < 0.5
    if field.type == "array":
        values = [any_value(chance, field.item) for _ in range(chance.randint(0, 2))]
        return list(dict.fromkeys(values))
    if field.choices:
        return chance.choice(list(field.choices))
    if chance.random() < 0.04:
        return chance.choice(_SLIPS)
    if field.is_growing_amount:
        return chance.choice((*_DICE, "1d6/level max 10", "1d8 + 1/2 levels + Wis"))
    if field.is_number:
        return _number(chance, field, now)
    if "x-amount-up-to" in field.schema:
        return chance.choice([str(chance.randint(1, chance.choice([6, 6, 12, 80]))), chance.choice(_DICE)])
    if field.schema.get("format") == "typed-dice":
        return f"{chance.choice(_DICE)} {chance.choice(field.schema['x-dice-types'])}"
    return chance.choice(_DICE) if field.schema.get("format") == "dice" else any_name(chance)


def _number(chance, field, now):
    usual = now if isinstance(now, int | float) else field.schema.get("examples", [field.schema.get("default", 0)])[0]
    number = chance.choice([usual + 1, usual - 1, usual + chance.randint(2, 9), usual * 2, chance.randint(0, 30)])
    return min(max(number, field.schema["minimum"]), field.schema["maximum"])
