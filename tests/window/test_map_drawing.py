"""The map's painter, on scenes made by hand."""

from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QBuffer, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from referee.engine import fog
from referee.engine.flash import Flash
from referee.engine.scene import SOLID, Backdrop, DoorMark, Scene, Token, badges
from referee.slayers.model.character import Character
from ui import theme
from ui.map import pictures
from ui.map.view import MapView

ROWS = ("#########", "#...#...#", "#.......#", "#...#.~~#", "##.###~~#", "#...#####", "#########")
CELLAR = Scene("Cellar", ROWS, doors=(DoorMark((4, 2), None, "closed"), DoorMark((2, 4), None, "closed")))
RAT = Token("Rat 1", (2, 2), "vermin", False, 1.0, (1,))


def png(colour, side=64):
    image, buffer = QImage(side, side, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(colour))
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


@pytest.fixture
def canvas(qtbot):
    view = MapView(pictures.picture_source(png))
    qtbot.addWidget(view)
    view.resize(560, 440)
    view.show()
    return view


def drawn(canvas, scene):
    canvas.put(scene)
    return canvas.grab().toImage()


def colour_at(canvas, image, x, y):
    return image.pixelColor((canvas.origin + QPointF(x, y) * canvas.cell).toPoint())


def test_walls_are_inked_and_doors_lie_across_their_passage(canvas):
    image = drawn(canvas, CELLAR)
    assert colour_at(canvas, image, 1, 1.5) == theme.colour("ink")
    assert colour_at(canvas, image, 2.5, 1.5) == theme.colour("floor")
    points = ((4.5, 2.2), (4.2, 2.5), (2.2, 4.5), (2.5, 4.2))
    assert [colour_at(canvas, image, *point) == theme.colour("wood") for point in points] == [True, False, True, False]


def test_a_wall_shows_no_joints(canvas):
    pieces = ((2, 1, 2, 2), (2, 3, 2, 2), (2, 3, 2, 4))
    assert drawn(canvas, replace(CELLAR, walls=pieces)) == drawn(canvas, replace(CELLAR, walls=((2, 1, 2, 4),)))


def test_drawing_only_what_changed_gives_the_same_picture(canvas):
    everything, lit = ("1" * 9,) * 7, ("0" * 9,) * 7
    scene = replace(CELLAR, revealed=everything, light=lit, tokens=(RAT,))
    drawn(canvas, scene)
    for change in (
        {"rows": fog.painted(ROWS, [(1, 1)], SOLID)},
        {"doors": (DoorMark((4, 2), None, "open"),)},
        {"revealed": fog.painted(everything, [(7, 1), (7, 2)], "0")},
        {"light": fog.painted(lit, [(2, 5)], "2")},
        {"tokens": (RAT._replace(at=(5, 1), span=2, active=True, conditions=("asleep", "prone")),)},
        {"tokens": ()},
    ):
        patched = drawn(canvas, scene := replace(scene, **change))
        canvas.redraw()
        assert patched == canvas.grab().toImage(), change


def test_rock_and_walls_lie_over_a_picture_only_while_it_is_edited(canvas):
    bare = Scene("Scan", ("." * 9,) * 7, backdrop=Backdrop("teal", 0, 0, 9, 7))
    traced = replace(bare, rows=ROWS, walls=((2, 1, 2, 3),), columns=((3, 3),))
    assert drawn(canvas, traced) == drawn(canvas, bare)
    rock = colour_at(canvas, drawn(canvas, replace(traced, editing=True)), 0.5, 0.5)
    assert rock != QColor("teal")
    assert rock.green() > rock.red()


def test_a_result_covers_neither_its_target_nor_the_edge(canvas):
    canvas.put(CELLAR)
    for square in product(range(0, 9, 2), range(0, 7, 2)):
        canvas.signs.show_results([Flash("Rat 1 bites Borin", square, roll=11, defended=3, change=-8, life=(22, 14))])
        place = canvas.signs.card_place
        assert (place.intersects(canvas.on_screen(square)), QRectF(canvas.rect()).contains(place)) == (False, True)


def test_old_pictures_are_forgotten(qapp, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_PIXELS", 3 * 64 * 64)
    fetched = []
    picture = pictures.picture_source(lambda name: fetched.append(name) or png(name))
    for name in ("red", "green", "blue", "red", "white", "red", "green"):
        picture(name)
    assert fetched == ["red", "green", "blue", "white", "green"]


def test_two_fingers_pan_while_a_pinch_and_a_wheel_zoom(canvas):
    canvas.put(CELLAR)
    at, cell, origin = QPointF(200, 200), canvas.cell, canvas.origin

    def scroll(pixels, angle, phase):
        held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(canvas, QWheelEvent(at, at, QPoint(0, pixels), QPoint(0, angle), *held, phase, False))

    scroll(30, 60, Qt.ScrollPhase.ScrollUpdate)
    assert (canvas.cell, canvas.origin) == (pytest.approx(cell), origin + QPointF(0, 30))
    pinch, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(canvas, QNativeGestureEvent(pinch, device, 2, at, at, at, 0.25, QPointF()))
    assert canvas.cell == pytest.approx(cell * 1.25)
    scroll(0, -120, Qt.ScrollPhase.NoScrollPhase)
    assert canvas.cell == pytest.approx(cell * 1.25 / 1.2)


def test_no_two_heroes_get_the_same_letters_or_colour():
    names = ("Maren", "Marek", "Mara Dorn", "Agent 47", "X", "X")
    given = badges(Character(id=n, name=name, side="hero") for n, name in enumerate(names, 1)).values()
    assert list(given) == [("Ma", 0), ("Mr", 1), ("MD", 2), ("A47", 3), ("X", 4), ("X2", 5)]
