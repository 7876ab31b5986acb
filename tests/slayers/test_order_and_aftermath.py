"""Groups of like foes, waiting, charging, and what a fight leaves."""

import pytest

from referee.base.errors import Impossible, Refusal
from referee.slayers.queries.combat import groups
from tests.slayers.asking import at_once, order


def places(gm):
    return [[gm.state.units[key].name for key in place] for place in groups.in_order(gm.state)]


@pytest.fixture
def pack(slayers):
    """Ann, three goblins and an orc all have initiative 7."""
    at_once(slayers, "rule group_like_foes on", "add hero Ann", "add 2 Goblin", "add Orc", "add Goblin")
    at_once(slayers, *(f"set {unit.name} initiative 7" for unit in slayers.state.units.values()))
    return slayers


@pytest.mark.parametrize(("face", "position"), [(11, 0), (10, 2)])
def test_like_foes_share_a_place_and_only_the_hero_rolls_for_a_tie(pack, face, position):
    pack(f"fight dice {face}")
    expected = [["Goblin 1", "Goblin 2", "Goblin 3"], ["Orc 1"]]
    expected.insert(position, ["Ann"])
    assert places(pack) == expected


def test_a_group_moves_as_one_and_takes_in_newcomers(pack):
    pack("fight dice 11", "reorder Goblin 2 to 1", "duplicate Goblin 1")
    assert order(pack) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Ann", "Orc 1"]
    pack("modify Goblin 2 initiative -3")
    assert places(pack) == [["Goblin 1", "Goblin 3", "Goblin 4"], ["Ann"], ["Orc 1"], ["Goblin 2"]]


def test_without_the_house_rule_each_foe_rolls_for_its_own_place(pack):
    pack("rule group_like_foes off", "fight dice 10 20 5 15 1")
    assert places(pack) == [["Goblin 1"], ["Orc 1"], ["Ann"], ["Goblin 2"], ["Goblin 3"]]


def test_experience_waits_through_the_next_fight_for_those_who_earned_it(plain):
    plain("fight", "set Orc life 0", "end fight")
    at_once(plain, "add hero Bob", "add foe Imp", "sheet Imp agility 1 experience 20", "fight")
    plain("set Imp life 0", "end fight", "share experience")
    assert (plain.unit("Ann").experience, plain.unit("Bob").experience, plain.state.aftermath) == (85, 10, None)


def test_experience_can_be_discarded(plain):
    plain("fight", "set Orc life 0", "end fight", "fight Ann", "discard experience")
    assert "no experience" in plain.refused("share experience", Impossible)


def test_an_outwitted_foe_is_worth_its_experience_once(duel):
    duel("fight", "outwit Orc")
    assert order(duel) == ["Ann"]
    duel("join Orc", "set Orc life 0", "end fight", "share experience")
    assert duel.unit("Ann").experience == 75
    assert "no standing foe" in duel.refused("outwit Ann", Impossible)


def test_whoever_is_prone_as_the_fight_ends_gets_up(duel):
    duel("fight", "condition Ann prone", "end fight")
    assert duel.unit("Ann").conditions == ()


@pytest.mark.parametrize(("orc_at", "takes_action"), [("1 0", True), ("5 0", False)])
def test_getting_up_takes_the_action_only_in_melee(detailed, orc_at, takes_action):
    at_once(detailed, "place Ann 0 0", f"place Orc {orc_at}", "condition Ann prone", "fight", "get up Ann")
    assert (detailed.state.fight.turn.acted, detailed.unit("Ann").conditions) == (takes_action, ())


def test_one_may_wait_after_walking_and_then_walks_no_more(detailed):
    at_once(detailed, "place Ann 0 0", "place Orc 3 0", "fight", "walk Ann 2 0", "wait", "act Ann")
    detailed.refused("walk Ann 2 1", Refusal)
    assert detailed("attack Ann Orc undefendable dice 9").report["damage"] == 9


def test_each_round_of_waiting_is_worth_2_initiative_up_to_10_until_one_acts(detailed):
    detailed("fight")
    seen = []
    for _ in range(6):
        at_once(detailed, "wait", "next", "next")
        seen.append(detailed.state.seats[0].initiative)
    assert seen == [10, 12, 14, 16, 18, 18]
    at_once(detailed, "attack Ann Orc", "next", "next")
    assert detailed.state.seats[0].initiative == 8


def test_an_object_takes_no_turn(plain):
    at_once(plain, "add foe Door", "sheet Door is_object on", "fight")
    assert order(plain) == ["Ann", "Orc"]
    assert "object" in plain.refused("join Door", Impossible)
    plain("sheet Orc is_object on")
    assert order(plain) == ["Ann"]
