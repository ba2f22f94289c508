"""Preparing spells. It starts from yesterday's list, and nothing is set until the user is done."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.words import capitalised, counted, squash
from sheets.engine.guides import Workbench
from sheets.engine.questions import Decide, Flow, MainOption, Option, Pick
from sheets.systems.d20.character.build import build_of
from sheets.systems.d20.character.building.spell_offers import spell_group, spell_note, within_reach
from sheets.systems.d20.character.spell_lists import Caster
from sheets.systems.d20.character.spell_problems import why_too_many
from sheets.systems.d20.talents import Casting, OwnSpell, talents_of

_DONE, _CLEAR = "done", "clear"


def prepares_spells(sheet: Sheet) -> bool:
    return bool(talents_of(sheet).preparing)


class _DayOfSpells:
    """The list of prepared spells, while the user is making it."""

    def __init__(self, bench: Workbench) -> None:
        self.castings = {each.key: each for each in talents_of(bench.sheet).preparing}
        self.spells: dict[str, OwnSpell] = {}
        """This has every spell that is or could be prepared, by what a script calls it."""
        for casting in self.castings.values():
            for spell in _preparable(bench, casting):
                assert spell.pick
                ref = spell.pick["id"]
                names = (ref, f"{ref} {casting.key} {spell.slot_level}")
                self.spells[next(each for each in names if each not in self.spells)] = spell
        self._at_first = dict(self.spells)

    @property
    def changed(self) -> list[OwnSpell]:
        return [each for key, each in self.spells.items() if each.prepared != self._at_first[key].prepared]

    @property
    def prepared(self) -> dict[str, OwnSpell]:
        return {key: each for key, each in self.spells.items() if each.prepared}

    def add(self, key: str, count: int) -> None:
        self.spells[key] = self.spells[key]._replace(prepared=self.spells[key].prepared + count)

    def _in_slots(self, casting: Casting, level: int) -> list[OwnSpell]:
        picks = (each for each in self.spells.values() if each.prepared and each.class_key == casting.key)
        typed = (each for each in casting.spells if not each.pick)
        return [each for each in (*picks, *typed) if each.slot_level == level and not each.why_beyond]

    def slots_left(self, casting: Casting) -> dict[int, int]:
        used = {level: sum(each.prepared for each in self._in_slots(casting, level)) for level in casting.slots}
        return {level: slots.count - used[level] for level, slots in casting.slots.items()}

    def has_room_for(self, spell: OwnSpell, in_place_of: OwnSpell | None = None) -> bool:
        casting = self.castings[spell.class_key]
        held = [*self._in_slots(casting, spell.slot_level), spell._replace(prepared=1)]
        held += [in_place_of._replace(prepared=-1)] if in_place_of else []
        return not why_too_many(casting.slots[spell.slot_level], held)

    def could_make_room_for(self, spell: OwnSpell) -> dict[str, OwnSpell]:
        place = spell.class_key, spell.slot_level
        beside = (
            (key, e) for key, e in self.prepared.items() if (e.class_key, e.slot_level) == place and e is not spell
        )
        return {key: each for key, each in beside if not each.why_beyond and self.has_room_for(spell, each)}


def _preparable(bench: Workbench, casting: Casting) -> list[OwnSpell]:
    """A spellbook has every cantrip and what is listed. Any other class has its whole list."""
    found, caster = {}, Caster(casting.entry, 1, bench.record)
    for spell in within_reach(bench.record, casting, bench.sheet, bench.campaign):
        assert spell.pick
        if not (casting.entry["has_a_spellbook"] and spell.level):
            found[spell.gauge] = spell
        # A domain may give a spell sooner than the class's list does, and then either slot can hold it.
        on_list = cast(Mapping[str, int], spell.pick["levels"]).get(casting.entry.get("spell_list", ""))
        if (
            not spell.fits_a_plain_slot
            and on_list in casting.slots
            and (later := caster.as_its_own(spell.pick, on_list))
        ):
            found[later.gauge] = later
    found |= {each.gauge: each for each in casting.spells if each.pick}
    return sorted(found.values(), key=lambda each: (each.slot_level, each.name))


def prepare(bench: Workbench) -> Flow[None]:
    if not prepares_spells(bench.sheet):
        raise Refusal(f"{bench.record['name']} has no class that prepares spells.")
    day, last = _DayOfSpells(bench), None
    while picked := (yield _question(day, last)):
        if (last := picked.option.value) == _DONE:
            if changed := day.changed:
                bench.set(("spells",), _with_counts(bench, changed))
            count = counted(sum(each.prepared for each in day.spells.values()), "spell")
            bench.say(f"{count} prepared{'' if changed else ', as before'}. {capitalised(_slots_left(day))}.")
            return
        if last == _CLEAR:
            for key, each in day.prepared.items():
                day.add(key, -each.prepared)
        elif last not in day.spells:
            day.add(next(key for key in day.prepared if _dropping(key) == last), -1)
        elif day.has_room_for(day.spells[last]):
            day.add(last, 1)
        else:
            yield from _swapping(day, last)
    if day.changed:
        bench.say("The prepared spells are as they were. To keep a new list, pick Done.")


def _dropping(key: str) -> str:
    return f"drop {key}"


def _slots_left(day: _DayOfSpells) -> str:
    rows = []
    for casting in day.castings.values():
        left = day.slots_left(casting)
        if row := ", ".join(f"{count} of level {level}" for level, count in sorted(left.items()) if count):
            rows.append(f"{casting.entry['name']} {row}" if len(day.castings) > 1 else row)
    return f"slots left: {'; '.join(rows)}" if rows else "every slot is filled"


def _question(day: _DayOfSpells, last: str | None) -> Pick:
    additions = sorted(_additions(day), key=lambda each: each.is_out_of_reach)
    options = [MainOption(_DONE, "Done", "with the list below"), *_drops(day), *additions]
    options += [Option(_CLEAR, "Clear the whole list", always=True, takes_back=True)] if day.prepared else []
    is_full = all(each.is_out_of_reach for each in additions)
    return Pick(f"Prepare · {_slots_left(day)}", options, None if is_full else last, key="prepare", usual=_DONE)


def _drops(day: _DayOfSpells) -> Iterator[Option]:
    for key, spell in day.prepared.items():
        where = f"{spell.class_key if len(day.castings) > 1 else 'level'} {spell.slot_level}"
        yield Option(
            _dropping(key),
            f"Drop {spell.name}",
            spell.why_beyond or f"{where}: {spell.prepared} prepared",
            group="Prepared",
        )


def _additions(day: _DayOfSpells) -> Iterator[Option]:
    """A spell for which no slot is left is still offered, if it can take another's place."""
    for key, spell in day.spells.items():
        if (
            spell.pick
            and not spell.why_beyond
            and ((fits := day.has_room_for(spell)) or day.could_make_room_for(spell))
        ):
            note = spell_note(spell, len(day.castings) > 1)
            yield Option(
                key, spell.name, note, [spell.pick["school"]], is_out_of_reach=not fits, group=spell_group(spell)
            )


def _swapping(day: _DayOfSpells, key: str) -> Flow[None]:
    spell = day.spells[key]
    options = [Option(other, each.name, also=[squash(other)]) for other, each in day.could_make_room_for(spell).items()]
    answer = yield Decide(
        "In place of which?",
        f"No level {spell.slot_level} slot is left for {spell.name}.",
        options,
        script_must_answer="Drop a spell before it, or follow it with instead_of=SPELL.",
        key="instead_of",
        follows=True,
    )
    if answer:
        day.add(answer.value, -1)
        day.add(key, 1)


def _with_counts(bench: Workbench, changed: Sequence[OwnSpell]) -> list[dict[str, Any]]:
    """Gives the record's spells with these counts. A spell that is dropped stays if it is in a book or has notes."""
    build, entries = build_of(bench.record, bench.campaign), []
    casters = {each.key: each for each in build.casters}
    unplaced = {each.gauge: each for each in changed if each.class_key in casters}
    gauges = set(unplaced)
    for held, own in zip(bench.record["spells"], build.own_spells, strict=True):
        if not (own.pick and own.gauge in gauges):
            entries.append(held)
            continue
        count = unplaced.pop(own.gauge).prepared if own.gauge in unplaced else 0
        if count or held["notes"] or "name" in held or (casters[own.class_key].entry["has_a_spellbook"] and own.level):
            entries.append(held | {"prepared": count})
    for spell in (each for each in unplaced.values() if each.prepared):
        assert spell.pick
        usual = casters[spell.class_key].as_its_own(spell.pick)
        entry: dict[str, Any] = {"ref": spell.pick["id"], "prepared": spell.prepared}
        entry |= {"level": spell.slot_level} if usual and usual.slot_level != spell.slot_level else {}
        entries.append(entry | ({"cast_as": spell.class_key} if len(casters) > 1 else {}))
    return entries
