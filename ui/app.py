"""Starting the application."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from referee.storage.settings import Settings
from ui.window import Window


def run(campaign: Path | None) -> int:
    app = QApplication(["referee", "-style", "fusion"])
    app.setApplicationName("Referee")
    # Everything is saved already, so Ctrl+C in the terminal may end the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(Settings.read(), campaign)
    sys.excepthook = window.report
    window.show()
    gc.freeze()
    gc.enable()
    return app.exec()
