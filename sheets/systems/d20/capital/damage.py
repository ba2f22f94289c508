"""A capital ship taking hits, and what the end of a round does to it."""

from sheets.core.words import counted
from sheets.engine.events import Loss
from sheets.engine.referee import Referee, RefereedUnit
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.guns import FIRED, LOST, READY
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.capital.ship_state import Design, ShipState
from sheets.systems.d20.ground.blasts import plain_blast_damage


def _nine_tenths(amount: int) -> int:
    return -(-9 * amount // 10)


class ShipInPlay(ShipState):
    """The state of one unit, which takes the hits and rolls for them."""

    _rerolls = 0
    """How many d8s in a row have found nothing left to strike."""

    def __init__(self, design: Design, values: dict[str, int], unit: RefereedUnit) -> None:
        self.design, self.values, self.unit = design, values, unit
        self._losses: list[Loss] = []

    def take_losses(self) -> tuple[Loss, ...]:
        """Gives the losses since the last call. They are noted only while the referee listens."""
        losses, self._losses = tuple(self._losses), []
        return losses

    def take_hit(self, referee: Referee, damage: int, section: SectionName, source: str, squares: int) -> int:
        """Gives what got past the DR. A blast from the ground counts for each of the squares that it covers."""
        if source == "fighter":
            damage = max(damage - self.design.dr, 0)
            referee.work_out(self.unit, "DR {dr} leaves {left}.", dr=self.design.dr, left=damage)
        elif source == "ground":
            dr = self.design.ground_dr
            damage = plain_blast_damage(damage, squares, dr, self.design.area_damage) // 10
            referee.work_out(self.unit, "DR {dr}, then 10 to a box, leaves {left}.", dr=dr, left=damage)
        left = damage
        for key, layer in (("shields", "Shields take"), (self.design.keys[section]["armor"], "Armor takes")):
            if taken := min(self.values[key], _nine_tenths(left)):
                self.values[key] -= taken
                left -= taken
                if referee.is_listening:
                    is_pool = key == "shields"
                    self._losses.append(
                        Loss("", "shields", taken) if is_pool else Loss(hull.words(section), "armor", taken)
                    )
                    joins = source != "capital" or left + taken < damage
                    told = "{layer} {taken}, down to {now}. That leaves {left}."
                    referee.work_out(self.unit, told, joins, layer=layer, taken=taken, now=self.values[key], left=left)
        if left:
            self._take_internal(referee, left, [section, "center", hull.OPPOSITE[section]])
            self.values["shields"] = min(self.values["shields"], self.most_shields())
        return damage

    def _take_internal(self, referee: Referee, damage: int, line: list[SectionName]) -> None:
        waiting, self._rerolls = [damage], 0
        if self.is_destroyed(line[0]):
            referee.work_out(self.unit, "With the {section} gone, it passes through.", section=hull.words(line[0]))
        while line and self.is_destroyed(line[0]):
            self._clear(line.pop(0))
        while line and waiting:
            waiting += filter(None, self._strike(referee, line[0], waiting.pop()))
            # A roll that found nothing to strike has left the section as it was.
            while not self._rerolls and line and self.is_destroyed(line[0]):
                gone = hull.words(line[0])
                referee.announce(self.unit, "The {section} section is gone.", section=gone)
                self._losses = [each for each in self._losses if each.place != gone]  # Its parts need no list.
                self._clear(line.pop(0))
        if self.is_hulk():
            referee.announce(self.unit, "{unit} breaks in two, and is a hulk.")
            referee.work_out(self.unit, "There is {spare} damage to spare.", joins=True, spare=sum(waiting))

    def _clear(self, section: SectionName) -> None:
        self.values[self.design.keys[section]["armor"]] = self.values[self.design.keys[section]["crew"]] = 0

    def _strike(self, referee: Referee, section: SectionName, damage: int) -> tuple[int, ...]:
        """Rolls once. Gives the leftover and then any explosion. They go on a stack, so an explosion is first."""
        face = referee.roll(8, self._purpose_of_the_d8(section, damage) if referee.is_listening else "", self.unit)
        if face > len(hull.INTERNALS):
            return (self._strike_weapon(referee, section, damage),)
        part = hull.INTERNALS[face - 1]
        key = self.design.keys[section][part]
        there = self.values[key]
        if not there:
            self._rerolls += 1
            return (damage,)
        if part != "energy":
            lost = min(there, damage)
            left = damage - lost
        else:
            lost = min(there, 2 * damage)
            left = 2 * damage - lost if self.design.cascades else damage - (lost + 1) // 2
        self.values[key] -= lost
        explosion = lost if part == "ordnance" else 0
        if referee.is_listening:
            self._losses.append(Loss(hull.words(section), hull.words(part), lost))
            loss = f"{lost} {hull.words(part)}, down to {there - lost}"
            self._tell_of_a_strike(referee, face, section, loss, left, explosion)
        self._rerolls = 0
        return left, explosion

    def _purpose_of_the_d8(self, section: SectionName, damage: int) -> str:
        """Rerolls are not told one by one, so whoever types the dice learns here that the last found nothing."""
        again = " again, as nothing was there to hit" if self._rerolls else ""
        return f"for {damage} damage in the {hull.words(section)}{again}"

    def _strike_weapon(self, referee: Referee, section: SectionName, damage: int) -> int:
        guns = self.intact_guns(section)
        if not guns:
            self._rerolls += 1
            return damage
        gun = guns[referee.roll(len(guns), "to pick the weapon", self.unit) - 1] if len(guns) > 1 else guns[0]
        self.values[gun.key] = LOST
        if referee.is_listening:
            self._losses.append(Loss(hull.words(section), gun.name))
            self._tell_of_a_strike(referee, 8, section, f"its {gun.name}", damage - 1)
        self._rerolls = 0
        return damage - 1

    def _tell_of_a_strike(
        self, referee: Referee, face: int, section: SectionName, loss: str, left: int, explosion: int = 0
    ) -> None:
        after = f", after {counted(self._rerolls, 'reroll')}" if self._rerolls else ""
        strike = "d8 {face}{after}: the {section} loses {loss}."
        referee.work_out(self.unit, strike, face=face, after=after, section=hull.words(section), loss=loss)
        if explosion:
            referee.work_out(self.unit, "It explodes for {damage}, placed next.", joins=True, damage=explosion)
        if left:
            leftover = "The other {left} follow." if explosion else "That leaves {left}."
            referee.work_out(self.unit, leftover, joins=True, left=left)

    def settle(self) -> None:
        for name in hull.SECTIONS:
            if self.is_destroyed(name) and any(
                self.design.fresh[self.design.keys[name][part]] for part in hull.INTERNALS
            ):
                self._clear(name)
        self.values["shields"] = min(self.values["shields"], self.most_shields())

    def end_round(self, referee: Referee) -> None:
        values, most = self.values, self.most_shields()
        if regained := min(most - values["shields"], self._regeneration_of(most)):
            values["shields"] += regained
            told = "Shields regain {regained}, up to {now} of {most}."
            referee.note(self.unit, told, regained=regained, now=values["shields"], most=most)
        for name, keys in self.design.keys.items():
            values[keys["fired"]] = 0
            for gun in self.design.guns[name]:
                if values[gun.key] == FIRED:
                    values[gun.key] = READY
            if (crew := values[keys["crew"]]) and crew > self.crew_capacity(name):
                values[keys["crew"]] = crew // 2
                told = "The {section} is short of air: {dead} of its {crew} crew die."
                referee.note(self.unit, told, section=hull.words(name), dead=crew - crew // 2, crew=crew)
