"""Longer work runs beside the window, with progress and Cancel."""

from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressBar

from referee.base.errors import Malformed
from referee.base.progress import Cancelled
from tests.benchmarks import campaigns


@pytest.fixture
def hands(play):
    hands = play("slayers")
    hands.patient = False
    return hands


def test_work_shows_its_progress_leaves_the_window_live_and_can_be_cancelled(hands):
    results, stopped = [], Event()

    def endless(progress):
        try:
            while not stopped.wait(0.01):
                progress.reach(0.4)
        except Cancelled:
            stopped.set()

    background = hands.view.background
    background.run("Counting", endless, results.append)
    hands.qtbot.waitUntil(lambda: background.isVisible() and background.findChild(QProgressBar).value() == 40)
    hands.roll("d6")
    assert len(hands.gm.log()) == 1
    hands.press("Cancel", background)
    assert stopped.wait(10)
    assert (results, background.isVisible()) == ([], False)


def test_a_refusal_is_told(hands):
    def refuse(_):
        raise Malformed("import.empty")

    hands.view.background.run("Reading", refuse, print)
    hands.qtbot.waitUntil(lambda: hands.notice == str(Malformed("import.empty")))


def test_a_change_of_theme_waits_for_the_work(hands):
    go_on, results, first = Event(), [], hands.view
    first.background.run("Reading", lambda _: go_on.wait(30), results.append)
    hands.menu("View", "Light")
    go_on.set()
    hands.qtbot.waitUntil(lambda: hands.view is not first)
    assert results == [True]
    assert hands.view.map.grab().toImage().pixelColor(1, 1).lightness() > 200


def test_a_long_typed_command_runs_beside_the_window_and_the_next_waits_for_it(hands):
    hands.set_up("add ready-made fighter", "room new 1 Den", "room 1 creatures 2 Goblin")
    QApplication.clipboard().setText("room 1 forecast\nroll d6")
    hands.keys("Ctrl+L", "Ctrl+V")
    QTest.keyClick(hands.view.command_line.line, Qt.Key.Key_Return)
    assert hands.view.background.busy
    assert not hands.gm.log()[-1].startswith("Roll d6")
    hands.qtbot.waitUntil(lambda: hands.gm.log()[-1].startswith("Roll d6"), timeout=60_000)


def test_a_draft_of_the_floor_goes_to_no_other_map(hands, tmp_path):
    hands.patient = True
    hands.view.files.take_in(campaigns.map_picture(tmp_path / "Vault.png", 1160))
    hands.settle()
    hands.set_up("map draft drop")
    hands.view.command_line.line.setText("map draft")
    QTest.keyClick(hands.view.command_line.line, Qt.Key.Key_Return)
    hands.set_up("map new Yard 10 10")
    assert "changed meanwhile" in hands.notice
    assert hands.state.map.draft is None
