"""The GM looks for an opposing fleet, or simulates a fight."""

from sheets.web.conversations import OpenActionDialog
from tests.random_play.answers import answer_for


def match_a_fleet(game, _record_id):
    if fleets := [key for key, each in game.now.records.items() if each["kind"] == "fleet"]:
        fleet = game.chance.choice(fleets)
        with game.step("match a fleet", game.gm, f"matches {game.name_of(fleet)}", records_asked_for=1):
            game.gm.tap("match", answering=_in_a_hurry, id=fleet)


def simulate(game, _record_id):
    with game.step("simulate", game.gm, "simulates a fight"):
        game.gm.tap("simulate", answering=_in_a_hurry)


def _in_a_hurry(game, question):
    """The GM asks for one fight, and gives up in place of going round again."""
    if not isinstance(question, OpenActionDialog):
        return answer_for(game, question)
    if question.verb in game.steps[-1].answers:
        return None
    game.steps[-1].answers.append(question.verb)
    wanted = {"runs": 1, "exact": game.chance.random() < 0.7, "capital_ships": game.chance.randint(1, 3)}
    asking = question.inputs
    asking.change(asking.values | {name: value for name, value in wanted.items() if name in asking.form.children})
    return {}
