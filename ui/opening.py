"""Opening a campaign in the window, with the progress of a migration on show."""

from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QProgressDialog

from referee.base.text import tr
from referee.campaign.table import Table

_STEPS_AT_A_TIME = 250


def open_campaign(path: Path) -> Table:
    shown: list[QProgressDialog] = []

    def progress(done: int, total: int) -> None:
        if done % _STEPS_AT_A_TIME:
            return
        if not shown:
            shown.append(QProgressDialog("", "", 0, total + 1, QApplication.activeWindow()))
            shown[0].setCancelButton(None)
            shown[0].setWindowTitle("Referee")
            shown[0].show()
        shown[0].setLabelText(tr("file.migrating", done=done, total=total))
        shown[0].setValue(done)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    try:
        return Table(path, progress)
    finally:
        for dialog in shown:
            dialog.close()
            dialog.deleteLater()
