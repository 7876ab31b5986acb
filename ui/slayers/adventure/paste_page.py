"""The page into which an adventure's text is pasted."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from referee.base.errors import RefereeError
from referee.base.text import tr
from referee.engine.play import Command
from referee.exchange.adventure import bringing_in, importing, reading
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets import drafts
from ui.widgets.basics import Button, Label, boxed, column, row
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.work import Work, on_thread


class PastePage(Page):
    """It opens with what was left in it or is on the clipboard, and shows beside it which rooms would come of it."""

    wide = True

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.desk, self.title = view.desk, tr("adventure.paste_page")
        self._background = view.background
        self.text = QPlainTextEdit(QApplication.clipboard().text())
        drafts.keep_typed(self.text, "pasted adventure")
        self.text.setAccessibleName(self.title)
        self.text.setPlaceholderText(tr("adventure.paste_here"))
        self.found, self.summary = Listing(tr("room.key")), Label(colour="dim", wrap=True)
        self.button = Button(tr("adventure.import"), self._import, "strong")
        right = boxed(column(self.summary, self.found, self.button))
        right.setFixedWidth(260)
        hint = Label(tr("adventure.paste_hint"), "dim", 11, wrap=True)
        row(column(self.text, hint), right, spacing=16, margins=(16, 4, 16, 12), on=self)
        self._reading = Work(self)
        self._reading.finished.connect(self._show_contents)
        self._reading.failed.connect(self._show_problem)
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._preview)
        self.text.textChanged.connect(self._pause.start)
        self._preview()

    def begin(self) -> None:
        self.text.setFocus()

    def _preview(self) -> None:
        written = self.text.toPlainText()
        self._reading.start(on_thread(lambda _: reading.pasted_text(written)))

    def _show_contents(self, read: reading.Adventure) -> None:
        self.summary.put(str(bringing_in.contents(read)))
        self.found.put([Item(None, part.room.title, lead=part.room.key or "") for part in read.sections])

    def _show_problem(self, error: RefereeError) -> None:
        self.summary.put(str(error) if self.text.toPlainText().strip() else "")
        self.found.put([])

    def _import(self) -> None:
        desk = self.desk

        def bring_in(command: Command) -> None:
            desk.run(Job(command, then=lambda: drafts.drop("pasted adventure")))

        self._background.run(self.title, partial(importing.from_text, self.text.toPlainText(), desk.state), bring_in)
