"""The checks that the user of an ability makes: with a skill, and against spell resistance."""

from sheets.core.errors import Refusal
from sheets.core.schemas import schema_of
from sheets.engine.events import Rolled
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.harm import MAGIC
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.creature.body import CreatureBody


def skill_check(user: CreatureBody, referee: Referee, skill: str, ability_name: str) -> int:
    """An NPC has no roll for a trained skill that it does not list."""
    if not (roll := user.rolls().get(f"skills.{skill}")):
        title = schema_of("character").children["skills"].children[skill].title
        raise Refusal(f"{ability_name} takes a {title} check, and {user.name} does not have that skill.")
    return roll.make(referee, user)


def beats_spell_resistance(user: CreatureBody, referee: Referee, caster_level: int, target: Target) -> bool:
    if isinstance(target, CreatureBody) and target.is_immune_to([MAGIC]):
        referee.announce(target, "It does nothing to {unit}.")
        return False
    resistance = target.figure("spell_resistance") if "spell_resistance" in target.sheet.stats else 0
    if not resistance:
        return True
    bonus = caster_level + (user.figure("spell_penetration") if "spell_penetration" in user.sheet.stats else 0)
    # The table rolls this die. Asking the player for it would give the resistance away before the spell is cast.
    has_passed = referee.roll(20, "against spell resistance", None) + bonus >= resistance
    what, throw = "to beat spell resistance", referee.last_die()
    referee.tell(Rolled(user.id, what, throw, bonus, resistance, "SR", target.id, has_passed=has_passed))
    if not has_passed:
        referee.announce(target, "{unit} shrugs it off.", joins=True)
    return has_passed
