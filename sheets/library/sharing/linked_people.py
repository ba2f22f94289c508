"""A driver, pilot or gunner is not exported with the vehicle. The name and figures go into its typed-in fields."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, undotted, value_at, with_value
from sheets.engine.campaign import Campaign
from sheets.engine.references import companions_in, people_in
from sheets.library.ancestry import ancestry_of
from sheets.systems.kinds import KINDS

LINKS = "links"
"""Among the fields that a copy leaves out, this says that a link was replaced by a stand-in."""


def linked_at(record: Record, path: Path, campaign: Campaign) -> Record | None:
    try:
        linked = campaign.find(value_at(record, path))
    except Refusal:
        return None
    return linked if linked and linked["kind"] in KINDS[record["kind"]].schema.at(path).refers else None


def companions_of(record: Record, campaign: Campaign) -> list[Record]:
    """Gives each companion once, unless it is missing or damaged. Unlike a driver, a companion is exported whole."""
    found = (linked_at(record, path, campaign) for path in companions_in(record))
    return list({each["id"]: each for each in found if each}.values())


def unlinked(record: Record, campaign: Campaign, keep: Collection[str] = ()) -> Record:
    """Replaces each link to a person by the typed-in fields that give the same figures."""
    for path, used in people_in(record).items():
        if used not in keep and (figures := _stand_in(record, path, campaign)) is not None:
            record = with_value(record, path[:-1], with_value(value_at(record, path[:-1]) | figures, path[-1:], None))
    return record


def relinked(arrived: Record, mine: Record, campaign: Campaign, as_sent: Record | None = None) -> Record:
    """Puts the library's links back wherever the stand-in is as it would be exported now, or as it was exported."""
    schema = KINDS[mine["kind"]].schema
    for path in people_in(mine):
        if (figures := _stand_in(mine, path, campaign)) is None:
            continue
        link, seat = schema.at(path), value_at(mine, path[:-1])
        sent = value_at(as_sent, path[:-1]) or {}
        names = [name for name in figures if link.schema["x-freezes"][name] == "name"]
        accepted = [figures, {name: figures[name] if name in names else sent.get(name) for name in figures}]
        # Someone who was also sent the person returns a stand-in with their edits, which is no change of driver.
        was_linked = link.name in sent and LINKS in ancestry_of(arrived).left_out
        for at in sorted(_seats(schema, arrived, link), key=lambda at: at != path[:-1]):
            theirs = value_at(arrived, at)
            is_as_sent = {name: theirs.get(name) for name in figures} in accepted or (was_linked and at == path[:-1])
            if link.name not in theirs and is_as_sent:
                arrived = with_value(arrived, at, theirs | {name: seat[name] for name in (*figures, link.name)})
                break
    return arrived


def with_people_linked(record: Record, people: Mapping[str, str], kind_of: Callable[[str], str | None]) -> Record:
    """`people` has ids by place. A place keeps its typed figures if it cannot link to that record."""
    schema = KINDS[record["kind"]].schema
    for path, person in ((undotted(place), person) for place, person in people.items()):
        seat = value_at(record, path[:-1])
        link = schema.at(path) if isinstance(seat, dict) else None
        if link and "x-freezes" in link.schema and kind_of(person) in link.refers:
            # The stand-in's name would otherwise be shown in place of the person's own.
            names = {name: "" for name, source in link.schema["x-freezes"].items() if source == "name"}
            record = with_value(record, path[:-1], seat | names | {link.name: person})
    return record


def with_places_emptied(record: Record, places: Collection[str]) -> Record:
    """Removes the link and the typed figures of whoever was in each place. Cleaning fills in the usual figures."""
    schema = KINDS[record["kind"]].schema
    for path in map(undotted, places):
        if isinstance(seat := value_at(record, path[:-1]), dict):
            link = schema.at(path)
            emptied = {link.name, *link.schema.get("x-freezes", ())}
            record = with_value(record, path[:-1], {name: each for name, each in seat.items() if name not in emptied})
    return record


def _stand_in(record: Record, link: Path, campaign: Campaign) -> dict[str, Any] | None:
    """The typed-in figures that stand for the linked person, or None if that person is missing."""
    if not (person := linked_at(record, link, campaign)):
        return None
    schema, seat = KINDS[record["kind"]].schema, value_at(record, link[:-1])
    empty_seat, stats = with_value(seat, link[-1:], None), campaign.sheet_of(person).stats
    figures = {}
    for name, source in schema.at(link).schema["x-freezes"].items():
        field = schema.at((*link[:-1], name))
        if field.applies_among(empty_seat) and (not field.applies_among(seat) or seat[name] == ""):
            value: Any = stats[source].value.amount if source in stats else person[source]
            is_number = field.type == "integer"
            figures[name] = max(field.schema["minimum"], min(value, field.schema["maximum"])) if is_number else value
    return figures


def _seats(field: Field, value: Any, link: Field, path: Path = ()) -> Iterator[Path]:
    """Every group of fields that has this link, filled or not."""
    if field.type == "array":
        for at, entry in enumerate(value):
            yield from _seats(field.item, entry, link, (*path, at))
    elif field.type == "object" and not field.is_opaque:
        if field.children.get(link.name) is link:
            yield path
        for name, each in value.items():
            yield from _seats(field.children[name], each, link, (*path, name))
