"""The grades and the spells that an item can be had with, and their prices."""

from sheets.engine.campaign import Campaign
from sheets.engine.questions import Option
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.compendium.stored_spells import stored_in
from sheets.systems.d20.compendium.wares import Ware, prices_by_grade
from sheets.systems.d20.records import Item


def grade_options(item: Item) -> list[Option]:
    return [Option(each, f"+{each}", price=Ware(item, each).price) for each in prices_by_grade(item)]


def spell_options(item: Item, campaign: Campaign) -> list[Option]:
    """Offers the spells that the item can hold, the lowest level first."""
    spells = (stored_in(item, each) for each in offered("spell", campaign)) if "holds" in item else ()
    fitting = (each for each in spells if not (each.is_too_high_for(item) or each.is_unfit_for(item)))
    return [
        Option(
            each.spell["id"],
            each.spell["name"],
            f"level {each.level}",
            about=each.spell["summary"],
            group=f"Level {each.level}",
            price=each.price_in(item),
        )
        for each in sorted(fitting, key=lambda each: each.level)
    ]
