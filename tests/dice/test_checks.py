from itertools import permutations, product

import pytest

from referee.dice.check import Style, roll_check
from referee.dice.source import Face

# Value, faces, result.
BOTH = [(12, "1", 12), (12, "11", 11), (12, "13", 0), (12, "20", 0), (0, "1", 1), (-5, "1", 1), (0, "2", 0),
        (20, "19", 19), (20, "20", 0), (20, "1", 20), (46, "20", 0), (40, "5 20", 25)]  # fmt: skip
JSDSH = [(12, "12", 0), (46, "1", 46), (46, "7 20 6", 27), (44, "2 1 17", 3), (46, "7 20 5", 32), (21, "19 1", 20),
         (26, "3 19", 3)]  # fmt: skip
RULEBOOK = [(12, "12", 12), (46, "1 10 5", 35), (46, "7 20 6", 33), (44, "2 1 17", 39), (21, "19 1", 20),
            (26, "3 19", 22), (26, "1 1", 26), (26, "19 20", 20), (39, "19 1", 39)]  # fmt: skip


@pytest.mark.parametrize(("preset", "rows"), [("jsdsh", BOTH + JSDSH), ("rulebook", BOTH + RULEBOOK)])
def test_the_table_of_tests(new_gm, preset, rows):
    gm = new_gm("slayers", preset)
    for value, faces, result in rows:
        expected = {"value": value, "faces": list(map(int, faces.split())), "success": result > 0, "result": result}
        assert gm(f"test {value} dice {faces}").report == expected


@pytest.mark.parametrize("value", [21, 26, 39, 40, 44])
def test_assigned_dice_give_the_best_of_all_matchings(value):
    blocks = [20] * (value // 20) + [value % 20] * (value % 20 > 0)
    for faces in product((1, 2, 4, 5, 6, 7, 19, 20), repeat=len(blocks)):
        best = max(
            sum(block if face == 1 else face * (face <= block) for face, block in zip(order, blocks, strict=True))
            for order in permutations(faces)
        )
        rolled = roll_check(value, Style(True, True), map(Face, faces).__next__)
        assert rolled.result == (0 if faces[0] == 20 else best)


def test_no_more_dice_are_rolled_after_a_fumble_or_an_ever_success_in_order(slayers):
    assert "Left over: 5" in slayers.refused("test 46 dice 20 5")
    assert "Left over: 5" in slayers.refused("test 46 dice 1 5")


def test_a_test_says_what_it_needs(slayers):
    assert str(slayers("test 12 dice 20")) == "Test 12 (needs 11 or less): d20 [20✎] fumble."
    slayers("rules rulebook")
    assert str(slayers("test 12 dice 1")) == "Test 12 (needs 12 or less): d20 [1✎] ever-success with 12."
    assert "needs 19 or less" in str(slayers("test 20"))
    assert "needs a 1" in str(slayers("test 0"))


def test_difficulties(slayers):
    worth = {"routine": 8, "very easy": 4, "easy": 2, "hard": -2, "very hard": -4, "extremely hard": -8, "hard +1": -1}
    for words, amount in worth.items():
        assert slayers(f"odds test 10 {words}").report["value"] == 10 + amount


def test_each_row_of_a_preset_is_a_rule_of_its_own(slayers):
    assert slayers("rule succeed_on_equal on", "test 12 dice 12").report["result"] == 12
    assert slayers("test 44 dice 2 1 17").report["result"] == 3
    assert slayers("rule assign_dice on", "test 44 dice 2 1 17").report["result"] == 39
    assert slayers.state.rules.preset_name is None
    slayers("rule obstacle_penalty 1", "rule combat_details on")
    slayers.reopen()
    assert slayers.state.rules.preset_name == "rulebook"


@pytest.mark.parametrize("game", ["slayers", "wizard"])
def test_a_trap_break_of_exactly_70_fails(new_gm, game):
    gm = new_gm(game)
    assert gm("break trap 20 st 4 dice 86").report == {"faces": [86], "total": 70, "success": False}
    assert gm("break trap 20 st 4 dice 87").report == {"faces": [87], "total": 71, "success": True}
    assert gm("break trap 20 st 4 +1 dice 80/6").report["success"]
    assert "needs 87 or more" in str(gm("odds break trap 20 st 4"))


def test_a_party_tries_a_trap_together(slayers):
    slayers("add hero Ann", "add hero Bo", "set Ann strength 4", "set Bo strength 10")
    odds = slayers("odds break trap 20 Ann Bo").report
    assert odds == {"chance": pytest.approx(1 - 0.86 * 0.8), "chances": [0.14, 0.2]}
    report = slayers("break trap 20 Ann Bo dice 87 80").report
    assert (report["faces"], report["success"]) == ([87, 80], True)
    assert not slayers("break trap 20 Ann Bo dice 86 80").report["success"]
