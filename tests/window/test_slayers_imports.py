"""Bringing in the GM's own files, from the menu and by dropping them."""

import pytest

from tests.exchange import files
from tests.window.gestures import answer_file_dialog, drag_points, drop


@pytest.fixture
def hands(play):
    return play("slayers")


def drop_file(hands, name, content):
    drop(hands, files.saved(hands.gm, name, content), hands.view.map)
    hands.qtbot.waitUntil(lambda: not (hands.notice or "").startswith("Reading"))


def test_a_dropped_bestiary_is_ready_to_place_and_is_one_step(hands):
    drop_file(hands, "beasts.csv", files.as_csv(files.ROWS, ";", "cp1252"))
    hands.type("moor")
    hands.click_square(4, 4)
    assert (hands.gm.unit("Moorbär 1").max_life, hands.gm.unit("Moorbär 1").value("melee")) == (61, 18)
    hands.keys("Ctrl+Z", "Ctrl+Z")
    assert not hands.state.bestiary


@pytest.mark.parametrize(
    ("name", "content", "title", "doors"),
    [("rooms.dd2vtt", files.vtt(), "rooms", 1), ("vault.json", files.dungeon(), "Vault of Geese", 2)],
    ids=["universal", "one page"],
)
def test_a_map_from_the_menu(hands, name, content, title, doors):
    answer_file_dialog(hands, files.saved(hands.gm, name, content))
    hands.menu("File", "Import a map")
    hands.qtbot.waitUntil(lambda: len(hands.state.maps) == 2)
    assert (hands.view.map.scene.name, len(hands.view.map.scene.doors)) == (title, doors)


def test_a_picture_has_its_grid_lined_up_by_one_drag(hands):
    drop_file(hands, "cave.png", files.picture((700, 420)))
    assert hands.state.map.size == (10, 6)
    drag_points(hands, (1, 1), (2.5, 2.5))
    assert hands.state.map.picture.width == pytest.approx(20, abs=0.4)
    hands.press("Done")
    assert hands.view.map.tool.name == "select"


def test_a_broken_file_is_named_and_changes_nothing(hands):
    before = hands.view.desk.table.position
    drop_file(hands, "torn.dd2vtt", '{"resolution": ')
    assert hands.view.status.notice.is_problem
    assert "torn.dd2vtt" in hands.notice
    assert hands.view.desk.table.position == before
