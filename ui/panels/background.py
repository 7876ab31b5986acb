"""The longer work that runs beside the window: a line for each, with its progress and Cancel, over the map's top."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from referee.base.errors import RefereeError
from referee.base.progress import Progress
from referee.base.text import tr
from ui.widgets.basics import Button, Label, column, row
from ui.widgets.work import Work, on_thread

T = TypeVar("T")

_WIDTH = 300


class _WorkLine(QWidget):
    def __init__(self, title: str, must_finish: bool) -> None:
        super().__init__()
        self.work, self.must_finish = Work(self), must_finish
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName(tr("sheet.progress"))
        cancel = Button(tr("window.cancel"), self.work.stop)
        row(column(Label(title, elide=True), self._bar, spacing=3), cancel, on=self).setStretch(0, 1)
        self.work.advanced.connect(self._show_share)

    def _show_share(self) -> None:
        """Until the work has told of a share, the bar only shows that it is busy."""
        if self.work.latest:
            self._bar.setMaximum(100)
            self._bar.setValue(round(100 * self.work.latest))


class Background(QFrame):
    # The last work has ended.
    idle = Signal()

    def __init__(self, complain: Callable[[RefereeError], object]) -> None:
        super().__init__()
        self.setObjectName("prompt")
        self.setFixedWidth(_WIDTH)
        self._complain = complain
        self._lines: list[_WorkLine] = []
        self._column = column(margins=(10, 6, 6, 6), on=self)
        self.hide()

    @property
    def busy(self) -> bool:
        return bool(self._lines)

    def run(
        self, title: str, work: Callable[[Progress], T], then: Callable[[T], object], must_finish: bool = False
    ) -> Work:
        """`work` runs on a thread, and `then` on the window's, unless the work fails or is cancelled.

        Closing the campaign cancels it, or with `must_finish` waits for it.
        """
        line = _WorkLine(title, must_finish)
        self._lines.append(line)
        self._column.addWidget(line)
        line.work.advanced.connect(self._appear)
        line.work.ended.connect(partial(self._remove, line))
        line.work.finished.connect(lambda result: then(result))
        line.work.failed.connect(self._complain)
        line.work.start(on_thread(work))
        return line.work

    def shut(self) -> None:
        for line in list(self._lines):
            while line.must_finish and line.work.running:
                line.work.run_slice()
            line.work.stop()

    def _appear(self) -> None:
        self.show()
        self.adjustSize()

    def _remove(self, line: _WorkLine) -> None:
        if line not in self._lines:
            return
        self._lines.remove(line)
        line.hide()
        line.deleteLater()
        self.adjustSize()
        if not self._lines:
            self.hide()
            self.idle.emit()
