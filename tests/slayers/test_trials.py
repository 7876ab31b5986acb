import pytest

from referee.slayers.queries.characters.named_tests import NAMED

# With body 100, agility 200, spirit 300, strength 1, hardness 2, movement 3, skill 4, mind 5 and aura 6.
VALUES = {
    "sneak, hide, jump, balance": 203,
    "climb, swim": 201,
    "pick pocket": 204,
    "ride": 206,
    "feat of strength": 101,
    "resist poison, resist disease": 102,
    "notice, search, wake up, decipher, appraise, read tracks, knowledge, change spell, work mechanism": 305,
    "disarm trap, open lock, make fire, communicate": 304,
    "haggle, flirt": 306,
}


def value(gm, test):
    return gm(f"test Ann {test} dice 20").report["value"]


def test_the_named_tests(plain):
    plain("sheet Ann body 100 agility 200 spirit 300 strength 1 hardness 2 movement 3 skill 4 mind 5 aura 6")
    expected = {name: worth for names, worth in VALUES.items() for name in names.split(", ")}
    assert {name: value(plain, name) for name in expected} == expected
    assert len(expected) == len(NAMED)
    plain("sheet Ann movement 9 skill 8 mind 7")
    assert [value(plain, name) for name in ("ride", "work mechanism", "haggle", "flirt")] == [209, 308, 307, 306]


def test_any_pair_or_derived_value_with_modifiers(duel):
    assert [value(duel, test) for test in ("melee", "sneak -2", "agility+movement", "body+aura hard")] == [12, 6, 8, 9]
    duel("modify Ann all +1 Luck")
    assert [value(duel, test) for test in ("melee", "sneak", "body")] == [13, 9, 9]
    assert "sneak" in duel.refused("test Ann snaek")


def test_notice_and_search_are_at_least_8_before_modifiers(duel):
    assert [value(duel, test) for test in ("notice", "search", "knowledge", "notice -2")] == [8, 8, 5, 6]
    duel("modify Ann all -1 Dazed")
    assert value(duel, "notice") == 7


@pytest.mark.parametrize(
    ("faces", "winner"),
    [("3 19", "Ann"), ("19 3", "Orc"), ("1 14", "Ann"), ("9 8", "Ann"), ("8 9", "Orc"), ("1 1", "Orc"), ("8 8", None),
     ("19 19", None)],
)  # fmt: skip
def test_opposed_tests(duel, faces, winner):
    assert duel(f"test Ann melee against Orc defense dice {faces}").report == {"winner": winner}


def test_a_group_test_is_one_step(duel):
    assert duel("group test Ann Orc sneak dice 5 5").report == {"successes": 1}
    lines = len(duel.log())
    duel("undo")
    assert len(duel.log()) == lines - 3
