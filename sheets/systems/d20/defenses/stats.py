"""Works out a creature's defenses from its type, its own fields and the effects on it."""

from collections.abc import Mapping
from typing import Any

from sheets.core.schemas import schema_of
from sheets.core.value import given
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.systems.d20.attacks.harm import ENERGIES
from sheets.systems.d20.defenses.creature_types import INCORPOREAL, inborn_defenses
from sheets.systems.d20.defenses.protection import Defenses, Reduction, Weakness
from sheets.systems.d20.defenses.wards import derive_wards
from sheets.systems.d20.talents import talents_of

_EXCEPTIONS_TO_DR = ("magic", "adamantine", "silver", "cold_iron", "good", "evil")
"""An effect on `dr_except.magic` gives DR that magic beats, and so on.

One on `dr_except.opposed` is beaten by good if its holder is evil, and otherwise by evil.
"""


def derive_defenses(own: Mapping[str, Any], size: str, out: Builder) -> None:
    """`own` is an NPC, or a character's species and alignment. The stat `dr` is there already."""
    creature_type, subtypes = own.get("creature_type", "humanoid"), own.get("subtypes", [])
    inborn_sets = inborn_defenses(creature_type, subtypes)
    out.circumstances.update(trait for each in inborn_sets for trait in each.traits)
    immunities = {*own.get("immune_to", ()), *(name for each in inborn_sets for name in each.immunities)}
    vulnerabilities = {*own.get("vulnerable_to", ()), *(name for each in inborn_sets for name in each.vulnerabilities)}

    def figure(key: str, label: str, unit: str = "") -> int:
        return out.number_if_any(key, label, [Modifier("", given(own[key], "as typed"))] if own.get(key) else [], unit)

    def resistance(energy: str) -> int:
        inborn = (given(each.resistances.get(energy, 0), "subtype") for each in inborn_sets)
        amounts = [given(own["resistances"].get(energy, 0), "as typed"), *inborn] if "resistances" in own else inborn
        modifiers = [Modifier("resistance", each) for each in amounts if each]
        return out.number_if_any(f"resistance.{energy}", f"{energy.capitalize()} resistance", modifiers)

    known = schema_of("npc").children["immune_to"].item.choices if immunities or _has_an_immunity(out) else ()
    talents_of(out.sheet).wards = derive_wards(out)
    talents_of(out.sheet).defenses = Defenses(
        creature_type,
        tuple(subtypes),
        size,
        _reductions(own, out),
        {energy: amount for energy in ENERGIES if (amount := resistance(energy))},
        tuple(each for each in known if each in immunities or f"immune_to_{each}" in out.circumstances),
        tuple(each for each in ENERGIES if each in vulnerabilities),
        min(figure("miss_chance", "Miss chance", "%"), 100),
        INCORPOREAL in out.circumstances,
        "blinking" in out.circumstances,
        figure("fast_healing", "Fast healing"),
        figure("regeneration", "Regeneration"),
        Weakness(tuple(own.get("regeneration_beaten_by", ())), own.get("regeneration_needs_all", False)),
        figure("turn_resistance", "Turn resistance"),
        own.get("alignment", ""),
    )


def _has_an_immunity(out: Builder) -> bool:
    """This is asked first so that a character with no immunity does not load the NPC's schema."""
    return any(each.startswith("immune_to_") for each in out.circumstances)


def _reductions(own: Mapping[str, Any], out: Builder) -> tuple[Reduction, ...]:
    """Gives every DR that the creature has, and sets the stat `dr` to the best of them."""
    weakness = Weakness(tuple(own.get("dr_overcome_by", ())), own.get("dr_needs_all", False))
    first = Reduction(int(out.value("dr")), weakness)
    others = [
        Reduction(each["amount"], Weakness(tuple(each["overcome_by"]), each["needs_all"]))
        for each in own.get("more_dr", ())
    ]
    for quality in _EXCEPTIONS_TO_DR:
        amount = out.number_if_any(f"dr_except.{quality}", f"DR/{quality.replace('_', ' ')}")
        others += [Reduction(amount, Weakness((quality,)))] if amount else []
    if amount := out.number_if_any("dr_except.opposed", "DR/opposed alignment"):
        others.append(Reduction(amount, Weakness(("good" if own.get("alignment", "").endswith("evil") else "evil",))))
    if (best := max((each.amount for each in others), default=0)) > first.amount:
        out.number("dr", "DR", given(best, "the best that it has"), instead=())
    return tuple(each for each in (first, *others) if each.amount)
