"""Making a new record."""

from typing import NamedTuple

from sheets.core.paths import Record
from sheets.engine.guides import Guide
from sheets.engine.kinds import Maker
from sheets.engine.questions import Decide, Flow, Option, Pick, Write
from sheets.library.records import renamed
from sheets.library.stores import RecordStore
from sheets.library.templates import from_template, starters
from sheets.systems.kinds import KINDS


class Created(NamedTuple):
    record: Record
    guide: Guide | None = None
    """The guide for a new record, if the user wants to follow it."""


def creating(library: RecordStore) -> Flow[Created | None]:
    campaign = library.campaign()
    options = [
        Option(
            key,
            KINDS[key].title,
            also=[KINDS[key].schema.description],
            about=KINDS[key].schema.description,
            group=_group_of(key),
            asks_more=True,
        )
        if key in KINDS
        else Option(key, record["name"], KINDS[record["kind"]].title, group="From a sample")
        for key, record in starters().items()
        if record["kind"] != "house_rules" and not campaign.hides(record)
    ]
    options.sort(key=lambda option: option.value not in KINDS)
    made = makers().values()
    options[2:2] = [
        Option(each, each.title, also=[each.about], about=each.about, group="Worked out for you", asks_more=True)
        for each in made
    ]

    def describe(value: str | Maker) -> str:
        return "" if isinstance(value, Maker) or value in KINDS else describe_sample(library, starters()[value])

    if not (picked := (yield Pick("New record", options, preview=describe))):
        return None
    if isinstance(picked.option.value, Maker):
        record = yield from picked.option.value.run(library.campaign())
        return Created(library.add(record)) if record else None
    return (yield from creating_from(library, picked.option.value))


def _group_of(kind: str) -> str:
    if KINDS[kind].is_vehicle:
        return "Vehicles"
    if "x-built-in" in KINDS[kind].schema.schema:
        return "For the compendium"
    if KINDS[kind].rules.members or KINDS[kind].is_a_whole_battle:
        return "Groups"
    return "People" if KINDS[kind].can_fight else "Guns and parts"


def creating_from(library: RecordStore, template: str) -> Flow[Created | None]:
    """Nothing is stored until the last question is answered, so giving up leaves nothing behind."""
    if not (record := (yield from naming(template))):
        return None
    kind = KINDS[record["kind"]]
    if not (first := kind.guidance.first_guide) or not first.is_needed(record):
        return Created(library.add(record))
    options = [Option(first.guide, "Guide me", "any step can be skipped"), Option(None, "I will type it in")]
    answer = yield Decide(f"A new {kind.noun}", first.about, options)
    return Created(library.add(record), answer.value) if answer else None


def duplicate(library: RecordStore, record_id: str) -> Record:
    return library.add(renamed(library.require(record_id), "(copy)"))


def makers() -> dict[str, Maker]:
    return {each.name: each for kind in KINDS.values() for each in kind.rules.makers}


def naming(template: str, name: str = "") -> Flow[Record | None]:
    """Gives a record that is not stored yet."""
    starter = starters()[template]
    title = f"Name the new {KINDS[starter['kind']].noun}"
    record: Record | None = yield Write(title, lambda text: from_template(template, text), name or starter["name"])
    return record


def describe_sample(library: RecordStore, record: Record) -> str:
    return f"A sample to start from: {library.campaign().derive(record | {'id': ''}).summary}."
