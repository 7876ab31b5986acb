"""Makes the pictures in docs/images by playing the examples in the real window.

`uv run python -m tests.screenshots [FOLDER [LANGUAGE [THEME]]]`; set QT_SCALE_FACTOR for another scale.
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee.console import examples
from referee.storage.settings import Settings
from tests.window.hands import RIGHT, Hands
from ui.window import Window


def finish_forecast(hands):
    while hands.view.side.sheet.runner.running:
        QTest.qWait(50)


def wizard(hands):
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


def slayers(hands):
    hands.set_up("attack Borin Goblin 1 melee dice 9 4", "attack Goblin archer Maren shoot dice 6 17")
    hands.set_up('modify Ylva shoot +1 "Blessing" for 3 rounds', "set Ylva defense 9", "set Ylva initiative 13")
    hands.set_up("set Goblin 2 initiative 10")
    hands.primary()
    hands.point_at(7, 6)
    hands.point_at(8, 6)
    yield "slayers-attack", hands.window
    hands.keys("Ctrl+3")
    hands.click_square(8, 6, RIGHT)
    hands.type("7")
    yield "slayers-real-dice", hands.window
    hands.type("12")
    hands.keys("E")
    yield "slayers-sheet", hands.window
    hands.keys("Esc", "F")
    finish_forecast(hands)
    yield "slayers-forecast", hands.window
    hands.keys("F11")
    yield "players", hands.window.players


def main(folder="docs/images", language="en", theme="dark"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        for game in (wizard, slayers):
            path = Path(home) / f"{game.__name__}.referee"
            examples.create(path, game.__name__, "rulebook", 1).close()
            window = Window(Settings(language=language, theme=theme), path)
            window.resize(1366, 768)
            window.show()
            QTest.qWaitForWindowActive(window)
            for name, shown in game(Hands(None, window)):
                QTest.qWait(100)
                shown.grab().save(f"{folder}/{name}.png")
            window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
