"""What is typed into fields and file dialogs arrives whole, or stays where it was typed."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee.base.text import set_language
from referee.engine import by_hand, expressions
from referee.slayers.commands.characters import roster
from referee.slayers.model.character import Character
from referee.storage.settings import Settings
from tests.window.gestures import answer_file_dialog
from ui.actions import keys_here
from ui.app import FileOpener
from ui.widgets.form import Form
from ui.window import Window


@pytest.fixture
def notes(play, qtbot):
    """A form for the selected character's notes and experience, as the sheets have."""
    hands = play("slayers")
    hands.set_up("add hero Ada", "add hero Bea")
    desk = hands.view.desk
    form = Form(Character, ("notes", "experience"), lambda changes: desk.do(roster.edit, desk.selected, changes))
    qtbot.addWidget(form)
    desk.changed.connect(lambda: form.put(desk.state.units[desk.selected]))
    desk.select([hands.gm.unit("Ada").id])
    return hands, form


@pytest.mark.parametrize("cause", ["too long", "not saved"])
def test_a_refused_note_stays_in_its_field_with_the_reason(notes, cause):
    hands, form = notes
    field, typed = form.editors["notes"].widget, "x" * (10_010 if cause == "too long" else 20)
    if cause == "not saved":
        hands.view.desk.table.file.path.unlink()
    field.insertPlainText(typed)
    field.enter()
    hands.view.desk.select([hands.gm.unit("Bea").id])
    assert (field.toPlainText(), field.reason.text()) == ("", "")
    hands.view.desk.select([hands.gm.unit("Ada").id])
    assert field.toPlainText() == typed
    assert ("10000" if cause == "too long" else "moved or deleted") in field.reason.text()


def test_a_sign_in_an_amount_adds_or_subtracts(notes):
    hands, form = notes
    field, seen = form.editors["experience"].widget, []
    for typed in ("70", "+8", "-3", "305"):
        field.selectAll()
        QTest.keyClicks(field, typed)
        QTest.keyClick(field, Qt.Key.Key_Return)
        seen.append(hands.gm.unit("Ada").experience)
    assert seen == [70, 78, 75, 305]


def test_a_stat_is_changed_for_all_who_are_selected_in_one_step(play):
    hands = play("slayers")
    hands.set_up("add 3 Goblin", "set Goblin 1 Goblin 2 Goblin 3 max_life 20", "damage Goblin 2 4")
    hands.view.desk.select(hands.state.units)
    hands.settle()
    hands.fill("Life", "-11")
    assert [unit.life for unit in hands.state.units.values()] == [9, 5, 9]
    hands.fill("Life", "9")
    assert [unit.life for unit in hands.state.units.values()] == [9, 9, 9]
    hands.keys("Ctrl+Z", "Ctrl+Z")
    assert [unit.life for unit in hands.state.units.values()] == [20, 16, 20]


def test_several_real_faces_are_taken_in_order_and_a_slip_costs_none(play):
    hands = play("slayers", real_dice="all")
    hands.view.desk.do(expressions.roll, "7d100")
    hands.type("1, 2 00/3")
    hands.type("4 101")
    assert "no face" in hands.notice
    hands.type("4 5 6 00")
    assert hands.gm.log() == ["Roll 7d100: [1✎, 2✎, 3✎, 4✎, 5✎, 6✎, 100✎] = 121"]


def test_the_gms_own_words_are_not_translated(slayers):
    slayers("note Dagger", "add hero Wizard", "add Orc", "add hero X", "rename X to Dagger")
    slayers.table.perform(lambda play: by_hand.set_title(play, "Map"))
    slayers.reopen()
    set_language("de")
    log = " ".join(slayers.log())
    assert ("Dolch" in log, "Magier" in log, "Ork" in log) == (False, False, True)


def test_a_name_with_dots_is_saved_whole_and_replaces_nothing_unasked(play, tmp_path):
    hands = play("slayers")
    (tmp_path / "St. Orm.md").write_text("Kept")
    for entry, name in (("Save a copy", "copy 24.12.2026"),) * 2:
        answer_file_dialog(hands, tmp_path / name)
        hands.menu("File", entry)
        hands.qtbot.waitUntil(hands.window.isActiveWindow)
    answer_file_dialog(hands, tmp_path / "St. Orm")
    hands.view.files.ask_to_export("log")
    hands.settle()
    names = {path.name for path in tmp_path.iterdir()}
    assert {"copy 24.12.2026.referee", "copy 24.12.2026 2.referee", "St. Orm 2.md"} <= names
    assert (tmp_path / "St. Orm.md").read_text() == "Kept"


def test_an_export_that_is_under_way_is_finished_before_the_campaign_closes(play, tmp_path):
    hands = play("slayers")
    hands.view.desk.do(lambda play: [by_hand.note(play, f"Line {number}") for number in range(5000)])
    hands.view.files.export(tmp_path / "log.md")
    hands.window.show_start()
    assert (tmp_path / "log.md").read_text("utf-8").count("Note: Line") == 5000


def test_the_gm_is_warned_of_an_overwritten_file_and_plays_on(play):
    hands = play("slayers")
    path = hands.view.desk.table.file.path
    older = path.read_bytes()
    hands.set_up("add hero Ada")
    path.write_bytes(older)
    hands.qtbot.waitUntil(lambda: "Another copy has replaced" in (hands.notice or ""))
    hands.view.desk.do(by_hand.note, "Still here")
    assert (len(hands.gm.log()), path.read_bytes()) == (2, older)


def test_the_window_opens_within_the_screen(qtbot):
    qtbot.addWidget(window := Window(Settings(language="de")))
    assert window.size().boundedTo(window.screen().availableSize() - QSize(16, 40)) == window.size()


def test_a_mac_gets_keys_that_are_free_there(play):
    keys = [key for action in play("slayers").window.all_actions() for key in keys_here(action.keys, "darwin").split()]
    assert {"Ctrl+H", "F11", "Alt+5", "Ctrl+M", "Ctrl+Space"}.isdisjoint(keys)
    assert ("Backspace" in keys, len(keys)) == (True, len(set(keys)))


def test_a_campaign_that_is_double_clicked_on_a_mac_opens(launch, wizard):
    window = launch().window
    FileOpener(window).eventFilter(QApplication.instance(), QFileOpenEvent(str(wizard.table.file.path)))
    assert window.view.desk.table.file.path == wizard.table.file.path
