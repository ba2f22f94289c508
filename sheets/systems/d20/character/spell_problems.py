"""What is wrong with a character's spells, domains and specialty, and what is yet to be chosen."""

from collections.abc import Sequence

from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.spell_lists import DOMAIN, ways_to_cast
from sheets.systems.d20.talents import Casting, OwnSpell, SpellSlots, Talents

DOMAINS = 2


def schools_to_give_up(specialty: str) -> int:
    return 1 if specialty == "divination" else 2


def check_spells(build: Build, normal: Talents, out: Builder) -> None:
    """`normal` is without the conditions that hold just now, since a drained caster has prepared nothing wrongly."""
    _check_domains(build, out)
    _check_specialty(build, out)
    for spell in (each for each in normal.classless_spells if each.why_beyond):
        # A class that is typed in may have any spell, though it has no slots to cast it from.
        (out.error if build.knows_every_class else out.warn)(f"spells.{spell.place}.name", spell.why_beyond)
    for casting in normal.castings.values():
        for spell in (each for each in casting.spells if each.why_beyond):
            out.error(f"spells.{spell.place}.name", spell.why_beyond)
        (_check_prepared if casting.prepares else _check_known)(casting, out)
    for at, (held, pick) in enumerate(zip(build.typed["spells"], build.spells, strict=True)):
        if pick and "cast_as" not in held and len(ways := ways_to_cast(pick, build.casters, held.get("level"))) > 1:
            first = normal.castings[ways[0].class_key].entry["name"]
            out.hint(f"spells.{at}.cast_as", f"{pick['name']} is cast as {first}, unless another class is picked.")
    _hide_idle_fields(build, out)


def why_too_many(slots: SpellSlots, spells: Sequence[OwnSpell]) -> str:
    """The reason is empty if all that is prepared of these spells fits in these slots."""
    where = f"{slots.class_name} level {slots.level}"
    if (in_all := sum(each.prepared for each in spells)) > slots.count:
        return f"{where}: {in_all} spells are prepared, for {counted(slots.count, 'slot')}."
    if sum(each.prepared for each in spells if not each.fits_a_plain_slot) > 1:
        return f"{where}: a spell that only a domain gives needs the domain slot, and there is one."
    if slots.reserved_for and sum(each.prepared for each in spells if not each.fits_a_reserved_slot) == slots.count:
        if slots.reserved_for == DOMAIN:
            return f"{where}: the domain slot holds no domain spell."
        return f"{where}: the specialist's slot holds no spell of {slots.reserved_for}."
    return ""


def _check_prepared(casting: Casting, out: Builder) -> None:
    for level, slots in casting.slots.items():
        if reason := why_too_many(slots, [each for each in casting.spells_at(level) if not each.why_beyond]):
            out.error("spells", reason)


def left_to_learn(casting: Casting) -> dict[int, int]:
    """Counts by spell level, for a class that does not prepare. A count is below 0 where too many spells are known."""
    within_reach = [each for each in casting.spells if not each.why_beyond]
    known = {(each.level, each.pick["id"] if each.pick else each.place) for each in within_reach}
    allowed = ((level, count) for level, count in enumerate(casting.known) if level in casting.slots)
    return {level: count - sum(each == level for each, _ in known) for level, count in allowed}


def _check_known(casting: Casting, out: Builder) -> None:
    name, left = casting.entry["name"], left_to_learn(casting)
    for level, count in left.items():
        # Typed names alone are reminders, which may be of anything.
        if count < 0 and any(each.pick and each.level == level for each in casting.spells):
            most = casting.known[level]
            out.error("spells", f"{name} level {level}: {most - count} spells are known, and {most} may be.")
    if due := sum(max(each, 0) for each in left.values()):
        out.hint("spells", f"{counted(due, 'spell')} to pick for {name}.")


def _check_domains(build: Build, out: Builder) -> None:
    chosen = len(build.character["domains"])
    if not any(each.entry["domain_slot"] for each in build.casters):
        if chosen:
            out.warn("domains", "Domains do nothing without a class that has domain slots.")
    elif chosen > DOMAINS:
        out.error("domains", f"{chosen} domains are chosen, and {DOMAINS} may be.")
    elif chosen < DOMAINS:
        out.hint("domains", f"{counted(DOMAINS - chosen, 'domain')} to pick.")


def _check_specialty(build: Build, out: Builder) -> None:
    specialty, prohibited = build.character.get("specialty"), build.character["prohibited_schools"]
    if not specialty:
        if prohibited:
            out.warn("prohibited_schools", "No school is prohibited without a specialty.")
    elif not any(each.specialty for each in build.casters):
        out.warn("specialty", "A specialty does nothing without a class that has a spellbook.")
    elif specialty in prohibited:
        out.error("prohibited_schools", f"{specialty.capitalize()} is the specialty, and cannot be prohibited.")
    elif (due := schools_to_give_up(specialty) - len(prohibited)) > 0:
        out.error("prohibited_schools", f"A specialist in {specialty} must give up {counted(due, 'more school')}.")


def _hide_idle_fields(build: Build, out: Builder) -> None:
    is_of_use = {
        "domains": any(each.entry["domain_slot"] for each in build.casters),
        "specialty": any(each.entry["has_a_spellbook"] for each in build.casters),
        "prohibited_schools": "specialty" in build.typed,
    }
    out.sheet.idle_fields |= {name for name, is_used in is_of_use.items() if not (is_used or build.typed.get(name))}
