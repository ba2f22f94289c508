"""Finds the entry that a pick names."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any

from sheets.core.built_ins import built_in, built_in_among
from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.schemas import schema_of
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign

ALL_MAGIC = "all_magic"


@cache
def built_in_entries(kind: str) -> dict[str, Mapping[str, Any]]:
    """Gives the entries as they are written, with no defaults filled in."""
    return {key: entry for name in schema_of(kind).schema["x-built-in"] for key, entry in built_in(name).items()}


def _as_written(kind: str, ref: str) -> Any:
    return built_in_among(schema_of(kind).schema["x-built-in"], ref)


def is_built_in(kind: str, ref: str) -> bool:
    return _as_written(kind, ref) is not None


@cache
def _whole(kind: str, ref: str) -> Any:
    """The tests validate every entry that comes with the program."""
    return clean(schema_of(kind), _as_written(kind, ref), is_validated=True)


def entry_of(kind: str, ref: str | None, campaign: Campaign) -> Any:
    """Gives None if there is no such entry."""
    if not ref:
        return None
    if is_built_in(kind, ref):
        return _whole(kind, ref)
    try:
        record = campaign.find(ref)
    except Refusal:
        return None
    return record if record and record["kind"] == kind else None


def picked(kind: str, ref: str | None, path: str, out: Builder) -> Any:
    """Like entry_of, but one that is missing or hidden is a problem on the sheet."""
    if not ref:
        return None
    entry = _whole(kind, ref) if is_built_in(kind, ref) else out.linked(ref, path, kind)
    if entry and out.campaign.hides(entry):
        out.warn(path, f"{entry['name']} is not in this campaign. Ask the GM.")
    return entry


def is_magic_hidden(campaign: Campaign) -> bool:
    return ALL_MAGIC in campaign.hidden


def offered(kind: str, campaign: Campaign, is_wanted: Callable[[Mapping[str, Any]], bool] = bool) -> Iterator[Any]:
    """The GM's own come first. `is_wanted` is given a built-in entry as it is written, with no defaults filled in."""
    own = filter(None, (entry_of(kind, ref, campaign) for ref in campaign.list_ids([kind])))
    built_in_ones = (_whole(kind, ref) for ref, entry in built_in_entries(kind).items() if is_wanted(entry))
    return (entry for entry in chain(filter(is_wanted, own), built_in_ones) if not campaign.hides(entry))
