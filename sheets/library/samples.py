"""The sample campaign."""

from sheets.core.paths import Record
from sheets.core.resources import TEMPLATES
from sheets.library.ancestry import Ancestry, digest, stamped, with_ancestry
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.import_plan import Plan
from sheets.library.sharing.import_report import ImportReport
from sheets.library.sharing.imports import import_bundles
from sheets.library.templates import template_records


def add_samples(library: Library) -> ImportReport:
    """A sample that the user has edited stays. If a user's record has a sample's id, the sample gets another."""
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
