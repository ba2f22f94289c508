"""The rules that a character's sheet reminds her of: only those that apply to her, with her own figures."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Stats, Text
from sheets.core.value import given, show
from sheets.core.words import listed
from sheets.engine.builder import Builder
from sheets.systems.d20.firearms.tables import PENETRATION
from sheets.systems.d20.firearms.wielding import Wielded
from sheets.systems.d20.records import Character

_MODES = {
    "burst": ("A burst", "is three shots."),
    "auto": ("Auto fire", "takes a full round, and the range penalty too."),
}


def piloting(character: Character, out: Builder) -> Iterator[Block]:
    if character["skills"]["piloting"] or character["vehicles"] or out.sheet.is_blank:
        yield Stats("Piloting", out.pick("skills.piloting", "flight_skill", "vehicle_types"))
        known = [("You can pilot:", f"{listed(character['vehicles'])}.")] if character["vehicles"] else []
        yield Text("", [*known, ("Driving", "anything takes a full round.")])


def reminders(character: Character, guns: Sequence[Wielded], out: Builder) -> list[Block]:
    return [_fight(guns, out), _healing(out), _space(character)]


def _fight(guns: Sequence[Wielded], out: Builder) -> Text:
    held = [each for gun in guns for each in (gun, gun.underslung) if each]
    lines = [
        ("Natural 20:", "roll again and add 19, on attacks and on skills but Jump. A natural 1 misses."),
        ("Critical:", "only the die that hits can threaten, and a second hit confirms it."),
        *(line for mode, line in _MODES.items() if any(mode in each.gun["modes"] for each in held)),
        *[PENETRATION] * bool(guns),
        (
            "Grapple:",
            "beat touch AC and a Reflex save; joining is free. It acts on the defender's initiative and provokes "
            "those adjacent. Actions cost initiative, +1 a repeat.",
        ),
        ("Strafed:", f"defense {out['strafe_defense'].figure}, DR {out['strafe_dr'].figure}."),
    ]
    return Text("In a fight", lines)


def _healing(out: Builder) -> Text:
    def figure(key: str) -> str:
        return out[key].figure

    aid = f"{figure('first_aid')} (kit {figure('first_aid_with_kit')}, on yourself {figure('first_aid_on_self')})"
    lines = [
        ("Hit points:", "0 is disabled, less is dying and -10 is dead. Equal nonlethal staggers; more knocks out."),
        (
            "Giving first aid:",
            f"{aid}. DC 25, a full round. The patient regains their level in HP, +1 for each 2 over the DC.",
        ),
        *[("Doing surgery:", f"{figure('surgery')}. DC 20 and an hour.")] * out["surgery"].applies,
        (
            "As the patient,",
            f"you regain {figure('first_aid_heals')} or more from first aid, once in 24 hours. Surgery gives "
            f"{figure('surgery_heals')} for each point over, or deals {figure('damage_threshold')} if it fails. "
            f"Long-term care (DC 15) gives {figure('night_of_care')} a night or {figure('day_of_care')} a day.",
        ),
    ]
    return Text("Hurt and healing", lines)


def _space(character: Character) -> Text:
    gravity = (
        f"-1 Dex for each whole G above {show(given(character['home_gravity'], '').amount)}. Divide Strength checks "
        "by G. Past 8 G, Fortitude DC (G - 8)² or 1d10 nonlethal."
    )
    vacuum = (
        "range increments double. Listen needs contact, at -4. Unsuited: Fortitude DC 1 / density each round or die."
    )
    return Text("In space", [("Gravity:", gravity), ("Vacuum:", vacuum)])
