"""Makes the pictures in docs/images by playing the examples in the real window.

`python -m tests.screenshots [FOLDER [LANGUAGE [THEME]]]`; set QT_SCALE_FACTOR for another scale.
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QWidget

from referee.console import examples
from referee.slayers.queries.characters import named_tests
from referee.storage.settings import Settings
from tests.phones.handset import Browser, Handset
from tests.window.hands import RIGHT, Hands
from ui.window import Window


def finish_forecast(hands):
    while hands.view.side.sheet.runner.running:
        QTest.qWait(50)


def wizard(hands):
    hands.set_up("party 1 name Lantern Company")
    hands.tool("dig")
    yield "wizard-building", hands.window
    hands.tool("select")
    hands.keys("F")
    finish_forecast(hands)
    hands.keys("PgUp")
    yield "wizard-forecast", hands.window
    hands.keys("Esc")
    hands.primary()
    hands.click_square(4, 3)
    yield "wizard-fight", hands.window
    hands.keys("F11")
    hands.window.players.resize(1366, 768)
    yield "wizard-player", hands.window.players


def slayers(hands):
    hands.set_up("set Borin initiative 12", "give Tavish Shield", "use Tavish Shield", "cast Tavish on Maren dice 6")
    hands.primary()
    hands.keys("Ctrl+3")
    while hands.state.active.name != "Borin":
        hands.set_up("next")
    hands.click_square(6, 4, RIGHT)
    hands.type("11")
    yield "slayers-real-dice", hands.window
    hands.type("3")
    hands.keys("Ctrl+1")
    while hands.state.active.name != "Goblin 2":
        hands.set_up("next")
    yield "slayers-attack", hands.window
    hands.view.map.signs.show_results()
    hands.keys("F")
    finish_forecast(hands)
    yield "slayers-forecast", hands.window
    hands.keys("Esc")
    hands.set_up("end fight", "delete Goblin 1 Goblin 2 Goblin archer", "door 10 4 open", "room 3 enter")
    QTest.qWait(1500)
    yield "slayers-room", hands.window
    hands.set_up("award heroes 100")
    hands.view.select([hands.gm.unit("Ylva").id])
    hands.keys("Esc", "E")
    yield "slayers-sheet", hands.window
    hands.keys("Esc", "F11")
    hands.window.players.resize(1366, 768)
    hands.set_up("place Giant rat 1 17 2", "fight")
    hands.view.command_line.line.setText("force attack Giant rat 1 Ylva melee dice 6 17")
    hands.view.command_line.line.returnPressed.emit()
    yield "players", hands.window.players


def phones(hands):
    """The window in Ylva's turn, and beside it her phone, Borin's and Maren's."""
    hands.set_up("set Ylva initiative 14", "give Ylva 2 Healing potion", "award Maren 100")
    hands.view.desk.use_dice("heroes")
    desk, browser = hands.view.desk, Browser()
    url = desk.host.phone_server().start("127.0.0.1", 0)
    handsets = {name: Handset(browser, url, desk.settings.language) for name in ("Ylva", "Borin", "Maren")}
    for name, phone in handsets.items():
        phone.touch(phone.page.locator("#main button", has_text=name))
    hands.primary()
    while desk.request:
        desk.roll_the_rest()
    handsets["Ylva"].tap_square(3, 4)
    handsets["Ylva"].tap_square(6, 4)
    handsets["Maren"].touch(handsets["Maren"].page.locator("#tabs button:nth-child(2)"))
    desk.host.ask_for([hands.gm.unit("Borin").id], lambda hero: named_tests.trial(hero, "notice"))
    QTest.qWait(1000)
    screens = [QImage.fromData(phone.do(phone.page.screenshot)) for phone in handsets.values()]
    yield "phones", side_by_side(hands.window.grab(), screens)
    browser.close()


def side_by_side(window, screens):
    panel = QWidget()
    row = QHBoxLayout(panel)
    row.setSpacing(14)
    for picture in (window, *map(QPixmap.fromImage, screens)):
        label = QLabel(frameShape=QLabel.Shape.Box)
        label.setPixmap(picture.scaledToHeight(640, Qt.TransformationMode.SmoothTransformation))
        row.addWidget(label)
    return panel


def main(folder="docs/images", language="en", theme="dark"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        for scenes, game, preset in (
            (wizard, "wizard", "siege"),
            (slayers, "slayers", "rulebook"),
            (phones, "slayers", "rulebook"),
        ):
            path = Path(home) / f"{scenes.__name__}.referee"
            examples.create(path, game, preset, 1).close()
            window = Window(Settings(language=language, theme=theme), path)
            window.resize(1366, 768)
            window.show()
            QTest.qWaitForWindowActive(window)
            for name, shown in scenes(Hands(None, window)):
                QTest.qWait(200)
                shown.grab().save(f"{folder}/{name}.png")
            window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
