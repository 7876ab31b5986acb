"""The command line under the log. It also takes the GM's notes, and searches the log."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from referee.base import limits
from referee.base.errors import RefereeError
from referee.base.text import tr
from referee.engine import journal
from referee.engine.log import Entry
from referee.engine.play import Command
from ui.desk import AnyDesk, Job
from ui.panels.background import Background
from ui.panels.log_view import LogView
from ui.widgets import drafts
from ui.widgets.basics import Button, row
from ui.widgets.fields import Input, Picker

if TYPE_CHECKING:
    from referee.console.typed import Typed

Mode = Literal["command", "note", "search"]
_FILTERS: dict[str, Callable[[Entry], bool]] = {
    "all": lambda entry: True,
    "main": lambda entry: entry.tone != "quiet",
    "numbers": lambda entry: bool(entry.terms),
    "gm": lambda entry: entry.tone == "gm",
    "notes": lambda entry: entry.tone == "note",
    "public": lambda entry: bool(entry.public),
}
_BREAK = " ⏎ "


class _Line(Input):
    """Up and Down go through earlier commands. Pasted lines stay apart, and run one after the other."""

    def __init__(self) -> None:
        super().__init__(tr("window.command_line"))
        self.setMaxLength(10 * limits.LINE_LENGTH)
        self.mode: Mode = "command"
        self._earlier: list[str] = []
        self._steps_back = 0
        self.textEdited.connect(self.keep)
        self._show_draft()

    def turn_to(self, mode: Mode) -> None:
        """What was begun as a command can become a note. Else each mode has its own draft."""
        begun = self.text()
        if (self.mode, mode) == ("command", "note") and begun and not drafts.waiting("note line"):
            drafts.drop(self._subject)
            drafts.keep("note line", begun)
        self.mode, self._steps_back = mode, 0
        self._show_draft()

    def keep(self, text: str) -> None:
        if text and self.mode != "search":
            drafts.keep(self._subject, text)
        else:
            drafts.drop(self._subject)

    def put(self, text: str) -> None:
        self.setText(text)
        self.keep(text)

    def remember(self, command: str) -> None:
        self._earlier.append(command)
        self._steps_back = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if step and self.mode == "command":
            self._go_back(step)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.insert(_BREAK.join(QApplication.clipboard().text().strip().splitlines()))
        else:
            super().keyPressEvent(event)

    @property
    def _subject(self) -> str:
        return f"{self.mode} line"

    def _go_back(self, step: int) -> None:
        self._steps_back = max(0, min(len(self._earlier), self._steps_back + step))
        if self._steps_back:
            self.setText(self._earlier[-self._steps_back])
        else:
            self._show_draft()

    def _show_draft(self) -> None:
        draft = drafts.waiting(self._subject)
        self.setText(draft.text if draft else "")


class CommandLine(QWidget):
    # A typed forecast, with its values. It opens the sheet, as running it to its end here would freeze the window.
    forecast_wanted = Signal(object)

    def __init__(self, desk: AnyDesk, log: LogView, background: Background) -> None:
        super().__init__()
        self._desk, self._log, self._background = desk, log, background
        self.line = _Line()
        self.line.returnPressed.connect(self._enter)
        self.line.escaped.connect(lambda: self.use("command"))
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._search)
        self.line.textEdited.connect(lambda: self._pause.start())
        self._buttons = {
            "note": Button(tr("action.note"), partial(self._toggle, "note"), "flat", "note-plus-outline"),
            "search": Button(tr("action.search_log"), partial(self._toggle, "search"), "flat", "magnify"),
        }
        self.kinds = Picker(tr("window.filter"), lambda _: self._search())
        self.kinds.put([(key, tr(f"filter.{key}")) for key in _FILTERS], "all")
        self.kinds.setMinimumWidth(60)
        self.kinds.setMaximumWidth(190)
        layout = row(self.line, self.kinds, *self._buttons.values(), spacing=4, on=self)
        layout.setStretchFactor(self.line, 1)
        layout.setStretchFactor(self.kinds, 1)
        self._show_mode()

    @property
    def mode(self) -> Mode:
        return self.line.mode

    def use(self, mode: Mode) -> None:
        if mode != self.mode:
            self.line.turn_to(mode)
            self._search()
            self._show_mode()
        self.line.setFocus()

    def _toggle(self, mode: Mode) -> None:
        self.use("command" if self.mode == mode else mode)

    def _show_mode(self) -> None:
        self.line.setPlaceholderText(tr(f"line.{self._desk.table.game.name if self.mode == 'command' else self.mode}"))
        self.kinds.setVisible(self.mode == "search")
        for mode, button in self._buttons.items():
            button.mark(mode == self.mode)

    def _search(self) -> None:
        words, kind = self.line.text().casefold().split(), self.kinds.value if self.mode == "search" else "all"

        def wanted(entry: Entry) -> bool:
            line = f"{entry.stamp or ''} {entry.text}".casefold()
            return _FILTERS[kind](entry) and all(word in line for word in words)

        self._log.filter(wanted if self.mode == "search" and (words or kind != "all") else None)

    def _enter(self) -> None:
        typed = self.line.text().strip()
        if self.mode == "search":
            self._search()
        elif typed and self.mode == "note":
            self._desk.run(Job(partial(journal.note, written=typed.replace(_BREAK, "\n")), then=self._noted))
        elif typed:
            self.line.remember(typed)
            self._run(typed.replace(_BREAK.strip(), "\n").splitlines())

    def _noted(self) -> None:
        self.line.put("")
        self.use("command")

    def _run(self, lines: list[str]) -> None:
        """Runs the first command, and the rest after it, also after real dice or "Do it anyway".

        What has not been carried out stays in the line, to be mended.
        """
        from referee.console import typed

        desk, game = self._desk, self._desk.table.game.name
        self.line.put(_BREAK.join(line.strip() for line in lines))
        try:
            commands = typed.commands_in(lines[0], game, desk.state)
            go_on = partial(self._go_on, self.line.text(), commands[1:] + lines[1:])
            if commands:
                self._carry_out(typed.parse(commands[0], game, desk.state, desk.selection), go_on)
            else:
                go_on()
        except RefereeError as error:
            desk.complain(error)

    def _carry_out(self, parsed: "Typed", go_on: Callable[[], None]) -> None:
        desk = self._desk

        def as_step(command: Command) -> None:
            desk.run(Job(command, parsed.faces, parsed.force, parsed.secret, asks=not parsed.faces, then=go_on))

        if parsed.pattern.is_forecast:
            self.forecast_wanted.emit(parsed.values)
            go_on()
        elif parsed.pattern.takes_long:
            self._background.run(self.line.text(), parsed.long_work(desk.table), as_step)
        elif parsed.is_step:
            as_step(parsed)
        elif desk.attempt(partial(parsed.run, desk.host)):
            go_on()

    def _go_on(self, typed: str, lines: list[str]) -> None:
        """While a command waited for a player's die, the GM may have begun to type something else."""
        if self.line.text() != typed:
            return
        self.line.put("")
        self.line.setFocus()
        if lines:
            QTimer.singleShot(0, self, partial(self._run, lines))
