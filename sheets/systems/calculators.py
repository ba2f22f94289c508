"""Every calculator."""

from sheets.core.errors import Refusal
from sheets.core.words import quoted, squash, suggestion
from sheets.engine.calculator import Calculator


def calculators() -> dict[str, Calculator]:
    """They are imported on first use, to keep start-up short."""
    from sheets.engine import dice_odds
    from sheets.systems.d20 import calculators as checks
    from sheets.systems.d20.capital import calculators as capital
    from sheets.systems.d20.character import calculators as character
    from sheets.systems.d20.character import grapple_calculators
    from sheets.systems.d20.fighter import calculators as fighter
    from sheets.systems.d20.firearms import calculators as firearms
    from sheets.systems.d20.ground import calculators as ground
    from sheets.systems.d20.naval import calculators as naval
    from sheets.systems.heresies import calculators as heresies
    from sheets.systems.neg import calculators as neg

    modules = (
        checks,
        firearms,
        grapple_calculators,
        character,
        ground,
        naval,
        capital,
        fighter,
        neg,
        heresies,
        dice_odds,
    )
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Calculator)}


def calculator_named(name: str) -> Calculator:
    known = calculators()
    for each in known.values():
        if squash(each.name) == squash(name):
            return each
    raise Refusal(f"There is no calculator {quoted(name)}.{suggestion(name, known)} `sheets calc` lists them.")
