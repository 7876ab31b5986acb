"""Six phones on 127.0.0.1 beside the window. They run in a process of their own, as they would not share its Python."""

import gc
import multiprocessing
import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from referee.campaign.table import Table
from tests.benchmarks import clicking, stretches
from tests.gm import Gm
from tests.phones.client import Client

HEROES = ("Borin", "Ylva", "Maren", "Tavish", "Fifth", "Sixth")
_TAPS, _CLICKS = 15, 20
_PAGES = (("Hero",), ("Pack",), ("Story",), ("Journal",), ("Play", "More"), ("Play",))
_FILES = ("/", "/phone.css", "/phone.js", "/morph.js", "/board.js")


class _Players:
    """Each method is called in the phones' process."""

    phones = ()

    @classmethod
    def join(cls, url):
        cls.phones = [Client(url).join(hero) for hero in HEROES]
        for phone in cls.phones:
            phone.listen()

    @classmethod
    def largest(cls):
        """In bytes: a whole page with its files and tokens, and an update of every part of it."""
        phone, screens = cls.phones[2], []
        for way in _PAGES:
            for label in way:
                phone.send(phone.tap_on(label))
            screens.append("".join(html for *_, html in phone.screen.values()))
        phone.listen()
        tokens = set(re.findall(r'<image href="([^"]+)"', screens[-1]))
        update = max(len(screen.encode()) for screen in screens)
        return update + sum(len(phone.ask(path)[2]) for path in (*_FILES, *tokens)), update

    @classmethod
    def tap(cls):
        """The time from Borin's ending his turn until all six have been sent it."""
        tap = cls.phones[0].tap_on("Done")
        with ThreadPoolExecutor(len(HEROES) + 1) as threads:
            start = time.perf_counter()
            refusal = threads.submit(cls.phones[0].send, tap)
            list(threads.map(Client.update, cls.phones))
            took = time.perf_counter() - start
        assert not refusal.result()
        return took

    @classmethod
    def catch_up(cls):
        for phone in cls.phones:
            phone.listen()


def measure(campaign, clock):
    """A tap in plain clicks, the GM's click against one without phones, and the largest page and update in KB."""
    _app = QApplication(["referee", "-style", "fusion"])
    folder = campaign.parent / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.environ |= {"REFEREE_HOME": str(folder), "REFEREE_PHONES_ADDRESS": "127.0.0.1"}
    window = clicking.opened(_in_a_fight(shutil.copy(campaign, folder / "phones.referee")))
    gc.freeze()
    desk, taps = window.view.desk, []
    alone = _gms_clicks(window, clock)
    with multiprocessing.get_context("spawn").Pool(1) as process:

        def players(method, *arguments):
            answer = process.apply_async(method, arguments)
            _play_until(answer.ready)
            return answer.get()

        players(_Players.join, desk.host.phone_server().start("127.0.0.1", 0))
        page, update = players(_Players.largest)
        for _ in range(_TAPS):
            players(_Players.catch_up)
            taps.append(players(_Players.tap))
            desk.attempt(desk.table.undo)
        watched = _gms_clicks(window, clock)
    desk.host.phones.close()
    alone += _gms_clicks(window, clock)
    window.close()
    plain = stretches.plain_click(folder, time.perf_counter)
    return median(taps) / plain, median(watched) / median(alone), page / 1000, update / 1000


def _in_a_fight(path):
    with closing(Table(path)) as table:
        for hero, square in zip(HEROES[4:], ("3 2", "3 3"), strict=True):
            Gm(table)(f"add hero {hero}", f"sheet {hero} body 8", f"give {hero} Longbow", f"place {hero} {square}")
        Gm(table)("set Borin initiative 40", "fight in view")
    return path


def _gms_clicks(window, clock):
    """He passes the turn on, and takes that back. Between his clicks the phones have time to follow."""
    entries = [entry for menu in window.menuBar().actions() for entry in menu.menu().actions()]
    keys = {entry.shortcut().toString(): entry.trigger for entry in entries}
    times = []
    for _ in range(_CLICKS):
        for key in ("Shift+Space", "Ctrl+Z"):
            times.append(clicking.painted(keys[key], clock))
            until = time.perf_counter() + 0.1
            _play_until(lambda until=until: time.perf_counter() > until)
    return times


def _play_until(is_over):
    loop, timer = QEventLoop(), QTimer(interval=20)
    timer.timeout.connect(lambda: is_over() and loop.quit())
    timer.start()
    loop.exec()
