"""The actions by which things and money change hands: give, take, sell and drop."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.numbers import as_exact
from sheets.core.schemas import schema_of
from sheets.core.value import show
from sheets.core.words import listed
from sheets.engine.action import Action, When, Who
from sheets.engine.inputs import InputsOnDemand, Schema, UnitRole, decimal, labelled, one_unit, text, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.belongings import add_money, belongings_of, money_of, part_with, receive
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.group import Group
from sheets.systems.battle.shelves import Belonging

_MOST_MONEY = 10**12


def handover_actions(unit: Combatant) -> Iterator[Action]:
    """Only an individual has a record on which to note what has come or gone."""
    if not (unit.SHELVES and unit.is_individual):
        return
    own, by = _Goods([unit]), Who.GM if isinstance(unit, Group) else Who.PLAYER

    def action(name: str, title: str, run: Callable[..., None], goods: _Goods, inputs: Callable[[], Any]) -> Action:
        def bound(referee: Referee, **values: Any) -> None:
            run(unit, goods, referee, **values)

        declared = InputsOnDemand(inputs)
        return Action(
            name,
            title,
            bound,
            declared,
            when=When.TRADING,
            by=by,
            narrowed=lambda values: goods.narrowed(declared, values),
        )

    yield action("give", "Give", _give, own, lambda: {"to": _recipient(unit), **own.inputs(), **_money(unit)})
    if unit.PURSE:
        yield action("sell", "Sell", _sell, own, lambda: own.inputs(is_needed=True) | _price(unit))
    yield action("drop", "Drop", _drop, own, lambda: own.inputs() | _money(unit))
    if parties := {key: each.name for key, each in unit.table.holders.items() if unit.record["id"] in each.members}:
        stash = _Goods(map(unit.table.holder, parties))
        title = f"Take from {listed(parties.values(), 'or')}"
        yield action("take", title, _take, stash, lambda: stash.inputs() | _money(unit) | _purses(parties))


class _Goods:
    """The belongings that an action can choose among. They are listed only once its inputs are wanted."""

    def __init__(self, owners: Iterator[Combatant] | Sequence[Combatant]) -> None:
        self._owners = owners

    @cached_property
    def owners(self) -> list[Combatant]:
        return list(self._owners)

    @cached_property
    def _by_key(self) -> dict[str, tuple[Combatant, Belonging]]:
        return {f"{owner.id}:{each.key}": (owner, each) for owner in self.owners for each in belongings_of(owner)}

    def chosen(self, key: str) -> tuple[Combatant, Belonging]:
        if key not in self._by_key:
            raise Refusal(f"{listed(each.name for each in self.owners)} has no such item.")
        return self._by_key[key]

    def inputs(self, is_needed: bool = False) -> dict[str, Schema]:
        quantity = {"quantity": whole("How many", 1, 1_000_000, default=1)}
        if not self._by_key:
            return {"item": text("Item"), **quantity}
        namesakes, seen = Counter(thing.name for _, thing in self._by_key.values()), Counter[str]()
        names, labels = {}, {}
        for key, (owner, thing) in self._by_key.items():
            seen[thing.name] += 1
            names[key] = thing.name + (f" no. {seen[thing.name]}" if namesakes[thing.name] > 1 else "")
            whose = f", of {owner.name}" if len(self.owners) > 1 else ""
            labels[key] = names[key] + thing.label.removeprefix(thing.name) + whose
        example = {"example": next(iter(labels))} if is_needed else {}
        item = labelled("Item", labels, "A gun goes with its attachments and its rounds.", **example)
        return {"item": item | {"x-called": names}, **quantity}

    def narrowed(self, inputs: Mapping[str, Schema], values: Mapping[str, Any]) -> Mapping[str, Schema]:
        """A dialog asks how many only of a stack."""
        chosen = self._by_key.get(values.get("item") or "")
        is_asked = {"item": bool(self._by_key), "quantity": chosen is not None and chosen[1].count > 1}
        return {name: node for name, node in inputs.items() if is_asked.get(name, True)}


def _recipient(unit: Combatant) -> Schema:
    """The giver's parties come first, and then their members. From a battle, a person must be in it."""
    table, own_id = unit.table, unit.record["id"]
    people = {key: table.names[key] for key in table.individuals if table.is_battle and key not in table.vehicles}
    names = people | {key: each.name for key, each in table.holders.items()}
    parties = [key for key, each in table.holders.items() if own_id in each.members]
    fellows = [member for key in parties for member in table.holders[key].members]
    first = unit.member_ids() if isinstance(unit, Group) else [*parties, *fellows]
    names = {key: names[key] for key in (*first, *names) if key in names and key != unit.id}
    if not names:
        return text("To", "Someone who is one of a kind, or a party. There is nobody yet.")
    return one_unit(
        "To", names, UnitRole.HELPER, "Someone who is one of a kind, or a party.", example=next(iter(names))
    )


def _amount(unit: Combatant, title: str, about: str = "") -> Schema:
    number: Any = whole if schema_of(unit.record["kind"]).children[unit.PURSE].type == "integer" else decimal
    node: Schema = number(title, 0, _MOST_MONEY, about=about)
    return node | {"x-money": True}


def _money(unit: Combatant) -> dict[str, Schema]:
    return {"money": _amount(unit, "Money")} if unit.PURSE else {}


def _price(unit: Combatant) -> dict[str, Schema]:
    return {"price": _amount(unit, "Sold for", "What the buyer pays for each. Leave empty for half its price.")}


def _purses(parties: Mapping[str, str]) -> dict[str, Schema]:
    if len(parties) == 1:
        return {}
    return {"party": labelled("Whose purse", parties, default=next(iter(parties)))}


def _give(
    unit: Combatant,
    own: _Goods,
    referee: Referee,
    to: str | None,
    item: str | None,
    quantity: int,
    money: float | None = None,
) -> None:
    if not to or (to not in unit.table and to not in unit.table.holders):
        raise Refusal("There is nobody to give to. It must be someone who is one of a kind, or a party.")
    _require_something(item, money)
    other = unit.table.holder(to)
    moved = _moved(unit, other, own.chosen(item)[1] if item else None, quantity, money)
    referee.announce(unit, "{unit} gives {what} to {other}.", what=moved.words, other=other)
    moved.tell_the_rest(unit, referee)
    _note_in_ledger(unit, f"{_known_name(other)} was given {moved.words}.")
    _note_in_ledger(other, f"{_known_name(unit)} put in {moved.words}.")


def _take(
    unit: Combatant,
    stash: _Goods,
    referee: Referee,
    item: str | None,
    quantity: int,
    money: float | None = None,
    party: str | None = None,
) -> None:
    """With an item, any money comes from the same party."""
    _require_something(item, money)
    if item:
        owner, thing = stash.chosen(item)
    else:
        owner, thing = unit.table.holder(party) if party else stash.owners[0], None
    moved = _moved(unit.table.holder(owner.id), unit, thing, quantity, money)
    referee.announce(unit, "{unit} takes {what} from {other}.", what=moved.words, other=owner)
    moved.tell_the_rest(unit, referee)
    _note_in_ledger(owner, f"{_known_name(unit)} took {moved.words}.")


def _sell(unit: Combatant, own: _Goods, referee: Referee, item: str | None, quantity: int, price: float | None) -> None:
    if not item:
        raise Refusal(f"{unit.name} has nothing to sell.")
    thing, remark = part_with(unit, own.chosen(item)[1].key, quantity)
    if price is None and not thing.worth:
        raise Refusal(f"{thing.name} has no price. Give the price that it is sold for.")
    paid = thing.worth / 2 if price is None else as_exact(price) * quantity
    add_money(unit, paid)
    told = "{unit} sells {what} for {paid}, and has {now}."
    referee.note(unit, told, what=thing.counted_name, paid=show(paid), now=show(money_of(unit)))
    _remark(unit, referee, remark)
    _note_in_ledger(unit, f"Sold {thing.counted_name} for {show(paid)}.")


def _drop(
    unit: Combatant, own: _Goods, referee: Referee, item: str | None, quantity: int, money: float | None = None
) -> None:
    _require_something(item, money)
    moved = _moved(unit, None, own.chosen(item)[1] if item else None, quantity, money)
    referee.announce(unit, "{unit} drops {what}.", what=moved.words)
    moved.tell_the_rest(unit, referee)
    _note_in_ledger(unit, f"Dropped {moved.words}.")


class _Moved:
    """What one action has moved, for the log."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.remark = ""
        self.has_money = False

    @property
    def words(self) -> str:
        return listed(self.parts)

    def tell_the_rest(self, actor: Combatant, referee: Referee) -> None:
        _remark(actor, referee, self.remark)
        if self.has_money:
            referee.note(actor, "{unit} now has {now}.", joins=True, now=show(money_of(actor)))


def _moved(
    giver: Combatant, receiver: Combatant | None, thing: Belonging | None, quantity: int, money: float | None
) -> _Moved:
    moved = _Moved()
    if thing:
        gone, remark = part_with(giver, thing.key, quantity)
        moved.parts.append(gone.counted_name)
        remark_on_arrival = receive(receiver, gone) if receiver else ""
        moved.remark = remark_on_arrival or remark
    if money:
        amount = as_exact(money)
        add_money(giver, -amount)
        if receiver:
            add_money(receiver, amount)
        moved.parts.append(f"{show(amount)} in money")
        moved.has_money = True
    return moved


def _require_something(item: str | None, money: float | None) -> None:
    if not (item or money):
        raise Refusal("Choose an item, or some money.")


def _remark(unit: Combatant, referee: Referee, remark: str) -> None:
    if remark:
        referee.note(unit, "{remark}", joins=True, remark=remark)


def _note_in_ledger(unit: Combatant, text: str) -> None:
    if isinstance(unit, Group):
        unit.note_in_ledger(text)


def _known_name(unit: Combatant) -> str:
    """Every player reads the ledger, so it does not name a hidden unit."""
    return "Someone" if unit.ties.is_hidden else unit.name
