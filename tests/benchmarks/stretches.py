"""The longest stretch for which each input leaves the window without an answer."""

import gc
import os
import random
import shutil
from contextlib import closing, contextmanager
from statistics import median

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee.campaign.table import Table
from referee.console import typed
from tests.benchmarks import campaigns, clicking
from tests.console import lines
from tests.gm import Gm
from tests.sweep import surroundings
from tests.sweep.sweep import Sweep, told
from tests.window.hands import Hands

# What is typed into the campaign before each walk through the window.
_MOMENTS = {
    "slayers": ((), ("add 10 Wolf at 7 3", "add Lich at 8 2", "fight in view"), ("map use Level 0",)),
    "wizard": ((), ("progress turn",)),
}
_TRIES_AT_A_COMMAND = 8
_TURNS_FOR_A_PLAIN_CLICK = 20


class Stopwatch:
    """A timer ticks whenever the window could take input. The longest gap between two ticks is the stretch."""

    def __init__(self, clock):
        self._clock, self.longest = clock, {}
        self._timer = QTimer(interval=0)
        self._timer.timeout.connect(self._tick)
        self._window = None

    @contextmanager
    def timing(self, name, window):
        if window is not self._window:
            # As the application does once its window shows.
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        self._window, self._gap, self._ticked = window, 0, self._clock()
        self._timer.start()
        yield
        self._tick()
        self._timer.stop()
        self.longest[name] = max(self._gap, self.longest.get(name, 0))

    def _tick(self):
        now = self._clock()
        self._gap, self._ticked = max(self._gap, now - self._ticked), now


def measure(campaign, game, times, clock, ways, only):
    """In a process of its own, so that what is opened for the first time is timed as that. It gives plain clicks."""
    _app = QApplication(["referee", "-style", "fusion"])
    folder, watch = campaign.parent / "scratch", Stopwatch(clock)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.environ["REFEREE_HOME"] = os.environ["HOME"] = str(folder)
    surroundings.write_samples(folder)
    (folder / "sample.md").write_text(campaigns.adventure("The Ford", campaigns.ROOMS * times))
    campaigns.map_picture(folder / "sample.png", 4060)
    hands = _opened(campaign, folder)
    with watch.timing("nothing, just after the launch", hands.window):
        QTest.qWait(3000)
    hands.window.close()
    if "window" in ways:
        _by_window(watch, campaign, game, folder, only)
    with surroundings.sealed():
        if "typed" in ways:
            _by_typing(watch, _opened(campaign, folder), game, only)
        if "large" in ways and game == "slayers":
            _with_large_input(watch, _opened(campaign, folder), folder, times)
    click = plain_click(folder, clock)
    return click, {name: seconds / click for name, seconds in watch.longest.items()}


def _by_window(watch, campaign, game, folder, only):
    def wanted(way):
        return all(words in name for words, (_, name) in zip(only.split(" > "), way, strict=False))

    sweep = Sweep(folder, around=lambda way: watch.timing(told(way[-3:]), sweep.window), wanted=wanted)
    for moment in _MOMENTS[game]:
        with closing(Table(shutil.copy(campaign, folder / "moment.referee"))) as table:
            Gm(table)(*moment)
        sweep.run(folder / "moment.referee")
    print(sweep.report(), end="")


def _by_typing(watch, hands, game, only):
    """Lines are made up from each command's usage until one is taken. The phones have a measure of their own."""
    chance, desk = random.Random(1), hands.view.desk
    head = desk.table.position.head
    for pattern in typed.grammar(game)[0]:
        if only not in pattern.usage or pattern.usage.startswith("phones"):
            continue
        for _ in range(_TRIES_AT_A_COMMAND):
            _type(watch, hands, "force " + lines.line_for(pattern, game, hands.state, chance), pattern.help)
            is_taken = not hands.view.command_line.line.text()
            desk.cancel_roll()
            hands.view.side.close_pad()
            while desk.table.position.head != head:
                desk.attempt(desk.table.undo if desk.table.position.head > head else desk.table.redo)
            hands.settle()
            if is_taken:
                break
    for step in (0, head):
        _type(watch, hands, f"jump to {step}", "jump across the whole history")
    hands.window.close()


def _type(watch, hands, line, name):
    field = hands.view.command_line.line
    field.setText(line)
    with watch.timing(f"typed: {name}", hands.window):
        QTest.keyClick(field, Qt.Key.Key_Return)
        hands.settle()


def _with_large_input(watch, hands, folder, times):
    def bring(name, written):
        (folder / "large.md").write_text(written)
        with watch.timing(f"import {name}", hands.window):
            hands.view.files.take_in(folder / "large.md")
            hands.settle()

    bring(f"a room of {45 * times} paragraphs", campaigns.adventure("Long", 1, 45 * times))
    bring("a room of 5,000 short paragraphs", "# Longer\n\n## 1. Hall\n\n" + "A word.\n\n" * 5000)
    bring("one paragraph of 1.7 MB", "# Longest\n\n## 1. Hall\n\n" + "An orc sleeps on 3 gold. " * 68_000)
    QApplication.clipboard().setText(campaigns.adventure("Pasted", campaigns.ROOMS * times))
    with watch.timing("paste an adventure, and type in it", hands.window):
        hands.keys("Ctrl+Shift+V", "X")
        QTest.qWait(1500)
        hands.settle()
    hands.window.close()


def _opened(campaign, folder):
    hands = Hands(None, clicking.opened(shutil.copy(campaign, folder / "typed.referee")))
    hands.window.activateWindow()
    hands.settle()
    return hands


def plain_click(folder, clock):
    window = clicking.opened(clicking.crowded(folder / "crowded.referee"))
    gc.freeze()
    times = [time for _ in range(_TURNS_FOR_A_PLAIN_CLICK) for time in clicking.turn(window.view, clock)]
    window.close()
    return median(times)
