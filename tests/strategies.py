"""Any valid record, drawn from its schema."""

from functools import cache

from hypothesis import strategies as st

from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS
from tests.making import samples, sheet

AWKWARD = ["[/b]", "Axe [Rare]", "D&D <Nova>", "大和", "{0} %s", "a\x1b[31mb", "W" * 38, "x y " * 9]


@cache
def values(field):
    schema = field.schema
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    if field.refers:
        known = [each["id"] for each in samples().values() if each["kind"] in field.refers]
        return st.sampled_from([*field.choices, *known, "gone", "it"])
    if field.type == "object":
        needed = {name: values(child) for name, child in field.children.items() if child.required}
        optional = {
            name: values(child)
            for name, child in field.shown_children.items()
            if name not in {*needed, "ancestry", "state"}
        }
        return st.fixed_dictionaries(needed, optional=optional)
    if field.type == "array":
        return st.lists(values(field.item), max_size=min(schema["maxItems"], 3))
    if field.type in ("integer", "number"):
        least, most = schema["minimum"], schema["maximum"]
        usual = st.integers(max(int(least + 0.999999), -3), max(min(int(most), 30), int(least + 0.999999)))
        return usual | st.sampled_from([least, most])
    if field.type == "boolean":
        return st.booleans()
    if schema.get("format") == "dice":
        flat = [] if field.needs_a_die else ["1", "0"]
        return st.sampled_from(["1d8", "2d6+3", "d%", "4d20*3", "1d4-5", "1d3", "100d100", "4d6kh3", "2d20kl1", *flat])
    if schema.get("format") == "typed-dice":
        return st.sampled_from(["1d6 fire", "2d6", "1 cold, 100d100 force, 1d4-5 piercing"])
    return st.sampled_from(AWKWARD)


@st.composite
def records(draw, kind):
    """With bonuses, large and small, to stats that the record really has."""
    drawn = clean_record(draw(values(KINDS[kind].schema)) | {"id": "it"})
    targets = sorted(sheet(drawn).bonus_targets["bonuses"])
    if "bonuses" in drawn and targets:
        amounts = st.sampled_from([-100_000, -7, -1, 1, 7, 100_000])
        drawn["bonuses"] += draw(st.lists(st.fixed_dictionaries({"to": st.sampled_from(targets), "amount": amounts})))[
            :4
        ]
    return clean_record(drawn)
