"""The inputs of a battle's end. What is on offer depends on whose party it is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.inputs import Schema, flag, labelled, several, several_units, whole
from sheets.play.ending.aftermath import Aftermath
from sheets.play.ending.settlement import Settlement
from sheets.play.ending.spoils import Spoil
from sheets.systems.battle.combatant import Combatant


class EndingChoices:
    def __init__(self, aftermath: Aftermath, party_id: str | None) -> None:
        """Without an id, it is the first of the parties in the battle, if there is one."""
        self._aftermath = aftermath
        self.party: Record | None = aftermath.parties.get(party_id or next(iter(aftermath.parties), ""))
        self.usual_sharers = [each.id for each in aftermath.usual_sharers(self.party)]
        self._prizes, self._spoils = aftermath.prizes(self.party), aftermath.spoils(self.party)

    def inputs(self) -> dict[str, Schema]:
        """One with nothing to choose is left out."""
        aftermath, inputs = self._aftermath, {}
        if aftermath.characters:
            inputs["xp"] = whole("XP", 0, 10**7, about="For the whole battle. It is shared evenly.", default=0)
            sharing = _units("Shared by", aftermath.characters, "Who shares the XP. Usually it is the party's people.")
            inputs["share"] = {key: value for key, value in sharing.items() if key != "default"}
        if self.party and len(aftermath.parties) > 1:
            names = {key: each["name"] for key, each in aftermath.parties.items()}
            about = "The party that gets the loot and the account."
            inputs["party"] = labelled("Party", names, about, default=next(iter(names)))
        if self.party and self._spoils:
            inputs["take_all"] = flag("Take it all", "Everything that the fallen foes carried goes into the stash.")
            labels = {key: each.label for key, each in self._spoils.items()}
            inputs["take"] = several("Take", labels, "What the fallen carried, to go into the stash. The rest is left.")
            for key, each in self._spoils.items():
                if each.thing and each.count > 1:
                    about = f"To take only some of the {each.count:,}. Leave it empty for all."
                    inputs[_how_many(key)] = whole(f"How many: {each.thing.name}", 0, each.count, about=about)
        if self._prizes:
            inputs["capture"] = _units("Capture", self._prizes, "Vehicles that join the party, with their damage.")
        if aftermath.survivors:
            about = "Survivors to keep in the library as one of a kind, with their wounds."
            inputs["keep"] = _units("Keep", aftermath.survivors, about)
        return inputs

    def settled(self, values: Mapping[str, Any]) -> Settlement:
        """Takes checked values."""
        share = self.usual_sharers if values.get("share") is None else values["share"]
        if values.get("xp") and not share:
            raise Refusal("Say who shares the XP.")
        captured = _chosen(self._prizes, values.get("capture"))
        kept = [each for each in _chosen(self._aftermath.survivors, values.get("keep")) if each not in captured]
        sharers = _chosen(self._aftermath.characters, share)
        wanted = self._wanted(values)
        taken: list[Spoil] = []
        left: list[Spoil] = []
        for key, spoil in self._spoils.items():
            if (some := values.get(_how_many(key))) is None:
                (taken if key in wanted else left).append(spoil)
                continue
            if some:
                taken.append(replace(spoil, share=some))
            if some < spoil.count:
                left.append(replace(spoil, share=spoil.count - some))
        return Settlement(self.party, values.get("xp") or 0, sharers, taken, left, captured, kept)

    def inputs_for_a_dialog(self, values: Mapping[str, Any]) -> dict[str, Schema]:
        """It asks how many only of what is being taken."""
        idle = set(map(_how_many, self._spoils.keys() - self._wanted(values)))
        return {name: node for name, node in self.inputs().items() if name not in idle}

    def _wanted(self, values: Mapping[str, Any]) -> set[str]:
        """The keys of the spoils that are ticked, one by one or all at once."""
        looted = set(self._aftermath.foes(self.party) if values.get("take_all") else ())
        return {*(values.get("take") or ()), *(key for key, each in self._spoils.items() if each.owners[0] in looted)}


def _how_many(spoil_key: str) -> str:
    """The name of an input. A dot in it would make it a path."""
    return f"how_many_{spoil_key.replace('.', '_')}"


def _units(title: str, units: Iterable[Combatant], about: str) -> Schema:
    return several_units(title, {each.id: each.name for each in units}, about)


def _chosen(units: Iterable[Combatant], ids: Sequence[str] | None) -> list[Combatant]:
    return [each for each in units if each.id in (ids or ())]
