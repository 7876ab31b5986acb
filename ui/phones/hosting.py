"""The phones beside the window, and beside `referee play`."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from referee.campaign.host import Host
from ui.phones.service import Phones


class _Pump(QObject):
    """It gives the phones one turn of the window's event loop at a time."""

    woken = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.phones = Phones(host, lambda: self.woken.emit())
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self._work)
        self.woken.connect(self._ask_for_turn, Qt.ConnectionType.QueuedConnection)

    def _ask_for_turn(self) -> None:
        if not self._next_turn.isActive():
            self._next_turn.start()

    def _work(self) -> None:
        if self.phones.work():
            self._ask_for_turn()


def beside_the_window(host: Host) -> Phones:
    return _Pump(host).phones


def without_a_window(host: Host) -> Phones:
    """Qt still paints the maps."""
    if QApplication.instance() is None:
        QApplication(["referee", "-platform", "offscreen"])
    return Phones(host)
