"""Exact odds for a record, as charts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sheets.core.blocks import Band, Block, Text
from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence
from sheets.library.records import clean_record
from sheets.planning.charting import Subject
from sheets.planning.gun_odds import carried_weapons, lone_firearm
from sheets.planning.vehicle_odds import against_tank, capital_ship, capital_weapon, naval_guns
from sheets.rules.builder import Builder, Campaign
from sheets.rules.d20.capital_weapon import BUILT_IN
from sheets.rules.inputs import Schema, dice_input, form_of, like, whole
from sheets.rules.kinds import KINDS


@dataclass(frozen=True)
class Question:
    inputs: Mapping[str, Schema]
    charts: Callable[..., Iterator[Block]]

    @cached_property
    def form(self) -> Field:
        return form_of("Odds", self.inputs)


def odds_sheet(subject: Subject, campaign: Campaign, typed: Mapping[str, Any]) -> Sheet:
    question = question_for(subject.sheet.kind)
    values = clean(question.form, dict(typed))
    out = Builder(Sheet(subject.sheet.id, "odds", subject.sheet.name, "Odds"), campaign)
    charts = list(question.charts(out, subject, **{name: values.get(name) for name in question.inputs}))
    out.sheet.bands.append(Band([charts or [Text("", [("", "There is no weapon to work out odds for.")])]], [1]))
    return out.sheet


def built_in_record(weapon_id: str) -> Record:
    weapon = BUILT_IN[weapon_id]
    return clean_record({"kind": "capital_weapon", "name": weapon.name, "damage": str(weapon.damage)}) | {
        "id": weapon_id
    }


def question_for(kind: str) -> Question:
    if kind not in QUESTIONS:
        kinds = ", ".join(in_sentence(KINDS[each].plural) for each in QUESTIONS)
        raise Refusal(f"There are no odds for {in_sentence(KINDS[kind].plural)}. There are for {kinds}.")
    return QUESTIONS[kind]


_AC = whole("Target AC", -100, 200, default=15)
_BULLETS = whole("Bullets in auto fire", 1, 100, default=5)
_SPEED = whole("Target speed", 0, 10_000, about="Its drive, or the hexes that a capital ship last moved.", default=2)
QUESTIONS = {
    "character": Question({"ac": _AC, "bullets": _BULLETS}, carried_weapons),
    "firearm": Question(
        {"ac": _AC, "attack": whole("Ranged attack", -100, 200, default=5), "bullets": _BULLETS}, lone_firearm
    ),
    "automotive": Question({"ac": _AC, "bullets": _BULLETS}, carried_weapons),
    "tank": Question({"damage": dice_input("Damage", "Leave empty for the library's guns and shells.")}, against_tank),
    "ship": Question(
        {"size": like(KINDS["ship"].schema.children["size"], "Target size", default="colossal+")}, naval_guns
    ),
    "capital_ship": Question({"speed": _SPEED}, capital_ship),
    "capital_weapon": Question(
        {"speed": _SPEED, "sensors": whole("Sensors", 1, 1_000_000, default=40)}, capital_weapon
    ),
}
