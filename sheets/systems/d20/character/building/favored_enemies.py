"""Asks for a ranger's favored enemies, as each is gained."""

from functools import partial

from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.engine.guides import Workbench
from sheets.engine.questions import Flow, Option, Pick
from sheets.systems.d20.character.favored_enemies import CHOSEN_BY_SUBTYPE, enemies_allowed


def favored_enemies(bench: Workbench) -> Flow[None]:
    labels = schema_of("character").children["favored_enemies"].item.choices
    while len(chosen := bench.record["favored_enemies"]) < enemies_allowed(bench.sheet):
        path = ("favored_enemies", len(chosen))
        options = [Option(key, label) for key, label in labels.items() if key not in (*chosen, *CHOSEN_BY_SUBTYPE)]
        question = Pick("Favored enemy", options, preview=partial(bench.preview, path), key="favored_enemy")
        if not (picked := (yield question)):
            return
        bench.set(path, picked.option.value)


def without_spare_enemies(lowered: Record, bench: Workbench) -> Record:
    """When a level is taken back, the choice that came with it goes too."""
    if not lowered["favored_enemies"]:
        return lowered
    allowed = enemies_allowed(bench.campaign.derive(lowered))
    is_lost = allowed < enemies_allowed(bench.sheet)
    return lowered | {"favored_enemies": lowered["favored_enemies"][:allowed]} if is_lost else lowered
