"""Puts events into words, as a GM would say them. No other code reads these sentences."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias, assert_never

from sheets.core.words import capitalised, counted, in_sentence, listed
from sheets.engine.events import (
    Acted,
    Attacked,
    AttackRolled,
    ConditionChanged,
    Damaged,
    DamageRolled,
    Event,
    Healed,
    Looks,
    Manner,
    Note,
    Outcome,
    Rolled,
    RoundBegan,
    Spent,
    Standing,
    Stands,
    Throw,
    TurnBegan,
)

NameOf: TypeAlias = Callable[[str], str]

_PLACE_IN_A_TEMPLATE = re.compile(r"\{(\w+)(?::([+,]))?\}")
_MOST_LISTED = 10
_OUTCOMES = {Outcome.HIT: "a hit", Outcome.THROUGH_COVER: "a hit through cover", Outcome.MISS: "a miss"}


class _Sentence(NamedTuple):
    text: str
    unit: str
    names_its_unit: bool
    joins: bool = False


def lines_of(events: Iterable[Event], name_of: NameOf) -> list[str]:
    """In the order that they happened, with no heading."""
    events = list(events)
    actor = next((each.unit for each in events if isinstance(each, Acted)), "")
    return _as_lines([sentence for each in events for sentence in _sentences(each, name_of)], actor, name_of)


def heading_and_lines(events: Sequence[Event], name_of: NameOf) -> list[str]:
    """The sentence that best says what was done, and then the rest. It is empty if there is nothing to tell."""
    return _headed(events, name_of)[1]


def heading_event(events: Sequence[Event], name_of: NameOf) -> Event | None:
    """The one that the heading tells of. It is None if the heading only names the action."""
    return _headed(events, name_of)[0]


def _headed(events: Sequence[Event], name_of: NameOf) -> tuple[Event | None, list[str]]:
    acted = next((each for each in events if isinstance(each, Acted)), Acted("", ""))
    if acted.passes_the_turn and not acted.unit and any(isinstance(each, TurnBegan) for each in events):
        events = [each for each in events if not isinstance(each, RoundBegan)]  # It is shown beside the heading.
    told = [(each, sentence) for each in events for sentence in _sentences(each, name_of)]
    sentences = [sentence for _, sentence in told]
    if not (acted.unit or sentences):
        return None, []
    at = _place_of_heading(acted, told)
    if at is None:
        title = f"{name_of(acted.unit)}: {in_sentence(acted.title)}" if acted.unit else acted.title
        return None, [title, *_as_lines(sentences, acted.unit, name_of)]
    heading = sentences.pop(at)
    if at < len(sentences) and not heading.joins:
        sentences[at] = sentences[at]._replace(joins=False)
    lines = [_as_lines([heading], "", name_of)[0].removesuffix("."), *_as_lines(sentences, acted.unit, name_of)]
    return told[at][0], lines


def _place_of_heading(acted: Acted, told: Sequence[tuple[Event, _Sentence]]) -> int | None:
    """Which sentence heads the entry. It is None if the action's title does."""
    if acted.unit:
        # A condition that ends on the way to an attack, as a wasted smite does, is not what was done.
        is_an_attack = any(isinstance(event, Attacked) and event.unit == acted.unit for event, _ in told)
        asides = (Stands, ConditionChanged) if is_an_attack else (Stands,)
        for at, (event, sentence) in enumerate(told):
            if sentence.names_its_unit and sentence.unit == acted.unit and not isinstance(event, asides):
                return at
        return None
    if acted.passes_the_turn:
        return max((at for at, (event, _) in enumerate(told) if isinstance(event, TurnBegan)), default=0)
    if acted.title:
        return None
    # The viewer may not know whose action it was. A step such as what DR left would make a poor heading.
    return next((at for at, (_, each) in enumerate(told) if each.names_its_unit or not each.unit), 0)


def _as_lines(sentences: Iterable[_Sentence], actor: str, name_of: NameOf) -> list[str]:
    """A sentence that does not name its unit is given the name, unless it is clear whom it is about."""
    lines: list[str] = []
    named = actor
    for each in sentences:
        joins = each.joins and bool(lines)
        is_clear = each.names_its_unit or not each.unit or each.unit == (named if joins else actor)
        text = each.text if is_clear else f"{name_of(each.unit)}: {each.text}"
        lines.append(f"{lines.pop()} {text}" if joins else text)
        named = each.unit or (named if joins else actor)
    return lines


def _sentences(event: Event, name_of: NameOf) -> list[_Sentence]:
    if isinstance(event, Acted):
        return []
    if isinstance(event, RoundBegan):
        return [_Sentence(f"Round {event.round} begins.", "", False, event.joins)]
    name = name_of(event.unit) if event.unit else ""

    def naming(text: str, *more: str) -> list[_Sentence]:
        further = (_Sentence(each, "", False, joins=True) for each in more if each)
        return [_Sentence(text, event.unit, True, event.joins), *further]

    match event:
        case Rolled():
            working = [_Sentence(event.working, "", False)] if event.working else []
            return [*naming(_roll(event, name)), *working]
        case Attacked():
            return naming(_attack(event, name, name_of), _odds(event))
        case AttackRolled():
            return [_Sentence(_attack_roll(event, name_of), "", False, event.joins)]
        case DamageRolled():
            return [_Sentence(_damage_roll(event), "", False, event.joins)]
        case Damaged():
            return naming(_damage(event, name))
        case Healed():
            is_told = bool(event.amount and event.standing.vitals)
            regains = f"{name} regains {event.amount:,}, and" if is_told else name
            return naming(f"{regains} {standing_in_words(event.standing)}.")
        case Stands():
            return naming(f"{name} {standing_in_words(event.standing)}.")
        case ConditionChanged():
            return naming(_condition(event, name))
        case Spent():
            left = f"{event.left:,}" if event.most is None else f"{event.left:,} of {event.most:,}"
            return [_Sentence(f"{capitalised(event.what)}: {left} left.", event.unit, False, event.joins)]
        case TurnBegan():
            return naming(f"{name}'s turn" + ("." if event.second is None else f", in second {event.second}."))
        case Note():
            return [_Sentence(_filled_in(event, name_of), event.unit, "{unit}" in event.template, event.joins)]
        case _:
            assert_never(event)


def _filled_in(note: Note, name_of: NameOf) -> str:
    """A log may come from a file, so its templates are never given to `str.format`."""

    def part(place: re.Match[str]) -> str:
        key, style = place.groups()
        if key == "unit":
            return name_of(note.unit)
        if key in note.others:
            return listed(map(name_of, note.others[key]), most=50)
        fact = note.facts.get(key, "")
        return fact if isinstance(fact, str) else format(fact, style or "")

    return _PLACE_IN_A_TEMPLATE.sub(part, note.template)


def _faces(throw: Throw, joiner: str = ", ") -> str:
    return joiner.join(str(face) for _, face in throw.faces) + ("…" if throw.has_more else "")


def _sum(throw: Throw, bonus: int | None) -> str:
    """Such as "14 (5 + 9)", "11 (2d8+2: 4, 5)" or "33 (24 + 9; the die showed 20, then 5)"."""
    parts = [] if bonus is None else [f"{throw.total} {'-' if bonus < 0 else '+'} {abs(bonus)}"]
    if throw.dice and throw.faces:
        parts.append(f"{throw.dice}: {_faces(throw)}")
    elif len(throw.faces) > 1:
        parts.append(f"the die showed {_faces(throw, ', then ')}")
    total = f"{throw.total + (bonus or 0):,}"
    return f"{total} ({'; '.join(parts)})" if parts else total


def _roll(roll: Rolled, name: str) -> str:
    verdict = "passes" if roll.has_passed else "fails"
    if roll.throw is None:
        return f"{name} {verdict} {roll.what}."
    text = f"{name} rolls {roll.what}: {_sum(roll.throw, roll.bonus)}"
    if roll.against is not None:
        text += f" against {roll.against} or less" if roll.is_under else f" against {roll.against_name} {roll.against}"
    return f"{text}." if roll.has_passed is None else f"{text}, and {verdict}."


def _attack(attack: Attacked, name: str, name_of: NameOf) -> str:
    details = ", ".join(filter(None, [attack.manner, attack.distance]))
    aside = f" ({details})" if details else ""
    if attack.is_fired:
        return f"{name} fires {attack.weapon}{f' at {name_of(attack.target)}' if attack.target else ''}{aside}."
    return f"{name} attacks{f' {name_of(attack.target)}' if attack.target else ''} with {attack.weapon}{aside}."


def _first_few(items: Sequence[str], joiner: str) -> str:
    return joiner.join(items[:_MOST_LISTED]) + ("…" if len(items) > _MOST_LISTED else "")


def _odds(attack: Attacked) -> str:
    """Such as "At +7/+2 (-2 range) against AC 14: 70%, 45% to hit"."""
    parts = [f"at {_first_few([f'{each:+}' for each in attack.bonuses], '/')}"] if attack.bonuses else []
    if attack.modifiers:
        parts.append(f"({', '.join(f'{amount:+} {why}' for why, amount in attack.modifiers)})")
    if attack.defense is not None:
        parts.append(" ".join(filter(None, ["against", attack.defense_name, str(attack.defense)])))
        parts += [f"and {attack.cover} cover"] if attack.cover else []
    chances = f": {_first_few([f'{each}%' for each in attack.chances], ', ')} to hit" if attack.chances else ""
    return f"{capitalised(' '.join(parts))}{chances}." if parts else ""


def _attack_roll(roll: AttackRolled, name_of: NameOf) -> str:
    rolled = _sum(roll.throw, roll.bonus) if roll.throw else ""
    if roll.confirms_a_critical:
        endings = {Outcome.HIT: "makes it a critical!", Outcome.OPEN: "may confirm it."}
        return f"A threat, and {rolled} {endings.get(roll.outcome, 'is no critical.')}" if rolled else "A critical!"
    if roll.outcome is Outcome.OPEN:
        result = f"{rolled} to hit"
    else:
        result = ", ".join(filter(None, [rolled, _OUTCOMES[roll.outcome]]))
    label = f"{roll.label} at {name_of(roll.target)}" if roll.is_stray else roll.label
    return f"{label}: {result}." if label else f"{capitalised(result)}."


def _damage_roll(roll: DamageRolled) -> str:
    parts = []
    if roll.throw and roll.throw.faces:
        parts.append(f"{roll.throw.dice}{f' ×{roll.times}' if roll.times > 1 else ''}: {_faces(roll.throw)}")
    parts += [f"{what} {amount}" for what, amount in roll.extras]
    sort = "Nonlethal damage" if roll.is_nonlethal else "Damage"
    return f"{sort} {roll.total:,} ({'; '.join(parts)})." if parts else f"{sort} {roll.total:,}."


def _damage(damage: Damaged, name: str) -> str:
    if damage.amount is None:
        return f"{name} {standing_in_words(damage.standing)}."
    taken = f"{damage.amount:,} {'nonlethal ' if damage.is_nonlethal else ''}damage" if damage.amount else "no damage"
    where = f" in the {damage.part}" if damage.part else ""
    stopped = f" ({damage.stopped_by} stops {damage.stopped:,})" if damage.stopped else ""
    return f"{name} takes {taken}{where}{stopped}, and {standing_in_words(damage.standing)}."


def outward_look(standing: Standing) -> str:
    """Such as "unhurt" or "badly damaged"."""
    hurt = "damaged" if standing.is_vehicle else "hurt"
    return {
        Looks.WHOLE: f"un{hurt}",
        Looks.HURT: hurt,
        Looks.BADLY_HURT: f"badly {hurt}",
        Looks.DOWN: "down",
        Looks.OUT: "out of the fight",
    }[standing.looks]


def standing_in_words(standing: Standing) -> str:
    if standing.vitals:
        return f"is at {standing.vitals}"
    return f"{'is' if standing.looks in (Looks.DOWN, Looks.OUT) else 'looks'} {outward_look(standing)}"


def _condition(change: ConditionChanged, name: str) -> str:
    is_a_state = change.manner is Manner.IS
    title = in_sentence(change.title) if is_a_state else change.title
    if change.has_ended:
        return f"{name} is no longer {title}." if is_a_state else f"{name}'s {title} ends."
    amount = f" {change.amount}" if change.amount != 1 else ""
    lasting = f", for {counted(change.rounds, 'round')}" if change.rounds else ""
    return f"{name} {change.manner.value} {title}{amount}{lasting}."
