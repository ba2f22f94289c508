"""Turns typed names into picks, and drops the bonuses that stood in for them."""

import re
from collections.abc import Iterator
from typing import Any

from sheets.core.paths import Path, Record, value_at, with_value
from sheets.core.schemas import schema_of
from sheets.core.words import listed, squash
from sheets.engine.campaign import Campaign
from sheets.engine.guides import Workbench
from sheets.engine.questions import Decide, Flow, Option
from sheets.systems.d20.character.advice import Namesake, namesakes
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building import steps
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.scores import SCORES

_OF_THE_BUILD = ("feats_left", "feat_slots", "skill_points")


def link(bench: Workbench) -> Flow[None]:
    if not (found := list(namesakes(bench.record))):
        bench.say("No typed name is in the compendium.")
    for each in found:
        ways = dict(_ways_to_link(bench.record, each, bench.campaign))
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
        # The record may have changed during the question.
        ways = dict(_ways_to_link(bench.record, each, bench.campaign)) if each in namesakes(bench.record) else {}
        if answer.value in ways:
            bench.replace(ways[answer.value][1])
            bench.say(f"Linked {each.name}.")
            path = (*each.path, "choice")
            if any(hint.path == ".".join(map(str, path)) for hint in bench.sheet.hints) and (
                picked := (yield steps.picking(bench, f"{each.name} for", path, "choice"))
            ):
                bench.set(path, picked.option.value)


def _ways_to_link(record: Record, found: Namesake, campaign: Campaign) -> Iterator[tuple[str, tuple[str, Record]]]:
    """Gives each way's key, label and changed record. The first way counts no bonus twice."""
    suspects = _bonuses_named_after(record, found)
    linked = _linked(record, found, suspects, campaign)
    moved = _stats_moved(record, linked, campaign)

    def stands_in(path: Path) -> bool:
        """A feat such as Dodge moves no stat until it is used, so its bonus must have exactly its name."""
        if found.path[0] == "feats" and not moved:
            return squash(value_at(record, path)["source"]) in (squash(found.name), squash(_bare_name(found)))
        return bool(moved & _stats_moved(record, with_value(record, path, None), campaign))

    stand_ins = list(filter(stands_in, suspects))
    without = linked
    for path in reversed(stand_ins):
        without = with_value(without, path, None)
    if found.path == ("species",) and not any(
        value_at(record, path)["to"].startswith("abilities.") for path in stand_ins
    ):
        adjustments = entry_of("species", found.ref, campaign)["adjustments"]
        if any(adjustments.values()):
            scores = {key: max(record["abilities"][key] - adjustments[key], 0) for key in SCORES}
            yield "scores", ("Link it; my scores include it", without | {"abilities": scores})
    if stand_ins:
        bonuses = (value_at(record, path) for path in stand_ins)
        names = listed((f"{each['amount']:+} {each['source']}" for each in bonuses), most=3)
        yield "drop", (f"Link it, and drop {names}", without)
    yield "link", ("Link it only" if stand_ins else "Link it", linked)


def _bare_name(found: Namesake) -> str:
    return found.name.partition("(")[0].strip()


def _in_brackets(found: Namesake) -> str:
    return found.name.partition("(")[2].strip(") ")


def _bonuses_named_after(record: Record, found: Namesake) -> list[Path]:
    """Finds the bonuses whose source has the name as whole words. A Monk's belt is not the monk."""
    name = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", _bare_name(found))))
    pattern = re.compile(rf"\b({name}{'|armou?r' if found.path[0] == 'armor' else ''})\b(?!['’]s)", re.IGNORECASE)
    sources = ((path, text) for path, field, text in schema_of("character").walk(record) if field.name == "source")
    return [path[:-1] for path, text in sources if pattern.search(text)]


def _stats_moved(before: Record, after: Record, campaign: Campaign) -> set[str]:
    """Gives the stats that differ, among those that can take a bonus."""
    old, new = (campaign.derive(each).stats for each in (before, after))
    differing = (key for key, stat in old.items() if key in new and stat.applies and stat.figure != new[key].figure)
    return {key for key in differing if not key.startswith(_OF_THE_BUILD)}


def _linked(record: Record, found: Namesake, suspects: list[Path], campaign: Campaign) -> Record:
    if found.path == ("species",):
        return record | {"species": "", "species_ref": found.ref}
    name, typed = found.path[0], value_at(record, found.path)
    fields = schema_of("character").children[name].item.children
    bare = {key: value for key, value in typed.items() if not fields[key].is_from_pick} | {"ref": found.ref}
    plain: Any = with_value(record, found.path, bare)
    inherited = value_at(build_of(plain, campaign).character, found.path)
    # A typed value that is neither the pick's figure nor a default stays, as an override.
    own = {
        key: value
        for key, value in typed.items()
        if key != "name" and value not in (inherited.get(key), fields[key].schema.get("default"))
    }
    choices = list(_choices_for(record, found, suspects, campaign)) if name == "feats" else []
    tries = [with_value(record, found.path, bare | own | {"choice": each}) for each in choices]
    linked: Record = next(
        (each for each in tries if _stats_moved(record, each, campaign)),
        tries[0] if tries else with_value(record, found.path, bare | own),
    )
    if _in_brackets(found) and not choices and squash(found.name) != squash(inherited["name"]):
        linked = with_value(linked, (*found.path, "name"), found.name)
    if name == "classes":
        untyped = with_value(linked, ("sneak_attack",), None)
        if str(campaign.derive(untyped).stats["sneak_attack"].value.amount) == record.get("sneak_attack"):
            linked = untyped
    return linked


def _choices_for(record: Record, found: Namesake, suspects: list[Path], campaign: Campaign) -> Iterator[str]:
    """Guesses a feat's choice from brackets after its name, and then from where its bonus was put."""
    if not entry_of("feat", found.ref, campaign).get("takes"):
        return
    if bracketed := _in_brackets(found):
        yield bracketed
    for path in suspects:
        owner, to = value_at(record, path[:-2]), value_at(record, path)["to"]
        if path[0] == "firearms" and (gun := campaign.find(owner["firearm"])):
            yield gun["type"]
        elif path[0] in ("melee_weapons", "custom_skills"):
            yield owner.get("ref") or owner["name"]
        elif to.startswith("skills."):
            yield to.removeprefix("skills.")
