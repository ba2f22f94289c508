"""The steps in which a caster chooses domains, a specialty and spells to learn."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.value import given
from sheets.core.words import counted, listed
from sheets.engine.guides import Workbench
from sheets.engine.questions import Flow, Option, Pick
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building.spell_offers import spell_group, spell_note, within_reach
from sheets.systems.d20.character.level_gains import Level, as_at_level, gains_at, levels_in_order, with_gains
from sheets.systems.d20.character.spell_lists import SCHOOLS, Caster
from sheets.systems.d20.character.spell_problems import DOMAINS, left_to_learn, schools_to_give_up
from sheets.systems.d20.compendium.domains import every_domain
from sheets.systems.d20.scores import ability_modifier
from sheets.systems.d20.talents import Casting, OwnSpell, talents_of

_FIRST_IN_A_BOOK, _A_LEVEL_IN_A_BOOK = 3, 2
_NO_SPECIALTY = Option("none", "No specialty", "every school is open to you")


def _castings(sheet: Sheet) -> list[Casting]:
    return list(talents_of(sheet).castings.values())


def has_domains(sheet: Sheet) -> bool:
    return any(each.entry["domain_slot"] for each in _castings(sheet))


def has_a_spellbook(sheet: Sheet) -> bool:
    return any(each.entry["has_a_spellbook"] for each in _castings(sheet))


def learns_spells(sheet: Sheet) -> bool:
    """A cleric or a druid learns none, since those classes know their whole list."""
    return any(each.slots and (each.entry["has_a_spellbook"] or not each.prepares) for each in _castings(sheet))


def domains(bench: Workbench, afresh: bool = True) -> Flow[None]:
    if not has_domains(bench.sheet):
        raise Refusal(f"{bench.record['name']} has no class with domains.")
    chosen = [] if afresh and len(bench.record["domains"]) >= DOMAINS else list(bench.record["domains"])
    while len(chosen) < DOMAINS:
        free = ((key, each) for key, each in every_domain().items() if key not in chosen)
        options = [Option(key, each.name, each.summary, about=each.summary) for key, each in free]
        if not (picked := (yield Pick(f"Domain {len(chosen) + 1} of {DOMAINS}", options, key="domain"))):
            return
        chosen = [*chosen, picked.option.value]
        bench.set(("domains",), chosen)


def specialty(bench: Workbench) -> Flow[None]:
    """Nothing is set until the schools to give up are chosen too."""
    if not has_a_spellbook(bench.sheet):
        raise Refusal(f"{bench.record['name']} has no class with a spellbook.")
    note = "one more slot at each level, for {} given up"
    options = [
        Option(each, each.capitalize(), note.format(counted(schools_to_give_up(each), "school"))) for each in SCHOOLS
    ]
    current = bench.record.get("specialty", _NO_SPECIALTY.value)
    if not (picked := (yield Pick("Specialty", [_NO_SPECIALTY, *options], current, key="specialty"))):
        return
    school, prohibited = None if picked.option is _NO_SPECIALTY else picked.option.value, list[str]()
    while school and len(prohibited) < (due := schools_to_give_up(school)):
        options = [
            Option(each, each.capitalize()) for each in SCHOOLS if each not in (school, "divination", *prohibited)
        ]
        title = f"School to give up, {len(prohibited) + 1} of {due}"
        if not (picked := (yield Pick(title, options, key="prohibited"))):
            bench.say(f"The specialty is as it was, since {school} needs {counted(due, 'school')} given up.")
            return
        prohibited.append(picked.option.value)
    bench.set(("specialty",), school)
    bench.set(("prohibited_schools",), prohibited)


class _Lesson(NamedTuple):
    """A level at which spells are learned, and how the character could cast then."""

    level: Level
    casting: Casting
    score: int

    def reaches(self, spell: OwnSpell) -> bool:
        return spell.slot_level in self.casting.slots and self.score >= 10 + spell.level


def with_levels(bench: Workbench, levels: Sequence[Level]) -> Flow[None]:
    """Asks what these new levels let the character choose. Each class asks once, however many of them are in it."""
    for caster in build_of(bench.record, bench.campaign).casters:
        classes = enumerate(bench.record["classes"])
        places = [place for place, held in classes if held.get("ref") == caster.key]
        if not (own := [each for each in levels if each.place in places]):
            continue
        is_new_class = len(own) == caster.level
        if caster.entry["domain_slot"]:
            yield from domains(bench, afresh=False)
        if caster.entry["has_a_spellbook"] and is_new_class:
            yield from specialty(bench)
        if lessons := list(_lessons(bench, caster, own)):
            yield from _learning(
                bench, [caster.key], _for_a_book(lessons, is_new_class) if caster.entry["has_a_spellbook"] else lessons
            )


def _lessons(bench: Workbench, caster: Caster, levels: Sequence[Level]) -> Iterator[_Lesson]:
    for number, level in enumerate(levels_in_order(bench.record), 1):
        if level in levels:
            sheet = bench.campaign.derive(as_at_level(bench.record, number))
            if casting := talents_of(sheet).castings.get(caster.key):
                yield _Lesson(level, casting, int(sheet.number(f"abilities.{caster.ability}")))


def _for_a_book(lessons: Sequence[_Lesson], is_new_class: bool) -> list[_Lesson]:
    """Repeats each lesson once for every spell that it adds to a spellbook."""
    first, *later = lessons
    modifier = int(ability_modifier(given(first.score, "score")))
    count = _FIRST_IN_A_BOOK + max(modifier, 0) - _in_the_book(first.casting) if is_new_class else _A_LEVEL_IN_A_BOOK
    return [first] * count + [each for each in later for _ in range(_A_LEVEL_IN_A_BOOK)]


def _in_the_book(casting: Casting) -> int:
    """Every cantrip is in a book without being listed."""
    return sum(each.level > 0 for each in casting.spells)


def spells(bench: Workbench) -> Flow[None]:
    """A book takes any number, since spells can be copied into it."""
    if not learns_spells(bench.sheet):
        raise Refusal(f"{bench.record['name']} has no class that learns spells one by one.")
    yield from _learning(bench, list(talents_of(bench.sheet).castings), None)
    bench.say(_what_is_known(bench.sheet))


def _what_is_known(sheet: Sheet) -> str:
    counts = (f"{counted(len(each.spells), 'spell')} as {each.entry['name']}" for each in _castings(sheet))
    return f"The list has {listed(counts)}."


def _learning(bench: Workbench, class_keys: list[str], lessons: list[_Lesson] | None) -> Flow[None]:
    """A spellbook uses up one lesson for each spell. If `lessons` is None, it takes as many as the user likes."""
    while True:
        castings = [each for each in _castings(bench.sheet) if each.key in class_keys]
        learnable = [spell for each in castings for spell in _learnable(bench, each, lessons)]
        if not learnable:
            return
        unprepared = (each for each in castings if not each.prepares)
        due = sum(max(count, 0) for each in unprepared for count in left_to_learn(each).values())
        title = f"Spells: {left} left" if (left := due or len(lessons or ())) else "Spells for the book"
        on_offer = _by_value(learnable)
        options = [_option(value, each, len(castings) > 1) for value, each in on_offer.items()]
        if not (picked := (yield Pick(title, options, key="learn"))):
            return
        spell = on_offer[picked.option.value]
        _learn(bench, spell, _take_lesson(spell, castings[0], lessons).level if lessons else None)


def _take_lesson(spell: OwnSpell, casting: Casting, lessons: list[_Lesson]) -> _Lesson:
    """Picks the earliest lesson that reaches the spell, which leaves the later ones for higher spells."""
    in_reach = [each for each in lessons if each.reaches(spell)]
    if casting.entry["has_a_spellbook"]:
        lessons.remove(in_reach[0])
        return in_reach[0]
    known = len(casting.spells_at(spell.level))
    with_room = (each for each in in_reach if dict(enumerate(each.casting.known)).get(spell.level, 0) > known)
    return next(with_room, lessons[-1])


def _by_value(learnable: list[OwnSpell]) -> dict[str, OwnSpell]:
    """Each key is what a script calls the spell.

    If two classes could learn it, the second has its class after the id.
    """
    found: dict[str, OwnSpell] = {}
    for each in learnable:
        assert each.pick
        found[f"{ref} {each.class_key}" if (ref := each.pick["id"]) in found else ref] = each
    return found


def _option(value: str, spell: OwnSpell, names_its_class: bool) -> Option:
    assert spell.pick
    return Option(
        value,
        spell.name,
        spell_note(spell, names_its_class),
        [spell.pick["school"]],
        about=spell.pick["summary"],
        group=spell_group(spell),
    )


def _learnable(bench: Workbench, casting: Casting, lessons: Sequence[_Lesson] | None) -> Iterator[OwnSpell]:
    """A book's highest spells come first, as those are what a new level is for."""
    if not casting.prepares:
        levels = [level for level, count in left_to_learn(casting).items() if count > 0]
    elif casting.entry["has_a_spellbook"] and (lessons is None or lessons):
        levels = [level for level in reversed(casting.slots) if level > 0]
    else:
        return
    held = {each.pick["id"] for each in casting.spells if each.pick}
    spells = [
        each
        for each in within_reach(bench.record, casting, bench.sheet, bench.campaign)
        if each.pick and each.pick["id"] not in held
    ]
    if lessons and casting.entry["has_a_spellbook"]:
        spells = [each for each in spells if lessons[-1].reaches(each)]
    for level in levels:
        yield from (each for each in spells if each.level == level)


def _learn(bench: Workbench, spell: OwnSpell, level: Level | None) -> None:
    assert spell.pick
    named_class = {"cast_as": spell.class_key} if len(_castings(bench.sheet)) > 1 else {}
    bench.set(("spells", len(bench.record["spells"])), {"ref": spell.pick["id"]} | named_class)
    if level and level in levels_in_order(bench.record)[1:]:
        gained = [*gains_at(bench.record, level).get("spells", ()), bench.record["spells"][-1]["id"]]
        bench.replace(with_gains(bench.record, level, spells=gained))
    bench.say(f"Learned {spell.name}.")
