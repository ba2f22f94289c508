"""A node of a schema, read as a form field. docs/schema-keywords.md lists the x- keywords."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from sheets.core.built_ins import built_in
from sheets.core.dice import EXAMPLES, EXAMPLES_WITH_FLAT
from sheets.core.growing_amounts import EXAMPLES as GROWING_EXAMPLES
from sheets.core.paths import Path
from sheets.core.words import capitalised, in_sentence, listed, squash

ENTRY_ID = "id"
_LARGEST_LIMIT_TOLD = 1_000_000
"""A limit beyond this is only a safeguard, and no help to someone who is typing."""


class Field:
    def __init__(self, schema: Mapping[str, Any], name: str = "", required: bool = False) -> None:
        self.schema = schema
        self.name = name
        self.required = required
        self.title: str = schema.get("title", name)
        self.description: str = schema.get("description", "")
        self.unit: str = schema.get("x-unit", "")
        self.widget: str = schema.get("x-widget", "")
        self.refers: list[str] = schema.get("x-refers", [])
        self.shorthand: str = schema.get("x-shorthand", "")
        self.is_opaque: bool = schema.get("x-opaque", False)
        self.is_running_total: bool = schema.get("x-running-total", False)
        self.adds_up: bool = schema.get("x-adds-up", False)
        self.is_money: bool = schema.get("x-money", False)
        self.needs_a_die: bool = schema.get("x-needs-a-die", False)
        self.is_from_pick: bool = schema.get("x-from-pick", False)
        self.is_identity: bool = schema.get("x-identity", False)
        self.follows_design: bool = schema.get("x-follows-design", False)
        self.is_on_forms: bool = not schema.get("x-not-on-forms", False)
        self.is_growing_amount: bool = schema.get("format") == "growing-amount"
        self.hidden_with: str | None = schema.get("x-hidden-with")
        self.is_rare: bool = schema.get("x-rare", False)
        self.map: list[str] = schema.get("x-map", [])
        self.type: str = schema["type"]
        if self.shorthand or self.map:  # Its schema also allows the short form.
            self.type = "object" if self.shorthand else "array"

    @cached_property
    def children(self) -> dict[str, "Field"]:
        required = self.schema.get("required", ())
        return {name: Field(node, name, name in required) for name, node in self.schema.get("properties", {}).items()}

    @cached_property
    def shown_children(self) -> dict[str, "Field"]:
        """All but an entry's id, which no user sees or types."""
        return {name: child for name, child in self.children.items() if not child.is_identity}

    @property
    def has_identity(self) -> bool:
        return ENTRY_ID in self.children and self.children[ENTRY_ID].is_identity

    @cached_property
    def item(self) -> "Field":
        return Field(self.schema["items"], self.name, required=True)

    @cached_property
    def choices(self) -> dict[Any, str]:
        """The fixed values with their labels. A reference may have some, and still take any id."""
        labels = self.schema.get("x-labels", {})
        files = self.schema.get("x-built-in", ()) if self.is_scalar else ()
        labels = labels | {key: entry["name"] for name in files for key, entry in built_in(name).items()}
        values = self.schema.get("enum", labels)
        return {value: labels.get(str(value), capitalised(str(value).replace("_", " "))) for value in values}

    @property
    def label_when_empty(self) -> str:
        return str(self.schema.get("x-when-empty", ""))

    @cached_property
    def spellings(self) -> dict[str, Any]:
        """What each accepted spelling of a choice, or of a child's name, stands for."""
        labels = {squash(label): value for value, label in self.choices.items()}
        aliases = {squash(alias): value for alias, value in self.schema.get("x-aliases", {}).items()}
        if "x-built-in" in self.schema:  # As a table lists it: "Sword, short".
            aliases |= {squash(value.replace("_", ",", 1)): value for value in self.choices}
        return labels | aliases | {squash(str(value)): value for value in self.choices or self.children}

    @cached_property
    def referred_kinds(self) -> set[str]:
        """The kinds that this field, or any under it, can refer to."""
        inner = [self.item] if self.type == "array" else self.children.values()
        return set(self.refers).union(*(field.referred_kinds for field in inner))

    @cached_property
    def is_flat(self) -> bool:
        """Whether it is a group of single values."""
        return self.type == "object" and not self.is_opaque and all(each.is_scalar for each in self.children.values())

    @property
    def is_scalar(self) -> bool:
        return self.type not in ("object", "array")

    @property
    def is_number(self) -> bool:
        return self.type in ("integer", "number")

    @property
    def allowed(self) -> str:
        """What the field takes, in words."""
        schema = self.schema
        if "enum" in schema:
            return str(schema.get("x-allowed") or listed(schema["enum"], "or"))
        if self.is_growing_amount:
            return GROWING_EXAMPLES
        if self.is_number:
            noun = "a whole number" if self.type == "integer" else "a number"
            return noun + _range_in_words(schema["minimum"], schema["maximum"])
        if "x-amount-up-to" in schema:
            return f"a whole number{_range_in_words(0, schema['x-amount-up-to'])}, or dice such as 2d8+3"
        if schema.get("format") == "dice":
            return EXAMPLES if self.needs_a_die else EXAMPLES_WITH_FLAT
        if schema.get("format") == "typed-dice":
            return f"dice and a type, such as 1d6 {schema['x-dice-types'][0]}"
        if self.type == "string":
            return f"text of {schema.get('minLength', 0) or 'up'} to {schema['maxLength']:,} characters"
        if self.type == "array":
            return f"a list of up to {schema['maxItems']:,} entries"
        if self.is_opaque:
            return "what sheets itself writes here"
        if self.type == "boolean":
            return "yes or no"
        return f"a group of fields in braces: {', '.join(self.shown_children)}"

    @property
    def allowed_by_label(self) -> str:
        """The same, with each choice called as a sheet calls it."""
        has_plain_choices = "enum" in self.schema and "x-allowed" not in self.schema
        return listed(map(in_sentence, self.choices.values()), "or") if has_plain_choices else self.allowed

    def is_past_a_safeguard(self, number: float) -> bool:
        """Whether it breaks a limit that `allowed` does not tell of."""
        least, most = self.schema.get("minimum", 0), self.schema.get("maximum", 0)
        return bool(number > most > _LARGEST_LIMIT_TOLD or number < least < -_LARGEST_LIMIT_TOLD)

    def applies_among(self, siblings: Mapping[str, Any]) -> bool:
        """A field may apply only while its siblings have certain values."""

        def holds(condition: dict[str, list[Any]]) -> bool:
            return all(_among(siblings.get(name), values) for name, values in condition.items())

        return any(map(holds, self.schema.get("x-when", [{}]))) and not any(map(holds, self.schema.get("x-unless", ())))

    def at(self, path: Path) -> "Field":
        field = self
        for step in path:
            if field.is_opaque:
                break
            field = field.item if isinstance(step, int) else field.children[step]
        return field

    def walk(self, value: Any, path: Path = ()) -> Iterator[tuple[Path, "Field", Any]]:
        """Every single value under this field."""
        if self.type == "object" and not self.is_opaque:
            for name, each in value.items():
                yield from self.children[name].walk(each, (*path, name))
        elif self.type == "array":
            for index, each in enumerate(value):
                yield from self.item.walk(each, (*path, index))
        else:
            yield path, self, value

    def links(self, value: Any, path: Path = ()) -> Iterator[tuple[Path, "Field", Any]]:
        """Those of `walk` that may refer to a record, without a look at the rest."""
        if self.type == "object" and not self.is_opaque:
            for name, each in value.items():
                if (child := self.children[name]).referred_kinds:
                    yield from child.links(each, (*path, name))
        elif self.type == "array":
            for index, each in enumerate(value):
                yield from self.item.links(each, (*path, index))
        elif self.refers:
            yield path, self, value


def _range_in_words(least: float, most: float) -> str:
    has_least, has_most = least >= -_LARGEST_LIMIT_TOLD, most <= _LARGEST_LIMIT_TOLD
    if has_least:
        return f" from {least:,} to {most:,}" if has_most else f" of {least:,} or more"
    return f" up to {most:,}" if has_most else ""


def _among(value: Any, values: list[Any]) -> bool:
    return any(each in values for each in value) if isinstance(value, list) else value in values
