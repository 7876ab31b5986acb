import pytest

from referee.base.errors import Malformed
from referee.dice.source import Dice, read_face


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("W20", [17], 17),
        ("1w20+3", [17], 20),
        ("2W6", [1, 6], 7),
        ("d%", [100], 100),
        ("1d20 − 2", [9], 7),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6k3", [2, 2, 2, 6], 10),
        ("2d20kl1", [15, 4], 4),
        ("3d6!", [6, 6, 2, 3, 4], 21),
        ("2d6!kh1", [6, 1, 5], 7),
        ("2+d4*3", [2], 8),
        ("(2+d4) × 3", [2], 12),
        ("10-d4-3", [2], 5),
        ("d8/2", [7], 3),
        ("-d8/2", [7], -4),
        ("2*-d4", [3], -6),
    ],
)
def test_an_expression_gives_its_total(slayers, expression, faces, total):
    assert slayers(f"roll {expression} dice {' '.join(map(str, faces))}").report == {"total": total, "faces": faces}


def test_the_log_shows_the_arithmetic(slayers):
    assert str(slayers("roll 3d6kh2+1 dice 5 1 4")) == "Roll 3d6kh2+1: [5✎, (1✎), 4✎] + 1 = 10"


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("2d", "cannot be read"),
        ("2d6+", "unfinished"),
        ("0d6", "at least one"),
        ("d0", "sides"),
        ("1d1!", "never stop"),
        ("2d6kh3", "keep 3 of 2"),
        ("9999999d9999999", "at most 1000 dice"),
        ("600d6+600d6", "at most 1000 dice"),
        ("d6/0", "zero"),
        ("(" * 60 + "1" + ")" * 60, "nested"),
        ("1+" * 600 + "1", "characters"),
        ("99999999*99999999", "too large"),
        ("d6 dice 7", "no face “7”"),
        ("d6 dice 0", "no face “0”"),
        ("d6 dice 3 4", "Left over: 4"),
    ],
)
def test_a_bad_roll_names_its_cause(slayers, expression, cause):
    assert cause in slayers.refused(f"roll {expression}", Malformed)


@pytest.mark.parametrize(("typed", "face"), [("00/2", 2), ("00/0", 100), ("90/0", 90), ("00", 100), ("70/5", 75)])
def test_percentile_dice(slayers, typed, face):
    assert slayers(f"roll d% dice {typed}").report["total"] == face


@pytest.mark.parametrize(("typed", "sides"), [("0", 100), ("101", 100), ("95/1", 100), ("10/2", 20), ("00", 20)])
def test_impossible_faces(typed, sides):
    with pytest.raises(Malformed):
        read_face(typed, sides)


def test_missing_faces_are_rolled_from_the_seed(new_gm):
    first, second = (new_gm("slayers", seed=7)("roll 20d20 dice 3").report["faces"] for _ in range(2))
    assert first == second
    assert first[0] == 3
    assert first != new_gm("slayers", seed=8)("roll 20d20 dice 3").report["faces"]


def test_every_face_comes_up_and_no_other():
    dice = Dice("seed")
    assert {dice.roll(20, None).value for _ in range(500)} == set(range(1, 21))


def test_undo_does_not_tell_the_next_roll_and_redo_does_not_roll(slayers):
    first = slayers("roll 10d20").report
    log = slayers.log()
    slayers("undo", "redo")
    assert slayers.log() == log
    assert slayers("undo", "roll 10d20").report != first
