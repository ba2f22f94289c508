"""A battle's log names the records that its actions changed or made, so it must follow when an import renames them."""

from collections.abc import Mapping

from sheets.core.paths import Record
from sheets.engine.references import with_references_renamed


def with_log_renamed(battle: Record, new_ids: Mapping[str, str], kinds: Mapping[str, str]) -> Record:
    """The battle still has the file's ids, and `kinds` has the kind of each record of the file by its id there."""
    individuals = {unit["id"]: unit["individual"] for unit in battle["units"]}
    individuals |= {unit["id"]: unit["individual"] for taken in battle["undone"] for unit in taken["units"]}

    def renamed_difference(key: str, difference: Record) -> Record:
        record_id = difference.get("record") or individuals.get(key, "")
        if record_id not in kinds:
            return difference
        sides = {side: _renamed_fields(difference[side], kinds[record_id], new_ids) for side in ("before", "after")}
        return difference | sides | ({"record": new_ids.get(record_id, record_id)} if "record" in difference else {})

    def renamed(entry: Record) -> Record:
        # A survivor that is not in the file stayed in the sender's bin, and its id may be another's here.
        kept = {key: new_ids.get(each, each) if each in kinds else "" for key, each in entry["kept"].items()}
        entry = entry | {"kept": kept}
        differences = {key: renamed_difference(key, each) for key, each in entry.get("differences", {}).items()}
        return entry | {"differences": differences} if differences else entry

    undone = [each | {"action": renamed(each["action"]), "after": renamed(each["after"])} for each in battle["undone"]]
    return battle | {"log": [*map(renamed, battle["log"])], "undone": undone}


def _renamed_fields(fields: Record, kind: str, new_ids: Mapping[str, str]) -> Record:
    renamed = with_references_renamed(fields | {"kind": kind}, new_ids)
    return {name: renamed[name] for name in fields}
