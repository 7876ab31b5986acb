"""The dice tray, and in its place the bar that asks for real dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from referee.base.text import tr
from referee.engine import rolls
from ui.desk import AnyDesk
from ui.widgets.basics import STRETCH, Button, Label, boxed, row, tip
from ui.widgets.fields import Input, release_focus

DICE = (4, 6, 8, 10, 12, 20, 100)


class Tray(QStackedWidget):
    def __init__(
        self, desk: AnyDesk, test: Callable[[], object], trap: Callable[[], object], expression: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setFixedHeight(38)
        self._desk = desk
        dice = [Button(tr("tray.die", sides=n), partial(desk.do, rolls.roll, tr("tray.die", sides=n))) for n in DICE]
        for sides, die in zip(DICE, dice, strict=True):
            die.setToolTip(tip(tr("odds.expression", expression=die.text(), low=1, high=sides, mean=(sides + 1) / 2)))
        self._secret = Button(
            tr("action.secret_rolls"), lambda: desk.keep_rolls_secret(not desk.secret_rolls), "flat", "eye-off-outline"
        )
        self._modes = {
            mode: Button(tr(f"tray.dice_{mode}"), partial(desk.use_dice, mode)) for mode in ("off", "heroes", "all")
        }
        for mode, button in self._modes.items():
            button.setToolTip(tip(tr(f"action.dice_{mode}")))
        more = Button(tr("action.expression"), expression, "flat", "dice-multiple-outline")
        rollers = (Button(tr("tray.test"), test), Button(tr("tray.trap"), trap), *dice, more)
        self.addWidget(boxed(row(*rollers, STRETCH, self._secret, row(*self._modes.values(), spacing=1), spacing=3)))

        self.question = Label(wrap=True)
        self.die = Label(colour="accent", size=14, bold=True)
        self.face = Input(tr("tray.face"))
        self.face.setFixedWidth(64)
        self.face.setToolTip(tip(tr("tray.face_tip")))
        self.face.returnPressed.connect(self._give)
        self.face.escaped.connect(desk.cancel_roll)
        buttons = (
            Button(tr("tray.enter"), self._give),
            Button(tr("tray.app_rolls_rest"), desk.roll_the_rest),
            Button(tr("window.cancel"), desk.cancel_roll),
        )
        bar = row(self.question, self.die, self.face, *buttons, margins=(10, 1, 5, 1))
        bar.setStretch(0, 1)
        self.addWidget(boxed(bar, "prompt"))
        desk.dice_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        needed = self._desk.needed
        for mode, button in self._modes.items():
            button.mark(mode == self._desk.settings.real_dice)
        self._secret.mark(self._desk.secret_rolls)
        if needed is None:
            release_focus(self.face)
        self.setCurrentIndex(int(needed is not None))
        if needed:
            self.question.put(str(needed.purpose))
            self.die.put(tr("tray.die", sides=needed.sides))
            self.face.setPlaceholderText(f"1–{needed.sides}")
            self.face.setAccessibleDescription(str(needed.purpose))
            self.face.setFocus()

    def _give(self) -> None:
        typed = self.face.text()
        self.face.clear()
        self._desk.give_face(typed)
