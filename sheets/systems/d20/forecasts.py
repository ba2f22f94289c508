"""The tactics and odds of each d20 kind. Each function imports them when they are first used."""

from sheets.engine.kinds import Forecasts


def character() -> Forecasts:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS

    return Forecasts(tactics.creature, CARRIED_WEAPONS)


def npc() -> Forecasts:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.npc import odds

    return Forecasts(tactics.creature, odds.NPC_WEAPONS)


def firearm() -> Forecasts:
    from sheets.systems.d20.firearms import odds

    return Forecasts(odds=odds.LONE_FIREARM)


def ground_vehicle() -> Forecasts:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS

    return Forecasts(tactics.vehicle, CARRIED_WEAPONS)


def tank() -> Forecasts:
    from sheets.systems.d20.attacks import tactics
    from sheets.systems.d20.ground import odds

    return Forecasts(tactics.vehicle, odds.AGAINST_TANK)


def ship() -> Forecasts:
    from sheets.systems.d20.naval import odds, tactics

    return Forecasts(tactics.ship, odds.NAVAL_GUNS)


def fighter() -> Forecasts:
    from sheets.systems.d20.fighter import odds, tactics

    return Forecasts(tactics.fighter, odds.FIGHTER)


def capital_ship() -> Forecasts:
    from sheets.systems.d20.capital import odds, tactics

    return Forecasts(tactics.capital_ship, odds.CAPITAL_SHIP)


def capital_weapon() -> Forecasts:
    from sheets.systems.d20.capital import odds

    return Forecasts(odds=odds.CAPITAL_WEAPON)
