"""Buying weapons, armor and gear. Money may run short, as that is for the GM to allow."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from sheets.core.cleaning import clean
from sheets.core.dice import Dice
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.engine.guides import Extras, Workbench
from sheets.engine.payments import affording, money_after
from sheets.engine.questions import Flow, Option, Pick, Write
from sheets.systems.d20.character.building.offers import build_of, item_option
from sheets.systems.d20.character.building.prices import price_of
from sheets.systems.d20.compendium.entries import entry_of, offered
from sheets.systems.d20.compendium.wording import amount_text
from sheets.systems.d20.firearms.own_gun import own_guns
from sheets.systems.d20.records import Item

_LISTS = {"weapon": "melee_weapons", "armor": "armor", "shield": "armor", "gear": "gear"}
_FIREARM = Option("firearm", "A firearm…", "with its attachments", ["gun", "rifle", "pistol"])
_ATTACHMENT = Option("attachment", "An attachment…", "for a gun that you have", ["scope", "silencer", "clip"])
_WEAPON_QUALITY, _ARMOR_QUALITY = (300, 2000), (150, 1000)
_MOST_ENHANCEMENT = 5


def extra_cost(item: Item, quality: int) -> int:
    """`quality` is 0 for masterwork, or else the enhancement. Each end of a double weapon is paid for."""
    masterwork, magic = _WEAPON_QUALITY if item["category"] == "weapon" else _ARMOR_QUALITY
    return (masterwork + magic * quality**2) * (2 if "other_end" in item else 1)


def _extra_cost_of_a_gun(quality: int) -> int:
    masterwork, magic = _WEAPON_QUALITY
    return masterwork + magic * quality**2


def _which_quality(name: str, cost: Callable[[int], int]) -> Pick:
    grades = [Option(n, f"+{n}" if n else "Masterwork", f"{cost(n):,} more") for n in range(_MOST_ENHANCEMENT + 1)]
    return Pick(name, [Option("ordinary", "Ordinary"), *grades], key="quality", usual="ordinary", follows=True)


def shop(bench: Workbench) -> Flow[None]:
    yield from _starting_money(bench)
    while True:
        bench.start_step()
        build = build_of(bench.record, bench.campaign)
        wares = sorted(
            (item_option(each, build) for each in offered("item", bench.campaign) if each["id"] != "unarmed_strike"),
            key=lambda e: e.is_out_of_reach,
        )

        def preview(ref: str) -> str:
            item = entry_of("item", ref, bench.campaign)
            return bench.changes_to(_bought(bench, item, None, 1)) if item else ""

        title = f"Shop: {bench.sheet.stats['money'].text} left"
        for_guns = [_FIREARM, _ATTACHMENT] if bench.record["firearms"] else [_FIREARM]
        if not (picked := (yield Pick(title, [*for_guns, *wares], preview=preview, key="item"))):
            return
        if picked.option is _FIREARM:
            yield from _firearm(bench)
        elif picked.option is _ATTACHMENT:
            yield from _for_a_gun_already_owned(bench)
        else:
            yield from _buy(bench, entry_of("item", picked.option.value, bench.campaign))


def _starting_money(bench: Workbench) -> Flow[None]:
    build = build_of(bench.record, bench.campaign)
    first = next(iter(build.classes), None)
    has_nothing = not any(bench.record[name] for name in ("money", "firearms", *_LISTS.values()))
    if first and "starting_money" in first and has_nothing:
        dice, field = Dice.parse(first["starting_money"]), schema_of("character").children["money"]

        def accept(text: str) -> float:
            return (
                dice.roll(bench.roll)[0]
                if text.strip() and "roll".startswith(text.strip().casefold())
                else clean(field, text)
            )

        about = f"{first['name']}: {dice}. Keep the average, type an amount, or type r to have it rolled."
        if (money := (yield Write("Starting money", accept, str(int(dice.average)), about, key="money"))) is not None:
            bench.set(("money",), money)


def _quality_of_a_gun(name: str) -> Flow[Extras | None]:
    if not (picked := (yield _which_quality(name, _extra_cost_of_a_gun))):
        return None
    if (quality := picked.option.value) == "ordinary":
        return Extras()
    return Extras({"masterwork": True, "enhancement": quality}, Fraction(_extra_cost_of_a_gun(quality)))


def _firearm(bench: Workbench) -> Flow[None]:
    if not (yield from bench.add(("firearms",), "firearm", _quality_of_a_gun)):
        return
    at = len(bench.record["firearms"]) - 1
    gun = own_guns(bench.record["firearms"], bench.campaign)[at]
    grip = " It goes in the off hand, beside the other pistol." if gun.is_off_hand_pistol else ""
    bench.say(f"Bought {gun.record['name']}, which leaves {amount_text(bench.record['money'])}.{grip}")
    yield from _attachments(bench, at)


def _for_a_gun_already_owned(bench: Workbench) -> Flow[None]:
    guns = [Option(at, each.record["name"]) for at, each in own_guns(bench.record["firearms"], bench.campaign).items()]
    if len(guns) == 1:
        yield from _attachments(bench, guns[0].value)
    elif picked := (yield Pick("For which gun?", guns, key="gun", usual=0, follows=True)):
        yield from _attachments(bench, picked.option.value)


def _attachments(bench: Workbench, at: int) -> Flow[None]:
    while (yield from bench.add(("firearms", at, "attachments"), "attachment")):
        if attachment := bench.campaign.find(bench.record["firearms"][at]["attachments"][-1]):
            bench.say(f"Bought {attachment['name']}, which leaves {amount_text(bench.record['money'])}.")


def _buy(bench: Workbench, item: Item) -> Flow[None]:
    quality, count = None, 1
    if item["category"] != "gear":
        if not (picked := (yield _which_quality(item["name"], partial(extra_cost, item)))):
            return
        quality = None if picked.option.value == "ordinary" else picked.option.value
    elif item["ammunition"]:
        field = schema_of("character").children["gear"].item.children["quantity"]
        count = yield Write(
            f"{item['name']}: how many?", lambda text: clean(field, text), "1", key="count", follows=True
        )
    if count and (yield from affording(bench.record, item["name"], _price(bench, item, quality, count))):
        bench.replace(_bought(bench, item, quality, count))
        bench.say(f"Bought {item['name']}, which leaves {amount_text(bench.record['money'])}.")


def _price(bench: Workbench, item: Item, quality: int | None, count: int) -> Fraction:
    extra = 0 if quality is None else extra_cost(item, quality)
    return count * price_of(bench.record, item, bench.campaign) + extra


def _bought(bench: Workbench, item: Item, quality: int | None, count: int) -> Record:
    name, price = _LISTS[item["category"]], _price(bench, item, quality, count)
    entries, entry = list(bench.record[name]), {"ref": item["id"]}
    place = next((at for at, each in enumerate(entries) if name == "gear" and each.get("ref") == item["id"]), None)
    if place is not None:
        entries[place] = entries[place] | {"quantity": entries[place]["quantity"] + count}
    elif name == "gear":
        entries.append(entry | {"quantity": count})
    else:
        entries.append(entry if quality is None else entry | {"masterwork": True, "enhancement": quality})
    return dict(bench.record) | {name: entries, "money": money_after(bench.record, price)}
