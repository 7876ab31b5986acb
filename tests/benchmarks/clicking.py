"""A crowded fight, played by mouse. It uses only what the last release has too, and so runs in either source tree."""

import gc
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee.storage.settings import Settings
from tests.gm import Gm
from ui.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def crowded(path):
    """A fight of 100 heroes and 100 goblins in pairs, on a 100 × 100 map with walls and obstacles."""
    gm = Gm.create(path, "slayers")
    gm("map resize 100 100", "add 100 Borin", "add 100 Goblin")
    for n in range(100):
        x, y = n % 10 * 10 + 4, n // 10 * 10 + 4
        gm(f"place Borin {n + 1} {x} {y}", f"place Goblin {n + 1} {x + 1} {y}", f"set Goblin {n + 1} max_life 99")
        gm(f"draw wall {x - 4} {y - 4} to {x + 2} {y - 4}", f"draw obstacle {x - 2} {y + 2}")
    gm("fight")
    gm.table.close()
    return path


def painted(act, clock=time.perf_counter):
    start = clock()
    act()
    # Layouts that an update asks for are done in a second pass, and painted in a third.
    for _ in range(3):
        QApplication.processEvents()
    return clock() - start


def opened(path):
    window = Window(Settings(language="en"), path)
    window.resize(1366, 768)
    window.show()
    QTest.qWaitForWindowExposed(window)
    return window


def hover(widget, point):
    """QTest would move the real pointer, whose event comes late, and to whichever of two windows is on top."""
    none, place = Qt.MouseButton.NoButton, (QPointF(point), QPointF(widget.mapToGlobal(point)))
    QApplication.sendEvent(
        widget, QMouseEvent(QEvent.Type.MouseMove, *place, none, none, Qt.KeyboardModifier.NoModifier)
    )


def turn(view, clock):
    """The times of one turn's inputs: a step, an attack and the next turn. Each is saved."""
    unit = view.desk.state.active
    enemies = [other for other in view.desk.state.units.values() if other.side != unit.side]
    target = min(enemies, key=lambda other: abs(other.at[0] - unit.at[0]) + abs(other.at[1] - unit.at[1]))
    beside = (unit.at[0], target.at[1] if unit.at[1] != target.at[1] else unit.at[1] - 1)
    for square, button in (beside, LEFT), (target.at, RIGHT):
        point = view.map.on_screen(square).center()
        painted(lambda point=point: hover(view.map, point))
        yield saved(view, clock, lambda point=point, button=button: QTest.mouseClick(view.map, button, pos=point))
    painted(lambda: QApplication.sendEvent(view.map, QEvent(QEvent.Type.Leave)))
    entries = (entry for menu in view.window().menuBar().actions() for entry in menu.menu().actions())
    yield saved(view, clock, next(entry for entry in entries if entry.shortcut().toString() == "Shift+Space").trigger)


def saved(view, clock, click):
    head = view.desk.table.position.head
    took = painted(click, clock)
    assert view.desk.table.position.head == head + 1, view.status.notice
    return took


def main(path, clock):
    """Plays a turn for each line that it is sent, and answers with the times."""
    _app = QApplication(["referee", "-style", "fusion"])
    window = opened(crowded(path))
    # As the application does once its window shows.
    gc.freeze()
    print("ready", flush=True)
    for _ in sys.stdin:
        print(*turn(window.view, clock), flush=True)
    window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), getattr(time, sys.argv[2]))
