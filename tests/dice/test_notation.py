import pytest

from referee.base.errors import Malformed
from referee.dice import notation
from referee.dice.expression_odds import expression_odds
from referee.dice.source import Dice, read_face
from tests.dice.counting import chances, counted, gap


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
        ("2 W 6", [1, 6], 7),
        ("4d6dl1", [1, 3, 4, 5], 12),
        ("4d6d1", [1, 3, 4, 5], 12),
        ("4d6 dh", [1, 3, 4, 5], 8),
        ("2d20kh", [4, 15], 15),
        ("2d20kl+1", [4, 15], 5),
        ("d20+2 adv", [4, 15], 17),
        ("d20r1", [1, 1, 7], 7),
        ("2d6ro<=2", [1, 2, 5], 7),
        ("3d6>4", [5, 6, 2], 2),
        ("3d6>4", [4, 6, 2], 1),
        ("3d6cs>=4", [4, 6, 2], 2),
        ("2d6!>=5", [5, 1, 2], 8),
        ("2d6min3max5", [1, 6], 8),
        ("4dF", [1, 2, 3, 3], 1),
        ("6x4d6", [1, 1, 1, 2], 30),
        ("4d6b3", [1, 3, 4, 5], 12),
        ("2d20w1", [4, 15], 4),
        ("4d6-L", [1, 3, 4, 5], 12),
        ("4d6 drop lowest", [1, 3, 4, 5], 12),
        ("4d6 keep highest 2", [1, 3, 4, 5], 9),
        ("d20 plus 3", [4], 7),
        ("2W6 mal 10", [1, 2], 30),
        ("d20+1 with advantage", [4, 15], 16),
        ("W20 mit Nachteil", [4, 15], 4),
        ("1d8 slashing + 2d6 fire", [8, 1, 2], 11),
        ("[[1d20+3]]", [4], 7),
        ("5W20SM", [1, 2, 3, 4, 5], 15),
        ("2d6e6", [6, 1, 2], 9),
        ("2d6x", [6, 1, 2], 9),
        ("d6x+2", [6], 12),
        ("d6xo", [6, 6], 12),
        ("d6!p", [6, 6, 3], 13),
        ("d6r1r2", [1, 2, 3], 3),
        ("4d10>=8f1", [8, 1, 10, 5], 1),
        ("3d10t8", [8, 7, 10], 2),
        ("3d6sd", [1, 3, 2], 6),
        ("{d8,d6+1}kh1", [5, 5], 6),
        ("{d4,d6,d8}dl1", [3, 1, 2], 5),
        ("max(d6-3,1)", [2], 1),
        ("ceil(d6/2)", [3], 2),
        ("round(d20/3)", [5], 2),
        ("abs(d6-d6)", [1, 5], 4),
        ("2d6*1.5", [3, 4], 10),
        ("d00", [100], 100),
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


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("roll 1W20+3 Schaden am Tor dice 4", "Schaden am Tor"),
        ("roll 1W20+3 dice 4 # spear", "spear"),
        ("roll 1W20[Dagger]+3 dice 4", "Dagger"),
        ("roll 1W20+3 (Sword +1) dice 4", "Sword +1"),
        ("roll 1W20+3: a spear dice 4", "a spear"),
        ("/r 1W20+3 flight dice 4", "flight"),
    ],
)
def test_a_label_is_logged(slayers, line, label):
    assert str(slayers(line)) == f"Roll 1W20+3: [4✎] + 3 = 7 · {label}"


def test_a_repeated_roll_gives_each_total(slayers):
    assert slayers("roll 3#2d6 dice 1 2 3 4 5 6").report["totals"] == [3, 7, 11]
    assert "× [" in str(slayers("roll 6x4d6"))


@pytest.mark.parametrize(
    "line",
    [
        "2d6 d8",
        "2d6>7",
        "4d6dl4",
        "d6r<7",
        "4d6kh1kl1",
        "101#d6",
        "2d6 3",
        "d20+5>15",
        "d20 and 2d6",
        "ceil(d6/2+1)",
        "d6r1r6",
        "3d6f1",
        "{4d6}kh3",
    ],
)
def test_what_could_be_misread_is_refused(slayers, line):
    assert slayers.refused(f"roll {line}", Malformed)


@pytest.mark.parametrize(
    "expression",
    [
        "3d4dl1",
        "d6r1",
        "2d4ro<3",
        "3d6>4",
        "3d4kh2>=3",
        "2d4!>=3",
        "2d4!>3",
        "2d6min3",
        "3dF",
        "2d4r1!",
        "2d4!p",
        "2d4!o",
        "d2!o>0",
        "3d6>4f1",
        "{d4,d6+1,2d4}kh2",
        "min(d6,d4)",
        "ceil(d6/4)",
        "round(-d6/4)",
        "abs(d4-d6)",
    ],
)
def test_the_odds_are_those_of_rolling(expression):
    rolled = counted(lambda dice: notation.roll(expression, dice).total, rarest=10**5)
    missing = 1 - sum(rolled.values())
    assert missing < 0.04
    assert gap(rolled, chances(expression_odds(expression))) <= missing + 1e-5
