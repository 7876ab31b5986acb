"""The rules of the window that hold in both games."""

import os
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QListView

from referee.engine.game import GAMES
from tests.window.gestures import answer_file_dialog
from tests.window.hands import LEFT


@pytest.fixture
def hands(play):
    hands = play("slayers")
    hands.set_up("add Borin at 3 3", "add Goblin at 4 3")
    hands.click_square(3, 3)
    return hands


def test_a_stat_explains_itself(hands):
    card = hands.view.inspector.cards["melee"]
    QTest.mouseMove(hands.window.windowHandle(), card.mapTo(hands.window, card.rect().center()))
    hands.settle()
    assert all(part in card.toolTip() for part in ("Melee 13", "Body", "Strength", "Longsword"))


def test_a_log_line_shows_its_calculation(hands):
    hands.set_up("attack Borin Goblin melee dice 9 4")
    hands.click(hands.view.log.viewport(), at=hands.view.log.drawn[-1][0].center())
    assert {"Longsword", "Test value: needs 12 or less", "d20 [9✎] counts"} <= set(hands.texts(hands.view.side.pad))


def test_a_life_field_takes_damage_healing_and_a_value(hands):
    for typed, life in (("-5", 17), ("+3", 20), ("+30", 22), ("7", 7), ("-2", 5), ("lots", 5)):
        hands.fill("Life", typed)
        assert hands.gm.unit("Borin").life == life


def test_a_life_field_takes_the_maximum_too(hands):
    hands.fill("Life", "9/22")
    assert (hands.gm.unit("Borin").life, hands.gm.unit("Borin").overrides) == (9, {})
    hands.fill("Life", "25/30")
    assert (hands.gm.unit("Borin").life, hands.gm.unit("Borin").max_life) == (25, 30)


def test_an_override_is_marked_survives_and_resets_with_one_click(hands):
    hands.fill("Defense", "9")
    hands.fill("Body", "12")
    card = hands.view.inspector.cards["defense"]
    assert (card.field.text(), card.pin.isVisible(), card.property("overridden")) == ("9", True, True)
    hands.click(card.pin)
    assert (card.field.text(), card.pin.isVisible()) == ("19", False)


def test_a_modifier_is_added_edited_switched_and_removed_in_a_fight(hands):
    hands.set_up("fight")
    hands.pick(hands.view.roster, "Borin")
    modifiers = hands.view.inspector.modifiers
    hands.click(modifiers.add)
    hands.choose("Melee")
    hands.type("3")
    hands.fill("Name", "Blessing", modifiers)
    hands.press("lasting")
    hands.choose("2 rounds")
    (modifier,) = hands.gm.unit("Borin").modifiers
    assert (modifier.name, modifier.timer.rounds, hands.gm.unit("Borin").value("melee")) == ("Blessing", 2, 16)
    hands.press("Show")
    hands.fill("Melee", "20")
    assert hands.gm.unit("Borin").value("melee") == 20
    hands.press("Blessing", modifiers)
    assert hands.gm.unit("Borin").value("melee") == 17
    hands.press("Remove this modifier")
    assert hands.gm.unit("Borin").modifiers == ()


def test_an_update_keeps_focus_and_half_typed_text(hands):
    hands.fill("Life", "-1", enter=False)
    field = QApplication.focusWidget()
    hands.set_up("damage Borin 4", "rule group_like_foes off", "add 40 Goblin", "modify Borin melee +1")
    assert (QApplication.focusWidget(), field.text()) == (field, "-1")
    hands.keys("Return")
    assert hands.gm.unit("Borin").life == 17
    bar = hands.view.roster.verticalScrollBar()
    bar.setValue(300)
    hands.set_up("delete Goblin 40")
    assert (bar.value(), hands.view.desk.selected) == (300, hands.gm.unit("Borin").id)


def test_an_empty_entry_leaves_a_die_to_the_app_and_heroes_alone_can_roll(hands):
    hands.use_dice("Heroes roll")
    hands.set_up("set Borin melee 19", "set Goblin max_life 30")
    hands.fill("Command line", "attack Borin Goblin melee")
    hands.type("9")
    assert hands.view.desk.needed is None
    assert hands.gm.log()[-1].count("✎") == 1
    hands.roll("d100")
    hands.type("")
    assert "✎" not in hands.gm.log()[-1]
    hands.roll("d100")
    hands.type("00/2")
    assert hands.gm.log()[-1] == "Roll d100: [2✎] = 2"


def test_odds_follow_every_key(hands):
    hands.press("d20 test")
    assert "35 %, mean result 1.75" in hands.texts(hands.view.side.pad)
    hands.fill("Modifier", "4", hands.view.side.pad, enter=False)
    assert "55 %, mean result 3.85" in hands.texts(hands.view.side.pad)
    hands.keys("Esc", "D")
    hands.type("2d6", enter=False)
    assert hands.view.side.pad.histogram.bars[5] == (7, 7, 1 / 6)
    hands.keys("Ctrl+A")
    hands.type("1000d1000", enter=False)
    assert "too many outcomes" in hands.view.side.pad.summary.text()


def test_the_log_takes_notes_and_is_searched(hands):
    hands.press("Write a note in the log")
    hands.type("The miller lied")
    hands.roll("d6")
    hands.press("Show more of the log")
    hands.press("Search the log")
    hands.type("MILLER")
    assert [str(entry.text) for _, entry in hands.view.log.drawn] == ["Note: The miller lied"]
    hands.keys("Esc")
    assert len(hands.view.log.drawn) == 4


@pytest.mark.parametrize("game", GAMES)
def test_each_menu_holds_all_its_actions_in_one_column_under_the_bar(play, game):
    hands = play(game)
    bar, listed = hands.window.menuBar(), []
    for entry in bar.actions():
        hands.click(bar, at=bar.actionGeometry(entry).center())
        menu = QApplication.activePopupWidget()
        shown = [action for action in menu.actions() if not action.isSeparator()]
        assert len({menu.actionGeometry(action).left() for action in shown}) == 1
        assert bar.height() + menu.height() <= 728
        listed += [action.text().partition("\t")[0] for action in shown]
        menu.close()
    assert sorted(listed) == sorted(action.text for action in hands.window.all_actions())


def test_the_menus_are_searched(hands):
    hands.keys("Ctrl+K")
    hands.type("house rules game")
    assert hands.view.side.sheet.title == "House rules"


def test_keys_undo_from_an_empty_command_line(hands):
    hands.fill("Command line", "damage Borin 3")
    hands.keys("Ctrl+Z")
    assert hands.gm.unit("Borin").life == 22
    hands.keys("Ctrl+Y")
    assert hands.gm.unit("Borin").life == 19


def test_an_old_log_reads_in_the_other_language(hands):
    hands.set_up("attack Borin Goblin melee dice 9 4")
    hands.use_dice("Keep rolls from the players")
    hands.menu("View", "Deutsch")
    assert hands.view.desk.secret_rolls
    assert hands.view.log.loaded[2][1].startswith("Borin greift Goblin 1 an, Schlagen 13 (braucht 12 oder weniger)")
    hands.fill("Befehlszeile", "damage Borin 1")
    hands.menu("Ansicht", "Helles Design")
    assert hands.view.map.grab().toImage().pixelColor(1, 1).lightness() > 200
    assert hands.gm.unit("Borin").life == 21


def test_markup_in_a_name_stays_text(hands):
    hands.fill("Name", "<b>Bob</b> & Co")
    hands.set_up("fight")
    hands.menu("Game", "Suggest the foes")
    assert "<b>Bob</b> & Co" in hands.view.roster.items[1].title
    assert hands.view.top.primary.text() == "Next: <b>Bob</b> && Co"
    roster = hands.view.roster
    assert "&lt;b&gt;Bob" in roster.model().index(1).data(3)


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_its_own_keys_and_every_control_a_name(play, game):
    hands = play(game, example=True)
    hands.primary()
    keys = [keys for action in hands.window.all_actions() for keys in action.keys.split()]
    assert len(keys) == len(set(keys))
    controls = [w for kind in (QAbstractButton, QLineEdit, QComboBox, QListView) for w in hands.view.findChildren(kind)]
    assert [w for w in controls if w.isVisible() and not (w.accessibleName() or getattr(w, "text", str)())] == []


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", GAMES)
def test_it_fits_a_small_laptop(play, game, language):
    hands = play(game, "rulebook", example=True, language=language)
    hands.primary()
    assert hands.window.minimumSizeHint().width() <= 960
    assert hands.window.minimumSizeHint().height() <= 500
    shortened = [
        b.accessibleName()
        for b in hands.view.findChildren(QAbstractButton)
        if b.isVisible() and b.text().count("…") > b.accessibleName().count("…")
    ]
    assert shortened == []
    primary = hands.view.top.primary
    assert primary.visibleRegion().boundingRect() == primary.rect()
    assert [text for text in hands.texts(hands.view.top) if "…" in text] == []
    hands.window.resize(960, 540)
    hands.settle()
    hands.keys("Ctrl+F")
    assert hands.window.size().toTuple() == (960, 540)


def test_a_click_hits_its_square_at_any_zoom(hands):
    for _ in range(3):
        hands.press("Zoom in")
    hands.click_square(14, 9, LEFT)
    assert hands.gm.unit("Borin").at == (14, 9)


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_it_holds_at_other_scales(scale):
    chosen = [f"{__file__}::test_it_fits_a_small_laptop", f"{__file__}::test_a_click_hits_its_square_at_any_zoom"]
    run = [sys.executable, "-m", "pytest", "-n0", "-p", "no:cacheprovider", *chosen]
    done = subprocess.run(run, env={**os.environ, "QT_SCALE_FACTOR": scale}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display", ["", ":4711"])
def test_without_a_display_it_says_what_to_run(display):
    env = {**os.environ, "QT_QPA_PLATFORM": "", "DISPLAY": display, "WAYLAND_DISPLAY": ""}
    done = subprocess.run([sys.executable, "-m", "ui"], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "xvfb-run referee" in done.stderr or "sudo apt install" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Windows shows a message box")
def test_what_else_stops_qt_is_told_in_its_own_words():
    env = {**os.environ, "QT_QPA_PLATFORM": "nonsense"}
    done = subprocess.run([sys.executable, "-m", "ui"], env=env, capture_output=True, text=True)
    assert (done.returncode, '"nonsense"' in done.stderr) == (1, True)


@pytest.mark.parametrize("leave", [["Return"], ["Esc"], ["Return", "Ctrl+K", "Esc"], ["Return", "F11", "F11"]])
def test_the_focus_goes_back_to_the_map(hands, leave):
    hands.fill("Life", "-1", enter=False)
    hands.keys(*leave)
    assert hands.window.focusWidget() is hands.view.map


def test_a_face_too_many_does_nothing(hands):
    hands.use_dice("Real dice")
    hands.roll("d6")
    hands.type("3")
    position = hands.view.desk.table.position
    hands.type("16")
    assert (hands.view.map.tool.name, hands.view.desk.table.position) == ("select", position)


@pytest.mark.parametrize("game", GAMES)
def test_a_typed_forecast_runs_in_the_background(play, game):
    hands = play(game, example=True)
    if game == "slayers":
        # The example's own fight is forecast so quickly that it may be over before Cancel is pressed.
        hands.set_up("set heroes max_life 9999", "set foes max_life 9999")
    hands.fill("Command line", "forecast")
    assert hands.view.side.sheet.runner.running
    hands.press("Cancel")
    assert not hands.view.side.sheet.runner.running


def test_house_rules_go_from_one_campaign_to_another_by_the_menus(play, tmp_path):
    hands = play("wizard")
    hands.keys("Ctrl+R")
    hands.fill("Actions in a turn", "5")
    hands.fill("Rounds in a turn", "0")
    assert hands.notice == "rounds must be at least 1, not 0."
    answer_file_dialog(hands, tmp_path / "ours.json")
    hands.press("Export…")
    hands.window.close()

    hands = play("wizard")
    answer_file_dialog(hands, tmp_path / "ours.json")
    hands.menu("File", "Import house rules")
    hands.qtbot.waitUntil(lambda: hands.state.rules.actions == 5)
    assert hands.state.rules.origin("actions") == "changed"


def test_aiming_is_in_the_characters_menu(play):
    hands = play("slayers", "rulebook")
    hands.set_up("add Ylva at 3 3", "add Orc at 9 3")
    hands.click_square(3, 3)
    hands.press("More")
    hands.choose("Aim")
    hands.point_at(9, 3)
    assert {"Aiming", "16"} <= set(hands.texts(hands.view.pad))
