"""Attacks and spells, with real dice so that every figure is known."""

import pytest
from PySide6.QtWidgets import QCheckBox

from tests.slayers.own_spells import BARK, CHILL, MEND
from tests.window.cards import card, take
from tests.window.gestures import pick_from, roll, tick
from tests.window.hands import RIGHT


@pytest.fixture
def hands(play):
    hands = play("slayers", real_dice="all")
    hands.set_up("add Borin at 7 4", "add Ylva at 2 3", "add Maren at 3 6", "add Tavish at 8 8", "add Orc at 8 3")
    return hands


def orc(hands):
    return hands.gm.unit("Orc 1")


def test_melee_in_two_clicks_and_its_damage_corrected(hands):
    hands.click_square(7, 4)
    hands.click_square(8, 3, RIGHT)
    roll(hands, 9, 4)
    assert (orc(hands).life, hands.clicks) == (18, 2)
    hands.fill("Last damage, to Orc 1", "8")
    assert orc(hands).life == 15


def test_a_shot_shows_its_obstacles_and_every_term_can_be_edited(hands):
    hands.set_up("draw obstacle 5 3")
    hands.click_square(2, 3)
    hands.point_at(8, 3)
    pad = hands.view.pad
    assert hands.view.map.tool.plan.obstacles == ((5, 3),)
    assert "Shoot: needs 11 or less" in hands.texts(pad)
    hands.fill("Obstacles (× −2)", "0")
    hands.fill("Situation", "3", enter=False)
    assert "Shoot: needs 16 or less" in hands.texts(pad)
    hands.press("All terms")
    hands.fill("Longbow", "4")
    hands.fill("Hardness", "0", pad)
    hands.point_at(7, 4)
    hands.press("Roll attack")
    roll(hands, 18, 11)
    assert orc(hands).life == 5
    assert "Shoot: needs 11 or less" in hands.texts(pad)


def test_an_undefendable_attack_rolls_no_defense(hands):
    hands.click_square(7, 4)
    hands.point_at(8, 3)
    tick(hands, "Defendable")
    hands.click_square(8, 3, RIGHT)
    roll(hands, 9)
    assert orc(hands).life == 14


def test_a_wall_refuses_the_shot_until_the_gm_insists(hands):
    hands.set_up("draw wall 5 0 to 5 19")
    hands.click_square(2, 3)
    hands.click_square(8, 3, RIGHT)
    assert hands.notice == "A wall or a closed door blocks the line to Orc 1."
    hands.press("Do it anyway")
    roll(hands, 6, 19)
    assert orc(hands).life == 17


def test_an_aimed_spell_and_its_cooldown(hands):
    hands.set_up(f"give Tavish {CHILL}")
    hands.click_square(8, 8)
    take(hands, "Chill")
    hands.set_up("fight Tavish Orc")
    hands.point_at(8, 3)
    assert not hands.find(QCheckBox, "Defendable")[0].isChecked()
    hands.click_square(8, 3, RIGHT)
    roll(hands, 7)
    assert orc(hands).life == 16
    assert card(hands, "Chill").shown.note == "in 3 rounds"


def test_healing_a_friend_and_a_spell_on_oneself(hands):
    hands.set_up("take Maren Healing hand", "take Maren Guard", f"give Maren {MEND}", f"give Maren {BARK}")
    hands.click_square(7, 4)
    hands.fill("Life", "10")
    hands.click_square(3, 6)
    hands.click_square(7, 4, RIGHT)
    roll(hands, 6)
    assert hands.gm.unit("Borin").life == 16
    take(hands, "Bark")
    hands.click_square(3, 6, RIGHT)
    roll(hands, 4)
    assert hands.gm.unit("Maren").value("defense") == 11


def test_an_attack_with_real_dice_by_keyboard_alone(hands):
    hands.set_up("fight Ylva Orc")
    hands.keys("Right", "Right", "A", "R")
    roll(hands, 12, 3)
    assert (hands.gm.unit("Ylva").at, orc(hands).life) == ((4, 3), 14)
    hands.keys("Space", "Left", "Left", "A", "R")
    roll(hands, 5, 20)
    assert (hands.gm.unit("Ylva").life, hands.clicks) == (12, 0)


def test_the_target_key_offers_a_healer_her_friends(hands):
    hands.click_square(3, 6)
    offered = []
    for _ in range(5):
        hands.keys("A")
        offered.append(hands.view.pad.attack.target.currentText())
    assert offered == ["Ylva", "Borin", "Tavish", "Maren", "Ylva"]


def test_slayer_points_are_won_and_spent(hands):
    hands.set_up("rule slayer_points on", "fight Borin Orc")
    hands.click_square(8, 3, RIGHT)
    roll(hands, 9, 4)
    hands.press("Spend points…")
    pick_from(hands, "Stat", "Defense")
    hands.fill("Amount", "3")
    hands.press("Spend points")
    assert (hands.gm.unit("Borin").slayer_points, hands.gm.unit("Borin").value("defense")) == (0, 18)


def test_a_slayer_point_buys_one_of_the_books_bonuses(hands):
    hands.set_up("rule slayer_points on", "fight Borin Orc")
    hands.click_square(8, 3, RIGHT)
    roll(hands, 9, 4)
    hands.press("Spend points…")
    hands.press("Defense +3 · 1 SP")
    assert (hands.gm.unit("Borin").slayer_points, hands.gm.unit("Borin").value("defense")) == (0, 18)


def test_a_fight_needs_no_map(hands):
    hands.tool("wall")
    hands.keys("M")
    hands.press("Delete this map")
    assert [name for name, button in hands.view.tool_buttons.items() if button.isEnabled()] == ["select", "add"]
    hands.press("Bestiary")
    hands.type("goblin")
    hands.clicks = 0
    hands.pick(hands.view.roster, "Borin")
    hands.pick(hands.view.roster, "Goblin 1", RIGHT)
    roll(hands, 9, 4)
    assert (hands.gm.unit("Goblin 1").life, hands.clicks) == (3, 2)
