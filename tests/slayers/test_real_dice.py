import pytest

from referee.base.errors import Malformed, RefereeError
from referee.console import typed
from referee.dice.source import RollNeeded
from referee.slayers.commands.maps import marching
from tests.slayers.asking import order


def asked(gm, line, faces, real="all"):
    """Answers each request with the next face, as the window does, and gives the requests and the outcome."""
    command, requests, before = typed.parse(line, "slayers", gm.state), [], gm.table.position
    while True:
        try:
            return requests, gm.table.perform(command, faces[: len(requests)], real)
        except RollNeeded as needed:
            assert gm.table.position == before
            requests.append(f"d{needed.sides}: {needed.purpose}")
            assert len(requests) <= len(faces)


def test_each_die_of_an_attack_over_20_and_its_defense_is_asked_for(plain):
    plain("set Ann melee 46")
    requests, outcome = asked(plain, "attack Ann Orc melee", ["7", "20", "6", "4"])
    assert requests == [
        *["d20: Ann, Melee 46, 3 dice, the first needs 19 or less"] * 3,
        "d20: Orc, Defense 15 against 27 damage, needs 14 or less",
    ]
    assert outcome.report["damage"] == 23


def test_tie_breaks_and_traps_are_asked_for(plain):
    plain("rule group_like_foes off", "set Orc initiative 8", "trap 1 1")
    requests, _ = asked(plain, "fight", ["3", "4"])
    assert (len(requests), order(plain)) == (2, ["Orc", "Ann"])
    requests, outcome = asked(plain, "smash Orc at 1 1", ["00/2", "9", "4"])
    assert ([request[:4] for request in requests], outcome.report["damage"]) == (["d100", "d20:", "d20:"], 5)


@pytest.mark.parametrize("face", ["0", "21"])
def test_an_impossible_real_face_is_refused(plain, face):
    with pytest.raises(Malformed, match=r"dice\.impossible_face|no face"):
        asked(plain, "attack Ann Orc melee", ["9", face])
    assert plain.unit("Orc").life == 25


def test_with_real_dice_for_heroes_the_app_rolls_for_the_rest(plain):
    plain("set Orc melee 39", "set Orc life 999")
    requests, outcome = asked(plain, "attack Ann Orc melee", ["9"], "heroes")
    assert (len(requests), outcome.report["faces"][0], len(outcome.report["faces"])) == (1, 9, 2)
    requests, outcome = asked(plain, "attack Orc Ann melee", ["2"], "heroes")
    assert f"against {outcome.report['result']} damage" in requests[0]
    assert outcome.report["faces"][-1] == 2


def test_an_empty_answer_leaves_one_die_to_the_app(plain):
    _, outcome = asked(plain, "roll 2d6", ["", "4"])
    assert str(outcome).count("✎") == 1


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("fight", "attack Orc Ann melee"),
        ("place Ann 0 0\nplace Orc 9 9", "attack Ann Orc melee"),
        ("set Ann melee 1001", "attack Ann Orc melee"),
        ("set Orc defense 1001", "attack Ann Orc melee"),
        ("set Orc defense 1001", "group test Ann Orc defense"),
        ("set Orc defense 1001", "test Ann melee against Orc defense"),
        ("set Orc spirit 1009\ntrap 1 1", "notice Ann Orc at 1 1"),
        ("set Ann defense 1001\ntrap 1 1", "disarm Ann at 1 1"),
        ("set Ann defense 1001\ntrap 1 1", "smash Ann at 1 1"),
        ("set Ann defense 1001\ntrap 1 1", "spring Ann at 1 1"),
        ("set Ann defense 1001\ntrap 1 1\nplace Ann 0 0", "walk Ann 1 1"),
        ("set Orc strength 100000\nmodify Orc strength +1", "break trap 20 Ann Orc"),
        ("trap 1 1 armed off", "disarm Ann at 1 1"),
        ("", "roll d6+2d6kh3"),
    ],
)
def test_a_refusal_comes_before_the_first_roll(plain, setup, line):
    plain(setup)
    with pytest.raises(RefereeError):
        plain.table.perform(typed.parse(line, "slayers", plain.state), real="all")


def test_a_group_that_cannot_all_walk_springs_no_trap(plain):
    plain("place Ann 2 0", "place Orc 9 0", "trap 1 0", "fight")
    with pytest.raises(RefereeError, match="not the turn of Orc"):
        plain.table.perform(lambda play: marching.walk_together(play, tuple(play.state.units), (1, 0)), real="all")
