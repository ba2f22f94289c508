import re
from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from sheets.core.dice import Dice
from sheets.core.distribution import distribution
from tests.making import record
from tests.systems.test_calculators import outcomes


@given(st.from_regex(r"[12]d[1-6](\*[023])?([+-][12]?d[1-4](\*2)?)?([+-][1-9])?", fullmatch=True))
def test_a_distribution_matches_brute_force(text):
    dice = Dice.parse(text)
    faces = [range(1, term.sides + 1) for term in dice.terms for _ in range(term.count)]
    rolls = (iter(each) for each in product(*faces))
    assert distribution(dice).ways == Counter(dice.roll(lambda _, roll=roll: next(roll))[0] for roll in rolls)


def exact(run, line):
    return {key: Fraction(value) for key, value in run(f"odds {line} --json").json["exact"].items()}


def test_a_guns_odds_match_brute_force(run, campaign):
    def one_shot(bonus):
        hits = [(chance, face) for chance, total, face, first in outcomes(30 - bonus) if total + bonus >= 30]
        hit, threat = sum(chance for chance, _ in hits), sum(chance for chance, face in hits if face >= 19)
        return hit, 9 * (hit + threat * hit)

    odds = exact(run, "vex ac=30 bullets=2")
    assert (odds["firearms.0.single.3.chance"], odds["firearms.0.single.3.damage"]) == one_shot(4)
    first, second = one_shot(6), one_shot(4)
    assert odds["firearms.0.auto.0.chance"] == 1 - (1 - first[0]) * (1 - second[0])
    assert odds["firearms.0.auto.0.damage"] == first[1] + second[1]


def test_the_best_mode_is_marked(run, campaign):
    single, burst = run("odds vex bullets=2").out.split("Marksman: ")[1:3]
    assert ("★" in single, burst.count("★") > 5) == (False, True)


def test_capital_and_naval_guns_and_tanks(run, campaign):
    assert exact(run, "knife speed=2")["sections.front.weapons.0.8.damage"] == Fraction(3, 5) * 42
    assert exact(run, "cormorant size=colossal")["components.0.7.chance"] == Fraction(3, 8)
    tank = exact(run, "terrier damage=2d20")
    rolls = [first + second for first, second in product(range(1, 21), repeat=2)]
    assert tank["typed.pierces.chance"] == Fraction(sum(each - 18 >= 4 for each in rolls), 400)
    assert tank["typed.stops.chance"] == Fraction(sum(each - 18 >= 16 for each in rolls), 400)


def test_any_dice_within_the_limit(run):
    assert exact(run, "2d6+3 target=12")["chance"] == Fraction(5, 18)
    assert "too many outcomes" in run("odds 1000d1000").err


def test_a_tanks_odds_try_the_librarys_guns_and_a_flame_adds_to_each_hit(run, campaign):
    """4d10 reaches 22 in 5,335 rolls of 10,000. The thug hits on 11, with one hit in twenty a critical."""
    campaign.save(record("firearm", "big", damage="4d10"))
    assert re.search(r"Big .* 53\.35%", run("odds terrier").out)
    run("set dock-thug firearms.0.enhancement=1 firearms.0.properties=flaming")
    assert re.search(r"<60 .* 50% +7\.0", run("odds dock-thug").out)
