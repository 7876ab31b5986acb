"""A click paints only what it has changed, and the screen must be as if all had been painted."""

from random import Random

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.window.hands import RIGHT


def pixels(picture):
    return picture.toImage().convertToFormat(QImage.Format.Format_RGB32)


def on_screen(widget):
    window = widget.window()
    corner = widget.mapTo(window, widget.rect().topLeft())
    return pixels(window.screen().grabWindow(window.winId(), corner.x(), corner.y(), widget.width(), widget.height()))


@pytest.mark.parametrize("zooms", [0, 2])
def test_no_preview_leaves_a_trace_on_the_map(play, zooms):
    hands, random = play("slayers", "rulebook", example=True), Random(zooms)
    view = hands.view
    hands.primary()
    for _ in range(zooms):
        hands.press("Zoom in")

    def near(unit):
        return [max(0, axis + random.randint(-3, 3)) for axis in unit.at]

    def someone():
        return random.choice([unit for unit in hands.state.order if unit.standing])

    gestures = (
        lambda: hands.point_at(*near(someone())),
        lambda: hands.point_at(*someone().at),
        lambda: hands.click_square(*near(hands.state.active)),
        lambda: hands.set_up("next"),
        lambda: QApplication.sendEvent(view.map, QEvent(QEvent.Type.Leave)),
        lambda: view.map.signs.show_results(),
    )
    for step in range(45):
        random.choice(gestures)()
        enemy = someone()
        if step % 5 == 0 and view.aiming.can_aim_at(enemy.id):
            hands.click_square(*enemy.at, RIGHT)
        hands.settle()
        assert on_screen(view.stage) == pixels(view.stage.grab()), step


def test_the_order_scrolls_so_that_who_comes_next_shows(play):
    hands = play("slayers")
    hands.set_up("add 15 Borin", "add 15 Goblin", "fight")
    roster = hands.view.roster
    for place in range(29):
        hands.settle()
        rows = [roster.visualRect(roster.model().index(row)) for row in (place, place + 1)]
        assert all(row.top() >= 0 and row.bottom() < roster.viewport().height() for row in rows)
        hands.keys("Shift+Space")
