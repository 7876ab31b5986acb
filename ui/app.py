"""Starting the application."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent

from referee.storage.folders import SUFFIX
from referee.storage.settings import Settings
from ui import display
from ui.opening import open_campaign
from ui.window import Window


class FileOpener(QObject):
    """macOS hands over a double-clicked campaign in an event, and not as an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and (path := Path(event.file())).suffix.lower() == SUFFIX:
            self._window.open_table(partial(open_campaign, path), path)
            return True
        return False


def run(campaign: Path | None) -> int:
    app = display.application()
    app.setApplicationName("Referee")
    # Everything is saved already, so Ctrl+C in the terminal may end the program at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(Settings.read(), campaign)
    sys.excepthook = window.report
    if sys.platform == "darwin":
        app.installEventFilter(FileOpener(window))
    window.show()
    gc.freeze()
    gc.enable()
    return app.exec()
