"""Stairs, light, the marching order, disguises and pictures, by mouse."""

import pytest

from referee.engine.scene import ROUGH, SOLID
from tests.exchange import drawn_maps, files
from tests.window.gestures import drag_points, drop
from tests.window.hands import RIGHT


@pytest.fixture
def hands(play):
    return play("slayers")


def players(hands):
    return hands.gm.shown(players=True)


def test_stairs_are_linked_by_clicks_and_take_the_party_along(hands):
    hands.set_up("add hero Ann", "add hero Bob", "place party 2 2", "map new Crypt 8 8", "map use Map 1")
    hands.tool("fixture")
    hands.click_square(6, 2)
    hands.press("Link to a map ▾")
    hands.choose("Crypt")
    assert (hands.state.map.name, players(hands)["map"]["name"]) == ("Crypt", "Map 1")
    hands.click_square(4, 4)
    hands.press("Maps", hands.view.tabs)
    hands.pick(hands.view.maps.tab.listing, "Map 1")
    hands.click_square(2, 2)
    hands.click_square(6, 2)
    assert (hands.state.map.name, players(hands)["map"]["name"]) == ("Crypt", "Crypt")
    assert [unit.at for unit in hands.state.units.values()] == [(4, 3), (4, 4)]


def test_the_party_sets_out_in_its_marching_order(hands):
    hands.set_up("add hero Ann", "add hero Bob", "place party 2 2")
    hands.menu("Map", "Marching order")
    hands.pick(hands.view.side.sheet.listing, "Bob")
    hands.press("Forward")
    hands.press("Set out in this order")
    hands.click_square(9, 1)
    assert (hands.gm.unit("Bob").at, hands.gm.unit("Ann").at) == ((9, 1), (8, 1))


def test_a_torch_is_lit_from_the_top_bar(hands):
    hands.set_up("add hero Ann", "place Ann 0 0", "give Ann Torch", "add Goblin at 8 0", "map light dark")
    assert len(players(hands)["units"]) == 1
    hands.press("Light", hands.view.top)
    hands.choose("Ann: Torch")
    assert len(players(hands)["units"]) == 2
    assert hands.view.maps.statuses()[0].text == "Torch, 120 min"


def test_a_foe_is_disguised_and_made_large_from_its_menu(hands):
    hands.set_up("add Goblin at 3 3")
    hands.click_square(3, 3)
    hands.click_square(3, 3, RIGHT)
    hands.choose("Disguise")
    hands.type("Idol")
    assert [unit["name"] for unit in players(hands)["units"]] == ["Idol"]
    hands.click_square(3, 3, RIGHT)
    hands.choose("Figure on the map", "2 × 2")
    assert set(hands.state.standing_on(1)) == {(3, 3), (4, 3), (3, 4), (4, 4)}


def test_windows_columns_and_rubble_are_drawn(hands):
    hands.tool("wall")
    hands.press("Window", hands.view.status)
    drag_points(hands, (4.1, 2.1), (3.9, 3.9))
    hands.press("Column", hands.view.status)
    drag_points(hands, (6.1, 6.1), (6.1, 6.1))
    hands.tool("floor")
    hands.press("Rubble", hands.view.status)
    hands.click_square(8, 8)
    drawn = hands.state.map
    assert (drawn.windows, drawn.columns, drawn.rows[8][8]) == (((4, 2, 4, 4),), ((6, 6),), ROUGH)


def test_the_draft_of_a_dropped_picture_is_mended_and_accepted(hands):
    drop(hands, files.saved(hands.gm, "crypt.png", drawn_maps.encoded(drawn_maps.dungeon())), hands.view.map)
    hands.qtbot.waitUntil(lambda: hands.view.map.tool.name == "draft")
    assert hands.view.map.scene.rows == drawn_maps.PLAN
    hands.click_square(2, 2)
    hands.primary()
    assert (hands.state.map.rows[2][2], hands.state.map.rows[1]) == (SOLID, drawn_maps.PLAN[1])
    assert hands.view.map.tool.name == "select"
