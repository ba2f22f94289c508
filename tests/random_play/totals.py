"""Money, XP and the quantities of gear, which the rulings call running totals."""

from collections import Counter

from sheets.systems.kinds import KINDS

_OWNED = ("money", "credits", "xp")
WOUNDS = "lost hit points"


def totals_of(record):
    """By the field's name, or by what the gear is. Two entries of one thing are added up."""
    fields = KINDS[record["kind"]].schema.children
    totals = Counter({name: record.get(name) or 0 for name in _OWNED if name in fields})
    for entry in record.get("gear", ()):
        if isinstance(entry, dict) and "quantity" in entry:
            totals[gear_key(entry)] += entry["quantity"]
    return dict(totals)


def hit_points_of(snapshot, record_id):
    unit = snapshot.units.get((record_id, record_id))
    return unit.gauges.get("hit_points") if unit else None


def figures_of(snapshot, record_id):
    """The totals and the wounds, which are what a player changes on a mailed sheet."""
    hit_points = hit_points_of(snapshot, record_id)
    return totals_of(snapshot.records[record_id]) | ({WOUNDS: hit_points.spent} if hit_points else {})


def rounds_loaded(unit):
    return sum(each.value for each in unit.gauges.values() if each.key.endswith(".ammo"))


def gear_key(entry):
    return f"gear: {entry.get('ref') or entry.get('name')}"


def is_gear(key):
    return key.startswith("gear: ")
