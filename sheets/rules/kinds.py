"""Every kind of record. A kind is a schema, a starter template and a rules module, all named after it."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.schemas import schema_of
from sheets.core.words import quoted, squash, suggestion


@dataclass(frozen=True)
class Tool:
    """A one-step edit that the rules can work out, such as spreading a damage track."""

    name: str
    title: str
    field: str
    """The editor offers the tool beside this field."""
    apply: Callable[[Any], Any]


@dataclass(frozen=True)
class Kind:
    name: str
    system: str

    @property
    def schema(self) -> Field:
        return schema_of(self.name)

    @property
    def title(self) -> str:
        return self.schema.title

    @property
    def plural(self) -> str:
        return str(self.schema.schema["x-plural"])

    @property
    def rules(self) -> ModuleType:
        """Has derive(record, out), and may have TOOLS. Loaded on first use, to keep start-up short."""
        return import_module(f"sheets.rules.{self.system}.{self.name}")

    @property
    def tools(self) -> list[Tool]:
        return getattr(self.rules, "TOOLS", [])


SYSTEMS = {"d20": "The d20 rules", "neg": "Neg", "heresies": "Heresies Without Number"}
_IN_LIBRARY_ORDER = (
    Kind("character", "d20"),
    Kind("neg_character", "neg"),
    Kind("heresies_character", "heresies"),
    *(Kind(name, "d20") for name in ("firearm", "attachment", "automotive", "tank", "ship")),
    *(Kind(name, "d20") for name in ("fighter", "capital_ship", "capital_weapon", "fleet", "house_rules")),
)
KINDS = {kind.name: kind for kind in _IN_LIBRARY_ORDER}
_SPELLINGS = {squash(name): kind for name, kind in KINDS.items()}


def kind_named(text: object) -> Kind:
    if kind := _SPELLINGS.get(squash(str(text))):
        return kind
    advice = suggestion(str(text), KINDS)
    raise Refusal(f"{quoted(text)} is not a kind of record.{advice} The kinds are {', '.join(KINDS)}.")
