"""How quick the window is, as ratios in one run. docs/speed.md has the command and the method."""

import os
import subprocess
import sys
import tempfile
from itertools import cycle
from operator import truediv
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from referee.campaign.table import Table
from referee.console import examples
from tests.benchmarks import clicking
from tests.benchmarks.clicking import crowded, opened, painted, turn

LAUNCHES, OPENINGS = 41, 9
# A whole round, with the turns of both sides.
TURNS = 200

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


def older_checkout():
    return Path(os.environ.get("OLDER_CHECKOUT") or sys.exit("OLDER_CHECKOUT must name the last release's folder."))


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
    bare, *ours = (list(zip(*kind, strict=True)) for kind in zip(*runs, strict=True))
    for game, (times, memories) in zip(paths, ours, strict=True):
        # A shared machine changes its pace from second to second, so each launch is held against its own round's.
        ratio = median(map(truediv, times, bare[0]))
        yield f"Launch, {game}: {median(times):.2f} s against {median(bare[0]):.2f} s", ratio, 3
        memory, bare_memory = median(memories), median(bare[1])
        yield f"Memory, {game}: {memory:.0f} MB against {bare_memory:.0f} MB", memory / bare_memory, 3


def clicks(folder):
    """Today's code and the last release take turns, each in a process of its own."""
    trees = [Path(__file__).parents[2], older_checkout()]
    players = [
        subprocess.Popen(
            [sys.executable, "-P", clicking.__file__, folder / f"clicks {number}.referee"],
            env=os.environ | {"PYTHONPATH": str(tree)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        for number, tree in enumerate(trees)
    ]
    for player in players:
        player.stdout.readline()
    times = [], []
    for _ in range(TURNS):
        for player, own in zip(players, times, strict=True):
            player.stdin.write(b"\n")
            own += map(float, player.stdout.readline().split())
    for player in players:
        player.communicate()
    for name, figure in {"Median": median, "95th percentile": lambda times: quantiles(times, n=20)[-1]}.items():
        click, yardstick = map(figure, times)
        yield f"{name} of a click: {click * 1e3:.1f} ms against {yardstick * 1e3:.1f} ms", click / yardstick, 1


def migration(folder):
    """The release writes the campaign."""
    tree, path = older_checkout(), folder / "old.referee"
    write = f"from runpy import run_path; from pathlib import Path; run_path({clicking.__file__!r})['crowded']"
    start = perf_counter()
    command = [sys.executable, "-P", "-c", f"{write}(Path({str(path)!r}), 10_000)"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tree)}, check=True)
    played = perf_counter()
    Table(path).close()
    took = perf_counter() - played
    yield (
        f"Migrating 10,000 steps: {took:.1f} s against {played - start:.0f} s to play them",
        took / (played - start),
        0.1,
    )


def histories(folder):
    paths = [crowded(folder / f"{steps}.referee", steps) for steps in (1_000, 10_000)]
    size = paths[1].stat().st_size / 10_000 / 1024
    opening, acting = ([], []), ([], [])
    for index, _ in zip(cycle((0, 1)), range(2 * OPENINGS)):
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
    parts = [
        part for part in (launches, clicks, histories, migration) if part.__name__ in sys.argv[1:] or not sys.argv[1:]
    ]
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
