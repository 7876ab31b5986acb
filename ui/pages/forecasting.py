"""Work that a page shows as it goes, such as a forecast."""

from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtWidgets import QProgressBar, QWidget

from referee.base.errors import RefereeError
from referee.base.text import tr
from ui.widgets.basics import Button, Label, column, row
from ui.widgets.work import Work

# The input that starts the work is first shown, and the next one taken.
_AFTER_MS = 60


class Runner(QWidget):
    """A progress bar with Cancel. `report` is given the latest result or None, and returns the progress."""

    def __init__(self, start: Callable[[], Iterator[Any]], report: Callable[[Any], float]) -> None:
        super().__init__()
        self._start, self._report = start, report
        self._work = Work(self)
        self._work.advanced.connect(self._show)
        self._work.ended.connect(self._show)
        self._work.failed.connect(self._show_problem)
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(tr("sheet.progress"))
        self.button = Button("", lambda: self.stop() if self.running else self.restart())
        self.problem = Label(colour="foe", wrap=True)
        column(row(self.bar, self.button), self.problem, on=self)

    @property
    def running(self) -> bool:
        return self._work.running

    def restart(self) -> None:
        self.problem.hide()
        self._work.start(self._start(), _AFTER_MS)
        self._show()

    def stop(self) -> None:
        self._work.stop()

    def _show_problem(self, error: RefereeError) -> None:
        self.problem.put(str(error))
        self.problem.show()
        self._show()

    def _show(self) -> None:
        self.button.put(tr("window.cancel" if self.running else "sheet.run_again"))
        self.bar.setValue(round(100 * self._report(self._work.latest)))
