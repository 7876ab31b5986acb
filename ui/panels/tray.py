"""The row under the log: dice and the command line. In its place, the bar that asks for real dice or a choice."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from referee.base.text import tr
from referee.campaign.requests import Need
from referee.dice.source import RealDice
from ui.desk import AnyDesk
from ui.widgets.basics import Button, Choice, Label, boxed, column, row, tip
from ui.widgets.button_flow import ButtonFlow
from ui.widgets.fields import Input, release_focus

DICE = (4, 6, 8, 10, 12, 20, 100)
# In a tray narrower than this, the two tests are only in the menu of dice.
_ROOMY = 700


class Tray(QWidget):
    def __init__(
        self,
        desk: AnyDesk,
        command_line: QWidget,
        test: Callable[[], object],
        trap: Callable[[], object],
        expression: Callable[[], object],
    ) -> None:
        super().__init__()
        self._desk = desk
        # Not that of its parts, some of which go only once it has become narrow.
        self.setMinimumWidth(400)
        pads = [Choice(tr("tray.test"), test), Choice(tr("tray.trap"), trap)]
        self._tests = [Button(pad.text, pad.act) for pad in pads]
        names = (tr("tray.die", sides=sides) for sides in DICE)
        dice = [Choice(name, partial(self._roll, name)) for name in names]
        self.dice, self.mode = Button("", icon="dice-multiple-outline"), Button("")
        self.dice.offer(
            Choice(
                tr("menu.dice").replace("&", ""),
                choices=[*dice, Choice(), *pads, Choice(tr("action.expression"), expression)],
            )
        )
        self.longer = Button(tr("tray.longer_log"), look="flat", icon="chevron-up")
        self.phones = Button(tr("action.invite"), look="flat", icon="cellphone")
        layout = row(*self._tests, self.dice, command_line, self.phones, self.mode, self.longer, spacing=5)
        layout.setStretchFactor(command_line, 1)
        self._row = boxed(layout)

        self.question = Label(wrap=True)
        self.die = Label(colour="accent", size=14, bold=True)
        self.face = Input(tr("tray.face"))
        self.face.setFixedWidth(96)
        self.face.setToolTip(tip(tr("tray.face_tip")))
        self.face.returnPressed.connect(self._give)
        self.face.escaped.connect(desk.cancel_roll)
        self.answers = ButtonFlow()
        self._bar = row(self.question, row(self.die, self.face, self.answers), spacing=3, margins=(10, 2, 2, 2))
        self._bar.setStretch(0, 1)
        self._prompt: QFrame | None = None
        self._asked: Need | None = None
        self._request_id: int | None = None
        self._layout = column(self._row, spacing=0, on=self)
        desk.dice_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        desk, needed, question = self._desk, self._desk.needed, self._desk.question
        self._show_mode()
        self.phones.setVisible(desk.host.serves_phones)
        if (needed or question) is self._asked:
            return
        # A new value to roll against, after a player's deed, must not take the focus.
        is_new, self._asked = desk.request and desk.request.id != self._request_id, needed or question
        self._request_id = desk.request.id if desk.request else None
        if needed is None:
            release_focus(self.face)
        if needed is None and question is None:
            release_focus(self.answers)
            if self._prompt:
                self._prompt.hide()
                self._row.show()
            return
        if self._prompt is None:
            self._prompt = boxed(self._bar, "prompt")
            self._layout.addWidget(self._prompt)
        self._row.hide()
        self._prompt.show()
        self.die.setVisible(needed is not None)
        self.face.setVisible(needed is not None)
        cancel = Choice(tr("window.cancel"), desk.cancel_roll)
        if needed:
            self.answers.put(
                [Choice(tr("tray.enter"), self._give), Choice(tr("tray.app_rolls_rest"), desk.roll_the_rest), cancel]
            )
            self.question.put(str(needed.purpose))
            self.die.put(tr("tray.die", sides=needed.sides))
            self.face.setPlaceholderText(f"1–{needed.sides}")
            self.face.setAccessibleDescription(str(needed.purpose))
        elif question:
            options = (Choice(str(option), partial(desk.choose, n)) for n, option in enumerate(question.options))
            self.answers.put([*options, cancel])
            self.question.put(str(question.question))
        if is_new:
            self.take_focus()
        self._stack_if_narrow()

    def take_focus(self) -> None:
        """Enter then gives the face, or the first answer."""
        (self.face if self._desk.needed else self.answers.widgets[0]).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self._tests:
            button.setVisible(self.width() >= _ROOMY)
        self._stack_if_narrow()

    def _stack_if_narrow(self) -> None:
        """The question stands over the answers where it would not have two lines' room beside them."""
        if self._prompt:
            answers = self.answers.sizeHint().width() + (180 if self._desk.needed else 20)
            narrow = self.question.fontMetrics().horizontalAdvance(self.question.text()) / 1.7 + answers > self.width()
            self._bar.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)

    def _show_mode(self) -> None:
        desk, now = self._desk, self._desk.settings.real_dice
        modes = [Choice(tr(f"tray.dice_{m}"), partial(desk.use_dice, m), m == now) for m in get_args(RealDice)]
        secret = Choice(
            tr("action.secret_rolls"), partial(desk.keep_rolls_secret, not desk.secret_rolls), desk.secret_rolls
        )
        title = tr(f"tray.dice_{now}")
        self.mode.offer(
            Choice(tr("tray.in_secret", mode=title) if desk.secret_rolls else title, choices=[*modes, Choice(), secret])
        )
        self.mode.setToolTip(tip(tr(f"action.dice_{now}")))
        self.mode.mark(now != "off" or desk.secret_rolls)

    def _roll(self, die: str) -> None:
        from referee.engine import expressions

        self._desk.do(expressions.roll, die)

    def _give(self) -> None:
        typed = self.face.text()
        self.face.clear()
        self._desk.give_face(typed)
