"""A record's history, read as the changes that led from each version to the next."""

from collections.abc import Sequence
from contextlib import suppress

from sheets.core.errors import Refusal
from sheets.core.paths import Record, with_value
from sheets.library.history.changes import Change, Difference
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.history.versions import restorable
from sheets.library.records import FORMAT_VERSION, clean_record, format_of


def edit_that_replaced(key: str, now: Record, versions: Sequence[KeptVersion]) -> Change | None:
    """The change that replaced the version with this key. The versions are newest first."""
    for at, version in enumerate(versions):
        if version.key == key:
            before = with_wounds_of(now, restorable(version))
            after = with_wounds_of(now, restorable(versions[at - 1])) if at else now
            differences = [Difference(before, after)] if before != after else []
            return Change(version.by, differences, version.change_id, reverses=version.reverses)
    return None


def edits_since(version: KeptVersion, now: Record | None, versions: Sequence[KeptVersion]) -> Change:
    """All that has been done to the record since that version, as one change."""
    ids = [each.change_id for each in versions]
    included = ids[: ids.index(version.change_id) + 1] if version.change_id in ids else []
    before = with_wounds_of(now, restorable(version)) if now else restorable(version)
    return Change(differences=[Difference(before, now)], includes=included)


def comparable(now: Record, version: KeptVersion) -> Record:
    """The version as a list shows it. One of an earlier format is upgraded, so that the upgrade is no difference."""
    record = version.record
    if format_of(record) < FORMAT_VERSION:
        with suppress(Refusal):  # Restoring it says what is wrong with it.
            record = clean_record(record, is_validated=True)
    return with_wounds_of(now, record)


def with_wounds_of(now: Record, version: Record) -> Record:
    """Wounds are not an edit, so the version gets the present ones. A record with wounds stays one of a kind."""
    if now["kind"] != version["kind"]:
        return version
    record: Record = with_value(version, ("state",), now.get("state"))
    return record | {"individual": now["individual"]} if "state" in now else record
