"""The d20 rules on one page."""

from sheets.core.blocks import Table, Text
from sheets.core.value import given, show
from sheets.engine.builder import Builder
from sheets.systems.d20.capital.weapons import BUILT_IN
from sheets.systems.d20.fighter import flight
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.tables import PENETRATION
from sheets.systems.d20.ground.blasts import blast_reminder


def lay_out(out: Builder) -> None:
    out.columns(
        (1, [_ROLLING, _guns(out), _HEALING, _vehicles(out), _SPACE]),
        (1, [_flight_levels(), _FIGHTERS, _capital_ships(out), _capital_weapons()]),
    )


_ROLLING = Text(
    "Rolling",
    [
        (
            "Natural 20:",
            "count 19 and roll again, on attacks and on skills but Jump. Only the die that hits threatens, "
            "and a second hit confirms. A natural 1 misses.",
        ),
        ("Initiative", "adds Wisdom. A Reflex save with no stated DC is DC 15."),
        (
            "Grapple:",
            "the attack must beat touch AC and a Reflex save. On its turn all roll initiative and spend it on "
            "actions, the highest first. Each repeat costs 1 more. Joining is free, and it provokes those adjacent.",
        ),
    ],
)
_HEALING = Text(
    "Healing",
    [
        ("Hit points:", "0 is disabled, less is dying and -10 is dead. Equal nonlethal staggers; more knocks out."),
        ("Long-term care:", "DC 15. Heals twice the level in a night, or four times in a day."),
        (
            "First aid:",
            "DC 25, a full round, kit +10, self -5. Heals the patient's level, +1 per 2 over. Once in 24 hours.",
        ),
        (
            "Surgery:",
            "DC 20, trained, an hour. Heals level × Con modifier (at least 1) × the margin, or deals 10 + Con.",
        ),
    ],
)
_SPACE = Text(
    "Gravity and air",
    [
        (
            "Gravity:",
            "-1 Dex for each G over home. Divide Strength checks by G. "
            "Past 8 G, Fortitude DC (G - 8)² or 1d10 nonlethal.",
        ),
        (
            "Vacuum:",
            "double range increments. Listen needs contact, at -4. "
            "Unsuited, Fortitude DC 1 / density each round or die.",
        ),
    ],
)
_FIGHTERS = Text(
    "Fighters",
    [
        ("Over the ground", "they act on initiative 0. AC is the defensive value, doubled when flying by."),
        ("Ground fire", "loses 10 × DR, then deals a box for each 10."),
        ("Strafing", "covers 3 × 5 squares against touch AC: 1d10 a box, less 2 for each point of armor."),
        ("A missile", "deals 8d12 a square within 25 ft. Reflex DC 20 reaches cover."),
        ("Overkill:", "up to 3 boxes, intact; then a wreck; over half its boxes, gone with all aboard."),
    ],
)


def _guns(out: Builder) -> Text:
    auto = show(range_and_modes.auto_penalties(3, out.house_rule("auto_fire")).amount).replace("/", ", ")
    scope = "-1 an increment" if out.house_rule("scope") == "halve" else "one increment fewer"
    return Text(
        "Firearms",
        [
            ("Range:", "-2 for each whole increment, and ten are too far."),
            ("Burst:", f"three shots at -1. Auto takes a full round; three bullets go at {auto}."),
            ("Chain fire:", "share the rate among the spread, as auto fire into each square."),
            ("Reload:", "a standard action, or a full round for a belt."),
            PENETRATION,
            ("Scope:", f"{scope}, threat 19, and a longer sneak attack."),
            ("No tripod:", "a Strength check against the bullets a square."),
        ],
    )


def _vehicles(out: Builder) -> Text:
    is_final = out.house_rule("tank_disabled") == "knocked_out"
    disabling = "knocks it out, and half in all stops it." if is_final else "stops it, as does half in all."
    return Text(
        "Vehicles",
        [
            ("All:", "a full round to drive, AC 5 when still, no Fortitude saves, and every Will save passed."),
            blast_reminder(out),
            ("Cars:", "8 squares for 5 MPH, ±20 MPH a round, +1 AC for 10 MPH when crossing."),
            (
                "Hard turn:",
                "the radius is the die × MPH / 5. To brake, divide by 2 to 25 and roll Piloting at that DC.",
            ),
            ("Veer:", "d20 - Piloting. Up to 10 drifts, and more rolls over."),
            ("Crash:", "1d6 × tons for each 10 MPH, and 1d4 to those inside."),
            (
                "Tanks:",
                f"a hit of 1% reaches the crew at -4. One of 5% {disabling} It crushes for 10d10.",
            ),
            ("Naval guns:", "the die + sizes past Huge must beat the hexes. A hit is 100 × the damage die."),
            (
                "Ships",
                "leak a gallon a round for each point, list at half and sink at full. Below 200 ft, damage doubles.",
            ),
        ],
    )


def _flight_levels() -> Table:
    levels = [given(level, "level") for level in range(1, 11)]
    rows = [
        ["Check up to", *(str(5 * int(level)) for level in levels[:-1]), "any"],
        ["Attack die", *(str(flight.attack_die(level).amount) for level in levels)],
        ["Hard turn", *(str(flight.turn_die(level).amount) for level in levels)],
    ]
    return Table("Piloting and Gunnery", ["Level", *(str(int(level)) for level in levels)], rows)


def _capital_ships(out: Builder) -> Text:
    energy = "doubles the whole hit" if out.house_rule("energy_hit") == "cascading" else "loses 2 for each point"
    return Text(
        "Capital ships",
        [
            ("To hit:", "d% above 100 × hexes × target speed / sensors."),
            ("Attacked", "by fighters: defensive value 5, DR 4. From the ground: AC -11, DR 40, 10 to a box."),
            ("A hit:", "shields take 90%, and armor 90% of the rest, rounding up. Roll d8 for what is left."),
            (
                "The d8:",
                "1 shields, 2 engines, 3 sensors, 4 non-military, 5 life support, 6 ordnance, 7 energy, 8 a weapon.",
            ),
            ("Ordnance", f"that is lost explodes as a new hit. Energy {energy}."),
            ("Through:", "edge, center, far edge. With all three gone it is a hulk."),
            ("Power:", "a section runs twice its energy of each system."),
            ("Each round", "shields regain a tenth. Short of air, half a section's crew die."),
        ],
    )


def _capital_weapons() -> Table:
    rows = [[each.name, str(int(each.mass)), str(each.damage), str(int(each.ordnance))] for each in BUILT_IN.values()]
    return Table("Capital weapons", ["Weapon", "Tons", "Damage", "Ordnance"], rows)
