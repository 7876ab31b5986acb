"""The wizard's actions, by mouse."""

import pytest

from tests.window.hands import RIGHT
from tests.window.wizard_dungeon import clicks, dungeon, hint, kinds, on_pad


@pytest.fixture
def hands(play):
    return dungeon(play, "<...", " .")


def test_lit_tiles_show_the_price_and_one_click_or_arrow_digs(hands):
    hands.set_up("place Wizard at 1 1 1")
    hands.tool("dig")
    assert hands.view.map.tool.legal == {(1, 1, 0): 5, (1, 1, 2): 5, (1, 2, 1): 5}
    clicks(hands)
    hands.click_square(1, 2)
    hands.keys("Down")
    assert (hands.state.wizard.at, hands.state.mana, clicks(hands)) == ((1, 3, 1), 490, 1)

    hands.tool("select")
    hands.keys("Down", "Up", "Up")
    assert (hands.state.wizard.at, hands.state.mana, hands.state.actions_left) == ((1, 2, 1), 485, 0)
    hands.tool("dig")
    assert hint(hands) == "No tile is lit. The wizard has no action left in this turn."


def test_stairs_both_ways_and_both_kinds_of_landfill(hands):
    hands.tool("fill")
    hands.click_square(1, 1)
    assert (hands.state.tile((1, 1, 1)).kind, hands.state.mana) == ("earth", 495)
    hands.tool("stairs")
    assert [item.detail for item in hands.view.options.items] == ["20", "10"]
    hands.pick(hands.view.options, "Stairs up")
    assert (hands.state.wizard.at, hands.view.floor, hands.state.mana) == ((0, 0, 1), 0, 485)
    hands.tool("fill")
    hands.click_square(1, 0)
    assert (kinds(hands, 0, z=0)[1], kinds(hands, 0)[1], hands.state.mana) == ("forest", "floor", 480)
    hands.tool("stairs")
    hands.click_square(1, 0)
    assert (hands.state.wizard.at, hands.view.floor, hands.state.mana) == ((1, 0, 1), 1, 470)


def test_the_core_is_installed_and_only_relocated_on_purpose(hands):
    assert hands.texts(hands.view.pad)[0].startswith("There is no core")
    hands.tool("install")
    hands.click_square(2, 0)
    assert (hands.state.mana, clicks(hands)) == (470, 2)
    hands.click_square(3, 0)
    assert kinds(hands, 0) == ["up", "floor", "core", "circle"]
    assert {"Core at (1, 0, 2)", "Magic circle at (1, 0, 3)", "+3"} <= on_pad(hands)

    hands.set_up("place Wizard at 1 0 1")
    hands.pick(hands.view.options, "Relocate core")
    hands.click_square(1, 0)
    assert (kinds(hands, 0), hands.state.mana) == (["up", "core", "floor", "circle"], 450)


def test_traps_facilities_and_removal_take_two_clicks_from_a_tiles_menu(hands):
    for x, entry, mana in ((2, "Spike trap", 460), (3, "Healing spring", 430), (2, "Remove", 430), (2, "Gem", 380)):
        hands.click_square(x, 0, RIGHT)
        hands.choose(entry)
        assert (hands.state.mana, clicks(hands)) == (mana, 2)
    assert (hands.state.tile((1, 0, 2)).loot, hands.state.tile((1, 0, 3)).healing_factor) == (50, 2)


def test_a_portal_to_another_floor_is_one_step_and_can_be_walked(hands):
    hands.tool("install")
    hands.pick(hands.view.options, "Portal")
    assert set(hands.view.map.tool.legal.values()) == {10}
    head = hands.view.desk.table.position.head
    hands.click_square(2, 0)
    hands.pick(hands.view.levels, "Surface")
    hands.click_square(5, 5)
    assert (hands.state.tile((1, 0, 2)).link, hands.state.mana) == ((0, 5, 5), 490)
    assert (hands.view.desk.table.position.head, hands.view.map.tool.name) == (head + 1, "install")

    hands.tool("move")
    hands.click_square(2, 0)
    assert (hands.state.wizard.at, hands.view.floor) == ((0, 5, 5), 0)


def test_a_portal_is_refused_before_its_exit_is_asked_for_and_can_be_cancelled(hands):
    hands.click_square(2, 0, RIGHT)
    hands.choose("Portal")
    assert hint(hands).startswith("Now click the portal's exit")
    hands.keys("Esc")
    hands.set_up("set mana 3")
    hands.tool("install")
    hands.pick(hands.view.options, "Portal")
    hands.click_square(2, 0)
    assert (hands.notice, kinds(hands, 0)[2]) == ("That costs 10 mana, and there is only 3.", "floor")


def test_moving_by_the_stairs_and_teleporting(hands):
    hands.tool("move")
    hands.click_square(0, 0)
    hands.click_square(0, 0)
    assert (hands.state.wizard.at, hands.state.actions_left) == ((0, 0, 0), 3)
    hands.tool("teleport")
    hands.pick(hands.view.levels, "Floor 1")
    assert set(hands.view.map.tool.legal) == {(1, 0, 0), (1, 0, 1), (1, 0, 2), (1, 0, 3), (1, 1, 1)}
    hands.click_square(3, 0)
    assert (hands.state.wizard.at, hands.state.mana) == ((1, 0, 3), 490)


def test_a_find_with_real_dice(play):
    hands = dungeon(play, "<.", real_dice="all")
    hands.set_up("rule find_chance 10")
    hands.tool("dig")
    hands.click_square(2, 0)
    hands.type("10")
    hands.type("6")
    assert hands.state.mana == 500 - 5 + 20
