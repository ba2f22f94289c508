"""The clerics' domains. A domain's spells are those that name it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sheets.core.built_ins import built_in
from sheets.core.clean_values import clean
from sheets.core.schemas import schema_of
from sheets.systems.d20.records import Feature


class Domain(NamedTuple):
    name: str
    features: Sequence[Feature]
    """The domain's granted power has the shape of a class's features."""
    class_skills: Sequence[str]

    @property
    def summary(self) -> str:
        return self.features[0]["summary"]


@cache
def domain_of(key: str) -> Domain:
    written = built_in("domains")[key]
    features = clean(schema_of("class").children["features"], written["features"], is_validated=True)
    return Domain(written["name"], features, written.get("class_skills", ()))


def every_domain() -> dict[str, Domain]:
    return {key: domain_of(key) for key in built_in("domains")}
