"""One check, rolled for everyone in the party."""

from collections.abc import Iterator

from sheets.core.panels import Panel
from sheets.core.words import squash
from sheets.engine.action import Action, When
from sheets.engine.controls import Control
from sheets.engine.inputs import labelled, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.group import Group


def _people(party: Group) -> list[Combatant]:
    return [each for each in party.members() if not each.is_vehicle]


def _checks_of(person: Combatant) -> dict[str, Roll]:
    """The rolls that a whole party can be asked for, by a key that is the same for everyone."""
    rolls = ((key, roll) for key, roll in person.rolls().items() if person.is_a_check(key, roll))
    return {f"skills.{squash(roll.title)}" if _is_in_a_list(key) else key: roll for key, roll in rolls}


def _is_in_a_list(key: str) -> bool:
    """A skill that is typed into a list has another place, and so another key, on each person's sheet."""
    return any(part.isdecimal() for part in key.split("."))


def check_action(party: Group) -> list[Action]:
    """There is none for a party without people."""
    checks = {person.id: _checks_of(person) for person in _people(party)}
    titles = {key: roll.title for rolls in reversed(checks.values()) for key, roll in rolls.items()}
    if not titles:
        return []

    def roll_for_all(referee: Referee, stat: str, dc: int | None) -> None:
        referee.note(party, "Everyone in {unit} rolls {check}.", check=titles[stat])
        for person in _people(party):
            _roll(person, checks[person.id].get(stat), titles[stat], dc, referee)

    aliases = {alias: key for each in _people(party) for alias, key in each.ROLL_ALIASES.items() if key in titles}
    inputs = {
        "stat": labelled("Roll", titles, "Any skill, save or check.", example=next(iter(titles)))
        | {"x-aliases": aliases},
        "dc": whole("Against", -100, 1000, about="A DC or target number, if you know it."),
    }
    return [
        Action("roll", "Roll for everyone", roll_for_all, inputs, when=When.RUNNING_THE_TABLE, verb="Roll", rolls=True)
    ]


def _roll(person: Combatant, roll: Roll | None, title: str, dc: int | None, referee: Referee) -> None:
    if person.is_out or (person.is_helpless and roll and not roll.is_a_save):
        referee.note(person, "{unit} is in no state to roll.")
    elif roll is None or not roll.stat.applies:
        referee.note(person, "{unit} cannot roll {check}.", check=title)
    else:
        referee.results[f"totals.{person.id}"] = roll.make(referee, person, dc)


def check_controls(party: Group) -> Iterator[Control]:
    """A button for each check that the party's sheet shows."""
    headings: dict[str, str] = {}
    for person in _people(party):
        by_stat = {roll.stat.key: key for key, roll in _checks_of(person).items()}
        glance = person.at_a_glance().items()
        headings |= {by_stat[stat.key]: heading for heading, stat in glance if stat and stat.key in by_stat}
    for key, heading in headings.items():
        yield Control(Panel.ROLLS, heading, "for all", "roll", {"stat": key}, rolls_at_once=True)
