"""The days between fights: rest, waiting and the journal."""

from functools import partial

from sheets.core.errors import Refusal
from sheets.core.schemas import schema_of
from sheets.core.words import counted, in_sentence, listed
from sheets.engine.action import Action, Shortcut, When
from sheets.engine.gains import Gain
from sheets.engine.inputs import flag, like, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.group import Group
from sheets.systems.party.members import PARTY_KIND

_HOURS_A_DAY = 24


def downtime_actions(party: Group) -> list[Action]:
    resting = {
        "days": whole("Days", 1, 3650, default=1),
        "care": flag("Long-term care", "Someone has passed a Heal check of 15."),
        "day": flag("Bed rest", "Each is a full day's rest, and not only a night's."),
    }
    hours = {"hours": whole("Hours", 1, _HOURS_A_DAY - 1, about="For whole days, rest.", example=1)}
    entry = schema_of(PARTY_KIND).children["journal"].item.children["text"]
    writing = {"text": like(entry, entry.title, entry.description)}
    return [
        Action(
            "rest",
            "Rest for some days",
            partial(_rest, party),
            resting,
            when=When.BETWEEN_FIGHTS,
            rolls=True,
            takes_hours=True,
            shortcut=Shortcut.REST,
        ),
        Action(
            "wait",
            "Let hours pass",
            partial(_wait, party),
            hours,
            when=When.BETWEEN_FIGHTS,
            rolls=True,
            takes_hours=True,
        ),
        Action(
            "write",
            "Write in the journal",
            partial(_write, party),
            writing,
            when=When.BETWEEN_FIGHTS,
            shortcut=Shortcut.WRITE,
        ),
    ]


def add_to_journal(party: Combatant, text: str) -> None:
    """On the present day."""
    party.gains.append(Gain("journal", 1, {"day": party.record["day"], "text": text}))


def _write(party: Group, referee: Referee, text: str | None) -> None:
    if not (text and text.strip()):
        raise Refusal("Say what happened.")
    add_to_journal(party, text.strip())
    referee.note(party, "The journal of {unit} has a new entry for day {day:,}.", day=party.record["day"])


def _wait(party: Group, referee: Referee, hours: int) -> None:
    referee.note(party, "{unit} lets {hours} pass.", hours=counted(hours, "hour"))
    for member in party.members():
        member.pass_hours(referee, hours)


def _rest(party: Group, referee: Referee, days: int, care: bool, day: bool) -> None:
    how = f"{counted(days, 'day')}{' in bed' if day else ''}{', with care' if care else ''}"
    referee.note(party, "{unit} rests for {how}. It is now day {day:,}.", how=how, day=party.record["day"] + days)
    add_to_journal(party, f"Rested for {how}.")
    party.gains.append(Gain("day", days))
    for member in party.members():
        if not member.is_out:
            _rest_member(member, referee, days, care, day)


def _rest_member(member: Combatant, referee: Referee, days: int, has_care: bool, is_in_bed: bool) -> None:
    """It tells what came back once, at the end. Only a day that begins in peril is told as it happens."""
    values, conditions, standing = dict(member.values), member.conditions, member.standing
    for _ in range(days):
        before, is_told = member.state, member.peril is not None
        with referee.listening_only_if(is_told):
            member.pass_a_day_of_rest(referee, has_care, is_in_bed)
        if is_told:
            conditions, standing = member.conditions, member.standing
        if member.state == before or member.is_out:
            break
    changes = [
        f"{in_sentence(gauge.title)} from {gauge.shown(values[key])} to {member.reading(key)}"
        for key, gauge in member.gauges.items()
        if gauge.is_pool and key not in member.VITALS and values.get(key, member.values[key]) != member.values[key]
    ]
    ended = [member.title_in_a_sentence(each) for each in conditions if not member.holds(each.id)]
    eased = [member.described(each, is_in_a_sentence=True) for each in member.conditions if each not in conditions]
    if (regained := member.strength_left - (standing.left or 0)) > 0:
        referee.healed(member, regained)
    if changes:
        referee.note(member, "{unit}: {changes}.", changes=listed(changes))
    if ended:
        referee.note(member, "Ended for {unit}: {ended}.", ended=listed(ended))
    if eased:
        referee.note(member, "{unit} still has {eased}.", eased=listed(eased))
    if member.is_helpless and member.standing.looks is not standing.looks:
        referee.stands(member)
    if not member.REST_HEALS and not member.is_vehicle and member.strength_left < (member.standing.whole or 0):
        referee.note(member, "The rules give {unit} no healing for rest, so the GM says how much.")
