"""The boundary: turns data as people type it into a complete, valid value, or says what is wrong."""

import json
import math
import re
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sheets.core.built_ins import built_in_among
from sheets.core.comma_lists import split_entries
from sheets.core.dice import Dice
from sheets.core.entries import with_ids, without_usual_ids
from sheets.core.errors import Fault, Malformed, Refusal
from sheets.core.fields import Field
from sheets.core.growing_amounts import read_amount
from sheets.core.numbers import as_stored, read_number
from sheets.core.paths import Path, Record, dotted
from sheets.core.schemas import schema_of
from sheets.core.typed_dice import tidy_typed_dice
from sheets.core.words import listed, nearest, quoted, squash, starts_a_word_of

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TRUTHS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(("no", "n", "false", "off", "0"), False)


def clean(field: Field, raw: Any, source: str = "", is_validated: bool = False) -> Any:
    """The value with its spellings tidied and its defaults filled in.

    jsonschema then checks it, unless it is known to have passed before.
    """
    faults: list[Fault] = []
    value = _tidy(field, raw, (), faults)
    if value is not None and all(fault.path for fault in faults) and not is_validated:
        # jsonschema is a third of start-up, and a command that only reads indexed records never needs it.
        from sheets.core.validation import errors_in

        known = {fault.path for fault in faults}
        found = (_fault(field, error) for error in errors_in(field, value))
        faults += dict.fromkeys(fault for fault in found if fault and fault.path not in known)
    if faults:
        raise Malformed([replace(each, titles=_titles(field, each.path)) for each in faults], source)
    return value


def shortened(field: Field, value: Any, keeps_ids: bool = False) -> Any:
    """The form for files. An entry's usual id is left out, and one that holds only a reference is written as that."""
    if field.map and len(pairs := {each[field.map[0]]: each[field.map[1]] for each in value}) == len(value):
        return pairs
    if field.type == "array":
        entries = value if keeps_ids else without_usual_ids(field.item, value)
        return [shortened(field.item, each, keeps_ids) for each in entries]
    if field.type != "object" or field.is_opaque:
        return value
    if field.shorthand in value and value == _from_shorthand(field, value[field.shorthand]):
        return value[field.shorthand]
    if field.is_flat:
        return dict(value)
    return {name: shortened(field.children[name], each, keeps_ids) for name, each in value.items()}


@lru_cache(maxsize=4096)
def _from_shorthand(field: Field, text: str) -> Any:
    return _tidy(field, text, (), [])


def unknown_field(field: Field, name: str) -> str:
    match = nearest(name, field.shown_children, cutoff=0.5)
    advice = f"Did you mean {match}?" if match else f"The fields are {', '.join(field.shown_children)}."
    return f"There is no such field. {advice}"


def _fault(root: Field, error: "ValidationError") -> Fault | None:
    if error.validator == "required":
        return None  # _tidy names each missing field.
    path = tuple(error.absolute_path)
    return Fault(dotted(path), _not_allowed(root.at(path), error.instance))


def _titles(field: Field, path: str) -> tuple[str, ...]:
    """An entry of a list is counted from 1, and a field that is unknown keeps the name that it was given."""
    titles: list[str] = []
    for step in path.split(".") if path else ():
        if field.type == "array" and step.isdecimal():
            if titles and not field.item.is_scalar:
                titles[-1] += f" {int(step) + 1}"
            field = field.item
        elif step in field.children:
            field = field.children[step]
            titles.append(field.title)
        else:
            return (*titles, quoted(step))
    return tuple(titles)


def _not_allowed(field: Field, value: Any) -> str:
    shown = quoted(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    if field.is_number and type(value) in (int, float) and field.is_past_a_safeguard(value):
        return f"{shown} is not allowed. It has too many digits."
    return f"{shown} is not allowed. Use {field.allowed}."


def _tidy(field: Field, raw: Any, path: Path, faults: list[Fault]) -> Any:
    try:
        if raw is None or (isinstance(raw, str) and not raw.strip()):
            if field.required:
                raise Refusal(f"{field.title} is needed. Use {field.allowed}.")
            raw = field.schema.get("default")
            if raw is None:
                return None
        if isinstance(raw, list | dict) and field.type != ("array" if isinstance(raw, list) or field.map else "object"):
            raise Refusal(
                f"A {'list' if isinstance(raw, list) else 'group of fields'} cannot go here. Use {field.allowed}."
            )
        if field.type == "object":
            return _tidy_object(field, raw, path, faults)
        if field.type == "array":
            return _tidy_list(field, raw, path, faults)
        return _tidy_scalar(field, raw)
    except Refusal as refusal:
        faults.append(Fault(dotted(path), str(refusal)))
        return None


def _tidy_object(field: Field, raw: Any, path: Path, faults: list[Fault]) -> Any:
    if field.is_growing_amount and type(raw) in (str, int, float):
        raw = read_amount(str(raw), field.children["modifier"].spellings)
    elif field.shorthand and isinstance(raw, str):
        raw = {field.shorthand: raw}
    if not isinstance(raw, dict):
        raise Refusal(_not_allowed(field, raw))
    if field.is_opaque:
        return raw
    if len(raw) > 2 * len(field.children) + 50:
        raise Refusal(f"It has {len(raw):,} fields. The fields are {', '.join(field.shown_children)}.")
    typed: dict[str, Any] = {}
    for key, value in raw.items():
        name = key if key in field.children else field.spellings.get(squash(key))
        if name is None:
            faults.append(Fault(dotted((*path, key[:60])), unknown_field(field, key)))
        elif name in typed:
            faults.append(Fault(dotted((*path, key)), f"This gives {name} a second time. Keep one."))
        else:
            typed[name] = value
    given = {
        name for name, value in typed.items() if value is not None and (not isinstance(value, str) or value.strip())
    }
    wanted = (
        each for each in field.children.items() if each[0] in given or not (each[1].is_from_pick and "ref" in given)
    )
    tidied = ((name, _tidy(child, typed.get(name), (*path, name), faults)) for name, child in wanted)
    group = {name: value for name, value in tidied if value is not None}
    for name, implied in field.schema.get("x-implies", {}).items():
        fitting = (value for value, words in implied["words"].items() if re.search(words, str(group.get(name, ""))))
        if implied["field"] not in group and (value := next(fitting, None)):
            group[implied["field"]] = value
    return group


def _tidy_list(field: Field, raw: Any, path: Path, faults: list[Fault]) -> Any:
    if isinstance(raw, str | int) and (field.item.is_scalar or field.item.shorthand):
        raw = str(raw).replace(",", " ").split() if field.item.type == "integer" else split_entries(str(raw))
    if field.map and isinstance(raw, dict):
        raw = [dict(zip(field.map, pair, strict=True)) for pair in raw.items()]
    if not isinstance(raw, list):
        raise Refusal(_not_allowed(field, raw))
    if len(raw) > field.schema["maxItems"]:
        raise Refusal(f"It has {len(raw):,} entries, and the most is {field.schema['maxItems']:,}.")
    item = field.item
    entries = [_remembered(item, each) or _tidy(item, each, (*path, index), faults) for index, each in enumerate(raw)]
    if item.has_identity and not faults:
        return with_ids(entries)
    if field.schema.get("uniqueItems"):
        return [each for index, each in enumerate(entries) if each not in entries[:index]]
    return entries


def _remembered(field: Field, raw: Any) -> Record | None:
    """A plain entry that has no fault. Every key in an editor cleans a long list again, nearly all of it unchanged."""
    if not field.is_flat or not isinstance(raw, dict):
        return None
    try:
        tidied = _tidy_flat(field, tuple(raw), *raw.values())
    except TypeError:  # It holds a list or a group, which cannot be a key.
        return None
    return tidied and tidied.copy()


@lru_cache(maxsize=4096, typed=True)
def _tidy_flat(field: Field, names: tuple[str, ...], *values: Any) -> Record | None:
    faults: list[Fault] = []
    tidied = _tidy(field, dict(zip(names, values, strict=True)), (), faults)
    return None if faults else tidied


def _tidy_scalar(field: Field, raw: Any) -> Any:
    if isinstance(raw, float) and not math.isfinite(raw):
        raise Refusal(f"That is not a usable number. Use {field.allowed}.")
    if isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    if field.type == "boolean":
        return _TRUTHS.get(str(raw).strip().lower(), raw)
    if field.type == "string" and type(raw) is int:
        raw = str(raw)
    if not isinstance(raw, str):
        return raw
    if re.search("[\ud800-\udfff]", raw):
        raise Refusal("The text has a broken character in it. Type it again.")
    if built_in_among(field.schema.get("x-built-in", ()), raw):
        return raw
    if (field.choices or "x-aliases" in field.schema) and squash(raw) in field.spellings and not _is_negative(raw):
        return field.spellings[squash(raw)]
    if "x-called" in field.schema:
        return _called(field, raw)
    if "x-partial" in field.schema:
        fitting = [value for value, label in field.choices.items() if starts_a_word_of(label, raw)]
        if len(fitting) == 1:
            return fitting[0]
    if field.type != "string":
        return _number(field, raw)
    if "x-amount-up-to" in field.schema:
        return _amount(field, raw)
    if field.schema.get("format") == "dice":
        return str(Dice.parse(raw, field.needs_a_die))
    if field.schema.get("format") == "typed-dice":
        return tidy_typed_dice(raw, field.schema["x-dice-types"])
    if field.widget == "notes":
        return raw.replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"[\r\n\t]+", " ", raw).strip()


def _called(field: Field, raw: str) -> str:
    """A label that also describes its choice is matched only by the name in it."""
    names: dict[str, str] = field.schema["x-called"]
    fitting = [value for value, name in names.items() if squash(name) == squash(raw)]
    fitting = fitting or [value for value, name in names.items() if starts_a_word_of(name, raw)]
    if len(fitting) > 1:
        rivals = listed((quoted(names[each]) + field.choices[each].removeprefix(names[each]) for each in fitting), "or")
        raise Refusal(f"{quoted(raw)} could be {rivals}. Say which.")
    return fitting[0] if fitting else raw


def _amount(field: Field, raw: str) -> str:
    number = read_number(raw, True, field.unit)
    if number is None and "d" in raw.lower():
        return str(Dice.parse(raw))
    if number is not None and number > field.schema["x-amount-up-to"]:
        raise Refusal(f"{quoted(raw)} is not allowed. It has too many digits.")
    if number is None or number != int(number) or number < 0:
        raise Refusal(f"{quoted(raw)} is not allowed. Use {field.allowed}.")
    return str(int(number))


def _is_negative(text: str) -> bool:
    # squash() drops dashes, which must not turn -4 into the choice 4.
    return text.lstrip().startswith("-")


def _number(field: Field, raw: str) -> Any:
    number = read_number(raw, field.type == "integer", field.unit, field.is_money)
    return raw if number is None else as_stored(number)


def new_record(kind: str, **fields: object) -> Record:
    """For a record that the program makes. The rest of its fields take their defaults."""
    record: Record = clean(schema_of(kind), {"kind": kind, **fields})
    return record
