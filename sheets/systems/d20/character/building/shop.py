"""Buying weapons, armor and gear. Money may run short, as that is for the GM to allow."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.copy_numbers import told_apart
from sheets.core.dice import Dice
from sheets.core.numbers import as_exact
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.value import show
from sheets.engine.campaign import Campaign
from sheets.engine.gains import Gain
from sheets.engine.guides import Bought, Extras, Till, Workbench, reworked
from sheets.engine.payments import affording, money_after
from sheets.engine.questions import Flow, Option, Pick, Question, Result, Write
from sheets.systems.d20.attacks.weapon_properties import BANE, PROPERTIES, Properties, fault_in, foe_labels
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building.offers import ShopCategory, item_options
from sheets.systems.d20.character.building.prices import price_of
from sheets.systems.d20.character.building.ware_options import grade_options, spell_options
from sheets.systems.d20.character.new_gear import gain_of
from sheets.systems.d20.character.weapons import FISTS
from sheets.systems.d20.compendium.entries import entry_of, is_magic_hidden, offered
from sheets.systems.d20.compendium.entry_words import amount_text
from sheets.systems.d20.compendium.qualities import MOST_ENHANCEMENT, Quality, is_armor
from sheets.systems.d20.compendium.wares import ware_of
from sheets.systems.d20.firearms.own_gun import own_guns
from sheets.systems.d20.records import Item

_LISTS = {"weapon": "melee_weapons", "armor": "armor", "shield": "armor", "gear": "gear"}
_FIREARM = Option(
    "firearm", "A firearm…", "with its attachments", ["gun", "rifle", "pistol"], group=ShopCategory.GUNS, asks_more=True
)
_ROLL = Option("roll", "Roll for me")
_ATTACHMENT = Option(
    "attachment",
    "An attachment…",
    "for a gun that you have",
    ["scope", "silencer", "clip"],
    group=ShopCategory.GUNS,
    asks_more=True,
)


def _which_quality(bench: Workbench, name: str, arm: Mapping[str, Any], price: Fraction) -> Flow[Quality | None]:
    """`arm` is the item, or is empty for a gun. `price` is that of an ordinary one, if it is known."""
    most = 0 if is_magic_hidden(bench.campaign) else MOST_ENHANCEMENT
    extras = {n: Quality(n, True).extra_price(arm) for n in range(most + 1)}
    grades = [
        Option(n, f"+{n}" if n else "Masterwork", f"{show(extra)} more", price=price + extra if arm else None)
        for n, extra in extras.items()
    ]
    options = [Option("ordinary", "Ordinary", price=price if arm else None), *grades]
    is_plain = money_after(bench.record, price + extras[0]) < 0
    picked = yield Pick(name, options, key="quality", usual="ordinary", follows=True, is_a_formality=is_plain)
    if not picked:
        return None
    if picked.option.value == "ordinary":
        return Quality()
    quality = Quality(picked.option.value, True)
    takes_properties = quality.enhancement and not is_armor(arm)
    return (yield from _with_properties(name, arm, quality)) if takes_properties else quality


def _with_properties(name: str, arm: Mapping[str, Any], quality: Quality) -> Flow[Quality | None]:
    """It asks again after each one that is added."""

    def adding(key: str, foe: str) -> Quality:
        return replace(
            quality, properties=Properties((*quality.properties.keys, key), quality.properties.bane_of or foe)
        )

    while True:
        options = [Option("none", "Nothing more")]
        for key in (each for each in PROPERTIES if each not in quality.properties.keys):
            better = adding(key, next(iter(foe_labels())))  # Any foe will do for the price.
            if not fault_in(better.properties, better.enhancement, arm):
                more = better.extra_price(arm) - quality.extra_price(arm)
                options.append(Option(key, key.replace("_", " ").capitalize(), f"{show(more)} more"))
        title = f"{quality.naming(name)}: any property?"
        if not (picked := (yield Pick(title, options, key="property", usual="none", follows=True))):
            return None
        if picked.option.value == "none":
            return quality
        foes, foe = [Option(*each) for each in foe_labels().items()], None
        if picked.option.value == BANE and not (foe := (yield Pick("Bane of", foes, key="foe", follows=True))):
            return None
        quality = adding(picked.option.value, foe.option.value if foe else "")


def shop(bench: Workbench) -> Flow[None]:
    yield from _starting_money(bench)
    bench.till = Till("money")
    yield from _with_dear_things_marked(bench, _buying(bench))


def _with_dear_things_marked(bench: Workbench, flow: Flow[Result]) -> Flow[Result]:
    def marked(question: Question) -> Question:
        if not isinstance(question, Pick):
            return question
        money = as_exact(bench.record["money"])
        return replace(
            question,
            options=[replace(e, is_too_dear=True) if e.price and e.price > money else e for e in question.options],
        )

    return reworked(flow, marked)


def _buying(bench: Workbench) -> Flow[None]:
    while True:
        bench.start_step()
        build = build_of(bench.record, bench.campaign)
        wares = item_options((each for each in offered("item", bench.campaign) if each["id"] != FISTS), build)

        def preview(ref: str) -> str:
            item = entry_of("item", ref, bench.campaign)
            if not item:
                return ""
            return bench.changes_to(_bought(bench, item, {}, 1, price_of(bench.record, item, bench.campaign, {})))

        for_guns = [_FIREARM, _ATTACHMENT] if bench.record["firearms"] else [_FIREARM]
        if not (picked := (yield Pick("Shop", [*for_guns, *wares], preview=preview, key="item"))):
            return
        if picked.option is _FIREARM:
            yield from _firearm(bench)
        elif picked.option is _ATTACHMENT:
            yield from _for_a_gun_already_owned(bench)
        else:
            yield from _buy(bench, entry_of("item", picked.option.value, bench.campaign))


def _starting_money(bench: Workbench) -> Flow[None]:
    """What the GM gives in the house rules takes the place of the class's dice."""
    if any(bench.record[name] for name in ("money", "firearms", *_LISTS.values())):
        return
    build, field = build_of(bench.record, bench.campaign), schema_of("character").children["money"]
    first = next(iter(build.classes), None)
    if (from_the_gm := bench.campaign.starting_money) is not None:
        about = f"The GM gives {from_the_gm:,}."
        money = yield Write("Starting money", partial(clean, field), str(from_the_gm), about, key="money")
    elif first and "starting_money" in first:
        dice = Dice.parse(first["starting_money"])

        def accept(text: str) -> float:
            is_rolled = text.strip() and "roll".startswith(text.strip().casefold())
            return dice.roll(bench.roll)[0] if is_rolled else clean(field, text)

        about = f"{first['name']}: {dice}. Keep the average, type an amount, or type r to have it rolled."
        about += f" That is for level 1, so ask the GM what level {build.level} brings." if build.level > 1 else ""
        money = yield Write("Starting money", accept, str(int(dice.average)), about, [_ROLL], key="money")
    else:
        return
    if money is not None:
        bench.set(("money",), money)


def _firearm(bench: Workbench) -> Flow[None]:
    ordered = Extras()

    def its_quality(name: str) -> Flow[Extras | None]:
        nonlocal ordered
        if not (quality := (yield from _which_quality(bench, name, {}, Fraction(0)))):
            return None
        ordered = Extras(quality.fields, Fraction(quality.extra_price({})))
        return ordered

    if not (yield from bench.add(("firearms",), "firearm", its_quality)):
        return
    at = len(bench.record["firearms"]) - 1
    gun = own_guns(bench.record["firearms"], bench.campaign)[at]
    grip = " It goes in the off hand, beside the other pistol." if gun.is_off_hand_pistol else ""
    design = bench.campaign.find(bench.record["firearms"][at]["firearm"])
    _ring_up(bench, gun.record["name"], price_of(bench.record, design, bench.campaign, {}) + ordered.price, grip)
    yield from _attachments(bench, at)


def _for_a_gun_already_owned(bench: Workbench) -> Flow[None]:
    names = {at: each.record["name"] for at, each in own_guns(bench.record["firearms"], bench.campaign).items()}
    guns = [Option(at, label) for at, label in told_apart(names).items()]
    if len(guns) == 1:
        yield from _attachments(bench, guns[0].value)
    elif picked := (yield Pick("For which gun?", guns, key="gun", usual=0, follows=True)):
        yield from _attachments(bench, picked.option.value)


def _attachments(bench: Workbench, at: int) -> Flow[None]:
    while (yield from bench.add(("firearms", at, "attachments"), "attachment")):
        if attachment := bench.campaign.find(bench.record["firearms"][at]["attachments"][-1]):
            _ring_up(bench, attachment["name"], price_of(bench.record, attachment, bench.campaign, {}))


def _ring_up(bench: Workbench, name: str, price: Fraction, remark: str = "") -> None:
    assert bench.till
    bench.till.bought.append(Bought(name, price))
    bench.say(f"Bought {name}, which leaves {amount_text(bench.record['money'])}.{remark}")


def _buy(bench: Workbench, item: Item) -> Flow[None]:
    if item["category"] == "gear":
        yield from _buy_gear(bench, item)
        return
    ordinary = price_of(bench.record, item, bench.campaign, {})
    if quality := (yield from _which_quality(bench, item["name"], item, ordinary)):
        price = ordinary + quality.extra_price(item)
        yield from _pay(bench, quality.naming(item["name"]), price, _bought(bench, item, quality.fields, 1, price))


def _buy_gear(bench: Workbench, item: Item) -> Flow[None]:
    choices, count = {}, 1
    if question := _which_one(item, bench.campaign):
        if not (picked := (yield question)):
            return
        choices[question.key] = picked.option.value
    ware = ware_of(item, choices, bench.campaign)
    if item["ammunition"] or item.get("spent") == "used_up":
        field = schema_of("character").children["gear"].item.children["quantity"]
        count = yield Write(f"{ware.name}: how many?", lambda text: clean(field, text), "1", key="count", follows=True)
    if count:
        yield from _pay(bench, ware.name, count * ware.price, _bought(bench, item, choices, count, count * ware.price))


def _which_one(item: Item, campaign: Campaign) -> Pick | None:
    """Asks for the item's spell or grade. The question's key is the field of the gear that the answer goes in."""
    if "holds" in item:
        return Pick(f"{item['name']} of", spell_options(item, campaign), key="spell", follows=True)
    if grades := grade_options(item):
        return Pick(item["name"], grades, key="enhancement", usual=grades[0].value, follows=True)
    return None


def _pay(bench: Workbench, name: str, price: Fraction, after: Record) -> Flow[None]:
    if (yield from affording(bench.record, name, price)):
        bench.replace(after)
        _ring_up(bench, name, price)


def _bought(bench: Workbench, item: Item, choices: Mapping[str, Any], count: int, price: Fraction) -> Record:
    if item["category"] == "gear":
        gain = gain_of(bench.record, item, choices, count)
    else:
        gain = Gain(_LISTS[item["category"]], 1, {"ref": item["id"], **choices})
    return gain.applied_to(bench.record) | {"money": money_after(bench.record, price)}
