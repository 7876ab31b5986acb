"""Searching the log a little at a time, from the newest line back, so that the window never waits for it."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from referee.campaign.table import Table
from referee.engine.log import Entry

_SLICE_SECONDS = 0.02
_PAGE = 50


class LogSearch(QObject):
    advanced = Signal()

    def __init__(self, table: Table, wanted: Callable[[Entry], bool]) -> None:
        super().__init__()
        self._table, self._wanted = table, wanted
        # The numbers of the lines that match, oldest first, and how many lines before them are still unread.
        self.found: list[int] = []
        self.unread = table.position.log_end
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.go_on)

    def go_on(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        older: list[int] = []
        while self.unread and perf_counter() < until:
            start = max(0, self.unread - _PAGE)
            older += reversed(self._matches(start, self.unread))
            self.unread = start
        self.found[:0] = reversed(older)
        if self.unread:
            self._timer.start()
        self.advanced.emit()

    def follow(self, kept: int) -> None:
        """The log has changed from this line on."""
        end = self._table.position.log_end
        if end - kept > _PAGE or kept < self.unread:
            self.found, self.unread = [], end
            self.go_on()
        else:
            self.found = [number for number in self.found if number < kept] + self._matches(kept, end)

    def stop(self) -> None:
        self._timer.stop()

    def _matches(self, start: int, stop: int) -> list[int]:
        return [n for n, entry in enumerate(self._table.file.log(start, stop), start) if self._wanted(entry)]
