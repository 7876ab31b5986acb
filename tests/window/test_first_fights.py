"""A fight in each game, from the first click."""

import pytest
from PySide6.QtWidgets import QApplication

from referee.base.text import tr
from tests.window.hands import RIGHT
from tests.window.wizard_dungeon import quotients

OPENING = "Stop Turn.\nInstall Downward Stairs\nExcavate left twice.\nInstall Downward Stairs.\nProgress Turn."


@pytest.fixture
def hands(play):
    hands = play("wizard")
    hands.set_up("rule find_chance 0")
    return hands


def dig_the_opening(hands):
    hands.tool("stairs")
    hands.pick(hands.view.options, "Stairs down")
    hands.tool("dig")
    hands.click_square(8, 9)
    hands.click_square(7, 9)
    hands.tool("stairs")
    hands.click_square(7, 9)


def test_the_opening_by_mouse(hands):
    dig_the_opening(hands)
    assert (hands.state.wizard.at, hands.state.mana, hands.state.actions_left) == ((2, 9, 7), 160, 0)


@pytest.mark.parametrize("pasted", [OPENING, OPENING.replace("\n", " "), f"```\n{OPENING}\n```"])
def test_the_opening_pasted(hands, pasted):
    QApplication.clipboard().setText(pasted)
    hands.click(hands.view.command_line.line)
    hands.keys("Ctrl+V", "Return")
    hands.qtbot.waitUntil(lambda: hands.state.turn == 2)
    assert (hands.state.wizard.at, hands.state.turns[1].mana) == ((2, 9, 7), 160)


def test_two_orcs_against_five_apprentices(hands):
    dig_the_opening(hands)
    hands.primary()
    hands.tool("summon")
    hands.pick(hands.view.options, "Orc")
    hands.pick(hands.view.options, "Orc")
    hands.tool("dig")
    hands.click_square(6, 9)
    hands.click_square(7, 9, RIGHT)
    hands.choose("Place a party", "E", "× 5")
    hands.primary()
    assert hands.state.phase == "intervention"
    pad = hands.view.pad
    assert quotients(hands) == {"16/5 = 3", "10/2 = 5"}
    assert {"5  Intervene?", "12 → 7", "3 → defeated"} <= set(hands.texts(pad))

    hands.fill("Modifier", "4", pad, enter=False, which=1)
    assert "12 → 5" in hands.texts(pad)
    hands.keys("Return")
    assert "12 → 5" in hands.texts(pad)
    hands.fill("Modifier", "0", pad, which=1)
    hands.primary()

    assert "Fight at (2, 9, 7): the dungeon deals 16 / 5 = 3 each, and takes 10 / 2 = 5 each." in hands.gm.log()
    assert "Orc 1 heals 1: 7 → 8." in hands.gm.log()
    assert hands.state.reputation == 12.5
    assert "The defeated and the dropped loot are dismissed for 25 mana." in hands.gm.log()


def test_real_dice_take_life_and_undo_gives_it_back_after_reopening(play, launch):
    hands = play("slayers")
    for kind, name, stat, value, x in (("hero", "Borin", "Melee", "12", 3), ("foe", "Orc", "Defense", "15", 4)):
        hands.press(f"New {kind}")
        if kind == "hero":
            hands.press(tr("making.blank"))
        hands.type(name)
        hands.press("Back to the map")
        hands.fill(stat, value)
        hands.click_square(x, 3)
    hands.use_dice("Real dice")
    hands.clicks = 0
    hands.click_square(3, 3)
    hands.click_square(4, 3, RIGHT)
    hands.type("9")
    hands.type("4")
    assert (hands.gm.unit("Orc").life, hands.clicks) == (5, 2)

    path = hands.view.desk.table.file.path
    hands.window.close()
    hands = launch(path)
    assert hands.gm.unit("Orc").life == 5
    hands.press("Undo")
    assert hands.gm.unit("Orc").life == 10


@pytest.mark.parametrize(
    ("preset", "value", "faces", "outcome"),
    [
        ("jsdsh", 12, [1], "ever-success with 12"),
        ("rulebook", 12, [1], "ever-success with 12"),
        ("jsdsh", 12, [12], "fails"),
        ("rulebook", 12, [12], "succeeds with 12"),
        ("jsdsh", 46, [1], "ever-success with 46"),
        ("rulebook", 46, [1, 10, 5], "ever-success with 35"),
        ("jsdsh", 46, [7, 20, 6], "succeeds with 27"),
        ("rulebook", 46, [7, 20, 6], "succeeds with 33"),
        ("jsdsh", 44, [2, 1, 17], "succeeds with 3"),
        ("rulebook", 44, [2, 1, 17], "succeeds with 39"),
    ],
)
def test_the_table_of_tests(play, preset, value, faces, outcome):
    hands = play("slayers", preset, real_dice="all")
    hands.press("d20 test")
    hands.fill("Value", str(value))
    hands.press("Roll")
    for face in faces:
        hands.type(str(face))
    assert hands.gm.log()[-1].endswith(f"] {outcome}.")


@pytest.mark.parametrize(("face", "outcome"), [("86", "the trap holds."), ("87", "the trap breaks.")])
def test_a_trap_break_of_exactly_70_fails(play, face, outcome):
    hands = play("slayers", real_dice="all")
    hands.press("d100 trap")
    assert "14 %" in hands.texts(hands.view.side.pad)
    hands.press("Roll")
    hands.type(face)
    assert hands.gm.log()[-1].endswith(outcome)


def test_mistakes_are_named_and_change_nothing(hands):
    before = hands.view.desk.table.position
    hands.fill("Command line", "excvate left")
    assert "Did you mean “excavate”?" in hands.notice
    assert hands.view.command_line.line.text() == "excvate left"
    hands.use_dice("Real dice")
    hands.roll("d20")
    for face in ("0", "21"):
        hands.type(face)
        assert hands.notice == f"A d20 has no face “{face}”: it shows 1 to 20."
    hands.keys("Esc")
    hands.tool("move")
    hands.click_square(0, 0)
    assert hands.notice == "(0, 0, 0) is 18 steps away, and a move has 4."
    assert hands.view.desk.table.position == before

    hands.press("Do it anyway")
    assert hands.state.wizard.at == (0, 0, 0)
    assert hands.gm.log()[-2].startswith("The GM overrules")
