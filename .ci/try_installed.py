"""Run by the Python of an installed Referee: opens the window and plays into both examples."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

import ui
from referee.storage.settings import Settings
from ui.window import Window

assert Path(ui.__file__).is_relative_to(sys.prefix), f"{ui.__file__} is not the installed one"
app = QApplication([])


def first_screen(url):
    phone = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
    for address in (url, "/phone.css", "/phone.js", "/events"):
        with phone.open(urljoin(url, address)) as answer:
            first_line = answer.readline()
    return first_line


with tempfile.TemporaryDirectory() as home:
    os.environ["REFEREE_HOME"] = home
    os.environ["REFEREE_PHONES_ADDRESS"] = "127.0.0.1"
    fights = {"Hollow": lambda state: state.phase == "intervention", "Cellar": lambda state: state.active}
    for example, is_fighting in fights.items():
        window = Window(Settings(language="en"))
        window.show()
        buttons = [b for b in window.findChildren(QPushButton) if b.text().startswith("Play") and example in b.text()]
        QTest.mouseClick(buttons[0], Qt.MouseButton.LeftButton)
        QTest.mouseClick(window.view.top.primary, Qt.MouseButton.LeftButton)
        assert is_fighting(window.view.desk.state)
        assert not window.grab().isNull()
        phones = window.view.desk.host.phone_server()
        url = phones.start("127.0.0.1", 0)
        assert b"<button" in phones.serve_during(partial(first_screen, url))
        window.close()
print("The installed Referee plays both examples, and serves a phone.")
