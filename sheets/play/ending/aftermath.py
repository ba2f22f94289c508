"""Who and what a battle leaves for the GM to decide about."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.play.ending.spoils import Spoil, spoils_of
from sheets.play.fight import Fight
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.sides import PARTY
from sheets.systems.kinds import KINDS
from sheets.systems.party.members import members_of, parties_in


class Aftermath:
    """The fight's units include those that were taken off the table, since they were in the battle too."""

    def __init__(self, fight: Fight) -> None:
        self._fight, self.units = fight, list(fight.units.values())
        self.characters = [
            each for each in self.units if each.is_individual and KINDS[each.record["kind"]].is_player_character
        ]
        """Those who can earn XP."""
        self._spoils: dict[str, dict[str, Spoil]] = {}

    @cached_property
    def parties(self) -> dict[str, Record]:
        """By id, those with a member in the battle. The one with the most who can still act is first.

        Of two with as many, the smaller is first, since more of it came.
        """
        present = [party for party in parties_in(self._fight.campaign) if self.members_here(party)]
        present.sort(key=lambda party: len(party["members"]))
        present.sort(key=lambda party: -sum(not each.is_helpless for each in self.members_here(party)))
        return {party["id"]: party for party in present}

    def members_here(self, party: Record | None) -> list[Combatant]:
        """With no party, they are the player characters on the party's side, or else all of them."""
        if party is None:
            return [each for each in self.characters if each.side == PARTY] or self.characters
        members = members_of(party, self._fight.campaign)
        return [each for each in self.units if each.is_individual and each.record["id"] in members]

    def _on_its_side(
        self, party: Record | None, side_of: Callable[[Combatant], str] = lambda unit: unit.side
    ) -> list[Combatant]:
        """Its members, and everyone on the side that most of them are on. Those on no side are nobody's allies."""
        own = self.members_here(party)
        side = max(sides := [side_of(each) for each in own], key=sides.count, default="")
        return [each for each in self.units if each in own or (side and side_of(each) == side)]

    def usual_sharers(self, party: Record | None) -> list[Combatant]:
        """The party's people, living or dead, and those of any other party who fought on their side."""
        in_a_party = {each for other in (party, *self.parties.values()) for each in self.members_here(other)}
        return [each for each in self._on_its_side(party) if each in self.characters and each in in_a_party]

    def foes(self, party: Record | None) -> list[Combatant]:
        friends = set(self._on_its_side(party))
        return [each for each in self.units if each not in friends]

    def foes_in_sight(self, party: Record | None) -> list[Combatant]:
        """Those whom the players take for foes, not knowing of any secret change of sides."""
        friends = set(self._on_its_side(party, lambda unit: unit.side_in_sight))
        return [each for each in self.units if each not in friends]

    def spoils(self, party: Record | None) -> dict[str, Spoil]:
        """What was carried by beaten foes, and then by anyone else who is dead."""
        if (party_id := party["id"] if party else "") not in self._spoils:
            beaten = [each for each in self.foes(party) if each.is_defenseless]
            fallen = dict.fromkeys([*beaten, *(each for each in self.units if each.is_out)])
            self._spoils[party_id] = spoils_of(each for each in fallen if not each.is_vehicle)
        return self._spoils[party_id]

    def prizes(self, party: Record | None) -> list[Combatant]:
        """The vehicles that could join the party."""
        own = {*self.members_here(party), *self._craft_of_its_fleets(party)}
        return [each for each in self.units if party and each.is_vehicle and not each.is_out and each not in own]

    def _craft_of_its_fleets(self, party: Record | None) -> list[Combatant]:
        """Those that came on its side and stayed there. One that its people have seized came on another."""
        campaign = self._fight.campaign
        friends = (each for each in self._on_its_side(party) if each.is_vehicle)
        came_along = [each for each in friends if self._fight.stored_units[each.id]["side"] == each.side]
        designs: set[str] = set()
        for fleet_id in campaign.list_ids(["fleet"]) if came_along else ():
            with suppress(Refusal):  # A damaged file must not keep a battle from ending.
                designs |= {craft.record["id"] for craft in campaign.craft_of(fleet_id).values()}
        return [each for each in came_along if each.record["id"] in designs]

    @property
    def survivors(self) -> list[Combatant]:
        """The copies that could be kept. An individual is kept anyway, and so is a craft that its fleet remembers."""
        return [each for each in self.units if not (each.keeps_its_damage or each.is_out)]
