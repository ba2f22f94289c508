"""Asks for the feats of all of a character's levels in one list."""

from dataclasses import replace
from functools import partial
from typing import Any

from sheets.engine.guides import Workbench, altered
from sheets.engine.questions import Decide, Flow, Option
from sheets.systems.d20.character.building import steps
from sheets.systems.d20.character.building.feat_plan import FeatPlan
from sheets.systems.d20.character.building.spell_offers import OUT_OF_REACH
from sheets.systems.d20.character.level_gains import has_every_level_noted, total_level
from sheets.systems.d20.compendium.entries import entry_of

_ANYWAY = (Option(False, "Pick another", also=["no"]), Option(True, "Keep it anyway", also=["yes"]))


def feats(bench: Workbench, at_least_one: bool = False) -> Flow[None]:
    is_multilevel = total_level(bench.record) > 1
    if not (is_multilevel and has_every_level_noted(bench.record) and steps.left_to_spend(bench, "feats_left") > 0):
        yield from steps.feats(bench, at_least_one)
        return
    plan = FeatPlan(bench.record, bench.campaign)
    while (slots := steps.left_to_spend(bench, "feats_left")) > 0:
        adding = steps.adding_a_feat(bench, slots)
        if not (yield from altered(adding, options=partial(_marked, bench, plan))):
            return
        added = bench.record["feats"][-1]
        left_out, plan = plan.left_out, FeatPlan(bench.record, bench.campaign)
        if plan.left_out > left_out:
            if not (yield from _keeping(bench, added)):
                bench.set(("feats",), [each for each in bench.record["feats"] if each["id"] != added["id"]])
            plan = FeatPlan(bench.record, bench.campaign)
        bench.replace(plan.noted())


def _marked(bench: Workbench, plan: FeatPlan, options: list[Option]) -> list[Option]:
    def judged(option: Option) -> Option:
        is_on_offer = isinstance(option.value, str) and not option.is_out_of_reach
        feat = entry_of("feat", option.value, bench.campaign) if is_on_offer else None
        reason = plan.why_not(feat) if feat else ""
        return replace(option, note=reason, is_out_of_reach=True, group=OUT_OF_REACH) if reason else option

    return sorted(map(judged, options), key=lambda each: each.is_out_of_reach)


def _keeping(bench: Workbench, added: Any) -> Flow[bool]:
    name = entry_of("feat", added["ref"], bench.campaign)["name"]
    told = f"Level by level, {bench.record['name']} could not have taken {name} as well. No slot is left that suits it."
    advice = "To keep it, put anyway=yes after it."
    answer = yield Decide("No slot for it", told, _ANYWAY, script_must_answer=advice, key="anyway", follows=True)
    return bool(answer and answer.value)
