"""What the GM types is saved, or is there again when its field next opens."""

import shutil

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from referee.base import limits

WORDS = "The miller lied"


def note_line(hands):
    hands.keys("Ctrl+J")


def command_line(hands):
    hands.keys("Ctrl+L")


def paste_page(hands):
    QApplication.clipboard().clear()
    hands.keys("Ctrl+Shift+V")


def room_text(hands):
    hands.fill("Command line", "room 1")
    hands.qtbot.waitUntil(lambda: hands.view.side.sheet is not None)
    hands.press("Edit")


def room_title(hands):
    room_text(hands)
    hands.click(hands.find(QLineEdit, "Title")[0])


def change_theme(hands):
    hands.menu("View", "Light")


def shown():
    field = QApplication.focusWidget()
    return field.toPlainText() if isinstance(field, QPlainTextEdit) else field.text()


FIELDS = (note_line, command_line, paste_page, room_text, room_title)


@pytest.fixture
def hands(play):
    hands = play("slayers")
    hands.set_up("room new 1 Mill")
    return hands


@pytest.mark.parametrize("open_field", FIELDS)
def test_words_outlast_keys_a_change_of_theme_and_closing(hands, launch, open_field):
    open_field(hands)
    hands.type(WORDS, enter=False)
    for key in ("Up", "Esc", "F1"):
        hands.keys(key)
        open_field(hands)
        assert WORDS in shown(), key
    change_theme(hands)
    open_field(hands)
    assert WORDS in shown()
    path = hands.view.desk.table.file.path
    hands.window.close()
    open_field(launch(path))
    assert WORDS in shown()


@pytest.mark.parametrize("open_field", FIELDS)
def test_words_outlast_a_kill(hands, launch, open_field, home, tmp_path):
    open_field(hands)
    hands.type(WORDS, enter=False)
    hands.qtbot.waitUntil(lambda: any(WORDS in file.read_text() for file in home.glob("drafts/*.json")))
    path = hands.view.desk.table.file.path
    campaign, _ = path.read_bytes(), shutil.copytree(home, tmp_path / "as killed")
    hands.window.close()
    path.write_bytes(campaign)
    shutil.copytree(tmp_path / "as killed", home, dirs_exist_ok=True)
    open_field(launch(path))
    assert WORDS in shown()


def test_a_refused_text_outlasts_closing(hands, launch):
    room_text(hands)
    QApplication.focusWidget().insertPlainText("x" * (limits.ROOM_TEXT + 1))
    path = hands.view.desk.table.file.path
    hands.window.close()
    room_text(launch(path))
    assert len(shown()) == limits.ROOM_TEXT + 1
    assert str(limits.ROOM_TEXT) in QApplication.focusWidget().reason.text()


def test_what_was_entered_waits_no_longer(hands, home):
    note_line(hands)
    hands.type(WORDS)
    note_line(hands)
    assert (shown(), hands.gm.log()[-1]) == ("", f"Note: {WORDS}")
    hands.window.close()
    assert list(home.glob("drafts/*")) == []


def test_a_half_typed_command_is_below_the_earlier_ones(hands):
    hands.fill("Command line", "roll d6")
    hands.type("add Gob", enter=False)
    hands.keys("Up")
    assert shown() == "roll d6"
    hands.keys("Down")
    assert shown() == "add Gob"


def test_another_campaign_has_drafts_of_its_own(hands, play):
    note_line(hands)
    hands.type(WORDS, enter=False)
    hands.window.close()
    note_line(play("slayers"))
    assert shown() == ""


def test_a_half_typed_name_waits_with_its_character(play):
    hands = play("slayers")
    hands.set_up("add hero Ann", "add hero Bob")
    ann, bob = hands.state.units
    hands.view.select([ann])
    hands.click(hands.view.inspector.name)
    hands.type("Ann of the long ro", enter=False)
    hands.keys("Esc")
    hands.view.select([bob])
    assert hands.view.inspector.name.text() == "Bob"
    hands.view.select([ann])
    assert (hands.view.inspector.name.text(), hands.state.units[ann].name) == ("Ann of the long ro", "Ann")
