"""Turns typed names into picks, and drops the bonuses that stood in for them."""

from collections.abc import Iterator
from typing import Any

from sheets.core.paths import Path, Record, value_at, with_value
from sheets.core.schemas import schema_of
from sheets.core.words import counted, squash
from sheets.engine.campaign import Campaign
from sheets.engine.guides import Workbench
from sheets.engine.questions import Decide, Flow, Option
from sheets.systems.d20.abilities import ABILITIES
from sheets.systems.d20.character.advice import Namesake, namesakes
from sheets.systems.d20.character.building import steps
from sheets.systems.d20.character.building.offers import build_of
from sheets.systems.d20.compendium.entries import entry_of


def link(bench: Workbench) -> Flow[None]:
    if not (found := list(namesakes(bench.record))):
        bench.say("No typed name is in the compendium.")
    for each in found:
        ways = dict(_ways(bench.record, each, bench.campaign))
        options = [
            Option(key, label, bench.changes_to(record).replace("\n", " ") or "no number moves")
            for key, (label, record) in ways.items()
        ]
        message = f"{each.name} is typed in, and the compendium has it."
        answer = yield Decide(
            "Link it?", message, [*options, Option("leave", "Leave it")], key="link", usual=options[0].value
        )
        if answer is None:
            return
        if answer.value in ways:
            bench.replace(ways[answer.value][1])
            bench.say(f"Linked {each.name}.")
            path = (*each.path, "choice")
            if any(hint.path == ".".join(map(str, path)) for hint in bench.sheet.hints) and (
                picked := (yield steps.picking(bench, f"{each.name} for", path, "choice"))
            ):
                bench.set(path, picked.option.value)


def _ways(record: Record, found: Namesake, campaign: Campaign) -> Iterator[tuple[str, tuple[str, Record]]]:
    """The first counts nothing twice."""
    stand_ins = _stand_ins(record, found.name.partition("(")[0])
    linked = _linked(record, found, stand_ins, campaign)
    without = linked
    for path in reversed(stand_ins):
        without = with_value(without, path, None)
    if found.path == ("species",) and not any(
        value_at(record, path)["to"].startswith("abilities.") for path in stand_ins
    ):
        adjustments = entry_of("species", found.ref, campaign)["adjustments"]
        if any(adjustments.values()):
            scores = {key: max(record["abilities"][key] - adjustments[key], 0) for key in ABILITIES}
            yield "scores", ("Link it; my scores include it", without | {"abilities": scores})
    if stand_ins:
        yield "drop", (f"Link it, and drop {counted(len(stand_ins), 'bonus', 'bonuses')}", without)
    yield "link", ("Link it only" if stand_ins else "Link it", linked)


def _stand_ins(record: Record, name: str) -> list[Path]:
    """The bonuses that name it as their source."""
    sources = ((path, text) for path, field, text in schema_of("character").walk(record) if field.name == "source")
    return [path[:-1] for path, text in sources if squash(name) in squash(text)]


def _linked(record: Record, found: Namesake, stand_ins: list[Path], campaign: Campaign) -> Record:
    if found.path == ("species",):
        return record | {"species": "", "species_ref": found.ref}
    name, typed = found.path[0], value_at(record, found.path)
    fields = schema_of("character").children[name].item.children
    bare = {key: value for key, value in typed.items() if not fields[key].is_from_pick} | {"ref": found.ref}
    plain: Any = with_value(record, found.path, bare)
    inherited = value_at(build_of(plain, campaign).character, found.path)
    # Whatever she typed that is neither the pick's figure nor a default stays, as an override.
    own = {
        key: value
        for key, value in typed.items()
        if key != "name" and value not in (inherited.get(key), fields[key].schema.get("default"))
    }
    choice = _choice_for(record, found, stand_ins, campaign) if name == "feats" else None
    linked: Record = with_value(record, found.path, bare | own | ({"choice": choice} if choice else {}))
    if name == "classes" and str(
        campaign.derive(with_value(linked, ("sneak_attack",), None)).stats["sneak_attack"].value.amount
    ) == record.get("sneak_attack"):
        linked = with_value(linked, ("sneak_attack",), None)
    return linked


def _choice_for(record: Record, found: Namesake, stand_ins: list[Path], campaign: Campaign) -> str | None:
    """From brackets after its name, or from where its bonus was put."""
    takes = entry_of("feat", found.ref, campaign).get("takes")
    if takes and (bracketed := found.name.partition("(")[2].strip(") ")):
        return bracketed
    for path in stand_ins if takes else ():
        owner, to = value_at(record, path[:-2]), value_at(record, path)["to"]
        if path[0] == "firearms":
            return (campaign.find(owner["firearm"]) or {}).get("type")
        if path[0] in ("melee_weapons", "custom_skills"):
            return str(owner.get("ref") or owner["name"])
        if to.startswith("skills."):
            return str(to.removeprefix("skills."))
    return None
