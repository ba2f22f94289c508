"""The starter records."""

from functools import cache
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.resources import TEMPLATES
from sheets.core.words import quoted, squash, suggestion
from sheets.library.records import clean_record
from sheets.library.sharing.bundle import bundle_from_json
from sheets.systems.kinds import KINDS


def template_records(path: Path) -> list[Record]:
    return bundle_from_json(path.read_bytes(), path).records


@cache
def starters() -> dict[str, Record]:
    """The starters by template name, with each kind's plain starter first."""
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
