"""Starter records and the sample campaign."""

from functools import cache
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.resources import TEMPLATES
from sheets.core.words import quoted, squash, suggestion
from sheets.library.ancestry import Ancestry, digest, stamped, with_ancestry
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.sharing.bundle import Bundle, bundle_from_json
from sheets.library.sharing.import_report import Report
from sheets.library.sharing.importing import Plan, import_bundles
from sheets.systems.kinds import KINDS


def template_records(path: Path) -> list[Record]:
    return bundle_from_json(path.read_bytes(), path).records


@cache
def starters() -> dict[str, Record]:
    """By template name, each kind's plain starter first."""
    found = {path.stem: template_records(path)[0] for path in (TEMPLATES / "starters").glob("*.json")}
    order = list(KINDS)
    return dict(sorted(found.items(), key=lambda each: (order.index(each[1]["kind"]), each[0] not in KINDS, each[0])))


def from_template(template: str, name: str | None = None) -> Record:
    paths = {squash(path.stem): path for path in (TEMPLATES / "starters").glob("*.json")}
    if squash(template) == "battle":
        raise Refusal("A battle is made by deploying: `sheets battle start NAME REF...`.")
    if squash(template) not in paths:
        advice = suggestion(template, starters())
        raise Refusal(f"There is no kind or template {quoted(template)}.{advice} Use one of {', '.join(starters())}.")
    [record] = template_records(paths[squash(template)])
    return record if name is None else clean_record({**record, "name": name})


def add_samples(library: Library) -> Report:
    """A sample that the user has edited stays as it is. A record of her own keeps its id, and the sample yields."""
    samples = [record for path in sorted((TEMPLATES / "samples").glob("*.json")) for record in template_records(path)]
    with library.transaction():
        bundle = Bundle([sample if _is_there(sample, library) else _with_origin(sample) for sample in samples])
        return import_bundles(library, [bundle], Plan("keep_mine"))


def _with_origin(sample: Record) -> Record:
    """Everyone's copy of a sample comes from the same record, so two people's edits to it can be merged."""
    return stamped(with_ancestry(sample, Ancestry(digest(["sample", sample["id"]]))), ())


def _is_there(sample: Record, library: Library) -> bool:
    """A migrated sample has lost its origin, and is known by its tag."""
    existing = library.get(sample["id"])
    return existing is not None and existing["kind"] == sample["kind"] and "sample" in existing["tags"]
