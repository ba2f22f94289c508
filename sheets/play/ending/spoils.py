"""What the fallen carried, and how it gets into a party's stash."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sheets.core.value import show
from sheets.core.words import slug
from sheets.systems.battle.belongings import add_money, belongings_of, money_of, part_with, receive
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.shelves import Belonging


@dataclass(frozen=True)
class Spoil:
    """One thing to take or leave. Copies of a design who carried the same thing, just as spent, make one spoil."""

    owners: Sequence[Combatant]
    thing: Belonging | None
    """As each of them has it. With None, it is their money."""
    money: Fraction = Fraction(0)
    share: int | None = None
    """How many of the thing this is, if it is not all that they have."""

    @property
    def count(self) -> int:
        """How many of the thing there are in all."""
        if self.share is not None:
            return self.share
        return self.thing.count * len(self.owners) if self.thing else 0

    @property
    def label(self) -> str:
        first, count = self.owners[0], len(self.owners)
        owner = first.name if count == 1 else f"{first.group or first.name} ×{count}"
        return f"{owner}: {replace(self.thing, count=self.count).label if self.thing else _in_money(self.money)}"

    @property
    def is_hidden(self) -> bool:
        return any(each.ties.is_hidden for each in self.owners)

    def move_to(self, party: Combatant, new_ids: Mapping[str, str]) -> None:
        """`new_ids` are those of any designs that the library had lost, and now has again."""
        wanted = self.count
        for owner in self.owners:
            if self.thing is None:
                add_money(party, amount := money_of(owner))
                add_money(owner, -amount)
            elif wanted:
                taken, _ = part_with(owner, self.thing.key, min(wanted, self.thing.count))
                wanted -= taken.count
                receive(party, taken.with_ids_renamed(new_ids))


def spoils_of(fallen: Iterable[Combatant]) -> dict[str, Spoil]:
    """By a key that can be typed, such as service-pistol."""
    alike: dict[tuple[object, ...], Spoil] = {}
    for unit in fallen:
        money = [Spoil([unit], None, amount)] if (amount := money_of(unit)) > 0 else []
        for found in (*(Spoil([unit], each) for each in belongings_of(unit)), *money):
            # The copies of one design share its record.
            sameness = id(unit.record), unit.group, unit.ties.is_hidden, unit.side, repr(found.thing)
            earlier = alike.get(sameness, Spoil([], found.thing))
            alike[sameness] = Spoil([*earlier.owners, unit], found.thing, earlier.money + found.money)
    spoils, seen = {}, Counter[str]()
    for spoil in alike.values():
        stem = slug(spoil.thing.name, "thing") if spoil.thing else "money"
        seen[stem] += 1
        spoils[stem if seen[stem] == 1 else f"{stem}.{seen[stem]}"] = spoil
    return spoils


def names_of(spoils: Sequence[Spoil]) -> list[str]:
    """The money is added up, and so are things of one name."""
    counts = Counter[str]()
    for spoil in spoils:
        if spoil.thing:
            counts[spoil.thing.name] += spoil.count
    money = sum((each.money for each in spoils), Fraction(0))
    things = [name if count == 1 else f"{name} ×{count:,}" for name, count in counts.items()]
    return [_in_money(money), *things] if money else things


def _in_money(amount: Fraction) -> str:
    return f"{show(amount)} in money"
