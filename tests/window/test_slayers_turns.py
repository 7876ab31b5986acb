"""Suggested turns, groups, cards and areas, with the inputs that each takes."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from referee.slayers.queries.characters import named_tests
from tests.slayers.asking import at_once
from tests.window.cards import card, take, titles
from tests.window.gestures import roll, tick
from tests.window.hands import LEFT, NO_KEY, RIGHT


@pytest.fixture
def scene(play):
    def set_up(*lines, **settings):
        hands = play("slayers", "rulebook", **settings)
        at_once(hands.gm, "add Borin at 5 5", *lines)
        hands.set_up()
        return hands

    return set_up


def rows(hands):
    return [item.title for item in hands.view.roster.items]


def test_a_foe_takes_one_key_and_its_group_another(scene):
    hands = scene("set Borin life 200", "set Borin initiative 0", "add 8 Goblin at 8 5")
    hands.keys("Space")
    assert rows(hands) == ["Goblin × 8", "Borin"]
    assert " at Borin · " in hands.view.top.primary.accessibleName()
    hands.keys("Space")
    assert hands.state.active.name == "Goblin 2"
    hands.keys("G")
    assert hands.state.active.name == "Borin"
    hands.keys("Ctrl+Z")
    assert hands.state.active.name == "Goblin 2"


def test_the_gm_overrules_a_suggestion_or_switches_them_off(scene):
    hands = scene("set Borin initiative 0", "add Goblin at 8 5", "fight")
    hands.click_square(9, 5)
    assert hands.view.top.primary.accessibleName() == "Next: Borin"
    hands.keys("Ctrl+Z")
    assert hands.view.top.primary.accessibleName() != "Next: Borin"
    hands.menu("Game", "Suggest the foes")
    assert hands.view.top.primary.accessibleName() == "Next: Borin"


def test_a_right_click_walks_up_and_a_bonus_can_be_switched_off(scene):
    hands = scene("add Orc at 8 5", "set Orc initiative 0", real_dice="all")
    hands.set_up("force learn Borin Brutal blow", "fight")
    take(hands, "Brutal blow")
    assert card(hands, "Brutal blow").shown.note == "declared × 1"
    hands.point_at(8, 5)
    melee, body = (hands.gm.unit("Borin").value(stat) for stat in ("melee", "body"))
    assert hands.view.map.tool.plan.attack.value == melee + body
    tick(hands, "Brutal blow")
    hands.click_square(8, 5, RIGHT)
    roll(hands, 9, 19)
    assert (hands.gm.unit("Borin").at, hands.gm.unit("Orc 1").life) == ((7, 5), 14)


def test_an_area_spell_on_five_takes_three_inputs(scene):
    mage = ("add hero Ilo", "sheet Ilo spirit 8 skill 6 mind 2", "give Ilo Fireball", "place Ilo 3 3")
    hands = scene(*mage, "add 5 Orc at 12 8", real_dice="all")
    hands.click_square(3, 3)
    take(hands, "Fireball")
    hands.point_at(12, 8)
    assert hands.view.top.primary.accessibleName() == "Fireball · 5 targets"
    hands.click_square(12, 8)
    roll(hands, 11)
    assert ([hands.gm.unit(f"Orc {n}").life for n in range(1, 6)], hands.clicks) == ([12] * 5, 3)
    assert hands.view.map.tool.name == "select"


def test_a_potion_takes_two_inputs_and_a_card_shows_only_what_one_has(scene):
    hands = scene("add Orc at 9 9", "give Borin Healing potion", "damage Borin 10", real_dice="all")
    hands.click_square(9, 9)
    assert titles(hands.view.inspector.can_do) == ["Spear", "Thrown spear"]
    hands.clicks = 0
    hands.click_square(5, 5)
    take(hands, "Healing potion")
    roll(hands, 7)
    assert (hands.gm.unit("Borin").life, hands.clicks) == (19, 2)
    assert "Healing potion" not in titles(hands.view.inspector.can_do)


def test_an_attack_is_split_between_two(scene):
    hands = scene("add Orc at 6 5", "add Orc at 5 6", real_dice="all")
    hands.click_square(5, 5)
    hands.press("More ▾")
    hands.choose("Split")
    hands.click_square(6, 5)
    hands.click_square(5, 6, RIGHT)
    roll(hands, 5, 19, 4, 19)
    assert [hands.gm.unit(f"Orc {n}").life for n in (1, 2)] == [18, 19]


def test_the_fallen_fold_away_and_a_timed_condition_runs_out_on_the_clock(scene):
    hands = scene("add 3 Orc at 9 9", "set Orc 3 life 0")
    assert rows(hands) == ["Heroes", "Borin", "Foes", "Orc × 2", "Fallen"]
    hands.pick(hands.view.roster, "Fallen")
    assert rows(hands)[-1] == "Orc 3"
    hands.pick(hands.view.roster, "Orc × 2")
    hands.press("+ Condition")
    hands.choose("For a time", "Blinded")
    hands.type("6")
    assert [chip.text for chip in hands.view.roster.items[3].chips] == ["Blinded · 6 rounds"]
    hands.set_up("condition Orc 2 asleep")
    assert hands.view.roster.items[3].chips[1].text == "no. 2: Asleep"
    hands.keys("Ctrl+Z")
    hands.keys("Z")
    hands.press("+ 1 minute")
    assert (hands.state.clock, hands.gm.unit("Orc 2").conditions) == (12, ())


def test_all_who_are_selected_attack(scene):
    hands = scene("set Borin life 200", "add 2 Orc at 8 5", real_dice="all")
    hands.pick(hands.view.roster, "Orc × 2")
    hands.click_square(5, 5, RIGHT)
    roll(hands, 5, 19, 4, 19)
    assert hands.gm.unit("Borin").life == 191


def test_a_hero_is_placed_on_a_square_with_a_note(scene):
    hands = scene("draw note 2 2 A well", "place Borin off")
    hands.pick(hands.view.roster, "Borin")
    hands.click_square(2, 2)
    assert hands.gm.unit("Borin").at == (2, 2)


def test_a_token_whose_creation_is_undone_while_it_is_dragged_is_let_go(scene):
    hands = scene()
    hands.set_up("add Orc at 8 5")
    start, end = (hands.view.map.on_screen(square).center() for square in ((8, 5), (10, 7)))
    QTest.mousePress(hands.view.map, LEFT, NO_KEY, start)
    QTest.mouseMove(hands.view.map, end - QPoint(1, 1))
    hands.keys("Ctrl+Z")
    QTest.mouseRelease(hands.view.map, LEFT, NO_KEY, end)
    assert [(unit.name, unit.at) for unit in hands.state.units.values()] == [("Borin", (5, 5))]


def test_a_right_click_means_what_suits_its_target(scene):
    hands = scene("add Maren at 4 5", "add Orc at 4 6", "damage Borin 10", real_dice="all")
    hands.click_square(4, 5)
    hands.click_square(4, 6, RIGHT)
    roll(hands, 4, 19)
    hands.click_square(5, 5, RIGHT)
    roll(hands, 6)
    assert (hands.gm.unit("Orc 1").life, hands.gm.unit("Borin").life) == (19, 18)
    hands.click_square(5, 5)
    hands.click_square(4, 5, RIGHT)
    assert (hands.view.desk.needed, hands.view.character.name) == (None, "Maren")
    hands.choose("d20 test")


def test_sleeping_foes_pass_their_turns_with_one_key(scene):
    hands = scene(
        "set Borin initiative 0", "add 3 Goblin at 8 5", "condition Goblin 1 Goblin 2 Goblin 3 asleep", "fight"
    )
    assert hands.view.top.primary.accessibleName() == "Next: Borin"
    hands.keys("Space")
    assert hands.state.active.name == "Borin"


def test_a_potion_is_poured_for_a_fallen_friend(scene):
    hands = scene("add Ylva at 6 5", "set Ylva life -2", "give Borin Healing potion", real_dice="all")
    hands.click_square(5, 5)
    hands.press("For Ylva")
    roll(hands, 7)
    assert hands.gm.unit("Ylva").life == 5


def test_the_results_of_a_blast_cover_none_of_its_targets_in_either_window(scene):
    mage = ("add hero Ilo", "sheet Ilo spirit 8 skill 6 mind 2", "give Ilo Fireball", "place Ilo 3 3")
    hands = scene(*mage, "add 5 Orc at 12 8", "set Ilo shoot_chant 20", real_dice="all")
    hands.press("Players' window")
    hands.window.players.resize(640, 400)
    hands.click_square(3, 3)
    hands.window.activateWindow()
    hands.settle()
    take(hands, "Fireball")
    hands.click_square(12, 8)
    roll(hands, 3)
    assert len(hands.view.map.signs.flashes) == 5
    orcs = [unit.at for unit in hands.state.units.values() if unit.side == "foe"]
    for canvas in (hands.view.map, hands.window.players.map):
        place = canvas.signs.card_place.toRect()
        assert canvas.rect().contains(place)
        assert not any(place.intersects(canvas.on_screen(at).adjusted(1, 1, -1, -1)) for at in orcs)
    assert [item.title for item in hands.window.players.roster.items] == ["Borin", "Ilo", "Orc × 5"]


@pytest.mark.parametrize(("answer", "climb"), [("Use Fear", -1), ("No", 0)])
def test_a_foe_played_by_hand_is_asked_about_its_fear(scene, answer, climb):
    hands = scene("set Borin initiative 0", "add Mummy at 6 5", "fight", real_dice="all")
    before = named_tests.trial(hands.gm.unit("Borin"), "climb").value
    hands.click_square(5, 5, RIGHT)
    hands.press(answer)
    hands.type("19")
    hands.view.desk.roll_the_rest()
    assert named_tests.trial(hands.gm.unit("Borin"), "climb").value == before + climb


def test_a_right_click_steps_round_a_corner_for_a_shot(scene):
    hands = scene("draw wall 3 0 to 6 1", "add Ylva at 2 0", "add Orc at 9 2", "set Ylva initiative 30", "fight")
    hands.click_square(9, 2, RIGHT)
    assert (hands.gm.unit("Ylva").at[1], hands.state.fight.turn.attacks) == (2, 1)
