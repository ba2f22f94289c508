"""Offers a companion to a character whose features give one."""

from collections.abc import Collection

from sheets.core.words import in_sentence
from sheets.engine.guides import Workbench
from sheets.engine.questions import Flow
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building.steps import with_list_titled
from sheets.systems.d20.character.companions import bond_of, bond_titles, bonds_of


def missing_companions(bench: Workbench, had_before: Collection[str] = ()) -> Flow[bool]:
    """Asks for each bond that is new and has no companion. Gives whether there was any."""
    build = build_of(bench.record, bench.campaign)
    filled = {bond_of(each.get("bond"), build) for each in bench.record["companions"]}
    wanted = [each for each in bonds_of(build) if each not in filled and each not in had_before]
    for bond in wanted:
        yield from _adding(bench, bond)
    return bool(wanted)


def any_companion(bench: Workbench) -> Flow[None]:
    if not (yield from missing_companions(bench)):
        yield from _adding(bench, "other")


def _adding(bench: Workbench, bond: str) -> Flow[None]:
    title = "A companion" if bond == "other" else f"Your {in_sentence(bond_titles()[bond])}"
    if (yield from with_list_titled(bench.add(("companions",), "companion"), title)):
        bench.set(("companions", len(bench.record["companions"]) - 1, "bond"), bond)
        bench.say("It comes to your battles. Your sheet says what your level gives it, to type on its own.")
