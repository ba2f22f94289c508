"""A capital ship firing its weapons."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.words import counted, listed
from sheets.engine.action import Action, Who, attack_action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.events import Attacked, AttackRolled, Audience, DamageRolled, Outcome, Spent
from sheets.engine.inputs import UnitRole, one_unit, one_weapon, rare, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, targets_for, usual_aim
from sheets.systems.battle.seats import is_deserted
from sheets.systems.d20.attacks.hexes import DISTANCE, distance_or_last
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.combat import SECTION, CapitalShipBody
from sheets.systems.d20.capital.guns import Gun
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.fighter.rulings import CANNON
from sheets.systems.d20.fighter.spacecraft import Spacecraft

_TARGET_IS_GONE = "the target is gone"


class CapitalShipUnit(CapitalShipBody):
    RULINGS = (CANNON,)

    def actions(self) -> Sequence[Action]:
        actions = []
        if guns := {gun.key: self.gauges[gun.key].title for gun in self.armament}:
            targets = targets_for(self, Spacecraft)
            aim = one_unit(
                "Target", targets, UnitRole.TARGET, "With a target, the shots are rolled and their damage dealt."
            )
            inputs = {
                "distance": DISTANCE,
                **({"target": aim} if targets else {}),
                "section": SECTION,
                "weapon": one_weapon("Weapon", {"all": "All that can hit", **guns}, default="all"),
                "speed": rare(
                    whole("Target speed", 0, 10_000, about="Leave empty for the target's drive or last move.")
                ),
            }
            actions.append(
                attack_action(
                    "fire",
                    "Fire",
                    self.fire,
                    inputs,
                    by=Who.PLAYER,
                    usual=lambda chosen: {"distance": 8, **usual_aim(self, targets)(chosen)},
                )
            )
        return [*actions, *super().actions()]

    @property
    def armament(self) -> list[Gun]:
        """The weapons that can be rolled here."""
        return [*self.view.design.capital_guns, *self.view.design.turrets]

    @property
    def gun_places(self) -> Sequence[str]:
        return [gun.place for gun in self.view.design.turrets]

    def _broadside(self) -> Control:
        ready = sum(1 for gun in self.armament if not self.ship.why_it_cannot_fire(gun))
        figure = f"{ready} of {len(self.armament)} weapons"
        attack = AttackFigures(details=(figure,))
        return Control(
            Panel.ATTACKS,
            "Full broadside",
            figure,
            "fire",
            {"weapon": "all"},
            asks=True,
            attack=attack,
            is_foremost=True,
        )

    def controls(self) -> Iterator[Control]:
        if len(self.armament) > 1:
            yield self._broadside()
        for gun in self.armament:
            figure, note = str(gun.damage or (gun.cannon and gun.cannon.dice)), self.ship.why_it_cannot_fire(gun)
            label = self.gauges[gun.key].title
            values, attack = {"weapon": gun.key}, AttackFigures(damage=figure, details=(note,) if note else ())
            yield Control(Panel.ATTACKS, label, figure, "fire", values, None, True, bool(note), note, attack=attack)
        yield from super().controls()

    def fire(
        self,
        referee: Referee,
        distance: int | None,
        section: SectionName,
        weapon: str,
        speed: int | None,
        target: str | None = None,
    ) -> None:
        victim = cast(Spacecraft, self.table[target]) if target else None
        if speed is None and victim is None:
            raise Refusal("Give a target, or its speed.")
        hexes = distance_or_last(self, victim, distance)
        guns = [gun for gun in self.armament if weapon in ("all", gun.key) and (victim or not gun.cannon)]

        def target_speed() -> int:
            """A fighter slows as it is hit."""
            return victim.speed if victim and speed is None else speed or 0

        def why_not(gun: Gun) -> str:
            return _TARGET_IS_GONE if victim and victim.is_out else self.why_it_holds_fire(gun, hexes, target_speed())

        if all(map(why_not, guns)):
            reasons = (f"{self.gauges[gun.key].title} holds fire: {why_not(gun)}." for gun in guns)
            raise Refusal("\n".join(reasons) or "Give a target.")
        name = self.gauges[guns[0].key].title if len(guns) == 1 else "a broadside"
        referee.tell(Attacked(self.id, target or "", name, distance=counted(hexes, "hex", "hexes")))
        if victim and speed is None:
            still = "" if victim.speed else " A still target is always hit."
            told = "{unit} is at speed {speed}.{still}"
            referee.work_out(victim, told, audience=Audience.GM, speed=victim.speed, still=still)
        shots, held = [], Counter[str]()
        for gun in guns:
            if reason := why_not(gun):
                held[reason] += 1
            else:
                to_beat = self.ship.fire(gun, hexes, target_speed())
                shots.append(self.shoot(referee, gun, hexes, to_beat, victim, section))
        if held:
            why = listed(f"{count} as {reason}" if len(held) > 1 else f"as {reason}" for reason, count in held.items())
            holding = "1 weapon holds" if held.total() == 1 else f"{held.total()} weapons hold"
            referee.note(self, "{holding} fire, {why}.", holding=holding, why=why)
        if victim:
            note_attack(self, victim, hexes)
            victim.after_shots(referee, shots)

    def why_it_holds_fire(self, gun: Gun, hexes: int, speed: int) -> str:
        """A broadside gives one reason for several weapons, so each must read well for one and for many."""
        ship = self.ship
        if gun.cannon and is_deserted(self, gun.place):
            return "no gunner can act"
        if reason := ship.why_it_cannot_fire(gun):
            return reason
        if gun.cannon:
            return "the target is out of range" if hexes > gun.cannon.ranges[-1] else ""
        return "no roll would hit" if ship.to_beat(gun, hexes, speed) >= hull.HIGHEST_ROLL else ""

    def shoot(
        self, referee: Referee, gun: Gun, hexes: int, to_beat: int, victim: Spacecraft | None, section: SectionName
    ) -> int | None:
        """Rolls a shot that `ShipState.fire` has already paid for. Gives the damage that got through, if it hits."""
        if gun.cannon:
            assert victim
            adds_matches = self.campaign.house_rule("matching_dice") == "add"
            return gun.cannon.fire_at(referee, self, victim, hexes, section, adds_matches)
        assert gun.damage
        title = self.gauges[gun.key].title
        if victim is None:
            needs = "{gun} must beat {to_beat} on d%, for {damage} damage."
            referee.note(self, needs, gun=title, to_beat=to_beat, damage=str(gun.damage))
            self._tell_of_the_ordnance(referee, gun)
            return None
        if referee.is_listening:  # Only the GM is told, since the number follows from the speed of the target.
            referee.work_out(self, "{to_beat} to beat on d%.", audience=Audience.GM, to_beat=to_beat)
        is_hit = referee.roll(100, f"for the {gun.name}", self) > to_beat
        if referee.is_listening:
            outcome = Outcome.HIT if is_hit else Outcome.MISS
            referee.tell(AttackRolled(self.id, victim.id, outcome, referee.last_die(), label=title, joins=True))
        throw = referee.throw(gun.damage, f"for {gun.damage} damage", self) if is_hit else None
        if referee.is_listening:
            if throw:
                referee.tell(DamageRolled(self.id, throw.total, throw, joins=True))
            self._tell_of_the_ordnance(referee, gun)
        return victim.absorb(referee, throw.total, "capital", section) if throw else None

    def _tell_of_the_ordnance(self, referee: Referee, gun: Gun) -> None:
        if gun.ordnance:
            referee.tell(
                Spent(self.id, "ordnance", gun.ordnance, self.ship.amount(gun.section, "ordnance"), joins=True)
            )
