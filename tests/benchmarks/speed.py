"""How quick the window is, as ratios in one run. docs/speed.md has the command and the method."""

import gc
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee.console import examples
from referee.slayers.maps import walking
from referee.storage.settings import Settings
from tests.gm import Gm
from ui.window import Window

LAUNCHES = 9
TURNS = 100

# Each prints its peak memory in KB once it has painted, and ends.
_REPORT = """
import os, re
def report():
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], flush=True)
    os._exit(0)
"""
_BARE = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Bare(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, report)
app = QApplication([])
window = Bare()
window.resize(1366, 768)
window.show()
app.exec()
"""
# The hook waits for the game's window to be imported, so that it does not change the order of imports.
_REFEREE = """
import sys
class Hook:
    def find_spec(self, name, *_):
        if name in ("ui.wizard.view", "ui.slayers.view"):
            from PySide6.QtCore import QTimer
            from ui.map.view import MapView
            MapView.draw_above = lambda self, painter: QTimer.singleShot(0, report)
sys.meta_path.insert(0, Hook())
from ui.launch import main
main()
"""


def launch(program, *arguments):
    start = perf_counter()
    with subprocess.Popen([sys.executable, "-c", _REPORT + program, *arguments], stdout=subprocess.PIPE) as child:
        memory = int(child.stdout.readline())
        return perf_counter() - start, memory / 1024


def launches(folder):
    paths = {game: folder / f"{game}.referee" for game in ("wizard", "slayers")}
    for game, path in paths.items():
        examples.create(path, game).close()
    # As for anyone who has started it before, Python's bytecode is cached.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for path in paths.values():
        launch(_REFEREE, str(path))
    runs = [[launch(_BARE), *(launch(_REFEREE, str(path)) for path in paths.values())] for _ in range(LAUNCHES)]
    (bare_time, bare_memory), *ours = (
        [median(values) for values in zip(*kind, strict=True)] for kind in zip(*runs, strict=True)
    )
    for game, (time, memory) in zip(paths, ours, strict=True):
        yield f"Launch, {game}: {time:.2f} s against {bare_time:.2f} s", time / bare_time, 3.5
        yield f"Memory, {game}: {memory:.0f} MB against {bare_memory:.0f} MB", memory / bare_memory, 3


def crowded(path, history=0):
    """A fight of 100 heroes and 100 goblins in pairs, on a 100 × 100 map with walls and obstacles."""
    gm = Gm.create(path, "slayers")
    gm("map resize 100 100", "add 100 Borin", "add 100 Goblin")
    for n in range(100):
        x, y = n % 10 * 10 + 4, n // 10 * 10 + 4
        gm(f"place Borin {n + 1} {x} {y}", f"place Goblin {n + 1} {x + 1} {y}")
        gm(f"draw wall {x - 4} {y - 4} to {x + 2} {y - 4}", f"draw obstacle {x - 2} {y + 2}")
    gm("fight")
    chance = random.Random(1)
    while gm.table.position.head < history:
        n = chance.randrange(100) + 1
        gm("next", f"force attack Borin {n} Goblin {n} melee", f"heal Goblin {n} 50", "roll 2d6+3")
        gm(
            f"force walk Borin {n} {(n - 1) % 10 * 10 + 4} {(n - 1) // 10 * 10 + 3}",
            f"place Borin {n} {(n - 1) % 10 * 10 + 4} {(n - 1) // 10 * 10 + 4}",
        )
    gm.table.close()
    return path


def painted(act):
    start = perf_counter()
    act()
    # Layouts that an update asks for are done in a second pass, and painted in a third.
    for _ in range(3):
        QApplication.processEvents()
    return perf_counter() - start


def opened(path):
    window = Window(Settings(language="en"), path)
    window.show()
    QTest.qWaitForWindowExposed(window)
    return window


def turn(view):
    """The times of one turn's clicks: a step, an attack and the next turn. Each is saved."""
    state, left, right = view.desk.state, Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
    unit = state.active
    enemies = [other for other in state.standing_on(unit.map).values() if other.side != unit.side]
    target = min(enemies, key=lambda other: abs(other.at[0] - unit.at[0]) + abs(other.at[1] - unit.at[1]))
    beside = [
        at for at in walking.reach(state, unit).steps if max(abs(at[0] - target.at[0]), abs(at[1] - target.at[1])) == 1
    ]
    for square, button in [(beside[0], left), (target.at, right)] if beside else []:
        point = view.map.on_screen(square).center()
        painted(lambda point=point: QTest.mouseMove(view.map, point))
        yield saved(view, lambda point=point, button=button: QTest.mouseClick(view.map, button, pos=point))
    painted(lambda: QApplication.sendEvent(view.map, QEvent(QEvent.Type.Leave)))
    yield saved(view, lambda: QTest.mouseClick(view.top.primary, left))


def saved(view, click):
    head = view.desk.table.position.head
    time = painted(click)
    assert view.desk.table.position.head == head + 1, view.status.notice
    return time


def clicks(folder):
    window = opened(crowded(folder / "clicks.referee"))
    bare = sqlite3.connect(folder / "bare.db")
    bare.executescript("PRAGMA synchronous = FULL; CREATE TABLE rows (value)")

    def commit_and_repaint():
        with bare:
            bare.execute("INSERT INTO rows VALUES (1)")
        window.view.map.redraw()

    # As the application does once its window shows.
    gc.freeze()
    ours, theirs = [], []
    for _ in range(TURNS):
        for time in turn(window.view):
            ours.append(time)
            theirs.append(painted(commit_and_repaint))
    window.close()
    for name, figure in {"Median": median, "95th percentile": lambda times: quantiles(times, n=20)[-1]}.items():
        click, yardstick = figure(ours), figure(theirs)
        yield f"{name} of a click: {click * 1e3:.1f} ms against {yardstick * 1e3:.1f} ms", click / yardstick, 2


def histories(folder):
    paths = [crowded(folder / f"{steps}.referee", steps) for steps in (1_000, 10_000)]
    size = paths[1].stat().st_size / 10_000 / 1024
    opening, acting = ([], []), ([], [])
    for index, _ in zip(cycle((0, 1)), range(2 * LAUNCHES)):
        windows = []
        opening[index].append(painted(lambda index=index, windows=windows: windows.append(opened(paths[index]))))
        for _ in range(5):
            acting[index].extend(turn(windows[0].view))
        windows[0].close()
        windows[0].deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for name, (short, long) in {"Opening": map(median, opening), "Acting": map(median, acting)}.items():
        yield (
            f"{name} after 10,000 actions: {long * 1e3:.0f} ms against {short * 1e3:.0f} ms after 1,000",
            long / short,
            1.5,
        )
    yield "KB an action, after 10,000", size, 3


def main():
    _app = QApplication([])
    parts = [part for part in (launches, clicks, histories) if part.__name__ in sys.argv[1:] or not sys.argv[1:]]
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        for part in parts:
            for what, figure, most in part(Path(folder)):
                missed += figure > most
                print(f"{what}: {figure:.2f} ({'within' if figure <= most else 'OVER'} {most})", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
