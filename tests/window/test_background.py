"""Longer work runs beside the window, with progress and Cancel."""

from threading import Event

import pytest
from PySide6.QtWidgets import QProgressBar

from referee.base.errors import Malformed
from referee.base.progress import Cancelled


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
