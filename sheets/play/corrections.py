"""The questions by which a current value is set by hand."""

from collections.abc import Callable
from typing import TypeVar

from sheets.core.value import show
from sheets.engine.questions import Flow, Option, Pick, Write
from sheets.systems.battle.combatant import Combatant

Result = TypeVar("Result")


def correcting(unit: Combatant, key: str, correct: Callable[[str, object], Result]) -> Flow[Result | None]:
    """It first asks which value, unless `key` names one."""
    if key not in unit.gauges:
        options = [Option(key, gauge.title, unit.reading(key)) for key, gauge in unit.gauges.items()]
        if not (picked := (yield Pick(f"Correct {unit.name}", options))):
            return None
        key = picked.option.value
    gauge, now = unit.gauges[key], unit.values[key]
    if gauge.is_flag:
        return correct(key, not now)
    if gauge.labels:
        picked = yield Pick(gauge.title, [Option(each, each) for each in gauge.labels.values()], gauge.shown(now))
        return correct(key, picked.option.value) if picked else None
    about = f"From {show(gauge.least)} to {show(gauge.most)}. {gauge.ruling.text if gauge.ruling else ''}".strip()
    limits = gauge.least, gauge.most
    result: Result | None = yield Write(gauge.title, lambda text: correct(key, text), str(now), about, limits=limits)
    return result
