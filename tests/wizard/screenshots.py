"""Makes the pictures of the wizard's guide by playing the example: `uv run python -m tests.wizard.screenshots`."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from referee.console import examples
from referee.storage.settings import Settings
from tests.window.hands import Hands
from ui.window import Window


def pictures(hands):
    hands.set_up("party 1 name Lantern Company")
    hands.tool("dig")
    yield "building", hands.window
    hands.tool("select")
    hands.keys("F")
    while hands.view.side.sheet.runner.running:
        QTest.qWait(50)
    hands.keys("PgUp")
    yield "forecast", hands.window
    hands.keys("Esc")
    hands.primary()
    hands.click_square(4, 3)
    yield "fight", hands.window
    hands.keys("F11")
    hands.window.players.resize(1366, 768)
    yield "player", hands.window.players


def main(folder="docs/images", language="en", theme="dark"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        path = Path(home) / "wizard.referee"
        examples.create(path, "wizard", "siege", 1, additions=True).close()
        window = Window(Settings(language=language, theme=theme), path)
        window.resize(1366, 768)
        window.show()
        QTest.qWaitForWindowActive(window)
        for name, shown in pictures(Hands(None, window)):
            QTest.qWait(200)
            shown.grab().save(f"{folder}/wizard-{name}.png")
        window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
