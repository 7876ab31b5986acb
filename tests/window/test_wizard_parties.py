"""Parties, the stops and trap rolls, by mouse."""

import pytest

from tests.window.hands import RIGHT
from tests.window.wizard_dungeon import clicks, dungeon, kinds, on_pad


def test_a_party_is_placed_moved_edited_and_sent_home(play):
    hands = dungeon(play, "<.....", wizard="1 0 5")
    hands.tool("edit")
    hands.pick(hands.view.options, "Place a party")
    hands.click_square(1, 0)
    hands.choose("D", "× 2")
    hands.tool("select")
    hands.drag((1, 0), (2, 0))
    assert hands.state.parties[1].at == (1, 0, 2)

    hands.pick(hands.view.roster, "Party 1")
    hands.press("Move…")
    hands.click_square(3, 0)
    hands.press("Set goal…")
    hands.click_square(0, 0)
    hands.pick(hands.view.options, "Step one round")
    assert hands.gm.log()[-1] == "Party 1 goes west to (1, 0, 2): the GM sent it to (1, 0, 0)."
    scene = hands.view.map.scene
    assert scene.trails[0][-2:] == ((3, 0), (2, 0))
    assert [mark.at for mark in scene.marks if mark.kind == "goal"] == [(0, 0)]

    hands.click_square(4, 0, RIGHT)
    hands.choose("Party 1 heads here")
    assert hands.state.parties[1].goal.at == (1, 0, 4)
    hands.press("+ Member")
    hands.fill("Loot (it returns at 30)", "25")
    hands.press("Send home")
    assert (hands.state.parties, hands.state.reputation) == ({}, 2.5)


def test_one_click_runs_to_each_chosen_stop_and_the_map_follows(play):
    hands = dungeon(play, "<^oC", wizard="0 9 9")
    hands.set_up("rule arrival_chance 100", "set reputation 1200")
    for stop in ("arrivals", "traps", "thefts"):
        hands.pick(hands.view.options, stop)
    hands.pick(hands.view.levels, "Floor 2")
    clicks(hands)

    hands.primary()
    assert (hands.state.parties[1].at, hands.view.floor) == ((0, 0, 0), 0)
    hands.primary()
    assert (hands.view.top.primary.accessibleName(), hands.view.floor) == ("Roll the party's d100s", 1)
    hands.primary()
    hands.primary()
    assert (kinds(hands, 0)[2:], clicks(hands)) == (["floor", "core"], 4)
    assert "robs (1, 0, 2)" in hands.gm.log()[-1]


@pytest.fixture
def at_trap(play):
    hands = dungeon(play, "<^.", wizard="0 9 9")
    hands.set_up("rule stop_at_traps on", "party D 2 at 1 0 0")
    hands.primary()
    return hands


def test_the_odds_at_a_trap_follow_every_edit_and_one_click_rolls(at_trap):
    hands = at_trap
    assert {"Novice 1, ST 4: needs 87 or more", "14 %", "26 %"} <= on_pad(hands)
    hands.fill("Trap strength", "10")
    hands.fill("Modifier", "6", enter=False)
    assert {"Novice 2, ST 4: needs 71 or more", "30 %", "51 %"} <= on_pad(hands)
    clicks(hands)
    hands.primary()
    assert (sum("needs 71 or more" in line for line in hands.gm.log()), clicks(hands)) == (2, 1)


@pytest.mark.parametrize(("second", "tile", "life"), [("86", "trap", 0), ("87", "floor", 6)])
def test_trap_rolls_with_real_dice(at_trap, second, tile, life):
    hands = at_trap
    hands.use_dice("Real dice")
    hands.primary()
    hands.type("1")
    hands.type(second)
    assert (kinds(hands, 0)[1], hands.gm.unit("Novice 1").life) == (tile, life)
