"""The types of creature that a ranger hunts, and the bonus against each."""

from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.value import given, looked_up
from sheets.core.words import counted, in_sentence
from sheets.engine.builder import Builder
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.defenses.rulings import FAVORED_ENEMIES
from sheets.systems.d20.talents import talents_of

CHOSEN_BY_SUBTYPE = ("humanoid", "outsider")
_CHOICES = "features.favored_enemy"
_BONUS = 2


def enemies_allowed(sheet: Sheet) -> int:
    return int(sheet.number(_CHOICES)) if _CHOICES in sheet.stats else 0


def derive_favored_enemies(build: Build, out: Builder) -> None:
    """A typed class may give any number of favored enemies."""
    chosen = build.character["favored_enemies"]
    allowed = enemies_allowed(out.sheet) if build.knows_every_class else max(len(chosen), enemies_allowed(out.sheet))
    if len(chosen) > allowed:
        have = counted(allowed, "favored enemy", "favored enemies")
        out.error("favored_enemies", f"The classes give {have}, and the list has {len(chosen)}. The rest add nothing.")
    elif len(chosen) < allowed:
        left = counted(allowed - len(chosen), "favored enemy", "favored enemies")
        out.hint("favored_enemies", f"{left} to choose.")
    counting, labels = chosen[:allowed], schema_of("character").children["favored_enemies"].item.choices
    for at, enemy in enumerate(counting):
        bonus = looked_up(_BONUS, "a favored enemy").per(FAVORED_ENEMIES)
        bonus = bonus if at else bonus.plus_any(given(_BONUS * (len(counting) - 1), "later choices"))
        bonus = out.number(f"favored_enemy.{enemy}", f"Against {in_sentence(labels[enemy])}", bonus, style="signed")
        talents_of(out.sheet).favored_enemies[enemy] = int(bonus)
        if enemy in CHOSEN_BY_SUBTYPE:
            out.warn(f"favored_enemies.{at}", f"The rules ask for one sort of {enemy}. Here it counts against all.")
