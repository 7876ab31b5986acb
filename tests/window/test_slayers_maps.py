"""Drawing maps, and the doors, traps, notes and fog on them."""

import pytest

from referee.engine import fog
from referee.engine.scene import FLOOR, OBSTACLE, SOLID, WATER
from tests.window.gestures import drag_points, roll
from tests.window.hands import RIGHT


@pytest.fixture
def hands(play):
    return play("slayers", real_dice="all")


def pick_map(hands, title):
    hands.press("Maps", hands.view.tabs)
    hands.pick(hands.view.maps.tab.listing, title)


def draw(hands, tool, option, *squares):
    hands.tool(tool)
    hands.press(option, hands.view.status)
    hands.drag(*squares)


def test_a_stroke_is_one_step(hands):
    pick_map(hands, "Maps")
    hands.press("New map, all rock")
    draw(hands, "floor", "Room", (1, 1), (6, 3))
    draw(hands, "floor", "Water", (1, 2), (2, 2))
    draw(hands, "floor", "Obstacle", (3, 2))
    draw(hands, "wall", "Brush", (5, 1), (5, 3))
    assert hands.state.map.rows[2][:8] == SOLID + WATER * 2 + OBSTACLE + FLOOR + SOLID + FLOOR + SOLID
    hands.press("Undo")
    assert [row[5] for row in hands.state.map.rows[1:4]] == [FLOOR] * 3


def test_thin_walls_and_doors_are_drawn_opened_and_erased(hands):
    hands.tool("wall")
    hands.press("Thin wall")
    drag_points(hands, (4.1, 2.1), (3.9, 5.9))
    hands.tool("door")
    drag_points(hands, (4.1, 6.1), (4.1, 6.9))
    hands.press("Secret", hands.view.status)
    hands.click_square(9, 9)
    assert hands.state.map.walls == ((4, 2, 4, 6),)
    assert [(door.line, door.state) for door in hands.state.map.doors] == [((4, 6, 4, 7), "closed"), (None, "secret")]
    hands.tool("select")
    hands.click_square(9, 9)
    assert hands.state.map.doors[1].state == "open"
    hands.tool("erase")
    drag_points(hands, (4, 3.5), (9.5, 9.5))
    assert (hands.state.map.walls, len(hands.state.map.doors)) == ((), 1)


def test_a_note_is_read_by_pointing_and_goes_when_emptied(hands):
    hands.tool("note")
    hands.click_square(4, 4)
    hands.type("A loose stone", enter=False)
    hands.tool("select")
    hands.point_at(4, 4)
    assert hands.view.map.tool.remarks == ["A loose stone"]
    hands.click(hands.view.side.pad.note.viewport())
    hands.keys("Ctrl+A", "Backspace", "Tab")
    assert hands.state.map.notes == ()


def test_the_ruler(hands):
    hands.tool("measure")
    hands.drag((1, 1), (4, 5))
    assert hands.view.map.tool.measured == ((1, 1), (4, 5))
    hands.set_up("map new Attic 9 9")
    assert hands.view.map.tool.measured is None


def test_a_trap_is_noticed_sprung_by_a_failed_disarming_and_then_walked_over(hands):
    hands.set_up("add Borin at 3 3", "add Ylva at 3 5")
    hands.tool("trap")
    hands.click_square(4, 3)
    hands.fill("Attack value", "15")
    hands.tool("select")
    hands.click_square(3, 3)
    hands.press("All heroes: notice")
    roll(hands, 6, 5)
    assert hands.gm.log()[-1] == "Ylva notices a trap: Trap."
    hands.press("Disarm trap 25 %")
    roll(hands, 12, 14, 4)
    assert hands.gm.unit("Borin").life == 12
    hands.click_square(4, 3)
    assert hands.gm.unit("Borin").at == (4, 3)


def test_the_party_moves_to_another_map_with_one_click(hands):
    hands.set_up("add Borin at 3 3", "add Ylva at 3 5")
    pick_map(hands, "Maps")
    hands.press("New map, all floor")
    hands.fill("Name", "Crypt", hands.view.side.sheet)
    hands.fill("Width, in squares", "12")
    hands.press("Fight", hands.view.tabs)
    hands.pick(hands.view.roster, "Heroes")
    hands.click_square(6, 6)
    assert (hands.state.map.name, hands.state.map.size) == ("Crypt", (12, 20))
    assert len(hands.state.standing_on(hands.state.current_map)) == 2
    pick_map(hands, "Map 1")
    assert hands.view.map.scene.tokens == ()


def test_fog_by_room_and_by_brush(hands):
    hands.set_up("draw wall 5 0 to 5 19")

    def seen():
        return [fog.is_revealed(hands.state, hands.state.current_map, at) for at in ((1, 1), (2, 9), (9, 9))]

    hands.tool("fog")
    hands.click_square(2, 2)
    assert seen() == [True, True, False]
    draw(hands, "fog", "Cover", (0, 1), (3, 1))
    assert seen() == [False, True, False]
    hands.tool("select")
    hands.click_square(9, 9, RIGHT)
    hands.choose("Reveal room")
    assert seen() == [False, True, True]
    hands.tool("fog")
    hands.press("Fog: By hand…")
    hands.choose("No fog")
    assert seen() == [True] * 3


def test_an_arrow_key_opens_a_closed_door_and_then_walks_through(play):
    hands = play("slayers")
    hands.set_up("add Borin at 3 3", "door 4 3 closed")
    hands.click_square(3, 3)
    hands.keys("Right")
    assert (hands.state.map.doors[0].state, hands.gm.unit("Borin").at) == ("open", (3, 3))
    hands.keys("Right")
    assert hands.gm.unit("Borin").at == (4, 3)


def test_a_hero_is_placed_on_a_square_that_has_a_note(hands):
    hands.set_up("draw note 4 4 Loose slab", "add hero Ada")
    hands.pick(hands.view.roster, "Ada")
    hands.click_square(4, 4)
    assert hands.gm.unit("Ada").at == (4, 4)
