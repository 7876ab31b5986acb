"""The GM's edits, house rules and fog, by mouse."""

import pytest

from referee.engine import fog
from tests.window.hands import RIGHT
from tests.window.wizard_dungeon import clicks, dungeon, kinds


@pytest.fixture
def hands(play):
    return dungeon(play, "<.")


def test_a_quick_stroke_paints_a_whole_corridor_as_one_free_step(hands):
    hands.tool("edit")
    hands.drag((0, 2), (3, 2))
    assert (kinds(hands, 2), hands.state.mana, hands.state.actions_left) == (["floor"] * 4, 500, 4)
    assert hands.gm.log()[-1].startswith("GM: Floor at")
    hands.press("Undo")
    assert kinds(hands, 2) == ["earth"] * 4


def test_painting_a_trap_a_portal_and_a_monster(hands):
    hands.tool("edit")
    hands.pick(hands.view.options, "Snare")
    hands.click_square(0, 2)
    hands.pick(hands.view.options, "Portal")
    hands.click_square(1, 2)
    hands.click_square(2, 2)
    assert kinds(hands, 2) == ["trap", "portal", "exit", "earth"]
    hands.pick(hands.view.options, "Place a monster")
    hands.click_square(2, 2)
    hands.choose("Dragon")
    assert (hands.gm.unit("Dragon 1").at, hands.state.mana) == ((1, 2, 2), 500)


def test_concentration_is_set_reset_and_hidden(hands):
    seeded = hands.view.map.scene.numbers[4][4]
    hands.tool("edit")
    hands.pick(hands.view.options, "Concentration")
    hands.click_square(4, 4)
    hands.type("17")
    assert hands.view.map.scene.numbers[4][4] == 17
    hands.press("Reset Concentration")
    assert hands.view.map.scene.numbers[4][4] == seeded

    hands.tool("select")
    hands.click_square(1, 0, RIGHT)
    hands.choose("Inspect the tile")
    hands.fill("Concentration", "9")
    assert "(+9)" in hands.texts(hands.view.top)
    hands.pick(hands.view.options, "Concentration")
    assert hands.view.map.scene.numbers is None


def test_mana_and_reputation_take_one_click_each(hands):
    hands.fill("Mana", "-30")
    hands.fill("Reputation · next at 30", "120.5")
    assert (hands.state.mana, hands.state.reputation, clicks(hands)) == (470, 120.5, 2)
    assert "· C Beast Warren" in hands.texts(hands.view.top)


def test_dragging_the_wizard_leaves_the_map_on_his_floor(hands):
    hands.drag((1, 0), (0, 0))
    assert (hands.state.wizard.at, hands.view.floor) == ((1, 0, 0), 1)


def test_a_house_rule_changes_the_lit_prices_and_a_bad_value_is_named(hands):
    hands.tool("dig")
    hands.menu("Game", "House rules")
    hands.fill("Search", "excavate")
    hands.fill("Excavate, × level", "8")
    assert set(hands.view.map.tool.legal.values()) == {8}
    assert "changed" in hands.texts(hands.view.side.sheet)
    hands.fill("Excavate, × level", "=-1")
    assert "excavate" in hands.notice.lower()
    hands.press("Undo")
    assert set(hands.view.map.tool.legal.values()) == {5}


def test_fog_by_brush_by_floor_and_by_sight(hands):
    def seen(*squares):
        return [fog.is_revealed(hands.state, 1, square) for square in squares]

    hands.tool("fog")
    hands.drag((4, 5), (7, 5))
    assert (hands.state.fog, seen((5, 5), (6, 5), (5, 6))) == ("hand", [True, True, False])
    hands.pick(hands.view.options, "By the heroes' sight")
    assert seen((0, 0), (9, 9)) == [True, False]
    hands.pick(hands.view.options, "Reveal this floor")
    hands.pick(hands.view.options, "Cover")
    hands.click_square(8, 8)
    assert seen((9, 9), (8, 8)) == [True, False]
