"""The phones beside the window, and beside `referee play`."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from referee.campaign.host import Host
from ui.phones.service import Phones

# After a click of the GM's, his own window is laid out and painted first.
_PAINTING_MS = 30


class _Pump(QObject):
    """It gives the phones one turn of the window's event loop at a time."""

    woken = Signal(bool)

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.phones = Phones(host, lambda is_asked: self.woken.emit(is_asked))
        self._next_turn = QTimer(self, singleShot=True)
        self._next_turn.timeout.connect(self._work)
        self.woken.connect(self._ask_for_turn, Qt.ConnectionType.QueuedConnection)

    def _ask_for_turn(self, at_once: bool) -> None:
        if at_once or not self._next_turn.isActive():
            self._next_turn.start(0 if at_once else _PAINTING_MS)

    def _work(self) -> None:
        if self.phones.work():
            self._ask_for_turn(at_once=True)


def beside_the_window(host: Host) -> Phones:
    return _Pump(host).phones


def without_a_window(host: Host) -> Phones:
    """Qt still paints the maps."""
    if QApplication.instance() is None:
        QApplication(["referee", "-platform", "offscreen"])
    return Phones(host)
