from collections import Counter

import pytest

from referee.base.errors import Malformed
from referee.dice import notation
from referee.dice.check import Style
from referee.dice.distribution import Budget, Distribution
from referee.dice.expression_odds import expression_odds
from referee.dice.odds import check_odds, damage_odds
from tests.dice.counting import chances, counted, counted_check, gap

JSDSH, RULEBOOK = Style(False, False), Style(True, True)
MIXED = (Style(True, False), Style(False, True))


def counted_roll(expression, rarest=10**9):
    return counted(lambda dice: notation.roll(expression, dice).total, rarest)


@pytest.mark.parametrize("style", [JSDSH, RULEBOOK])
def test_odds_equal_a_count_of_all_outcomes_from_0_to_60(style):
    for value in range(-2, 61):
        assert chances(check_odds(value, style)) == counted_check(value, style), value


@pytest.mark.parametrize("style", MIXED)
def test_odds_follow_each_house_rule_on_its_own(style):
    for value in (0, 1, 2, 12, 20, 21, 22, 39, 40, 46):
        assert chances(check_odds(value, style)) == counted_check(value, style), value


@pytest.mark.parametrize("style", [JSDSH, RULEBOOK])
def test_damage_odds_equal_a_count_of_all_pairs(style):
    expected, defenses = Counter(), counted_check(31, style)
    for attack, chance in counted_check(46, style).items():
        for defense, other_chance in defenses.items():
            expected[max(0, attack - defense)] += chance * other_chance
    assert chances(damage_odds(46, 31, style)) == expected


@pytest.mark.parametrize("style", [JSDSH, RULEBOOK])
@pytest.mark.parametrize("value", [0, 14, 20])
def test_slaying_dice_are_cut_off_below_one_in_a_million(style, value):
    style = style._replace(slaying=True)
    assert gap(chances(check_odds(value, style)), counted_check(value, style, 10**12)) < 4e-7


def test_slaying_dice_over_20():
    style = JSDSH._replace(slaying=True)
    assert gap(chances(check_odds(26, style)), counted_check(26, style, 10**12)) < 4e-7


def test_assigned_slaying_dice_over_20_have_the_mean_of_their_series():
    plain = counted_check(26, RULEBOOK)
    mean = sum(result * chance for result, chance in plain.items())
    # A repeated test cannot fumble, so its 20 goes on the full block and the other die on the 6.
    unfumbled = mean + (20 + (6 + 2 + 3 + 4 + 5 + 6) / 20) / 20
    assert check_odds(26, RULEBOOK._replace(slaying=True)).mean == pytest.approx(mean + unfumbled / 19, abs=1e-4)


@pytest.mark.parametrize(
    "expression",
    ["7", "d1", "3d1", "2d6+3", "5d2", "4d6kh3", "2d20kl1", "5d3kl2", "d6-d8", "-2d4", "(d6-3)/2", "d4*d6", "d20/d4",
     "d6*1000000+d6", "d%", "3d4k2*2-1"],
)  # fmt: skip
def test_expression_odds_equal_a_count(expression):
    assert chances(expression_odds(expression)) == counted_roll(expression)


@pytest.mark.parametrize("expression", ["d6!", "d2!", "2d6!", "2d2!", "2d4!kh1", "2d6!kl1"])
def test_exploding_dice_are_cut_off_below_one_in_a_million(expression):
    assert gap(chances(expression_odds(expression)), counted_roll(expression, 10**10)) < 1e-6


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (2, 2), (7, 3), (30, 20), (100, 6)])
def test_the_recurrence_for_plain_dice_agrees_with_adding_them(count, sides):
    assert (
        Distribution.dice(count, sides, Budget()).weights == Distribution.of(range(1, sides + 1)).times(count).weights
    )


@pytest.mark.parametrize(
    ("expression", "mean"),
    [("100d6", 350), ("1000d6", 3500), ("100d100+5", 5055), ("100d6!", 420), ("50d6-50d6", 0), ("1000d1000kl1", 1.58)],
)
def test_large_expressions_are_answered(expression, mean):
    assert expression_odds(expression).mean == pytest.approx(mean, abs=0.01)


def test_the_best_and_worst_halves_of_20d20_make_the_whole():
    assert expression_odds("20d20kh10").mean + expression_odds("20d20kl10").mean == pytest.approx(210)


@pytest.mark.parametrize("style", [JSDSH, RULEBOOK, RULEBOOK._replace(slaying=True)])
def test_the_largest_attack_is_answered(style):
    assert check_odds(1000, style).at_least(1) == pytest.approx(0.95)
    assert 0.4 < damage_odds(989, 1000, style).at_least(1) < 0.55


@pytest.mark.parametrize(
    "expression", ["1000d1000", "d1000000", "1000d6kh500", "100d6*100d6", "+".join(["d200/d200"] * 90)]
)
def test_too_much_work_is_refused_even_in_small_steps(slayers, expression):
    assert "too many outcomes" in slayers.refused(f"odds {expression}", Malformed)


def test_what_cannot_be_rolled_has_no_odds(slayers):
    assert "divides by zero" in slayers.refused("odds 6/(d2-1)")
    assert "too large" in slayers.refused("odds 1000000000000000+d6")
    assert "1001" in slayers.refused("odds test 1001")


def test_a_histogram_covers_every_outcome():
    assert expression_odds("2d6").histogram(4) == [(2, 4, 6 / 36), (5, 7, 15 / 36), (8, 10, 12 / 36), (11, 12, 3 / 36)]


def test_typed_odds_change_nothing(new_gm):
    gm = new_gm("slayers")
    before = gm.table.position
    assert gm("odds 2d6+3").report["mean"] == 10
    assert gm("odds test 12").report == {"value": 12, "chance": 0.55, "mean": pytest.approx(77 / 20)}
    assert gm("odds test 12 hard").report["chance"] == 0.45
    assert gm("odds break trap 20 st 4").report == {"chance": 0.14, "mean": 34.5}
    assert gm.table.position == before
    assert gm("rules rulebook", "odds test 12").report["chance"] == 0.6
