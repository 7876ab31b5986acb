"""How quick the window is, as ratios in one run. docs/speed.md has the command and the method."""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median

from referee.console import examples
from referee.engine.game import GAMES
from tests.benchmarks import campaigns, clicking, six_phones, stretches

LAUNCHES = 41
# A whole round, with the turns of both sides.
TURNS = 200
MOST_BARE_LAUNCHES, MOST_OLDER_CLICKS, MOST_PLAIN_CLICKS = 4.5, 1.5, 10

# Each prints its peak memory in KB and its processor time once it has painted, and ends.
_REPORT = """
import os, re, time
def report():
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], time.thread_time(), flush=True)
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


def launch(clock, program, *arguments):
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _REPORT + program, *arguments], stdout=subprocess.PIPE) as child:
        memory, on_processor = map(float, child.stdout.readline().split())
        return on_processor if clock is time.thread_time else time.perf_counter() - start, memory / 1024


def launches(folder, options):
    start = partial(launch, options.clock)
    paths = {game: folder / f"{game}.referee" for game in ("wizard", "slayers")}
    for game, path in paths.items():
        examples.create(path, game).close()
    # As for anyone who has started it before, Python's bytecode is cached.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for path in paths.values():
        start(_REFEREE, str(path))
    runs = [[start(_BARE), *(start(_REFEREE, str(path)) for path in paths.values())] for _ in range(LAUNCHES)]
    bare, *ours = (list(zip(*kind, strict=True)) for kind in zip(*runs, strict=True))
    for game, (times, memories) in zip(paths, ours, strict=True):
        # A shared machine changes its pace from second to second, so each launch is held against its own round's.
        ratio = median(map(truediv, times, bare[0]))
        yield f"Launch, {game}: {median(times):.2f} s against {median(bare[0]):.2f} s", ratio, MOST_BARE_LAUNCHES
        memory, bare_memory = median(memories), median(bare[1])
        yield f"Memory, {game}: {memory:.0f} MB against {bare_memory:.0f} MB", memory / bare_memory, 3


def clicks(folder, options):
    """Today's code and the older checkout take turns, each in a process of its own."""
    if options.older is None:
        print("A click is compared only with --older.")
        return
    players = [
        subprocess.Popen(
            [sys.executable, "-P", clicking.__file__, folder / f"clicks {number}.referee", options.clock.__name__],
            env=os.environ | {"PYTHONPATH": str(tree)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        for number, tree in enumerate([Path(__file__).parents[2], options.older])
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
    click, older = map(median, times)
    yield f"A click: {click * 1e3:.1f} ms against {older * 1e3:.1f} ms", click / older, MOST_OLDER_CLICKS


def campaign_of(game, times, folder):
    own = folder / f"{game} {times}"
    if not (own / f"{game}.referee").exists():
        own.mkdir(parents=True)
        getattr(campaigns, game)(own, times)
    return own / f"{game}.referee"


def inputs(folder, options):
    found = []
    for game in options.games:
        for times in options.sizes:
            campaign = campaign_of(game, times, options.keep or folder)
            with multiprocessing.get_context("spawn").Pool(1) as process:
                given = campaign, game, times, options.clock, options.ways, options.only
                click, stretched = process.apply(stretches.measure, given)
            print(f"{game} × {times}: {len(stretched)} inputs, and a plain click takes {click * 1e3:.1f} ms")
            found += [(clicks, f"{game} × {times}, {name}") for name, clicks in stretched.items()]
    for rank, (clicks, name) in enumerate(sorted(found, reverse=True)):
        if rank < options.worst or clicks > MOST_PLAIN_CLICKS:
            yield name, clicks, MOST_PLAIN_CLICKS


def phones(folder, options):
    for times in options.sizes:
        campaign = campaign_of("slayers", times, options.keep or folder)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            tap, click, page, update = process.submit(six_phones.measure, campaign, options.clock).result()
        yield f"× {times}, a tap shows on six phones, in plain clicks", tap, MOST_PLAIN_CLICKS
        yield f"× {times}, the GM's click with six phones, against none", click, 1.5
        yield f"× {times}, the largest page of a phone, in KB", page, 150
        yield f"× {times}, the largest update, in KB", update, 20


PARTS = {part.__name__: part for part in (launches, clicks, inputs, phones)}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--older", type=Path, help="a checkout of the last release, to hold a click against")
    cpu = {"action": "store_const", "const": time.thread_time, "default": time.perf_counter}
    parser.add_argument("--cpu", dest="clock", help="count the processor time of the window's thread", **cpu)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--sizes", nargs="+", type=int, default=[1, 10], help="multiples of the usual campaign")
    parser.add_argument("--ways", nargs="+", choices=("window", "typed", "large"), default=["window", "typed", "large"])
    parser.add_argument("--only", default="", help="a way through the window, as in 'File > Export', or a command")
    parser.add_argument("--worst", type=int, default=20, help="how many inputs to list at least")
    parser.add_argument("--keep", type=Path, help="a folder in which the campaigns are kept for the next run")
    return parser.parse_args()


def main():
    options, missed = read_options(), 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        for part in options.parts:
            for what, figure, most in PARTS[part](Path(folder), options):
                missed += figure > most
                print(f"{figure:6.2f} {'within' if figure <= most else '  OVER'} {most:<3} {what}", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
