"""Running a forecast in the background.

It runs in short slices between the window's events. A thread would fight the window for Python's one lock.
"""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from referee.base.errors import RefereeError
from referee.base.text import tr
from ui.widgets.basics import Button, Label, column, row

_SLICE = 0.012
_BETWEEN_REPORTS = 0.1


class Runner(QWidget):
    """A progress bar with Cancel. `report` is given the latest result or None, and returns the progress."""

    def __init__(self, start: Callable[[], Iterator[Any]], report: Callable[[Any], float]) -> None:
        super().__init__()
        self._start, self._report = start, report
        self._work: Iterator[Any] = iter(())
        self._latest: Any = None
        self._reported = 0.0
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._run_slice)
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(tr("sheet.progress"))
        self.button = Button("", lambda: self.stop() if self.running else self.restart())
        self.problem = Label(colour="foe", wrap=True)
        column(row(self.bar, self.button), self.problem, on=self)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def restart(self) -> None:
        self._work, self._latest, self._reported = self._start(), None, 0.0
        self.problem.hide()
        self.button.put(tr("window.cancel"))
        self._show()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self.button.put(tr("sheet.run_again"))
        self._show()

    def _run_slice(self) -> None:
        until = perf_counter() + _SLICE
        try:
            while perf_counter() < until:
                self._latest = next(self._work)
        except StopIteration:
            self.stop()
        except RefereeError as error:
            self.problem.put(str(error))
            self.problem.show()
            self.stop()
        if until - self._reported > _BETWEEN_REPORTS:
            self._reported = until
            self._show()

    def _show(self) -> None:
        self.bar.setValue(round(100 * self._report(self._latest)))
