"""A Neg character as a target: Defense, armor and health."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.value import Number, show
from sheets.engine.inputs import (
    Schema,
    choice,
    flag,
    kept,
    labelled,
    rare,
    whole,
)
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import DAMAGE, MOST_DAMAGE, Combatant, labels_that_apply
from sheets.systems.neg.armor import DAMAGE_TYPES, MENTAL, health_lost, type_title
from sheets.systems.neg.attacks import NegBlow
from sheets.systems.neg.guard import guard_of
from sheets.systems.neg.stats import (
    AGAINST_A_BLOW,
    AGAINST_A_FAR_SHOT,
    AUTOFIRE_OFFSET,
    RANGE_OFFSET,
)
from sheets.systems.neg.tables import LOCATIONS
from sheets.systems.neg.ties import Maneuver, NegTies, Stance
from sheets.systems.neg.view import NegView, Position

LOCATION = kept(choice("Location", list(LOCATIONS), default="center"))
SURPRISE = rare(flag("Caught unaware", "Twice the damage, after armor."))
_HIT = {
    "damage": DAMAGE,
    "type": rare(
        labelled(
            "Damage type",
            {each: type_title(each) for each in ("physical", "energy", *DAMAGE_TYPES, MENTAL)},
            default="physical",
        )
    ),
    "section": LOCATION,
    "precision": rare(whole("Precision damage", 0, MOST_DAMAGE, default=0)),
    "armor_piercing": rare(flag("Armor piercing")),
    "surprise": SURPRISE,
}
_DOING = {
    Maneuver.HAYMAKER: "haymaker",
    Maneuver.SNAP_SHOT: "snap shot",
    Maneuver.CHARGE: "charge",
    Stance.DODGE: "dodge",
    Stance.SPENT_DODGE: "dodge",
    Stance.PARRY: "parry",
    Stance.BLOCK: "block",
}
_CLOSE_TO_THE_PRONE = 10


class NegBody(Combatant):
    VIEW = NegView
    view: NegView
    TIES = NegTies
    ties: NegTies
    VITALS = ("health",)
    DEFENSES = (
        "defense",
        AGAINST_A_BLOW,
        AGAINST_A_FAR_SHOT,
        "psychic_defense",
        "armor.physical",
        "armor.energy",
        "movement",
        RANGE_OFFSET,
        AUTOFIRE_OFFSET,
    )

    @property
    def weapons(self) -> Mapping[str, Any]:
        return self.view.weapons

    @property
    def has_health(self) -> bool:
        return self.sheet.stats["health"].applies or bool(self.full_strength)

    @property
    def is_out(self) -> bool:
        return self.has_health and not self.values["health"]

    @property
    def is_helpless(self) -> bool:
        return self.is_out and not (self.ties.saved and self.ties.saved.outlasts_its_owner)

    @property
    def vitals(self) -> str:
        if not self.has_health:
            return "health not set"
        return f"{show(self.values['health'])}/{show(self.full_strength)} health"

    @property
    def statuses(self) -> list[str]:
        doing = (_DOING[each] for each in (self.ties.maneuver, self.ties.stance) if each)
        saved = None if self.is_helpless else self.ties.saved
        states = labels_that_apply(
            (self.is_out, "down"),
            (self.values["position"], self.reading("position")),
            (self.ties.turns_braced and not self.is_out, "braced"),
            (saved, "ready" if saved and saved.is_readied else "holding"),
        )
        return [*states, *doing]

    def hit_inputs(self) -> Mapping[str, Schema]:
        return _HIT

    def implied_conditions(self) -> tuple[Condition, ...]:
        return self._guard(has_cover=False)

    def _guard(self, has_cover: bool) -> tuple[Condition, ...]:
        ties = self.ties
        if not (has_cover or self.values["position"] or ties.stance or ties.maneuver or ties.turns_braced):
            return ()
        usual = cast(NegView, self.view_under(self.conditions))
        return guard_of(usual, self.ties, Position(self.values["position"]), has_cover)

    def defense_against(self, is_melee: bool, distance: int | None, has_cover: bool) -> int:
        view = self.view_under((*self.conditions, *self._guard(has_cover)))
        is_close = distance is not None and distance <= _CLOSE_TO_THE_PRONE
        against_a_shot = "defense" if is_close else AGAINST_A_FAR_SHOT
        key = AGAINST_A_BLOW if is_melee else against_a_shot
        return view.figure(key if key in view.sheet.stats else "defense")

    def defense_against_blow(self, blow: NegBlow, distance: int | None = None, has_cover: bool = False) -> int:
        if blow.is_psychic:
            return self.figure("psychic_defense")
        return self.defense_against(blow.is_melee, distance, has_cover)

    def armor_against(self, damage_type: str, is_armor_piercing: bool) -> int:
        if damage_type == MENTAL:
            return 0
        return self.figure(f"{'pierced_armor' if is_armor_piercing else 'armor'}.{damage_type}")

    def spend_dodge(self) -> None:
        if self.ties.stance is Stance.DODGE:
            self.ties = replace(self.ties, stance=Stance.SPENT_DODGE)

    def break_brace(self, referee: Referee) -> None:
        if self.ties.turns_braced:
            self.ties = replace(self.ties, turns_braced=0)
            self.refresh()
            referee.note(self, "The brace is broken.")

    def refuse_without_health(self) -> None:
        if not self.has_health:
            raise Refusal(f"{self.name} has no health typed in. Type it on that sheet, or correct it in the battle.")

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        self.hit(referee, damage, "physical", "center", 0, False, False)

    def _after_the_block(self, referee: Referee, damage: int, precision: int) -> tuple[int, int]:
        stopped = min(self.ties.block_stops, damage + precision)
        self.ties = replace(self.ties, stance=None, block_stops=0)
        referee.announce(self, "{unit} blocks it.")
        referee.note(self, "The thing in the way takes {stopped:,}.", joins=True, stopped=stopped)
        return max(damage - stopped, 0), precision - max(stopped - damage, 0)

    def hit(
        self,
        referee: Referee,
        damage: int,
        type: str,
        section: str,
        precision: int,
        armor_piercing: bool,
        surprise: bool,
    ) -> None:
        self.refuse_without_health()
        if self.ties.stance is Stance.BLOCK and type != MENTAL:
            damage, precision = self._after_the_block(referee, damage, precision)
        armor, location = self.armor_against(type, armor_piercing), LOCATIONS[section]
        lost = int(health_lost(Number(damage), Number(precision), Number(armor), section, surprise))
        self.note_full_strength()
        self.lose("health", lost)
        if not referee.is_listening:
            return
        is_plain = location.times == 1 and not (surprise or precision)
        referee.damaged(self, lost, min(armor, damage) if is_plain else 0, "armor")
        if not is_plain:
            working = ["{damage:,} less armor {armor}"]
            working += ["×{times} for the {section}"] if location.times != 1 else []
            working += ["×2 unaware"] if surprise else []
            working += ["and {precision:,} precision"] if precision else []
            facts = {"damage": damage, "armor": armor, "precision": precision}
            template = f"That is {', '.join(working)}."
            referee.note(self, template, True, times=str(location.times), section=section, **facts)
        if location.effect:
            referee.note(self, "The hit {effect}.", joins=True, effect=location.effect)
